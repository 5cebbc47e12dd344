//! Each way in which a running program is stopped, with its message, its place and its output.

use std::io::{Error, ErrorKind, Write};

use crate::support::{Mode, facility, run, run_into};

const DECLARATIONS: &str = "
    Type Row = Array -1..3 of Integer; end;
    Operation Both(updates X, Y: Integer); Procedure X :=: Y; end Both;
    Operation Dive(evaluates K: Integer); Recursive Procedure decreasing K;
        If 0 < K then Dive(K); Write(K); end;
    end Dive;";

/// `code` runs once `X` and `Y` are read and something is printed.
#[track_caller]
fn assert_stops(mode: Mode, input: &str, code: &str, message: &str, place: &str) {
    let main = format!(
        "Var X, Y: Integer; Var A: Row; Var F: Seq_Input; Var S: Char_Str;
        Write(\"so far\"); Read(X); Read(Y); {code}; Write(X);"
    );
    let outcome = run(&facility(DECLARATIONS, &main), input, mode);
    let (said, pointed_at) = outcome.stop.expect("it is stopped");
    assert!(said.contains(message) && pointed_at.contains(place), "{code}: {said} at {pointed_at}");
    assert_eq!(outcome.output, "so far");
}

#[test]
fn safety_checks_stop_at_the_operation() {
    let (min, max) = (i64::MIN, i64::MAX);
    for (x, y, code, message, place) in [
        (max, 1, "X := X + Y", "does not fit", "X + Y"),
        (min, 1, "X := X - Y", "does not fit", "X - Y"),
        (min, -1, "X := X * Y", "does not fit", "X * Y"),
        (min, -1, "X := X / Y", "does not fit", "X / Y"),
        (min, 0, "X := -X", "does not fit", "-X"),
        (max, 0, "Increment(X)", "does not fit", "Increment"),
        (min, 0, "Decrement(X)", "does not fit", "Decrement"),
        (2, 63, "X := X ** Y", "does not fit", "X ** Y"),
        (0, 0, "X := Max_Int() + 1", "does not fit", "+ 1"),
        (1, -1, "X := X ** Y", "exponent is negative", "X ** Y"),
        (1, 0, "X := X mod Y", "divisor is zero", "X mod Y"),
        (1, 0, "X := X rem 0", "divisor is zero", "X rem 0"),
        (1, 0, "Divide(X, Y, X)", "divisor is zero", "Divide"),
        (4, 0, "A[X] := 1", "index 4 is outside the array's bounds, -1..3", "X"),
        (-2, 0, "Y := A[X]", "index -2 is outside", "X"),
        (2, 2, "Both(A[X], A[Y])", "the same array entry", "A[Y]"),
    ] {
        assert_stops(Mode::Checked, &format!("{x} {y}"), code, message, place);
    }
}

#[test]
fn a_proved_program_is_stopped_by_its_surroundings() {
    for (input, code, message, place) in [
        ("1", "X := 0", "the input ended where an Integer", "Read(Y)"),
        ("1 x", "X := 0", "`x` is not an Integer", "Read(Y)"),
        ("1 2\n", "Read(S)", "the input ended where a line", "Read(S)"),
        ("1 2", "F := Open_Read_File(\"\")", "cannot be opened", "Open_Read_File"),
        ("1 2", "S := Read_Line_From_File(F)", "not open", "Read_Line_From_File"),
        ("1 2", "Dive(X)", "the stack is exhausted", "Dive"),
    ] {
        assert_stops(Mode::Trusted, input, code, message, place);
    }
}

#[test]
fn an_array_that_cannot_exist_stops_the_program() {
    for (bounds, message) in [
        ("1..0", "out of order"),
        ("1..1 / 0", "have no value"),
        ("Min_Int()..Max_Int()", "is too large"),
        ("1..2 ** 61", "is too large"),
        ("1..2 ** 59", "not enough memory"),
    ] {
        let source = facility("", &format!("Var A: Array {bounds} of Integer; Read(A[1]);"));
        let (said, _) = run(&source, "1", Mode::Checked).stop.expect("it is stopped");
        assert!(said.contains(message), "{bounds}: {said}");
    }
}

struct Failing(ErrorKind);

impl Write for Failing {
    fn write(&mut self, _: &[u8]) -> std::io::Result<usize> {
        Err(Error::from(self.0))
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

#[test]
fn output_that_fails_stops_the_program_unless_its_reader_has_left() {
    for main in ["Write(1);", "While True() decreasing 0; do Write(1); end;"] {
        let stop = |kind| run_into(&facility("", main), "", Mode::Checked, Failing(kind));
        assert_eq!(stop(ErrorKind::BrokenPipe), None);
        assert!(
            stop(ErrorKind::StorageFull).unwrap().0.starts_with("the output cannot be written")
        );
    }
}

#[test]
fn a_file_is_flushed_by_a_stop_and_by_its_closing() {
    let folder = tempfile::tempdir().unwrap();
    let [closed, open] = ["closed", "open"].map(|name| folder.path().join(name));
    let main = "Var Path, Line: Char_Str; Var Source: Seq_Input; Var Target: Seq_Output;
        Read(Path); Read(Line);
        Target := Open_Write_File(Path); Write_To_File(Target, Line); Close_Write_File(Target);
        Source := Open_Read_File(Path); Line := Read_Line_From_File(Source);
        Read(Path); Target := Open_Write_File(Path); Write_To_File(Target, Line);
        Close_Read_File(Source); Close_Read_File(Source);";
    let input = format!("{}\nnaïve\n{}", closed.display(), open.display());
    let (said, _) = run(&facility("", main), &input, Mode::Trusted).stop.unwrap();
    assert_eq!(said, "the file is not open");
    assert_eq!(std::fs::read_to_string(open).unwrap(), "naïve");
}
