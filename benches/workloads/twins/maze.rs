use std::collections::VecDeque;

use super::{Random, fold, read_sizes};

type Row = [bool; 502];

struct Visit {
    x: usize,
    y: usize,
    steps: i64,
}

fn enter(is_open: &mut [Row], frontier: &mut VecDeque<Visit>, next: Visit) {
    if is_open[next.x][next.y] && frontier.len() < 10000 {
        is_open[next.x][next.y] = false;
        frontier.push_back(next);
    }
}

fn explore(is_open: &mut [Row], check: i64) -> i64 {
    let mut frontier = VecDeque::with_capacity(10000);
    let (mut visits, mut steps) = (0, 0);
    enter(is_open, &mut frontier, Visit { x: 250, y: 250, steps });
    while visits < 1000000
        && let Some(Visit { x, y, steps: so_far }) = frontier.pop_front()
    {
        steps = so_far.rem_euclid(1 << 20) + 1;
        if (1..=500).contains(&x) && (1..=500).contains(&y) {
            for (x, y) in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)] {
                enter(is_open, &mut frontier, Visit { x, y, steps });
            }
        }
        visits += 1;
    }
    fold(fold(check, visits), steps)
}

pub fn main() {
    let [rounds] = read_sizes();
    let mut is_open = vec![[true; 502]; 502];
    let (mut random, mut check) = (Random(1), 0);
    for _ in 0..rounds {
        is_open.as_flattened_mut().fill_with(|| random.next() % 4 != 0);
        check = explore(&mut is_open, check);
    }
    println!("{check}");
}
