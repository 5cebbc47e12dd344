//! Small values, and a choice for what is unspecified.

use fastrand::Rng;

use super::Generator;
use crate::{Model, Op, Term, Terms};

/// Values for the free ones of `symbols`. Some models have so few numbers that many coincide.
pub(super) fn small_model(terms: &Terms, symbols: &[Term], seed: u64) -> Model {
    let mut random = Rng::with_seed(seed);
    let variables = terms.type_variables().into_iter();
    let mut model = Model::new(variables.map(|sort| (sort, random.u32(1..4))).collect());
    let size = random.u8(1..=4);
    for &symbol in symbols.iter().filter(|&&symbol| terms.is_free(symbol)) {
        let value = model.random_value_up_to(size, terms, terms.sort_of(symbol), &mut random);
        model.assign(terms, symbol, value.expect("a small sort"));
    }
    model
}

impl<'a> Generator<'a> {
    /// Small values for all the free symbols.
    pub fn model(&mut self) -> &'a Model {
        &self.grammar.models[self.random.usize(..self.grammar.models.len())]
    }

    /// `term`, with a symbol's value for what is unspecified. What is valid stays true.
    pub fn totalized(&mut self, term: Term) -> Term {
        let children = self.terms.children(term).to_vec();
        let parts: Vec<Term> = children.into_iter().map(|child| self.totalized(child)).collect();
        let rebuilt = self.rebuilt(term, &parts);
        let Some(is_specified) = domain(&mut self.terms, rebuilt) else { return rebuilt };
        let (terms, sort) = (&self.terms, self.terms.sort_of(term));
        let odd = self.grammar.symbols.iter().rev().find(|&&symbol| terms.sort_of(symbol) == sort);
        self.terms
            .op(Op::IfThenElse, &[is_specified, rebuilt, *odd.expect("each sort has a symbol")])
    }
}

/// Where the operator at the head of `term` is specified, if that is not everywhere.
fn domain(terms: &mut Terms, term: Term) -> Option<Term> {
    let zero = terms.integer(0);
    let (op, operands) = terms.as_op(term).map(|(op, operands)| (op, operands.to_vec()))?;
    Some(match (op, &operands[..]) {
        (Op::Divide | Op::Remainder | Op::Modulo, &[_, divisor]) => {
            let is_zero = terms.equal(divisor, zero);
            terms.not(is_zero)
        }
        (Op::Power, &[_, exponent]) => terms.op(Op::LessEqual, &[zero, exponent]),
        (Op::Cardinality, _) => terms.op(Op::IsFinite, &operands),
        (Op::Select(constructor, _), _) => terms.op(Op::IsConstructor(constructor), &operands),
        (Op::EntryAt, &[index, string]) => {
            let length = terms.op(Op::Length, &[string]);
            let bounds = [(Op::LessEqual, [zero, index]), (Op::Less, [index, length])];
            let bounds = bounds.map(|(op, sides)| terms.op(op, &sides));
            terms.and(bounds)
        }
        (Op::Apply, [function, arguments @ ..]) => {
            let definition = terms.definition(*function)?;
            terms.op(Op::Apply, &[&[definition.domain], arguments].concat())
        }
        _ => return None,
    })
}
