use super::{Random, fold, read_sizes};

fn sort(a: &mut [i64], spare: &mut [i64], first: usize, past: usize) {
    if first + 1 >= past {
        return;
    }
    let middle = (first + past) / 2;
    sort(a, spare, first, middle);
    sort(a, spare, middle, past);
    let (mut left, mut right) = (first, middle);
    for slot in &mut spare[first..past] {
        if right == past || (left < middle && a[left] <= a[right]) {
            *slot = a[left];
            left += 1;
        } else {
            *slot = a[right];
            right += 1;
        }
    }
    a[first..past].copy_from_slice(&spare[first..past]);
}

fn rank(a: &[i64], key: i64) -> usize {
    let (mut low, mut high) = (0, a.len());
    while low < high {
        let middle = (low + high) / 2;
        if a[middle] < key { low = middle + 1 } else { high = middle }
    }
    low
}

pub fn main() {
    let [size, rounds] = read_sizes();
    let (mut a, mut spare) = (vec![0; size], vec![0; size]);
    let (mut random, mut check) = (Random(1), 0);
    for _ in 0..rounds {
        a.fill_with(|| random.next());
        sort(&mut a, &mut spare, 0, size);
        for _ in 0..size {
            check = fold(check, rank(&a, random.next()) as i64);
        }
    }
    println!("{check}");
}
