use super::{fold, read_sizes};

fn collatz_steps(mut n: i64) -> i64 {
    let mut steps = 0;
    while 1 < n && n < 1_000_000_000_000_000 && steps < 1000 {
        n = if n % 2 == 0 { n / 2 } else { 3 * n + 1 };
        steps += 1;
    }
    steps
}

fn divisor(m: i64, n: i64) -> i64 {
    if n == 0 { m } else { divisor(n, m % n) }
}

pub fn main() {
    let [limit] = read_sizes();
    let mut check = 0;
    for n in (1..limit as i64 + 1).rev() {
        check = fold(check, collatz_steps(n));
        check = fold(check, divisor(check, n));
    }
    println!("{check}");
}
