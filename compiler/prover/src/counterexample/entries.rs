//! A claim about each entry of a string, such as that it lies in its type. One instance for each run
//! says all of it, so it needs no rounds of refinement.

use resolvent_logic::{Binder, Node, Op, Sort, Term, Terms};

use super::encode::{Encoder, Scope};
use super::shapes::Shape;
use super::sum::Sum;

/// A claim with more nodes is not looked through.
const LARGEST_CLAIM: usize = 500;

impl Encoder<'_> {
    /// The quantifier `all`, if it is such a claim.
    pub(super) fn for_each_entry(&mut self, all: Term, scope: &Scope) -> Option<Term> {
        let [string, claim] = claim_about_entries(self.terms, all)?;
        let at = |index: &Sum| [scope, &[Shape::Integer(index.clone())]].concat();
        let Shape::String(string) = self.encode(string, &at(&Sum::default())) else {
            unreachable!("terms are well sorted")
        };
        Some(self.all(&string.runs, |this, run| {
            this.given(run.is_present, |this| this.formula(claim, &at(&run.start)))
        }))
    }
}

/// From `For all i, 0 <= i < |s| implies claim`, where `i` only picks entries of `s`: `[s, claim]`.
fn claim_about_entries(terms: &Terms, all: Term) -> Option<[Term; 2]> {
    let Node::Bind(Binder::ForAll, sorts, body) = terms.node(all) else { return None };
    let pair = |op, term| <[Term; 2]>::try_from(terms.operands_of(op, term)?).ok();
    let [range, claim] = pair(Op::Implies, *body)?;
    let [lower, upper] = pair(Op::And, range)?;
    let ([first, index], [same, length]) = (pair(Op::LessEqual, lower)?, pair(Op::Less, upper)?);
    let string = terms.operands_of(Op::Length, length)?[0];
    let is_about_entries = sorts.len() == 1
        && terms.as_integer(first)?.is_zero()
        && index == same
        && *terms.node(index) == Node::Bound(0, Sort::INTEGER)
        && terms.has_at_most(LARGEST_CLAIM, *body)
        && [string, claim].iter().all(|&term| only_picks(terms, term, 0, string));
    is_about_entries.then_some([string, claim])
}

/// Whether `term` uses the variable that is `depth` binders out only as a position in `string`.
fn only_picks(terms: &Terms, term: Term, depth: u32, string: Term) -> bool {
    match terms.node(term) {
        _ if terms.reach(term) <= depth => true,
        Node::Bound(index, _) => *index != depth,
        Node::Bind(_, sorts, body) => only_picks(terms, *body, depth + sorts.len() as u32, string),
        Node::Op(Op::EntryAt, read)
            if *terms.node(read[0]) == Node::Bound(depth, Sort::INTEGER) =>
        {
            read[1] == string && (depth == 0 || terms.is_closed(string))
        }
        _ => terms.children(term).iter().all(|&part| only_picks(terms, part, depth, string)),
    }
}
