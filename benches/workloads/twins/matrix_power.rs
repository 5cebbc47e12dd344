use super::{Random, fold, read_sizes};

type Row = [i64; 200];

fn square(a: &[Row], result: &mut [Row], size: usize) {
    for i in 0..size {
        for j in 0..size {
            let products = (0..size).map(|k| a[i][k].rem_euclid(65536) * a[k][j].rem_euclid(65536));
            result[i][j] = products.sum::<i64>() % 65521;
        }
    }
}

pub fn main() {
    let [size, rounds] = read_sizes();
    let (mut a, mut next) = (vec![[0; 200]; 200], vec![[0; 200]; 200]);
    let (mut random, mut check) = (Random(1), 0);
    for row in &mut a[..size] {
        row[..size].fill_with(|| random.next() % 65521);
    }
    for _ in 0..rounds {
        square(&a, &mut next, size);
        std::mem::swap(&mut a, &mut next);
        check = fold(check, a[size - 1][0]);
    }
    println!("{check}");
}
