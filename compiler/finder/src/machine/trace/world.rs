//! The world of a traced program. What it writes goes nowhere but into its trace.

use std::fs::File;
use std::hash::BuildHasher;
use std::io::Cursor;

use resolvent_core::{Primitive, Scalar, WorldPrimitive};
use resolvent_logic::{Terms, Value};
use resolvent_runtime::Feed;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::passage::Passage;
use crate::dice::Dice;
use crate::equivalence::Input;
use crate::values::{self, as_character, as_text, as_word};

/// Inputs up to this size have no huge numbers, so that the first difference is easy to read.
const LARGEST_TAME: u8 = 6;
const MOST_REMEMBERED: usize = 100;
/// In generated input, one file in this many is missing.
const MISSING_FILES: u8 = 6;

/// A stream's handle is 0 if it is closed, negative if it is for output, and else counts the feeds.
const STANDARD_INPUT: i64 = 1;

const ARGUMENTS: &str = "the program's arguments";
const STANDARD_INPUT_NAME: &str = "the standard input";
const NOT_OPEN: &str = "the stream is not open";

#[derive(Default)]
pub(super) struct World {
    /// For generated input, with the seed of the run.
    dice: Option<(Dice, u64)>,
    /// The first is the standard input. One that has been closed is `None`.
    feeds: Vec<Option<Feed>>,
    /// Of each open stream, by its handle.
    pub passages: FxHashMap<i64, Passage>,
    arguments: Vec<String>,
    /// What has been generated, for a report.
    reads: Vec<(Scalar, Value)>,
    generated: Vec<(String, String)>,
    pub has_read: bool,
    pub exit_status: i64,
    /// Why the program was stopped.
    pub failure: String,
}

impl World {
    pub fn new(input: &Input) -> World {
        match input {
            Input::Given(path, arguments) => {
                let file = path.as_ref().and_then(|path| File::open(path).ok());
                let feed = file.map_or_else(|| feed_of(""), |file| Feed::new(Box::new(file)));
                World { feeds: vec![Some(feed)], arguments: arguments.clone(), ..World::default() }
            }
            &Input::Generated(seed, size, ref landmarks) => {
                let mut dice = Dice { size, ..Dice::new(seed, landmarks[..].into()) };
                dice.is_wild &= size > LARGEST_TAME;
                World { dice: Some((dice, seed)), feeds: vec![None], ..World::default() }
            }
        }
    }

    pub fn is_generated(&self) -> bool {
        self.dice.is_some()
    }

    /// What has been generated, as a person reads it.
    pub fn into_generated(self, terms: &Terms) -> Vec<(String, String)> {
        let World { reads, mut generated, .. } = self;
        let shown = crate::cases::show_reads(terms, &reads);
        generated.extend((!reads.is_empty()).then(|| ("what is read".to_owned(), shown)));
        generated
    }

    /// They depend on nothing but the name and the run, so not on what else a version has read.
    fn dice_for(&self, name: &str) -> Option<Dice> {
        let (dice, seed) = self.dice.as_ref()?;
        let rng = fastrand::Rng::with_seed(FxBuildHasher.hash_one((seed, name)));
        Some(Dice { rng, ..dice.clone() })
    }

    fn remember(&mut self, name: &str, value: String) {
        if self.generated.len() < MOST_REMEMBERED {
            self.generated.push((name.to_owned(), value));
        }
    }

    fn generate_text(&mut self, name: &str) -> Option<String> {
        let text = self.dice_for(name)?.lines();
        self.remember(name, format!("{text:?}"));
        Some(text)
    }

    /// A given run reads the real file, and a generated one makes its text up.
    fn open(&mut self, path: &str) -> Option<i64> {
        let name = file_name(path);
        if self.dice_for(path).is_some_and(|mut dice| dice.one_in(MISSING_FILES)) {
            self.remember(&name, "missing".into());
            return None;
        }
        let feed = match self.generate_text(&name) {
            Some(text) => feed_of(&text),
            None if std::path::Path::new(path).is_file() => {
                Feed::new(Box::new(File::open(path).ok()?))
            }
            None => return None,
        };
        let free =
            (1..self.feeds.len()).find(|&at| self.feeds[at].is_none()).unwrap_or(self.feeds.len());
        self.feeds.resize_with(self.feeds.len().max(free + 1), || None);
        self.feeds[free] = Some(feed);
        self.passages.insert(free as i64 + 1, Passage::new(name));
        Some(free as i64 + 1)
    }

    fn open_output(&mut self, name: String) -> i64 {
        let mut handle = -1;
        while self.passages.contains_key(&handle) {
            handle -= 1;
        }
        self.passages.insert(handle, Passage::new(name));
        handle
    }

    fn pass(&mut self, handle: i64, text: &str) -> Result<(), String> {
        self.passages.get_mut(&handle).ok_or(NOT_OPEN)?.add(text);
        Ok(())
    }

    fn feed(&mut self, handle: i64) -> Result<&mut Feed, String> {
        if handle == STANDARD_INPUT && self.feeds[0].is_none() {
            self.feeds[0] = self.generate_text(STANDARD_INPUT_NAME).map(|text| feed_of(&text));
        }
        let position = usize::try_from(handle - 1).ok();
        position.and_then(|at| self.feeds.get_mut(at)?.as_mut()).ok_or_else(|| NOT_OPEN.into())
    }

