use std::collections::VecDeque;

use super::{Random, fold, read_sizes};

struct Job {
    deadline: i64,
    number: i64,
}

fn take_least<T>(queue: &mut VecDeque<T>, comes_first: impl Fn(&T, &T) -> bool) -> Option<T> {
    let mut least = queue.pop_front()?;
    let mut others = VecDeque::with_capacity(1000);
    while let Some(mut entry) = queue.pop_front() {
        if !comes_first(&least, &entry) {
            std::mem::swap(&mut least, &mut entry);
        }
        others.push_back(entry);
    }
    *queue = others;
    Some(least)
}

pub fn main() {
    let [rounds] = read_sizes();
    let (mut random, mut check) = (Random(1), 0);
    for _ in 0..rounds {
        let mut jobs = (0..1000).map(|number| Job { deadline: random.next(), number }).collect();
        let mut sorted = VecDeque::with_capacity(1000);
        while let Some(job) = take_least(&mut jobs, |x, y| x.deadline <= y.deadline) {
            sorted.push_back(job);
        }
        check = sorted.into_iter().fold(check, |check, job| fold(check, job.number));
    }
    println!("{check}");
}
