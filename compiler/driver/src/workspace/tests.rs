//! What an edit costs. Losing reuse changes no output, so only salsa's events can show it.

use std::sync::{Arc, Mutex};

use super::*;
use crate::Status;

const FILES: [(&str, &str); 3] = [
    (
        "Counter_Template.co",
        "Concept Counter_Template;
            Type Family Counter is modeled by Z; exemplar C; initialization ensures C = 0; end;
            Operation Up(updates C: Counter); requires C < 10; ensures C = #C + 1;
            Operation Reset(updates C: Counter); ensures C = 0;
        end Counter_Template;",
    ),
    (
        "Plain_Realiz.rb",
        "Realization Plain_Realiz for Counter_Template;
            Type Counter is represented by Record N: Integer; end; correspondence Conc.C = C.N; end;
            Procedure Up(updates C: Counter); C.N := C.N + 1; end Up;
            Procedure Reset(updates C: Counter); C.N := 0; end Reset;
        end Plain_Realiz;",
    ),
    (
        "Client.fa",
        "Facility Client;
            Facility Counters is Counter_Template realized by Plain_Realiz;
            Operation Twice(updates C: Counter; updates X: Integer);
                requires 0 <= C < 5 and 0 < X < 9;
                ensures C = #C + 2;
            Procedure X := X + X; Up(C); Up(C); end Twice;

            Operation Main();
            Procedure Var C: Counter; Reset(C); end Main;
        end Client;",
    ),
];

/// A verified project, whose database tells which queries it runs.
struct Observed {
    workspace: Workspace,
    queries: Arc<Mutex<Vec<String>>>,
    _folders: [tempfile::TempDir; 2],
}

impl Observed {
    fn new(files: &[(&str, &str)]) -> Observed {
        let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let root = folders[0].path().canonicalize().unwrap();
        for (name, text) in files {
            std::fs::write(root.join(name), text).unwrap();
        }
        let queries = Arc::<Mutex<Vec<String>>>::default();
        let log = queries.clone();
        let storage = salsa::Storage::new(Some(Box::new(move |event: salsa::Event| {
            if let salsa::EventKind::WillExecute { database_key } = event.kind {
                log.lock().unwrap().push(format!("{database_key:?}"));
            }
        })));
        let options = Options { cache: Some(folders[1].path().into()), ..Options::default() };
        let workspace =
            Workspace { db: Database::on(storage, root, &options), options, changes: 0 };
        let observed = Observed { workspace, queries, _folders: folders };
        let report = observed.verify();
        assert_eq!(report.status(), Status::Success, "{}", report.to_json());
        observed
    }

    fn verify(&self) -> Report {
        self.workspace.snapshot().verify(&[self.workspace.root().to_owned()])
    }

    fn edit(&mut self, name: &str, from: &str, to: &str) -> Report {
        let path = self.workspace.root().join(name);
        let text = std::fs::read_to_string(&path).unwrap();
        assert!(text.contains(from));
        self.workspace.set_text(&path, Some(text.replace(from, to)));
        self.queries.lock().unwrap().clear();
        self.verify()
    }

    fn runs_of(&self, query: &str) -> usize {
        let queries = self.queries.lock().unwrap();
        queries.iter().filter(|run| run.split('(').next() == Some(query)).count()
    }
}

/// The item and kind of each condition that went to the prover.
fn proved_again(report: &Report) -> Vec<(&str, &str)> {
    let fresh = report.conditions.iter().filter(|condition| !condition.cached);
    fresh.map(|condition| (&*condition.item, condition.kind)).collect()
}

#[test]
fn a_comment_proves_nothing_again() {
    for (name, _) in FILES {
        let mut project = Observed::new(&FILES);
        let report = project.edit(name, ";\n", "; -- Moves every line.\n\n");
        assert_eq!((project.runs_of("judge"), report.status()), (0, Status::Success));
        assert_eq!(project.runs_of("parse"), 1);
    }
}

#[test]
fn a_body_proves_only_itself_again() {
    let mut project = Observed::new(&FILES);
    let report = project.edit("Client.fa", "Up(C); Up(C);", "Up(C);");
    assert_eq!((project.runs_of("judge"), report.status()), (1, Status::NotProved));
}

#[test]
fn a_body_of_a_realization_proves_no_client_again() {
    let mut project = Observed::new(&FILES);
    let report = project.edit("Plain_Realiz.rb", "C.N := 0;", "C.N := 1;");
    assert_eq!((project.runs_of("judge"), report.status()), (1, Status::NotProved));
    assert_eq!(proved_again(&report), [("Reset", "ensures")]);
}

#[test]
fn a_body_of_a_realization_can_make_a_client_recursive() {
    let files = [
        ("Task.co", "Concept Task; Operation Perform(); end Task;"),
        (
            "Lazy.rb",
            "Realization Lazy(Operation Act();) for Task;
                Procedure Perform(); Confirm true; end Perform;
            end Lazy;",
        ),
        (
            "Client.fa",
            "Facility Client;
                Facility Tasks is Task realized by Lazy(Again);
                Operation Again(); Procedure Perform(); end Again;
            end Client;",
        ),
    ];
    let mut project = Observed::new(&files);
    let report = project.edit("Lazy.rb", "Confirm true;", "Act();");
    assert_eq!((project.runs_of("judge"), project.runs_of("analyze")), (0, 2));
    assert!(report.messages[0].message.contains("can come back to itself"));
}

