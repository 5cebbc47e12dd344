use super::{Random, fold, read_sizes};

fn sort(a: &mut [i64]) {
    for i in 0..a.len() {
        let mut j = i;
        while 0 < j && a[j] < a[j - 1] {
            a.swap(j, j - 1);
            j -= 1;
        }
    }
}

pub fn main() {
    let [size, rounds] = read_sizes();
    let mut a = vec![0; size];
    let (mut random, mut check) = (Random(1), 0);
    for _ in 0..rounds {
        a.fill_with(|| random.next());
        sort(&mut a);
        check = fold(check, a[size / 2]);
    }
    println!("{check}");
}
