//! Unbounded integers against exact arithmetic, around each edge of their representation. A debug
//! build stops a program that leaks, so these look for leaks too.

use fastrand::Rng;
use resolvent_core::IBig;
use resolvent_runtime::LEAST_SMALL;

use crate::arithmetic::reading_loop;
use crate::support::{Mode, facility, run};

fn operand(rng: &mut Rng) -> IBig {
    let edges = [0, LEAST_SMALL, LEAST_SMALL / 2, i64::MIN, i64::MAX, 1 << 32, 3037000500];
    let edge = match rng.usize(..edges.len() + 2) {
        0 => IBig::ONE << rng.usize(60..200),
        1 => rng.i128(..).into(),
        choice => edges[choice - 2].into(),
    };
    edge * [1, -1][rng.usize(..2)] + rng.i8(-2..=2)
}

/// What each of `EXPRESSIONS` is, in terms of magnitudes and signs alone.
fn exact(x: &IBig, y: &IBig) -> Vec<String> {
    let sign = |number: &IBig| if *number < IBig::ZERO { -1 } else { 1 };
    let (size, divisor) = (x * sign(x), y * sign(y));
    let quotient: IBig = size / &divisor * sign(x) * sign(y);
    let remainder: IBig = x - &quotient * y;
    let modulo = if remainder < IBig::ZERO { &remainder + divisor } else { remainder.clone() };
    let numbers = [x + y, x - y, x * y, quotient, remainder, modulo, -x, x * x * x];
    let truths = [x < y, x <= y, x == y, x != y, x >= y, x > y, x.is_zero(), true];
    numbers.iter().map(IBig::to_string).chain(truths.map(|truth| truth.to_string())).collect()
}

const EXPRESSIONS: &str = "X + Y; X - Y; X * Y; X / Y; X rem Y; X mod Y; -X; X ** 3; \
    X < Y; X <= Y; X = Y; X /= Y; X >= Y; X > Y; Is_Zero(X); X + Y - Y = X";

#[test]
fn operators_agree_with_exact_arithmetic() {
    let mut rng = Rng::with_seed(1);
    let (mut input, mut expected) = (String::new(), Vec::new());
    while expected.len() < 3000 {
        let x = operand(&mut rng);
        let y = if rng.usize(..10) == 0 { x.clone() } else { operand(&mut rng) };
        if !y.is_zero() {
            input += &format!("true {x} {y}\n");
            let stepped = [&x + 1, &y - 1].map(|number: IBig| number.to_string());
            expected.push([exact(&x, &y), stepped.into()].concat().join(" "));
        }
    }
    let code: String =
        EXPRESSIONS.split(';').map(|it| format!("Write({it}); Write(\" \");")).collect();
    let code = code + "Increment(X); Decrement(Y); Write(X); Write(\" \"); Write_Line(Y);";
    let output = run(&reading_loop(&code), &(input.clone() + "false"), Mode::Unbounded).finished();
    assert_eq!(output.lines().count(), expected.len());
    for ((line, expected), operands) in output.lines().zip(expected).zip(input.lines()) {
        assert_eq!(line, expected, "{operands}");
    }
}

#[test]
fn powers_of_the_smallest_numbers_take_any_exponent() {
    let main = "Write_Line(0 ** 0); Write_Line(0 ** (2 ** 70)); Write_Line((-1) ** (2 ** 70 + 1));
        Write_Line((-2) ** 63); Write_Line(Min_Int() / (-1)); Write_Line(Max_Int() + 1);";
    assert_eq!(
        run(&facility("", main), "", Mode::Unbounded).finished(),
        "1\n0\n-1\n-9223372036854775808\n9223372036854775808\n9223372036854775808\n"
    );
}

#[test]
fn what_has_no_result_stops_the_program() {
    let declarations = "Type Row = Array 1..3 of Integer; end;
        Type Far = Array 2 ** 70..2 ** 70 + 1 of Integer; end;
        Operation Both(updates I, J: Integer); Procedure end Both;";
    for (code, input, message) in [
        ("X := 2 ** 70 / X;", "", "the divisor is zero"),
        ("X := 1 mod X;", "", "the divisor is zero"),
        ("X := 2 ** (X - 2 ** 70);", "", "the exponent is negative"),
        ("X := 2 ** (2 ** 40);", "", "the result is too large"),
        ("A[2 ** 64] := 1;", "", "18446744073709551616 is outside the array's bounds, 1..3"),
        ("F[0] := 1;", "", "0 is outside the array's bounds, 1180591620717411303424.."),
        ("Both(F[2 ** 70], F[4 ** 35]);", "", "two arguments are the same array entry"),
        ("Read(X);", "1_000", "the input `1_000` is not an Integer"),
        ("Read(X);", "-", "the input `-` is not an Integer"),
    ] {
        let main = format!("Var X: Integer; Var A: Row; Var F: Far; {code}");
        let stop = run(&facility(declarations, &main), input, Mode::Unbounded).stop;
        assert!(stop.as_ref().is_some_and(|stop| stop.0.contains(message)), "{code}: {stop:?}");
    }
}
