//! The project's own RESOLVE files, with white space and comments scattered through them.

use std::path::Path;

use fastrand::Rng;
use resolvent_format::format;
use resolvent_syntax::concrete::{self, Concrete, Kind};

/// Every file that parses, by its path.
fn sources() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let files = ["stdlib", "theories", "examples", "tests"]
        .into_iter()
        .flat_map(|folder| walkdir::WalkDir::new(root.join(folder)).sort_by_file_name())
        .map(|entry| entry.unwrap().into_path())
        .filter_map(|path| Some((path.display().to_string(), std::fs::read_to_string(path).ok()?)));
    let sources: Vec<_> = files.filter(|(_, text)| concrete::read(text).is_ok()).collect();
    assert!(sources.len() > 100);
    sources
}

/// The tokens of `file`, parted by what `gap` gives. Those whose touching matters stay as they are.
pub fn respace(file: &Concrete, mut gap: impl FnMut() -> String) -> String {
    let tokens = &file.tokens;
    let mut text = gap();
    for index in 0..tokens.kinds.len() {
        text += tokens.text(index);
        let pair = (tokens.kind(index), tokens.kind(index + 1));
        let could_pair = matches!(pair, (Kind::Bar, Kind::Bar) | (Kind::Greater, Kind::Equal));
        if !(could_pair && tokens.touches_next(index)) {
            text += &gap();
        }
    }
    text
}

#[test]
fn the_layout_does_not_depend_on_white_space_and_keeps_to_the_page() {
    let mut random = Rng::with_seed(1);
    for (path, text) in sources() {
        let file = concrete::read(&text).unwrap();
        let plain = format(&respace(&file, || " ".into())).unwrap();
        let spaces = [" ", "   ", "\t", "\n", " \n\t ", "\u{a0}"];
        let scattered = respace(&file, || random.choice(spaces).unwrap().into());
        assert_eq!(format(&scattered).as_ref(), Ok(&plain), "{path}");
        for line in plain.lines() {
            assert!(line.chars().count() <= 100 || line.contains('"'), "{path}: {line}");
        }
    }
}

#[test]
fn scattered_comments_keep_their_places_and_a_second_pass_changes_nothing() {
    let mut random = Rng::with_seed(2);
    for (path, text) in sources() {
        let file = concrete::read(&text).unwrap();
        let rarity = random.choice([2, 8, 40]).unwrap();
        let scattered = respace(&file, || noise(&mut random, rarity));
        for source in [&text, &scattered] {
            let once = format(source).unwrap_or_else(|refusal| panic!("{path}: {refusal:?}"));
            let ink = |text: &str| text.replace(char::is_whitespace, "");
            assert_eq!(ink(&once), ink(source), "{path}");
            assert!(once.lines().all(|line| line == line.trim_end()), "{path}:\n{once}");
            assert!(!once.contains("\n\n\n") && !once.ends_with("\n\n"), "{path}:\n{once}");
            let twice = format(&once).unwrap();
            assert!(twice == once, "{path}:\n{once}\nbecame:\n{twice}");
        }
    }
}

fn noise(random: &mut Rng, rarity: u32) -> String {
    let mut text = String::from(" ");
    while random.u32(..rarity) == 0 {
        let number = random.u32(..1000);
        text += &match random.u32(..7) {
            0 => format!("-- é {number} (* end;  \n"),
            1 | 2 => format!("(* {number} -- *)"),
            3 => format!("(* {number}\n  more *)"),
            4 => "\n\n\n".into(),
            _ => "\n".into(),
        };
    }
    text
}
