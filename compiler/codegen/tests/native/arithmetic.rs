//! Each integer operator at the extremes, whatever the optimizer knows of its operands.

use crate::support::{Mode, facility, run};

const MIN: i64 = i64::MIN;
const MAX: i64 = i64::MAX;
const OPERANDS: [i64; 22] = [
    MIN,
    MIN + 1,
    -(1 << 62) - 1,
    -1000000007,
    -64,
    -7,
    -2,
    -1,
    0,
    1,
    2,
    3,
    7,
    63,
    64,
    100003,
    (1 << 31) - 1,
    (1 << 32) + 1,
    1 << 62,
    (1 << 62) + 1,
    MAX - 1,
    MAX,
];

/// What the language says, worked out in 128 bits; `None` if there is no such `Integer`.
pub fn exact(operator: &str, left: i64, right: i64) -> Option<i64> {
    let (left, right) = (i128::from(left), i128::from(right));
    let result = match operator {
        "+" => left + right,
        "-" => left - right,
        "*" => left * right,
        "/" => left.checked_div(right)?,
        "rem" => left.checked_rem(right)?,
        "mod" => (left.checked_rem(right)? + right.abs()) % right.abs(),
        "**" if right > 0 && left.abs() <= 1 => {
            if right % 2 == 0 {
                left.abs()
            } else {
                left
            }
        }
        "**" => left.checked_pow(right.try_into().ok()?)?,
        _ => panic!("{operator} is no integer operator"),
    };
    result.try_into().ok()
}

#[test]
fn operators_on_unknown_operands() {
    for operator in ["+", "-", "*", "/", "rem", "mod", "**"] {
        let (mut input, mut expected) = (String::new(), String::new());
        for (left, right) in
            OPERANDS.into_iter().flat_map(|left| OPERANDS.map(|right| (left, right)))
        {
            if let Some(result) = exact(operator, left, right) {
                input += &format!("true {left} {right}\n");
                expected += &format!("{result}\n");
            }
        }
        let source = reading_loop(&format!("Write_Line(X {operator} Y);"));
        for mode in [Mode::Trusted, Mode::Checked] {
            assert_eq!(
                run(&source, &(input.clone() + "false"), mode).finished(),
                expected,
                "{operator}"
            );
        }
    }
}

#[test]
fn division_by_constants_of_dividends_in_each_kind_of_range() {
    let ranges =
        [(MIN, MAX), (0, MAX), (MIN, -1), (0, 1 << 40), (-13, 13), (0, 200005), (MIN, MIN)];
    for (low, high) in ranges {
        let (mut code, mut cases) = (String::new(), Vec::new());
        for divisor in OPERANDS.into_iter().filter(|&divisor| divisor != 0) {
            for operator in ["/", "rem", "mod"] {
                if exact(operator, low, divisor).is_some() {
                    code += &format!("Write_Line(X {operator} ({divisor}));\n");
                    cases.push((operator, divisor));
                }
            }
        }
        // A multiplier that is too coarse goes wrong first just below the last multiples.
        let last_multiples = cases.iter().flat_map(|&(_, divisor)| {
            [low, high].map(|end| end - exact("rem", end, divisor).unwrap())
        });
        let near = OPERANDS.into_iter().chain(last_multiples);
        let near = near.flat_map(|value| [value.saturating_sub(1), value, value.saturating_add(1)]);
        let dividends: std::collections::BTreeSet<_> =
            near.filter(|value| (low..=high).contains(value)).collect();
        let input: String =
            dividends.iter().map(|dividend| format!("true {dividend} 0\n")).collect();
        let expected = dividends.iter().flat_map(|&dividend| {
            cases.iter().map(move |&(operator, divisor)| {
                format!("{}\n", exact(operator, dividend, divisor).unwrap())
            })
        });
        let source =
            reading_loop(&format!("If {low} <= X then If X <= {high} then {code} end; end;"));
        let output = run(&source, &(input + "false"), Mode::Trusted).finished();
        assert!(output == expected.collect::<String>(), "in {low}..{high}");
    }
}

/// Runs `code` for each line `true X Y` of the input.
pub fn reading_loop(code: &str) -> String {
    let main = format!(
        "Var More: Boolean; Var X, Y: Integer; Read(More);
        While More decreasing 0; do Read(X); Read(Y); {code} Read(More); end;"
    );
    facility("", &main)
}

/// Both branches of a tiny `If` are computed, each by code that is right only where it is chosen.
#[test]
fn a_division_takes_nothing_from_one_under_another_condition() {
    let (mut code, mut cases) = (String::new(), Vec::new());
    for operator in ["/", "rem", "mod"] {
        for (low, limit, other) in [(MIN, 0, 7), (0, 100, 10), (0, 100, 7)] {
            code += &format!(
                "Read(X); If X >= {low} then
                    If X >= {limit} then Y := X {operator} {other}; else Y := X {operator} 10; end;
                    Write_Line(Y);
                    If X < {limit} then Y := X {operator} 10; else Y := X {operator} {other}; end;
                    Write_Line(Y); Write_Line(X {operator} 10);
                end;"
            )
            .replace(&MIN.to_string(), "Min_Int()");
            cases.push((operator, low, limit, other));
        }
    }
    let (mut input, mut expected) = (String::new(), String::new());
    for x in OPERANDS {
        input += &format!("{x} ").repeat(cases.len());
        for &(operator, _, limit, other) in cases.iter().filter(|case| x >= case.1) {
            let chosen = if x < limit { 10 } else { other };
            for divisor in [chosen, chosen, 10] {
                expected += &format!("{}\n", exact(operator, x, divisor).unwrap());
            }
        }
    }
    let main = format!(
        "Var X, Y, I: Integer; While I < {} decreasing 0; do {code} I := I + 1; end;",
        OPERANDS.len()
    );
    assert_eq!(run(&facility("", &main), &input, Mode::Trusted).finished(), expected);
}
