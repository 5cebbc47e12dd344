//! The programs again, in the safe Rust that one would write for the same algorithms.

pub mod diffusion;
pub mod edit_distance;
pub mod generic_sort;
pub mod insertion_sort;
pub mod ledger;
pub mod matrix_power;
pub mod maze;
pub mod merge_sort;
pub mod number_walks;
pub mod queens;

struct Random(i64);

impl Random {
    fn next(&mut self) -> i64 {
        self.0 = self.0 * 16807 % 2147483647;
        self.0
    }
}

fn fold(check: i64, value: i64) -> i64 {
    (check * 131 + value.rem_euclid(1 << 32)) % 998244353
}

fn read_sizes<const COUNT: usize>() -> [usize; COUNT] {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = input.split_whitespace();
    [(); COUNT].map(|()| words.next().unwrap().parse().unwrap())
}