    pub fn close(&mut self, handle: i64) {
        if handle != STANDARD_INPUT {
            self.passages.remove(&handle);
        }
        if handle > STANDARD_INPUT {
            self.feeds[handle as usize - 1] = None;
        }
    }

    fn arguments(&mut self) -> &[String] {
        if self.generated.iter().all(|it| it.0 != ARGUMENTS)
            && let Some(mut dice) = self.dice_for(ARGUMENTS)
        {
            self.arguments =
                (0..dice.rng.u8(..4)).map(|_| as_text(&dice.scalar(Scalar::Text))).collect();
            self.generated.push((ARGUMENTS.into(), format!("{:?}", self.arguments)));
        }
        &self.arguments
    }

    fn read(&mut self, scalar: Scalar, is_unbounded: bool) -> Result<Value, String> {
        if let Some((dice, _)) = &mut self.dice {
            let value = dice.scalar(scalar);
            self.reads
                .extend((self.reads.len() < MOST_REMEMBERED).then(|| (scalar, value.clone())));
            return Ok(value);
        }
        let feed = self.feed(STANDARD_INPUT)?;
        match scalar {
            Scalar::Integer => feed.integer(is_unbounded).map(Value::Integer),
            Scalar::Unbounded => feed.integer(true).map(Value::Integer),
            Scalar::Boolean => feed.boolean().map(Value::Boolean),
            Scalar::Character => feed.character().map(values::character),
            _ => feed.line().map(values::text),
        }
    }

    /// Does what takes input or handles a stream. A result is added to `values`.
    pub fn perform(
        &mut self,
        primitive: Primitive,
        values: &mut Vec<Value>,
        is_unbounded: bool,
    ) -> Result<(), String> {
        use Primitive::World as Of;
        use WorldPrimitive::*;
        let number = |number: i64| Value::Integer(number.into());
        let handle = values.first().and_then(as_word).unwrap_or(0);
        match primitive {
            Primitive::Read(scalar) => values[0] = self.read(scalar, is_unbounded)?,
            Primitive::OpenInput => {
                let path = as_text(&values[0]);
                values.push(number(self.open(&path).ok_or_else(|| cannot_open(&path))?))
            }
            Primitive::OpenOutput => {
                values.push(number(self.open_output(file_name(&as_text(&values[0])))))
            }
            Primitive::ReadLine => {
                let line = self.feed(handle)?.line()?.to_owned();
                self.pass(handle, &format!("{line}\n"))?;
                values.push(values::text(&line))
            }
            Primitive::CloseInput | Primitive::CloseOutput => self.close(handle),
            Of(operation @ (OpenInput | OpenOutput { .. })) => {
                self.close(handle);
                let path = as_text(&values[1]);
                let opened = if operation == OpenInput {
                    self.open(&path)
                } else {
                    Some(self.open_output(file_name(&path)))
                };
                values[0] = number(opened.unwrap_or(0));
                values[2] =
                    values::text(&opened.map_or_else(|| cannot_open(&path), |_| String::new()));
            }
            Of(
                operation @ (OpenStandardInput | OpenStandardOutput | OpenStandardError | Close),
            ) => {
                self.close(handle);
                values[0] = number(match operation {
                    OpenStandardInput => {
                        let passage = Passage::new(STANDARD_INPUT_NAME.into());
                        self.passages.entry(STANDARD_INPUT).or_insert(passage);
                        STANDARD_INPUT
                    }
                    OpenStandardOutput => self.open_output("the standard output".into()),
                    OpenStandardError => self.open_output("the standard error".into()),
                    _ => 0,
                });
            }
            Of(IsOpen) => values.push(Value::Boolean(handle != 0)),
            Of(AtEnd) => values.push(Value::Boolean(self.feed(handle)?.peek()?.is_none())),
            Of(Peek) => values.push(values::character(
                self.feed(handle)?.peek()?.ok_or("the stream is at its end")?,
            )),
            Of(Read) => {
                let character = self.feed(handle)?.character()?;
                self.pass(handle, character.encode_utf8(&mut [0; 4]))?;
                values[1] = values::character(character)
            }
            Of(operation @ (ReadUntil | SkipUntil)) => {
                let (range, feed) =
                    (as_character(&values[1])..=as_character(&values[2]), self.feed(handle)?);
                let mut text = String::new();
                while feed.peek()?.is_some_and(|next| !range.contains(&Some(next))) {
                    text.push(feed.character()?);
                }
                self.pass(handle, &text)?;
                if operation == ReadUntil {
                    values[3] = values::text(&text);
                }
            }
            Of(ArgumentCount) => values.push(number(self.arguments().len() as i64)),
            Of(Argument) => {
                let argument = usize::try_from(handle).ok().and_then(|at| self.arguments().get(at));
                values.push(values::text(argument.ok_or("there is no such argument")?))
            }
            Of(Write) | Primitive::WriteText => self.pass(handle, &as_text(&values[1]))?,
            Of(SetExitStatus) => self.exit_status = handle,
            _ => {}
        }
        Ok(())
    }
}

fn file_name(path: &str) -> String {
    format!("the file {path:?}")
}

fn cannot_open(path: &str) -> String {
    format!("`{path}` cannot be opened")
}

fn feed_of(text: &str) -> Feed {
    Feed::new(Box::new(Cursor::new(text.to_owned())))
}
