//! Seeded random assertions. A checked run must pass each input on which one is true, and stop at the
//! first on which it is false, whether machine code or the monitor decides.

use fastrand::Rng;
use resolvent_core::IBig;

use crate::support::{Mode, facility, run};

/// The values of `X`, `Y`, the four entries of `A`, and then of each bound variable.
type Values = Vec<IBig>;
type Meaning<T> = Box<dyn Fn(&Values) -> T>;

fn number(rng: &mut Rng, bound: usize, depth: u32) -> (String, Meaning<IBig>) {
    let variable =
        |name: String, at: usize| (name, Box::new(move |it: &Values| it[at].clone()) as _);
    let choice = rng.usize(..if depth == 0 { 5 } else { 14 });
    match choice {
        0 | 1 => return variable(["X", "Y"][choice].into(), choice),
        2 | 3 if bound > 0 => {
            let index = rng.usize(..bound);
            return variable(format!("k{index}"), 6 + index);
        }
        2..=4 => {
            let value = rng.i8(-3..=3);
            return (format!("({value})"), Box::new(move |_| value.into()));
        }
        _ => {}
    }
    let ((x, left), (y, right)) = (number(rng, bound, depth - 1), number(rng, bound, depth - 1));
    let modulo = |value: IBig, size: IBig| (value % &size + &size) % size;
    let size = |value: IBig| value.clone().max(-value);
    match choice {
        5 => (format!("({x} + {y})"), Box::new(move |it| left(it) + right(it))),
        6 => (format!("({x} - {y})"), Box::new(move |it| left(it) - right(it))),
        7 => (format!("({x} * {y})"), Box::new(move |it| left(it) * right(it))),
        8 => (format!("({x} / (2 * {y} + 1))"), Box::new(move |it| left(it) / (right(it) * 2 + 1))),
        9 => {
            (format!("({x} rem (2 * {y} + 1))"), Box::new(move |it| left(it) % (right(it) * 2 + 1)))
        }
        10 => (
            format!("({x} mod (2 * {y} + 1))"),
            Box::new(move |it| modulo(left(it), size(right(it) * 2 + 1))),
        ),
        11 => (format!("(-(|{x}|))"), Box::new(move |it| -size(left(it)))),
        12 => (format!("max({x}, {y})"), Box::new(move |it| left(it).max(right(it)))),
        _ => (
            format!("A({x} mod 4 - 1)"),
            Box::new(move |it| {
                it[2 + usize::try_from(modulo(left(it), 4.into())).unwrap()].clone()
            }),
        ),
    }
}

fn formula(rng: &mut Rng, bound: usize, depth: u32) -> (String, Meaning<bool>) {
    let choice = rng.usize(..if depth == 0 { 3 } else { 9 });
    if choice < 3 {
        let ((x, left), (y, right)) = (number(rng, bound, 2), number(rng, bound, 2));
        let holds = [IBig::lt, IBig::le, IBig::ne][choice];
        let text = format!("{x} {} {y}", ["<", "<=", "/="][choice]);
        return (text, Box::new(move |it| holds(&left(it), &right(it))));
    }
    if choice < 6 {
        let ((p, left), (q, right)) =
            (formula(rng, bound, depth - 1), formula(rng, bound, depth - 1));
        let holds = [|p, q| p && q, |p, q| p || q, |p: bool, q| !p || q][choice - 3];
        let text = format!("({p}) {} ({q})", ["and", "or", "implies"][choice - 3]);
        return (text, Box::new(move |it| holds(left(it), right(it))));
    }
    let ((text, body), low, is_strict) =
        (formula(rng, bound + 1, depth - 1), rng.i8(-2..2), rng.bool());
    let range = format!("{low} <= k{bound} {} X mod 4", if is_strict { "<" } else { "<=" });
    let outcomes = move |values: &Values| {
        let end = (&values[0] % 4_i8).rem_euclid(4) + i8::from(!is_strict);
        Vec::from_iter((low..end).map(|index| body(&[values, &[index.into()][..]].concat())))
    };
    match choice {
        6 => (
            format!("There exists k{bound}: Z such that {range} and ({text})"),
            Box::new(move |it| outcomes(it).contains(&true)),
        ),
        _ => (
            format!("For all k{bound}: Z, {range} implies ({text})"),
            Box::new(move |it| !outcomes(it).contains(&false)),
        ),
    }
}

#[test]
fn a_run_stops_exactly_where_an_assertion_is_false() {
    let seeds = resolvent_logic::random::seeds(40);
    let stopped = seeds.clone().filter(|&seed| compare(seed)).count();
    assert!(2 * stopped > seeds.count(), "only {stopped} assertions were ever false");
}

fn compare(seed: u64) -> bool {
    let mut rng = Rng::with_seed(seed);
    let (text, holds) = formula(&mut rng, 0, 2);
    let edges = [i64::MIN + 3, i64::MAX - 3, 1 << 32, 0, 0, 0, 0];
    let mut value = || IBig::from(edges[rng.usize(..edges.len())] + rng.i64(-3..=3));
    let inputs = (0..200).map(|_| Values::from_iter((0..6).map(|_| value())));
    let (passing, failing): (Vec<_>, Vec<_>) = inputs.partition(|values| holds(values));
    let lines = passing.iter().chain(&failing).map(|values| {
        format!("true {}\n", Vec::from_iter(values.iter().map(IBig::to_string)).join(" "))
    });
    let main = format!(
        "Var X, Y, Left: Integer; Var A: Row; Var More: Boolean; Left := 1000; Read(More);
        While More decreasing Left; do
            Read(X); Read(Y); Read(A[-1]); Read(A[0]); Read(A[1]); Read(A[2]);
            Confirm {text};
            Write(1); Read(More); Decrement(Left);
        end;"
    );
    let source = facility("Type Row = Array -1..2 of Integer; end;", &main);
    let mode = [Mode::Monitored, Mode::MonitoredUnbounded][seed as usize % 2];
    let outcome = run(&source, &(lines.collect::<String>() + "false"), mode);
    assert_eq!(outcome.output.len(), passing.len(), "seed {seed}: {text}\n{:?}", outcome.stop);
    assert_eq!(outcome.stop.is_some(), !failing.is_empty(), "seed {seed}: {text}");
    outcome.stop.is_some()
}
