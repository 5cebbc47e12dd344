//! What a memory checker finds in executables.

use super::*;

#[test]
#[ignore = "needs valgrind"]
fn linked_programs_are_clean_under_valgrind() {
    let programs = [
        "tests/runs/Linked_Containers",
        "tests/runs/Streamed_Containers",
        "tests/rules/ownership/Client",
        "tests/components/doubly_linked_deque/Client",
        "tests/components/linked_tree/Client",
        "examples/benchmarks/linked_queue/Linked_Queue",
    ];
    let folder = TempDir::new().unwrap();
    let built = folder.path().join("built");
    for program in programs {
        resolvent(".", &format!("build {program}.fa -o {}", built.display())).exits(0);
        let options = ["--quiet", "--error-exitcode=9", "--leak-check=full"];
        let run = Outcome::of(Command::new("valgrind").args(options).arg(&built));
        assert_eq!(run.status, 0, "{run:?}");
        assert_eq!(run.stdout, fs::read_to_string(format!("{program}.stdout")).unwrap());
    }
}
