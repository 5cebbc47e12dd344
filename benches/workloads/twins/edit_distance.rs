use super::{Random, fold, read_sizes};

fn distance(s: &[i64], t: &[i64]) -> i64 {
    let mut above: Vec<i64> = (0..=t.len() as i64).collect();
    let mut here = vec![0; t.len() + 1];
    for (i, &letter) in (1..).zip(s) {
        here[0] = i;
        for j in 1..t.len() + 1 {
            let cost = above[j - 1].rem_euclid(65536) + i64::from(letter != t[j - 1]);
            here[j] = cost.min(above[j].min(here[j - 1]).rem_euclid(65536) + 1);
        }
        std::mem::swap(&mut above, &mut here);
    }
    above[t.len()]
}

pub fn main() {
    let [size, rounds] = read_sizes();
    let (mut s, mut t) = (vec![0; size], vec![0; size]);
    let (mut random, mut check) = (Random(1), 0);
    for _ in 0..rounds {
        s.fill_with(|| random.next() % 4);
        t.fill_with(|| random.next() % 4);
        check = fold(check, distance(&s, &t));
    }
    println!("{check}");
}
