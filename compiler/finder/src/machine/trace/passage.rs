//! What has passed through an open stream of a traced program, in bounded memory.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};

use resolvent_logic::Value;

use crate::values::{self, as_text};

/// This many of the latest characters are kept, to be shown.
const MOST_KEPT: usize = 40;

pub(super) struct Passage {
    /// Of the file or the standard stream.
    pub name: String,
    length: usize,
    latest: VecDeque<char>,
    hasher: DefaultHasher,
}

impl Passage {
    pub fn new(name: String) -> Passage {
        Passage { name, length: 0, latest: VecDeque::new(), hasher: DefaultHasher::new() }
    }

    pub fn add(&mut self, text: &str) {
        for character in text.chars() {
            character.hash(&mut self.hasher);
            self.length += 1;
            self.latest.push_back(character);
            if self.length > MOST_KEPT {
                self.latest.pop_front();
            }
        }
    }

    /// What two versions must agree in. A stream that is not open has no passage.
    pub fn value(passage: Option<&Passage>) -> Value {
        let (text, hash) = passage.map_or(("not open".into(), 0), |it| {
            let start = if it.length > MOST_KEPT { "..." } else { "" };
            let latest = String::from_iter(&it.latest);
            (format!("{}, after {start}{latest:?}", it.name), it.hasher.finish())
        });
        Value::Record([values::text(&text), Value::Integer(hash.into())].into())
    }

    pub fn show(value: &Value) -> String {
        let Value::Record(parts) = value else { unreachable!("it is the value of a passage") };
        as_text(&parts[0])
    }
}
