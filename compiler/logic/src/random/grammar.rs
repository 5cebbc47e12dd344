//! The symbols, operators and laws that problems are made from.

use fastrand::Rng;

use super::Generator;
use super::models::small_model;
use crate::read::Reader;
use crate::{Model, Op, Sort, Term, Terms, combinations};

const MODELS: u64 = 256;

#[rustfmt::skip]
pub(super) const OPERATORS: &[Op] = {
    use Op::*;
    &[
        Not, And, Or, Implies, Equal, IfThenElse,
        Add, Subtract, Negate, Multiply, Divide, Remainder, Modulo, Power, Absolute,
        Less, LessEqual, SumRange, SumAll,
        UnitString, Concatenate, Length, EntryAt, Reverse, Part, Occurrences, ConcatenateRange,
        IsSubstring, IsPermutation, IsUniversallyRelated, IsConformal, Entries,
        Singleton, Union, Intersection, Without, IsIn, IsSubset, IsFinite, Cardinality,
        MultisetOf, MultisetSum, MultisetWithout, Multiplicity, MultisetSize,
        Apply, Update, Field(0), Field(1),
        IsConstructor(0), IsConstructor(1), Select(1, 0), Select(1, 1), Select(1, 2), Select(2, 0),
        Size,
    ]
};

/// An operator, with the sorts of its operands and of its result.
pub(super) type Production = (Op, Vec<Sort>, Sort);

pub struct Grammar {
    terms: Terms,
    /// Free and defined.
    pub(super) symbols: Vec<Term>,
    pub laws: Vec<Term>,
    /// Each has small values for all the free symbols.
    pub(super) models: Vec<Model>,
    productions: Vec<Production>,
}

impl Default for Grammar {
    fn default() -> Grammar {
        let reader = Reader::new(include_str!("vocabulary.txt"));
        let symbols: Vec<Term> = reader.symbols().collect();
        let laws = reader.problem.goals.iter().map(|goal| goal.formula).collect();
        let mut terms = reader.problem.terms;
        let productions = productions(&mut terms, symbols.clone());
        let models = (0..MODELS).map(|seed| small_model(&terms, &symbols, seed)).collect();
        Grammar { terms, symbols, laws, models, productions }
    }
}

/// Whatever the signatures allow among the sorts of `samples`, so that nothing is forgotten.
fn productions(terms: &mut Terms, mut samples: Vec<Term>) -> Vec<Production> {
    samples.sort_by_key(|&symbol| terms.sort_of(symbol));
    samples.dedup_by_key(|symbol| terms.sort_of(*symbol));
    let sorts_of = |terms: &Terms, of: &[Term]| of.iter().map(|&t| terms.sort_of(t)).collect();
    let sorts: Vec<Sort> = sorts_of(terms, &samples);
    let mut operators = OPERATORS.to_vec();
    for &sort in &sorts {
        operators.extend([Op::EmptyString(sort), Op::EmptySet(sort)]);
        operators.extend(terms.fields(sort).map(|_| Op::Record(sort)));
        let constructors = terms.constructors(sort).unwrap_or_default().len() as u32;
        operators.extend((0..constructors).map(|index| Op::Construct(sort, index)));
    }
    let mut productions: Vec<Production> = Vec::new();
    for operands in (0..=3).flat_map(|count| combinations(&vec![samples.clone(); count])) {
        for &op in
            operators.iter().filter(|op| operands.len() > 1 || !matches!(op, Op::And | Op::Or))
        {
            if let Some(sort) = terms.result_sort(op, &operands).filter(|s| sorts.contains(s)) {
                productions.push((op, sorts_of(terms, &operands), sort));
            }
        }
    }
    productions
}

impl Grammar {
    /// Each seed keeps a few operators and sorts, so that its formulas bear on each other.
    pub fn generator(&self, seed: u64) -> Generator<'_> {
        let mut random = Rng::with_seed(seed);
        let mut kept = vec![Op::Not, Op::Equal, Op::LessEqual];
        kept.extend((0..random.usize(3..14)).filter_map(|_| random.choice(OPERATORS)));
        kept.extend(random.bool().then_some(Op::Apply));
        let is_kept = |form: &&Production| kept.contains(&form.0) || !OPERATORS.contains(&form.0);
        let mut productions: Vec<&Production> = self.productions.iter().filter(is_kept).collect();
        let mut sorts = vec![Sort::BOOLEAN, Sort::INTEGER];
        for &op in kept.iter().filter(|&&op| op != Op::Equal) {
            let forms: Vec<_> = productions.iter().filter(|form| form.0 == op).collect();
            if let Some((_, operands, result)) = random.choice(forms) {
                sorts.extend(operands.iter().chain([result]));
            }
        }
        productions.retain(|form| form.1.iter().all(|sort| sorts.contains(sort)));
        let (terms, bound, made) = (self.terms.clone(), Vec::new(), Vec::new());
        Generator { grammar: self, terms, random, sorts, productions, bound, made }
    }
}
