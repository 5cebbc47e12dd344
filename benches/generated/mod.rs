//! A generated project of any size, with about a hundred lines in each unit.
//!
//! In every twenty units there is a concept, three realizations of it, and sixteen facilities. Each
//! facility uses concepts from anywhere in the project, and the library's queue. No two procedures
//! are alike: each has numbers of its own, and one of several shapes.

#![allow(dead_code, reason = "each benchmark uses a part")]

use std::fmt::Write;
use std::path::{Path, PathBuf};

use fastrand::Rng;

const GROUP: usize = 20;
const REALIZATIONS: usize = 3;
const OPERATIONS: usize = 18;
const PROCEDURES: usize = 8;

/// Stands in a body of each facility and realization, and in the program. Any number from 0 to 99,999
/// may replace its 0, and all is still proved.
pub const EDIT_POINT: &str = "Spare := 0;";

pub struct Generated {
    pub facilities: Vec<PathBuf>,
    pub realizations: Vec<PathBuf>,
    /// Calls every facility's procedures, and prints one line.
    pub program: PathBuf,
    pub lines: usize,
}

pub fn write_project(root: &Path, units: usize) -> Generated {
    let (groups, mut random) = (units.div_ceil(GROUP), Rng::with_seed(units as u64));
    let (mut facilities, mut realizations, mut names, mut lines) = (vec![], vec![], vec![], 0);
    let mut write = |path: String, text: String| {
        let path = root.join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, &text).unwrap();
        lines += text.lines().count();
        path
    };
    write("resolvent.toml".into(), String::new());
    for group in 0..groups {
        write(format!("group_{group}/Gauge_{group}.co"), concept(group));
        for number in 0..REALIZATIONS {
            let path = format!("group_{group}/Gauge_{group}_Realiz_{number}.rb");
            realizations.push(write(path, realization(group, number)));
        }
        for number in REALIZATIONS + 1..GROUP {
            let unit = group * GROUP + number;
            let text = facility(unit, groups, &mut random);
            facilities.push(write(format!("group_{group}/Work_{unit}.fa"), text));
            names.push(unit);
        }
    }
    let uses = Vec::from_iter(names.iter().map(|unit| format!("Work_{unit}"))).join(", ");
    let calls: String = names.iter().map(|unit| format!("        All_{unit}();\n")).collect();
    let program = format!(
        "Facility Program;\n    uses {uses};\n    Operation Main();\n    Procedure\n        Var Spare: Integer;\n        \
        {EDIT_POINT}\n{calls}        \
        Write_Line(\"done\");\n    end Main;\nend Program;\n"
    );
    let program = write("Program.fa".into(), program);
    Generated { facilities, realizations, program, lines }
}

fn step(group: usize, operation: usize) -> usize {
    1 + group * OPERATIONS + operation
}

fn concept(group: usize) -> String {
    let mut text = format!(
        "Concept Gauge_{group}(evaluates Top: Integer);
    requires 0 < Top <= 1000000000;
    Type Family Gauge is modeled by Z;
        exemplar G;
        constraint 0 <= G <= Top;
        initialization ensures G = 0;
    end;
    Operation Level(restores G: Gauge): Integer;
        ensures Level = G;
"
    );
    for operation in 0..OPERATIONS {
        let step = step(group, operation);
        _ = writeln!(
            text,
            "
    Operation Raise_{operation}(updates G: Gauge);
        requires G + {step} <= Top;
        ensures G = #G + {step};"
        );
    }
    text + &format!("end Gauge_{group};\n")
}

fn realization(group: usize, number: usize) -> String {
    let offset = 1 + group * REALIZATIONS + number;
    let mut text = format!(
        "Realization Gauge_{group}_Realiz_{number} for Gauge_{group};
    Type Gauge is represented by Record
            Shifted: Integer;
        end;
        convention {offset} <= G.Shifted <= Top + {offset};
        correspondence Conc.G = G.Shifted - {offset};
        initialization G.Shifted := {offset}; end;
    end;
    Procedure Level(restores G: Gauge): Integer;
        Var Spare: Integer;
        {EDIT_POINT}
        If G.Shifted = Spare + 5000000 then Write(Spare); end;
        Level := G.Shifted - {offset};
    end Level;
"
    );
    for operation in 0..OPERATIONS {
        let step = step(group, operation);
        _ = writeln!(
            text,
            "
    Procedure Raise_{operation}(updates G: Gauge);
        G.Shifted := G.Shifted + {};
        G.Shifted := G.Shifted - {offset};
    end Raise_{operation};",
            step + offset
        );
    }
    text + &format!("end Gauge_{group}_Realiz_{number};\n")
}

fn facility(unit: usize, groups: usize, random: &mut Rng) -> String {
    let (group, number) = (random.usize(..groups), random.usize(..REALIZATIONS));
    let mut text = format!(
        "Facility Work_{unit};
    Facility Gauges_{unit} is Gauge_{group}(900000000) realized by Gauge_{group}_Realiz_{number};
    Facility Queues_{unit} is Queue_Template(Integer, {}) realized by Circular_Array_Realiz;
    Type Row_{unit} = Array 1..20 of Integer;
",
        20 + unit
    );
    let mut calls = String::new();
    for procedure in 0..PROCEDURES {
        let (name, own) = (format!("Task_{unit}_{procedure}"), 20 + unit * PROCEDURES + procedure);
        let operation = random.usize(..OPERATIONS);
        let shape = if procedure == 0 { 0 } else { random.u8(1..5) };
        let rest = task(shape, unit, own, operation, step(group, operation));
        _ = writeln!(text, "\n    Operation {name}(updates X: Integer);\n{rest}\n    end {name};");
        _ = write!(calls, " X := 3; {name}(X); Write(X);");
    }
    text + &format!(
        "
    Operation All_{unit}();
    Procedure
        Var X: Integer;
       {calls}
    end All_{unit};
end Work_{unit};
"
    )
}

fn task(shape: u8, unit: usize, own: usize, operation: usize, step: usize) -> String {
    match shape {
        0 => format!(
            "        requires 0 <= X <= {own};
        ensures #X <= X <= {own} + 100000;
    Procedure
        Var Spare: Integer;
        {EDIT_POINT}
        If X < {own} then
            X := X + Spare;
        end;"
        ),
        1 => format!(
            "        requires 0 <= X <= 100;
        ensures X = {step} * #X + {own};
    Procedure
        Var G: Gauge;
        While X > 0 maintaining 0 <= X <= #X and G = {step} * (#X - X); decreasing X; do
            Raise_{operation}(G);
            X := X - 1;
        end;
        X := Level(G) + {own};"
        ),
        2 => format!(
            "        ensures X = {own};
    Procedure
        Var Q: Queue;
        Var First: Integer;
        First := {own};
        Enqueue(First, Q);
        Enqueue(X, Q);
        Dequeue(X, Q);"
        ),
        3 => format!(
            "        ensures X = {own} + 7;
    Procedure
        Var A: Row_{unit};
        Var I: Integer;
        While I < 20
            maintaining 0 <= I <= 20 and For all j: Z, 1 <= j <= I implies A(j) = {own} + j;
            decreasing 20 - I;
        do
            I := I + 1;
            A[I] := {own} + I;
        end;
        X := A[7];"
        ),
        _ => format!(
            "        ensures X = max(-{own}, min(#X, {own}));
    Procedure
        If X > {own} then
            X := {own};
        else
            If X < -{own} then X := -{own}; end;
        end;"
        ),
    }
}
