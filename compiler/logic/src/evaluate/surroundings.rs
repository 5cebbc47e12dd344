//! Evaluating on the values of a running program, which are too large to copy into a model.

use dashu_int::ops::BitTest;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::cells::Linear;
use super::{Datum, Evaluator};
use crate::{IBig, Model, Term, Terms, Value};

/// Gives the free symbols that the model leaves out: constants, and functions of integers.
pub trait Surroundings {
    fn value(&self, symbol: Term, arguments: &[IBig]) -> Option<Value>;
}

/// How far the evaluation of one term may go.
#[derive(Clone, Copy)]
pub struct Limits {
    pub steps: u64,
    /// Each level takes room on the stack.
    pub depth: u32,
    /// Of a product or a power.
    pub bits: usize,
}

/// The results of recursive definitions on integers. No variable bears on them, so they last.
#[derive(Default)]
pub struct Recollection {
    results: FxHashMap<(Term, Integers), IBig>,
    words: usize,
}

type Integers = SmallVec<[IBig; 2]>;

/// Past this size, a `Recollection` starts afresh.
const MOST_RECOLLECTED_WORDS: usize = 1 << 24;
const WORDS_PER_ENTRY: usize = 16;

impl<'a> Evaluator<'a> {
    pub fn surrounded(
        terms: &'a Terms,
        model: &'a Model,
        surroundings: &'a dyn Surroundings,
        recollection: &'a mut Recollection,
        limits: Limits,
    ) -> Self {
        let surroundings = Some((surroundings, recollection));
        Evaluator { surroundings, limits, ..Evaluator::new(terms, model) }
    }

    /// A free symbol that has no value in the model.
    pub(super) fn look_around(&mut self, symbol: Term) -> Option<Datum> {
        match self.terms.signature(self.terms.sort_of(symbol)) {
            Some(_) => Some(Datum::Closure(symbol, Default::default())),
            None => self.ask_around(symbol, &[]),
        }
    }

    pub(super) fn ask_around(&mut self, symbol: Term, arguments: &[Datum]) -> Option<Datum> {
        let surroundings = self.surroundings.as_ref()?.0;
        let arguments = arguments.iter().map(|argument| match argument {
            Datum::Integer(number) => Some(self.pin(number)),
            _ => None,
        });
        let value = surroundings.value(symbol, &arguments.collect::<Option<Integers>>()?)?;
        self.spend(match &value {
            Value::String(entries) => entries.len(),
            Value::Integer(number) => words(number),
            _ => 0,
        })?;
        Some(Datum::from(&value))
    }

    /// The result of the recursive definition `symbol`, which `unfold` works out if it is not known.
    pub(super) fn recollect(
        &mut self,
        symbol: Term,
        arguments: &[Datum],
        unfold: impl FnOnce(&mut Self) -> Option<Datum>,
    ) -> Option<Datum> {
        let Some((_, recollection)) = &self.surroundings else { return unfold(self) };
        let Some(numbers) = arguments.iter().map(constant).collect() else { return unfold(self) };
        let key = (symbol, numbers);
        if let Some(known) = recollection.results.get(&key).cloned() {
            self.spend(words(&known))?;
            return Some(Datum::Integer(Linear::constant(known)));
        }
        let result = unfold(self)?;
        if let (Some(number), Some((_, recollection))) = (constant(&result), &mut self.surroundings)
        {
            recollection.words += WORDS_PER_ENTRY + words(&number);
            if recollection.words > MOST_RECOLLECTED_WORDS {
                **recollection = Recollection::default();
            }
            recollection.results.insert(key, number);
        }
        Some(result)
    }
}

fn constant(datum: &Datum) -> Option<IBig> {
    match datum {
        Datum::Integer(number) if number.is_constant() => Some(number.value.clone()),
        _ => None,
    }
}

fn words(number: &IBig) -> usize {
    number.bit_len() / 64
}
