//! The workbench's server: whom it answers, which files it touches, and how it holds a program.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::{SUCCESSOR, program, project, resolvent};

const PROGRAM: &str = "project/Program.fa";

struct Server {
    process: Child,
    host: String,
    token: String,
}

impl Server {
    fn start(folder: &Path, options: &[&str]) -> Server {
        let mut command = Command::new(env!("CARGO_BIN_EXE_resolvent"));
        command.args(["serve", "--no-cache"]).arg(folder).args(options).stdout(Stdio::piped());

        let (mut process, mut line) = (command.spawn().unwrap(), String::new());
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let (host, token) =
            line.trim().trim_start_matches("Open http://").split_once("/#").unwrap();
        Server { process, host: host.to_owned(), token: token.to_owned() }
    }

    /// Gives the status, the headers and the body.
    fn send(&self, head: &str, body: &str) -> (u16, String, String) {
        let (mut stream, mut response) = (TcpStream::connect(&self.host).unwrap(), String::new());
        let length = body.len();
        let request =
            format!("{head}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut response).unwrap();
        let (head, body) = response.split_once("\r\n\r\n").unwrap();
        (head[9..12].parse().unwrap(), head.to_owned(), body.to_owned())
    }

    fn head(&self) -> String {
        let Server { host, token, .. } = self;
        format!("POST /api HTTP/1.1\r\nHost: {host}\r\nAuthorization: Bearer {token}")
    }

    fn try_to(&self, question: Value) -> (u16, String) {
        loop {
            match self.send(&self.head(), &question.to_string()) {
                (503, ..) => {}
                (status, _, body) => return (status, body),
            }
        }
    }

    #[track_caller]
    fn ask(&self, question: Value) -> Value {
        let (status, body) = self.try_to(question);
        assert_eq!(status, 200, "{body}");
        serde_json::from_str(&body).unwrap()
    }

    fn review(&self, file: &str, texts: Value) -> Value {
        let question = json!({ "ask": "review", "file": file, "offset": 0, "texts": texts });
        let mut answers = std::iter::repeat_with(|| self.ask(question.clone()));
        answers.find(|verdicts| verdicts["complete"] == true).unwrap()
    }

    /// The question that starts the next run.
    fn next_run(&self, file: &str) -> Value {
        let run = self.ask(json!({ "ask": "reserve" }));
        json!({ "ask": "run", "run": run, "file": file, "input": "", "arguments": [] })
    }

    fn start_run(&self, input: &str, arguments: &[&str]) -> Value {
        let mut question = self.next_run(PROGRAM);
        (question["input"], question["arguments"]) = (json!(input), json!(arguments));
        assert_eq!(self.ask(question.clone()), Value::Null);
        question["run"].take()
    }

    /// Gives all the output, and the last answer.
    fn finish(&self, run: Value) -> (String, Value) {
        let mut output = String::new();
        loop {
            let answer = self.ask(json!({ "ask": "output", "run": run }));
            output += answer["text"].as_str().unwrap();
            if answer["status"].is_number() || answer["stopped"].is_string() {
                return (output, answer);
            }
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn for_ages(statement: &str) -> String {
    format!("While I < Max_Int() decreasing max_int - I; do {statement} I := I + 1; end;")
}

#[test]
fn only_its_own_page_with_the_token_is_answered() {
    let folder = program("");
    let server = Server::start(folder.path(), &[]);
    let (head, host) = (server.head(), &server.host);
    let status = |head: &str| server.send(head, r#"{"ask": "contents"}"#).0;
    assert!(host.starts_with("127.0.0.1:"));
    assert_eq!(status(&format!("{head}\r\nOrigin: http://{host}")), 200);
    assert_eq!(status(&head.replace(&server.token, &"0".repeat(32))), 401);
    assert_eq!(status(&head.replace(&server.token, "")), 401);
    assert_eq!(status(&head.replace("Authorization", "Other")), 401);
    for origin in ["http://example.org", "null", "http://127.0.0.1", &format!("http://{host}0")] {
        assert_eq!(status(&format!("{head}\r\nOrigin: {origin}")), 403, "{origin}");
    }
    assert_eq!(status(&head.replace("127.0.0.1", "example.org")), 403);
    assert_eq!(status("GET / HTTP/1.1\r\nHost: example.org"), 403);
    assert_eq!(status(&format!("GET /Program.fa HTTP/1.1\r\nHost: {host}")), 404);

    let (_, headers, page) = server.send(&format!("GET / HTTP/1.1\r\nHost: {host}"), "");
    assert!(headers.contains("default-src 'none'") && !headers.contains("unsafe"), "{headers}");
    assert!(page.contains("main.js") && !page.contains(&server.token));
    assert_ne!(Server::start(folder.path(), &[]).token, server.token);
}

#[test]
fn bad_requests_and_calls_are_refused_with_their_cause() {
    let folder = program("");
    let server = Server::start(folder.path(), &[]);
    assert_eq!(server.send(&server.head(), "{").0, 422);
    assert_eq!(server.send(&server.head(), &format!(r#"{{"x": {}"#, "[".repeat(9999))).0, 422);
    assert_eq!(server.try_to(json!({ "ask": "explain", "code": "E9999" })).0, 404);
    assert_eq!(server.send(&server.head(), &" ".repeat((16 << 20) + 1)).0, 413);
    assert_eq!(server.try_to(json!({ "ask": "page", "path": "../README.md" })).0, 404);
    assert_eq!(
        server.ask(json!({ "ask": "hover", "file": PROGRAM, "offset": u32::MAX })),
        json!(null)
    );
    let port = server.host.split_once(':').unwrap().1;
    resolvent(&folder, &format!("serve --port {port}")).exits(2).says("in use");
    resolvent(&folder, "serve nowhere").exits(2).says("nowhere cannot be opened");
}

#[test]
fn nothing_outside_the_project_is_read_or_written() {
    let secret = "Concept Secret; Hidden_Word end Secret;";
    let client = "Facility Client; uses Secret; end Client;";
    let files = [("out/Secret.co", secret), ("in/Client.fa", client), ("in/.git/Hook.rb", "")];
    let folder = project(&files);
    let (inside, outside) = (folder.path().join("in"), folder.path().join("out"));
    symlink(outside.join("Secret.co"), inside.join("Secret.co")).unwrap();
    symlink(outside.join("New.co"), inside.join("Dangling.co")).unwrap();
    symlink(&outside, inside.join("door")).unwrap();
    symlink(outside.join("new"), inside.join("trap")).unwrap();
    let server = Server::start(&inside, &[]);

    let absolute = outside.join("Secret.co").display().to_string();
    let links = ["Secret.co", "Dangling.co", "door/Secret.co", "door/new/A.co", "trap/A.co"];
    let paths = ["../out/Secret.co", "../out/New.co", &absolute, ".git/Hook.rb", "notes.txt"];
    for file in links.iter().chain(&paths).map(|path| format!("project/{path}")) {
        for ask in ["open", "save", "words", "format"] {
            let question = json!({ "ask": ask, "file": file, "text": "", "base": null });
            assert_eq!(server.try_to(question).0, 403, "{ask} {file}");
        }
        assert_eq!(server.ask(json!({ "ask": "summaries", "files": [file] })), json!([null]));
    }
    for file in [format!("library/{absolute}"), "lesson/../../out/Secret.co".to_owned()] {
        assert_eq!(server.try_to(json!({ "ask": "open", "file": file })).0, 404, "{file}");
    }
    assert_eq!(server.ask(json!({ "ask": "contents" }))["files"], json!(["project/Client.fa"]));
    let verdicts = server.review("project/Client.fa", json!({}));
    assert_eq!(verdicts["state"], "unchecked");
    assert!(verdicts.to_string().contains("leads out of the project"), "{verdicts}");
    symlink(outside.join("Secret.co"), inside.join("resolvent.toml")).unwrap();
    let (_, refusal) = server.try_to(json!({ "ask": "words", "file": "project/Client.fa" }));
    assert!(refusal.contains("leads out of the project"), "{refusal}");
    assert_eq!(fs::read_dir(&outside).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(outside.join("Secret.co")).unwrap(), secret);
}

#[test]
fn a_save_keeps_the_files_form_and_never_overwrites_a_change() {
    let folder = project(&[("A.fa", "\u{feff}-- é\r\n")]);
    let (server, path) = (Server::start(folder.path(), &[]), folder.path().join("A.fa"));
    let save = |text: &str, base: &Value| {
        server.try_to(json!({ "ask": "save", "file": "project/A.fa", "text": text, "base": base }))
    };
    let opened = server.ask(json!({ "ask": "open", "file": "project/A.fa" }));
    assert_eq!(opened["text"], "-- é\n");
    let stamp = serde_json::from_str(&save("-- è\n", &opened["stamp"]).1).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "\u{feff}-- è\r\n");
    fs::write(&path, "theirs").unwrap();
    assert_eq!((save("mine", &stamp).0, save("mine", &Value::Null).0), (409, 409));
    assert_eq!(fs::read_to_string(&path).unwrap(), "theirs");
}

#[test]
fn a_save_keeps_links_and_permissions_and_makes_missing_folders() {
    let folder = project(&[("kept/A.fa", "old"), ("tool.rb", "puts 1")]);
    let (real, link) = (folder.path().join("kept/A.fa"), folder.path().join("A.fa"));
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();
    let server = Server::start(folder.path(), &[]);
    let base = &server.ask(json!({ "ask": "open", "file": "project/A.fa" }))["stamp"];
    server.ask(json!({ "ask": "save", "file": "project/A.fa", "text": "new", "base": base }));
    assert!(link.is_symlink() && real.metadata().unwrap().mode() & 0o777 == 0o640);
    assert_eq!(fs::read_to_string(real).unwrap(), "new");

    let file = "project/gone/deep/B.fa";
    assert_eq!(server.try_to(json!({ "ask": "open", "file": file })).0, 404);
    server.ask(json!({ "ask": "save", "file": file, "text": "", "base": null }));
    let files = json!(["project/A.fa", file, "project/kept/A.fa"]);
    assert_eq!(server.ask(json!({ "ask": "contents" }))["files"], files);
}

#[test]
fn a_file_that_may_not_be_written_is_not_replaced() {
    let folder = project(&[("A.fa", "old")]);
    let (server, path) = (Server::start(folder.path(), &[]), folder.path().join("A.fa"));
    let base = &server.ask(json!({ "ask": "open", "file": "project/A.fa" }))["stamp"];
    let save = json!({ "ask": "save", "file": "project/A.fa", "text": "new", "base": base });
    for mode in [0o444, 0o464] {
        fs::set_permissions(&path, fs::Permissions::from_mode(mode)).unwrap();
        // The superuser is held back only by a file that nobody may write.
        if mode == 0o444 || fs::File::options().write(true).open(&path).is_err() {
            assert_eq!(server.try_to(save.clone()), (422, "the file is read-only".to_owned()));
        }
    }
    assert_eq!(fs::read_to_string(path).unwrap(), "old");
}

#[test]
fn verdicts_are_about_the_pages_text_and_in_its_offsets() {
    let text = format!("-- é 𝔸\n{SUCCESSOR}");
    let folder = project(&[("Successor.fa", &text.replace('\n', "\r\n"))]);
    let (server, file) = (Server::start(folder.path(), &[]), "project/Successor.fa");
    let verdicts = server.review(file, json!({}));
    assert_eq!(verdicts["state"], "refuted");
    let start = text[..text.rfind("I + 1").unwrap()].encode_utf16().count();
    assert_eq!(verdicts["problems"][0]["span"], json!([start, start + 5]));
    let mended = text.replace("ensures", "requires I < 9; ensures");
    assert_eq!(server.review(file, json!({ file: mended }))["state"], "proved");
    assert_eq!(server.review(file, json!({ file: "Facility" }))["state"], "unchecked");
    assert_eq!(server.review(file, json!({})), verdicts);
    let run = server.ask(server.next_run(file));
    assert!(run["refusal"].is_string(), "{run}");
}

#[test]
fn a_program_that_is_not_proved_is_not_run() {
    let folder = program("Confirm I = 1;");
    let server = Server::start(folder.path(), &[]);
    let answer = server.ask(server.next_run(PROGRAM));
    assert!(answer["refusal"].as_str().unwrap().contains("not always true"), "{answer}");
}

#[test]
fn a_program_is_stopped_at_each_limit() {
    let large = "Var A: Array 1..100000000 of Integer; A[7] := 1; Read(I); \
        If 1 <= I and I <= 9 then Write_Line(A[I]); end;";
    let write = format!(r#"Line := "{}"; Write_To_File(F, Line);"#, "x".repeat(1000));
    let opening = r#"Var F: Seq_Output; Var Line: Char_Str; F := Open_Write_File("full.txt");"#;
    let filling = format!("{opening} {}", for_ages(&write));
    let make = r#"Name := Text_Of(I); F := Open_Write_File(Name); Close_Write_File(F);"#;
    let making = format!("Var F: Seq_Output; Var Name: Char_Str; {}", for_ages(make));
    let cases = [
        (for_ages(""), "0.2", "limit of 0.2 s"),
        (for_ages(r#"Write_Line("é, and so on for ever and ever");"#), "60", "limit of 1024 KB"),
        (large.to_owned(), "60", "not enough memory"),
        (filling, "60", "limit is 64 MB in all"),
        (making, "60", "limit is 1000 new files"),
        (r#"Var F: Seq_Output; F := Open_Write_File("../x");"#.to_owned(), "60", "not in a folder"),
        (r#"Var F: Seq_Input; F := Open_Read_File("../x");"#.to_owned(), "60", "not in a folder"),
    ];
    for (statements, seconds, cause) in cases {
        let folder = program(&statements);
        let inner = folder.path().join("inner");
        fs::create_dir(&inner).unwrap();
        fs::rename(folder.path().join("Program.fa"), inner.join("Program.fa")).unwrap();
        let server = Server::start(&inner, &["--run-limit", seconds]);
        let (output, ending) = server.finish(server.start_run("7", &[]));
        assert!(ending["stopped"].as_str().unwrap().contains(cause), "{ending}");
        assert!(output.len() <= 1 << 20 && !output.contains('\u{fffd}'));
    }
}

#[test]
fn a_program_is_stopped_on_request() {
    let folder = program(&for_ages(""));
    let server = Server::start(folder.path(), &["--run-limit", "600"]);
    let run = server.start_run("", &[]);
    server.ask(json!({ "ask": "stop", "run": run }));
    assert_eq!(server.finish(run).1["stopped"], "you asked for that");

    let unstarted = server.next_run(PROGRAM);
    server.ask(json!({ "ask": "stop", "run": unstarted["run"] }));
    assert!(server.try_to(unstarted).1.contains("it was stopped"));
}

#[test]
fn a_program_that_fails_says_where() {
    let text =
        "Facility Program;\nOperation Main();\nProcedure Var I: Integer;\nRead(I);\nend Main; end;";
    let folder = project(&[("Program.fa", text)]);
    let server = Server::start(folder.path(), &[]);
    let (_, ending) = server.finish(server.start_run("seven", &[]));
    assert!(ending["stopped"].as_str().unwrap().ends_with("(line 4 of Program.fa)"), "{ending}");
}

#[test]
fn a_tab_that_closes_during_a_request_does_no_harm() {
    let folder = program("");
    let server = Server::start(folder.path(), &[]);
    let request = format!("GET /main.js HTTP/1.1\r\nHost: {}\r\n\r\n", server.host);
    for _ in 0..5 {
        TcpStream::connect(&server.host).unwrap().write_all(request.as_bytes()).unwrap();
    }
    assert_eq!(server.review(PROGRAM, json!({}))["state"], "proved");
}

#[test]
fn a_program_ends_with_a_server_that_is_killed() {
    let opening = r#"Var F: Seq_Output; F := Open_Write_File("pipe");"#;
    let folder = program(&format!("{opening} {}", for_ages("")));
    let pipe = folder.path().join("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let server = Server::start(folder.path(), &["--run-limit", "600"]);
    server.start_run("", &[]);
    // It opens once the program has the other end, and ends once the program is gone.
    let mut pipe = fs::File::open(pipe).unwrap();
    drop(server);
    let (sender, ended) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(pipe.read(&mut [0]).unwrap()));
    assert_eq!(ended.recv_timeout(Duration::from_secs(60)), Ok(0));
}

#[test]
fn a_program_opens_files_only_inside_the_project() {
    let folder = program(
        "Var In: Input_Stream; Var Out: Output_Stream; Var Problem: Char_Str;
        If Argument_Count() = 1 then
            Open(Out, Argument(0), Problem); Write_Line(Problem);
            Open_To_Append(Out, Argument(0), Problem); Write_Line(Problem);
            Open(In, Argument(0), Problem); Write_Line(Problem);
        end;",
    );
    let outside = project(&[("kept.txt", "kept")]);
    symlink(outside.path(), folder.path().join("door")).unwrap();
    symlink(outside.path().join("new.txt"), folder.path().join("dangling.txt")).unwrap();
    let server = Server::start(folder.path(), &[]);
    let refusals = |path: &str| {
        server
            .finish(server.start_run("", &[path]))
            .0
            .matches("not in a folder of the project")
            .count()
    };
    let absolute = outside.path().join("kept.txt").display().to_string();
    let climbing = format!("../{}/new.txt", outside.path().file_name().unwrap().display());
    for path in [&absolute, &climbing, "door/kept.txt", "door/new.txt", "dangling.txt", ".profile"]
    {
        assert_eq!(refusals(path), 3, "{path}");
    }
    assert_eq!(refusals("own.txt"), 0);
    assert!(folder.path().join("own.txt").is_file());
    assert_eq!(fs::read_to_string(absolute).unwrap(), "kept");
    assert_eq!(fs::read_dir(outside.path()).unwrap().count(), 1);
}
