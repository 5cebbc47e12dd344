//! `watch`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use super::*;

/// A `watch`, with both its streams as one.
struct Watching {
    child: Child,
    lines: Receiver<String>,
}

impl Watching {
    fn start(folder: &TempDir, arguments: &str) -> Watching {
        let (reader, writer) = std::io::pipe().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_resolvent"));
        command
            .current_dir(folder)
            .args(["watch", "--no-cache"])
            .args(arguments.split_whitespace());
        command.stdin(Stdio::null()).stdout(writer.try_clone().unwrap()).stderr(writer);
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(reader)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Watching { child: command.spawn().unwrap(), lines }
    }

    /// Reads up to a line with these words, and gives all that it read.
    #[track_caller]
    fn until(&self, words: &str) -> String {
        let mut said = String::new();
        while !said.contains(words) {
            let Ok(line) = self.lines.recv_timeout(Duration::from_secs(60)) else {
                panic!("`{words}` is missing from:\n{said}")
            };
            said += &(line + "\n");
        }
        said
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// As many editors do it, by way of another file.
fn save(folder: &TempDir, name: &str, from: &str, to: &str) {
    let (path, aside) = (folder.path().join(name), folder.path().join(".aside"));
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.contains(from), "{from}");
    fs::write(&aside, text.replace(from, to)).unwrap();
    fs::rename(aside, path).unwrap();
}

#[test]
fn it_follows_edits_files_folders_links_and_the_manifest() {
    let (folder, outside) = (project(&[]), project(&[("Successor.fa", SUCCESSOR)]));
    resolvent(&folder, "new .").exits(0);
    let watching = Watching::start(&folder, "");
    watching.until("conditions proved");
    save(&folder, "Counter_Realiz.rb", "- 1", "- 2");
    assert!(watching.until("not verified").contains("Counter_Realiz.rb"));
    save(&folder, "Counter_Realiz.rb", "- 2", "- 1");
    watching.until("conditions proved");

    let inner = folder.path().join("deep/er");
    fs::create_dir_all(&inner).unwrap();
    std::os::unix::fs::symlink(outside.path().join("Successor.fa"), inner.join("Successor.fa"))
        .unwrap();
    assert!(watching.until("not verified").contains("Successor.fa"));
    save(&folder, "resolvent.toml", "integers = \"bounded", "integers = \"unbounded");
    watching.until("conditions proved");
    save(&outside, "Successor.fa", "I + 1;\n    end", "I +;\n    end");
    watching.until("ill formed");
    fs::remove_dir_all(folder.path().join("deep")).unwrap();
    watching.until("conditions proved");
}

#[test]
fn it_hears_of_new_targets_and_of_what_happens_above() {
    let folder = project(&[("lesson/one/Empty.mt", "Precis Empty; end;")]);
    let watching = Watching::start(&folder, "lesson/one");
    watching.until("verified");
    let path = folder.path().join("lesson/one/Successor.fa");
    fs::write(&path, SUCCESSOR).unwrap();
    watching.until("not verified");
    fs::write(folder.path().join("resolvent.toml"), "integers = \"unbounded\"").unwrap();
    watching.until("proved (");

    fs::remove_dir_all(folder.path().join("lesson")).unwrap();
    watching.until("this path is gone");
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, SUCCESSOR.replace("#I + 1", "#I")).unwrap();
    watching.until("not verified");
}

const SHAPES: &str = "Facility Shapes;
    Facility Stacks is Stack_Template(Pair, 4) realized by Array_Realiz;
    Type Pair = Record Left: Integer; end;
    Var Tally: Pair;

    Operation Even(evaluates N: Integer): Boolean; requires 0 <= N;
    Recursive Procedure decreasing N; If N > 0 then Even := Odd(N - 1); end; end Even;

    Operation Odd(evaluates N: Integer): Boolean; requires 0 <= N;
    Recursive Procedure decreasing N;
        Odd := False(); If N > 0 then Odd := Even(N - 1); end;
    end Odd;

    Operation Main(); affects Tally;
    Procedure
        Var S: Stack;
        Var P: Pair;
        P.Left := 7; Tally.Left := 5; Push(P, S); Pop(P, S);
        Write_Line(P.Left); Write_Line(Tally.Left); Write_Line(Even(1001)); Write_Line(\"first\");
    end Main;
end Shapes;";

#[test]
fn a_restarted_program_does_what_a_fresh_one_does() {
    let folder = project(&[("Shapes.fa", SHAPES)]);
    let watching = Watching::start(&folder, "--run Shapes.fa");
    let edits = [
        ("first", "second"),
        ("Record Left", "Record Name: Char_Str; Row: Array 1..3 of Boolean; Left"),
        ("Odd := Even(N - 1);", "Odd := N = 1;"),
        ("Odd := N = 1;", "Odd := not Even(N - 1);"),
        ("(Pair, 4)", "(Pair, 40)"),
        ("Write_Line(P.Left);", "Write_Line(P.Row[2]); Write_Line(Rem_Capacity(S));"),
    ];
    assert!(watching.until("ended").contains("7\n5\nfalse\nfirst\n"));
    for (from, to) in edits {
        save(&folder, "Shapes.fa", from, to);
        let (said, fresh) = (watching.until("ended"), resolvent(&folder, "run Shapes.fa").exits(0));
        assert!(
            said.ends_with(&format!("ms)\n{}the program ended with status 0\n", fresh.stdout)),
            "{said}"
        );
    }
}

#[test]
fn a_long_program_is_ended_by_an_edit_and_with_its_watcher() {
    let endless = "While I < Max_Int() decreasing max_int - I; do \
        If I mod 9999 = 0 then Write_Line(\"going\"); end; I := I + 1; end;";
    let folder = program(endless);
    let mut watching = Watching::start(&folder, "--run Program.fa");
    watching.until("going");
    save(&folder, "Program.fa", endless, "Read(I);");
    assert!(watching.until("status 3").contains("Program.fa:5"));
    save(&folder, "Program.fa", "Read(I);", "I := 1 / I;");
    watching.until("not verified");
    save(&folder, "Program.fa", "I := 1 / I;", endless);
    watching.until("going");
    watching.child.kill().unwrap();
    // The lines end only once the program, too, has let go of the pipe.
    assert!(watching.lines.iter().take(5_000_000).count() < 5_000_000);
}

#[test]
fn a_wrong_call_ends_it_at_once() {
    let folder = program("");
    resolvent(&folder, "watch Missing.fa").exits(2).says("cannot be opened");
    resolvent(&folder, "watch --run .").exits(2).says("the one file");
}
