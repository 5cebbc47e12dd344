//! What keeps the facts of a long run of statements short: names for values that have grown, and
//! bounds on those and on the values that branches have merged.

use resolvent_kernel::Kernel;
use resolvent_logic::{Op, Role, Sort, Term, Terms};
use smallvec::SmallVec;

use super::{Context, State};
use crate::quick::Value;
use crate::term_map::subterms;

/// The most summands and pieces in a value that is put in the place of its name. Branches may add
/// some summands more, for where they meet, what they have in common must still be seen.
const MOST_SUMMANDS: usize = 16;
const MOST_IN_BRANCH: usize = 64;
const MOST_PIECES: usize = 48;
const MOST_CONDITIONALS: usize = 32;
/// The search goes through the cases of this many merged values faster than they are bounded.
const FEW_VALUES: usize = 4;
/// How many of the latest implications may say what the arms of a branch have learned.
const MOST_ARMS: usize = 4;

impl Context {
    pub(super) fn is_long(&self, kernel: &mut Kernel, value: Term) -> bool {
        self.exceeds(kernel, value, MOST_IN_BRANCH)
    }

    fn exceeds(&self, kernel: &mut Kernel, value: Term, most_summands: usize) -> bool {
        let value = kernel.build().normalize(value);
        match kernel.terms().as_op(value) {
            Some((Op::Add, summands)) => summands.len() > most_summands,
            Some((Op::Concatenate, _)) => {
                !self.are_names_expanded && kernel.build().pieces(value).len() > MOST_PIECES
            }
            _ => false,
        }
    }

    pub(super) fn is_long_join(&self, kernel: &mut Kernel, value: Term) -> bool {
        let value = kernel.build().normalize(value);
        let (terms, sort) = (kernel.terms(), kernel.terms().sort_of(value));
        let has_bounds =
            sort == Sort::INTEGER || terms.entry_sort(sort).is_some() && !self.are_names_expanded;
        has_bounds
            && subterms(terms, &[value]).into_iter().filter(|&it| is_conditional(terms, it)).count()
                > MOST_CONDITIONALS
            || self.exceeds(kernel, value, MOST_SUMMANDS)
    }

    /// If one of the strings `sides` has the name of a long one, which is now being taken apart, puts
    /// the values in the place of all such names for good.
    pub(super) fn expand_names(&mut self, kernel: &mut Kernel, sides: &[Term]) -> bool {
        let is_named = |piece| self.named.iter().any(|named| named.1 == piece);
        if self.are_names_expanded
            || self.named.is_empty()
            || !sides.iter().any(|&side| kernel.build().pieces(side).into_iter().any(is_named))
        {
            return false;
        }
        trace!("long strings are written out for {}", kernel.terms().display(sides[0]));
        self.are_names_expanded = true;
        // Each value has the name before it, and would otherwise be written out on its own.
        for (equation, name) in self.named.clone().into_iter().rev() {
            self.eliminate(kernel, equation, name);
        }
        kernel.build().refresh();
        true
    }

    /// Notes that `name`, or its length, is to be bounded. With an `equation` it is kept as a name.
    pub(super) fn note_value(&mut self, kernel: &mut Kernel, name: Term, equation: Option<Term>) {
        let sort = kernel.terms().sort_of(name);
        let mut term = kernel.build().normalize(name);
        if equation.is_none() && kernel.terms().entry_sort(sort).is_some() {
            term = kernel.build().op(Op::Length, &[term]);
        }
        if kernel.terms().sort_of(term) == Sort::INTEGER {
            self.values.push(Value { term, equation, first_term: 0, arms: SmallVec::new() });
        }
    }

    /// Tells the values from `first` on which terms and facts came in with them.
    pub(super) fn place_values(
        &mut self,
        kernel: &mut Kernel,
        first: usize,
        first_term: usize,
        facts: &[(Term, Role)],
    ) {
        if first == self.values.len() {
            return;
        }
        let arms = facts.iter().rev().filter(|&&(formula, role)| {
            role == Role::Given && kernel.terms().operands_of(Op::Implies, formula).is_some()
        });
        let arms: Vec<Term> = arms.take(MOST_ARMS).map(|arm| arm.0).collect();
        let arms: SmallVec<[Term; 4]> = arms.into_iter().map(|arm| kernel.simplify(arm)).collect();
        for value in &mut self.values[first..] {
            (value.first_term, value.arms) = (first_term, arms.clone());
        }
    }

    pub(super) fn bound_values(&mut self, kernel: &mut Kernel) {
        if self.values.len() <= FEW_VALUES && self.values.iter().all(|it| it.equation.is_none()) {
            return;
        }
        for index in std::mem::replace(&mut self.bounded, self.values.len())..self.values.len() {
            for bound in self.inequalities.bound(kernel, &self.values[index], &self.values[..index])
            {
                if self.states.get(bound) != State::Given {
                    self.keep(kernel.terms(), bound, true);
                }
            }
        }
    }
}

/// Whether the first of the `later` definitions (the next one last) to use `name` merges it again.
pub(super) fn is_inner_join(terms: &Terms, name: Term, later: &[(Term, Role)]) -> bool {
    let definitions = later.iter().rev().filter(|fact| fact.1 == Role::Definition);
    let mut values = definitions.filter_map(|fact| terms.operands_of(Op::Equal, fact.0));
    let user = values.find(|sides| terms.mentions(sides[1], name));
    user.and_then(|sides| terms.operands_of(Op::IfThenElse, sides[1]))
        .is_some_and(|operands| operands[1..].contains(&name))
}

pub(super) fn is_conditional(terms: &Terms, term: Term) -> bool {
    terms.operands_of(Op::IfThenElse, term).is_some()
}
