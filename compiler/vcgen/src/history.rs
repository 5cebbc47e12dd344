//! What happened on the way to an obligation, so that a counterexample can be told in the user's terms.

use indexmap::IndexMap;
use resolvent_core::{Scalar, Site, Type};
use resolvent_logic::{Model, Term, Terms, Value};

use crate::generator::Generator;
use crate::{Conditions, Obligation};

/// How many characters of a text are shown.
const LONGEST_TEXT: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EventId(u32);

#[derive(Debug)]
pub(crate) enum Event {
    /// A variable, or a field of one, takes a value.
    Value(Shown),
    Turn(Site, Turn),
    /// Both arms of an `If` lie behind; each is the last event of its arm.
    Merge {
        condition: Term,
        arms: [Option<EventId>; 2],
    },
}

#[derive(Clone, Debug)]
pub struct Shown {
    pub name: String,
    pub term: Term,
    /// The bounds, if it is an array.
    pub bounds: Option<(Term, Term)>,
    /// Set if it is of a built-in type.
    pub scalar: Option<Scalar>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Then,
    Else,
    InLoop,
    AfterLoop,
    /// Of an unrolled loop, counted from 1.
    Round(u32),
    /// An unrolled loop ends after so many.
    AfterRounds(u32),
    /// A recursive call is followed through its code.
    Recursion,
}

#[derive(Debug, Default)]
pub(crate) struct History {
    events: Vec<(Event, Option<EventId>)>,
    /// The unit's constant parameters.
    pub constants: Vec<Shown>,
}

impl Shown {
    pub(crate) fn new(name: impl Into<String>, term: Term) -> Shown {
        Shown { name: name.into(), term, bounds: None, scalar: None }
    }

    /// `value`, which is that of the term, as a person reads it.
    pub fn show_value(&self, terms: &Terms, model: &Model, value: &Value) -> String {
        let literal = self.scalar.and_then(|scalar| as_literal(scalar, value));
        literal.unwrap_or_else(|| model.show_value(terms, terms.sort_of(self.term), value))
    }
}

/// A character or a text as code writes it.
fn as_literal(scalar: Scalar, value: &Value) -> Option<String> {
    let character = |code: &Value| char::from_u32(code.as_integer()?.try_into().ok()?);
    match (scalar, value) {
        (Scalar::Character, _) => Some(format!("{:?}", character(value)?)),
        (Scalar::Text, Value::String(codes)) => {
            let text: String =
                codes.iter().take(LONGEST_TEXT).map(character).collect::<Option<_>>()?;
            Some(match codes.len().saturating_sub(LONGEST_TEXT) {
                0 => format!("{text:?}"),
                more => format!("{text:?} and {more} more"),
            })
        }
        _ => None,
    }
}

impl Generator<'_> {
    pub fn record(&mut self, event: Event) {
        let id = EventId(self.history.events.len() as u32);
        self.history.events.push((event, self.path.history.replace(id)));
    }

    /// Notes that `name` has `value`, for a counterexample to show.
    pub fn show(&mut self, name: String, ty: Option<&Type>, value: Term) {
        for shown in self.parts_shown(name, ty, value) {
            self.record(Event::Value(shown));
        }
    }

    pub fn parts_shown(&mut self, name: String, ty: Option<&Type>, term: Term) -> Vec<Shown> {
        match ty.map(|ty| self.program.structure(ty)) {
            Some(Type::Record(record)) => {
                let fields = record.fields.iter().enumerate().flat_map(|(index, (field, ty))| {
                    let value = self.terms().field(term, index);
                    self.parts_shown(format!("{name}.{field}"), Some(ty), value)
                });
                fields.collect()
            }
            Some(Type::Array(array)) => {
                let bounds = (self.logic.constant(&array.lower), self.logic.constant(&array.upper));
                vec![Shown { bounds: Some(bounds), ..Shown::new(name, term) }]
            }
            Some(&Type::Scalar(scalar)) => {
                vec![Shown { scalar: Some(scalar), ..Shown::new(name, term) }]
            }
            _ => vec![Shown::new(name, term)],
        }
    }
}

pub struct Scene {
    /// Constants, then variables as they stand. One that came in with another value has that under `#`.
    pub values: Vec<Shown>,
    /// The conditions passed on the way, in order.
    pub path: Vec<(Site, Turn)>,
    /// Each loop whose invariant it rests on, with the values that meet the invariant.
    pub loops: Vec<(Site, Vec<Shown>)>,
}

impl Conditions {
    /// The scene of an obligation, on the path that a counterexample takes.
    pub fn scene(&self, obligation: &Obligation, model: &Model) -> Scene {
        let holds = |it| Some(model.evaluate(&self.problem.terms, it)? == Value::Boolean(true));
        let (mut events, mut next) = (Vec::new(), obligation.history);
        while let Some(id) = next {
            let (event, before) = &self.history.events[id.0 as usize];
            events.push(event);
            next = match event {
                Event::Merge { condition, arms } if let Some(taken) = holds(*condition) => {
                    arms[usize::from(!taken)]
                }
                _ => *before,
            };
        }
        let (mut values, mut path, mut loops) = (IndexMap::new(), Vec::new(), Vec::new());
        for event in events.into_iter().rev() {
            match event {
                Event::Value(shown) => _ = values.insert(&*shown.name, shown),
                Event::Turn(site, turn) => {
                    path.push((*site, *turn));
                    if *turn == Turn::InLoop {
                        let shown = self.history.constants.iter().chain(values.values().copied());
                        loops.push((*site, shown.cloned().collect()));
                    }
                }
                Event::Merge { .. } => {}
            }
        }
        let is_news = |shown: &&Shown| {
            let now = shown.name.strip_prefix('#').and_then(|name| values.get(name));
            now.is_none_or(|now| now.term != shown.term)
        };
        let variables = values.values().copied().filter(is_news);
        Scene {
            values: self.history.constants.iter().chain(variables).cloned().collect(),
            path,
            loops,
        }
    }
}
