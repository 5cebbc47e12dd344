use super::{fold, read_sizes};

fn total(cells: &[i64]) -> i64 {
    cells.iter().map(|cell| cell.rem_euclid(65536)).sum()
}

pub fn main() {
    let [size, rounds] = read_sizes();
    let (mut now, mut next) = (vec![0; size + 2], vec![0; size + 2]);
    let mut check = 0;
    now[size / 2] = 1;
    for _ in 0..rounds {
        for (cell, neighbourhood) in next[1..].iter_mut().zip(now.windows(3)) {
            *cell = total(neighbourhood);
        }
        std::mem::swap(&mut now, &mut next);
        check = fold(check, total(&now[1..=size]));
    }
    println!("{check}");
}