#[test]
fn a_contract_proves_only_the_conditions_that_it_changes() {
    let mut project = Observed::new(&FILES);
    let report = project.edit("Client.fa", "C = #C + 2", "C > #C + 1");
    assert_eq!((project.runs_of("judge"), report.status()), (1, Status::Success));
    assert_eq!(proved_again(&report), [("Twice", "ensures")]);

    let mut project = Observed::new(&FILES);
    let report = project.edit("Counter_Template.co", "ensures C = #C + 1", "ensures C = 1 + #C");
    assert_eq!((project.runs_of("judge"), report.status()), (2, Status::Success));
    let again = [("Twice", "requires"), ("Twice", "ensures"), ("Up", "ensures")];
    assert_eq!(proved_again(&report), again);
}

#[test]
fn a_change_cancels_the_work_on_a_snapshot() {
    let mut project = Observed::new(&FILES);
    let (snapshot, root) = (project.workspace.snapshot(), project.workspace.root().to_owned());
    let paths = [root.clone()];
    let endless = std::panic::AssertUnwindSafe(move || {
        loop {
            snapshot.verify(&paths);
        }
    });
    let worker = std::thread::spawn(|| salsa::Cancelled::catch(endless).is_err());
    project.workspace.set_text(&root.join("New.fa"), Some("Facility New; oops".into()));
    assert!(worker.join().unwrap());
    assert_eq!(project.verify().status(), Status::IllFormed);
}

#[test]
fn code_is_made_again_only_where_an_edit_shows() {
    let long = "Write(I); ".repeat(60);
    let program = format!(
        "Facility Program;
            Facility Near is Counter_Template realized by Plain_Realiz;
            Facility Far is Counter_Template realized by Plain_Realiz;
            Operation Greet(); Procedure Var I: Integer; I := 1; {long} end Greet;
            Operation Part(); Procedure Var I: Integer; I := 2; {long} end Part;
            Operation Main();
            Procedure
                Var A: Near.Counter;
                Var B: Far.Counter;
                Greet(); Reset(A); Reset(B); Part();
            end Main;
        end Program;"
    );
    let runs_after = |file, from, to| {
        let mut project = Observed::new(&[FILES[0], FILES[1], ("Program.fa", &program)]);
        let compile = |project: &Observed| {
            let (paths, options) =
                ([project.workspace.root().join("Program.fa")], Options::default());
            crate::running::compile(
                &project.workspace.snapshot(),
                &paths,
                &mut Report::new(&options),
            )
            .unwrap()
        };
        compile(&project);
        project.edit(file, from, to);
        compile(&project);
        (project.runs_of("optimized"), project.runs_of("machine_code"))
    };
    assert_eq!(runs_after("Program.fa", "Procedure", "-- Moves lines.\nProcedure"), (0, 0));
    // `Main` and the entry call it, and come out as they were.
    assert_eq!(runs_after("Program.fa", "I := 2;", "I := 3;"), (3, 2));
    // `Reset` in each instance, and `Main`, which looks it up. The change leaves no code.
    assert_eq!(runs_after("Plain_Realiz.rb", "C.N := 0;", "Confirm true; C.N := 0;"), (3, 0));
}

#[test]
fn unsaved_texts_outlast_the_database() {
    let mut project = Observed::new(&FILES);
    project.edit("Client.fa", "Up(C); Up(C);", "Up(C);");
    let other = project.workspace.root().join("Other.fa");
    for number in 0..CHANGES_PER_DATABASE {
        project.workspace.set_text(&other, Some(format!("Facility Other; end; -- {number}")));
    }
    project.queries.lock().unwrap().clear();
    let report = project.verify();
    assert_eq!((report.status(), proved_again(&report)), (Status::NotProved, vec![]));
    assert_eq!(project.runs_of("parse"), 0, "the observed database is no longer in use");
}

#[test]
fn a_source_that_is_a_link_has_the_unsaved_text_of_its_target() {
    let mut project = Observed::new(&FILES);
    let elsewhere = tempfile::tempdir().unwrap();
    let (name, text) = FILES[0];
    let (link, target) =
        (project.workspace.root().join(name), elsewhere.path().canonicalize().unwrap().join(name));
    std::fs::write(&target, text).unwrap();
    let (other, root) = (link.with_file_name("Other.mt"), project.workspace.root().to_owned());
    std::fs::remove_file(&link).unwrap();
    std::os::unix::fs::symlink(&target, link).unwrap();
    std::fs::write(other, "Precis Other; end;").unwrap();
    project.workspace.refresh(&[root]);
    assert!(project.workspace.covers(&target));
    project.workspace.set_text(&target, Some(text.replace("#C + 1", "#C")));
    assert_eq!(project.verify().status(), Status::NotProved);
}
