//! `new`, and which files belong to a project.

use super::*;

#[test]
fn a_new_project_verifies_runs_and_is_formatted() {
    let folder = project(&[]);
    resolvent(&folder, "new café/first").exits(0).says("resolvent run café/first/Main.fa");
    resolvent(&folder, "verify café/first").exits(0);
    resolvent(&folder, "run café/first").exits(2).says("such as `café/first/Main.fa`");
    resolvent(&folder, "fmt --check café/first").exits(0);
    assert_eq!(resolvent(&folder, "run café/first/Main.fa").exits(0).stdout, "1\n2\n3\n");
}

#[test]
fn a_new_project_overwrites_nothing() {
    let folder = project(&[("Counter_Realiz.rb", "mine"), ("other/notes.txt", "mine")]);
    resolvent(&folder, "new .").exits(2).says("is not overwritten");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    resolvent(&folder, "new other").exits(0);
    resolvent(&folder, "new other").exits(2).says("a project here already");
    resolvent(&folder, "new other/notes.txt").exits(2).says("cannot be made");
    for name in ["Counter_Realiz.rb", "other/notes.txt"] {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), "mine");
    }
}

#[test]
fn each_file_is_read_under_its_nearest_manifest() {
    let unbounded = ("lesson/resolvent.toml", "\u{feff}integers = \"unbounded\"\r\n");
    let folder = project(&[unbounded, ("lesson/Successor.fa", SUCCESSOR)]);
    resolvent(&folder, "verify .").exits(0);
    fs::write(folder.path().join("Successor.fa"), SUCCESSOR).unwrap();
    let report = resolvent(&folder, "verify . --format json").exits(1).json();
    let failed = report["vcs"].as_array().unwrap().iter().filter(|vc| vc["verdict"] != "proved");
    assert_eq!(Vec::from_iter(failed.map(|vc| &vc["file"])), ["Successor.fa"]);
}

#[test]
fn an_ending_in_capitals_is_read_too() {
    let folder = project(&[("Successor.FA", SUCCESSOR)]);
    resolvent(&folder, "new .").exits(0);
    fs::rename(folder.path().join("Counter_Realiz.rb"), folder.path().join("Counter_Realiz.RB"))
        .unwrap();
    resolvent(&folder, "verify .").exits(1).says("Successor.FA");
    resolvent(&folder, "run Main.fa").exits(0);
}

#[test]
fn ruby_files_are_passed_over() {
    let rubies = [
        "#!/usr/bin/env ruby\nputs 1\n",
        "require 'json'\n",
        "f = File.open(\"x\")\n",
        "Given(\"a user\") do\nend\n",
        "A, B = 1, 2\n",
        "class Realization\n  def go; end\nend\n",
        "Rails.application.configure do\nend\n",
        "\u{feff}VERSION = \"1.0\"\r\n",
        "=begin\nRealization, in a comment\n=end\n",
    ];
    for ruby in rubies {
        let folder = project(&[("tools/Counter_Realiz.rb", ruby), ("tools/setup.rb", ruby)]);
        resolvent(&folder, "new .").exits(0);
        assert_eq!(resolvent(&folder, "check .").exits(0).stdout, "no errors\n");
        resolvent(&folder, "fmt .").exits(0);
        resolvent(&folder, "verify tools/setup.rb").exits(2).says("this is Ruby");
        assert_eq!(fs::read_to_string(folder.path().join("tools/setup.rb")).unwrap(), ruby);
    }
}

#[test]
fn a_broken_realization_is_not_taken_for_ruby() {
    let texts = [
        "",
        "Reali",
        "implementation Broken implements Counter_Template end Broken",
        "body Broken\n    procedure Count (updates c: Counter)\n    end Count\nend Broken",
        "body Broken\n    function Value (restores c: Counter): Integer\nend Broken",
        "realisation Broken for Counter_Template; end;",
        "Realizaton Broken for Counter_Template; end;",
        "# A comment of the wrong kind.\nRealization Broken for Counter_Template; end;",
        "uses Something;\nProcedure Count(updates C: Counter); end Count;",
    ];
    for text in texts {
        let folder = project(&[("Broken.rb", text)]);
        resolvent(&folder, "new .").exits(0);
        resolvent(&folder, "verify .").exits(2).says("Broken.rb");
    }
}

#[test]
fn a_copy_of_a_library_realization_is_verified_against_the_concept_beside_it() {
    let concept = include_str!("../../stdlib/stack/Stack_Template.co");
    let realization = include_str!("../../stdlib/stack/Array_Realiz.rb");
    let folder = project(&[("Stack_Template.co", concept), ("Array_Realiz.rb", realization)]);
    let changed = concept.replace("Depth = |S|", "Depth = |S| + 1");
    for (text, status) in [(concept, 0), (&changed, 1), (concept, 0)] {
        fs::write(folder.path().join("Stack_Template.co"), text).unwrap();
        for options in ["--no-cache", "--cache-dir .cache"] {
            resolvent(&folder, &format!("verify . {options}")).exits(status);
            resolvent(&folder, &format!("verify Array_Realiz.rb {options}")).exits(status);
        }
    }
}
