//! The facts on the path to a goal, simplified once for all the goals below them.
//!
//! An equation that brings in a new symbol is used as its definition. Where that is a string which
//! cannot be solved for, its length still is. A value that has grown long keeps its name, with its
//! length or its bounds. So a long run of operations leaves short facts.

mod long;

use resolvent_kernel::{Kernel, Literal, Rule};
use resolvent_logic::{Binder, Node, Op, Role, Sort, Term, Terms};
use smallvec::SmallVec;

use crate::equations::{is_unit, is_variable, unknown_of};
use crate::quick::{self, Inequalities, Value};
use crate::term_map::{Symbols, TermMap, TermSet};
use crate::theorems::Theorem;
use long::{is_conditional, is_inner_join};

#[derive(Default)]
pub(crate) struct Context {
    pub givens: Vec<Given>,
    pub theorems: Vec<Theorem>,
    /// See `symbols_in_use`. Only theorems need it.
    pub in_use: Symbols,
    pub inequalities: Inequalities,
    /// Whether the givens have become plainly false.
    pub is_absurd: bool,
    /// The equations for long strings, each with the name that it keeps.
    named: Vec<(Term, Term)>,
    are_names_expanded: bool,
    /// The integers and lengths that branches have merged or that keep their names, and how many have bounds.
    values: Vec<Value>,
    bounded: usize,
    states: TermMap<State>,
    changed: Vec<(Term, State)>,
    scratch: TermSet,
}

/// A known formula that is no conjunction.
pub(crate) struct Given {
    pub formula: Term,
    pub symbols: Symbols,
    /// Quantified guards are seldom needed, so they wait as they were written.
    pub is_simplified: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    New,
    /// A term in a given, or in the value of a symbol.
    Used,
    Given,
    Eliminated,
}

#[derive(Clone, Copy)]
pub(crate) struct Mark {
    givens: usize,
    theorems: usize,
    changed: usize,
    is_absurd: bool,
    named: usize,
    are_names_expanded: bool,
    values: usize,
    bounded: usize,
    inequalities: quick::Mark,
}

impl Context {
    /// Takes in known formulas. Equations go first, while their symbols are still new.
    pub fn extend(&mut self, kernel: &mut Kernel, facts: &[(Term, Role)]) {
        let (mut others, mut pending) = (Vec::with_capacity(facts.len()), Vec::new());
        let (first_term, first_value) = (kernel.terms().count(), self.values.len());
        pending.extend(facts.iter().rev().copied());
        while let Some((formula, role)) = pending.pop() {
            let terms = kernel.terms();
            match terms.node(formula) {
                Node::Op(Op::And, parts) => {
                    pending.extend(parts.iter().rev().map(|&part| (part, role)))
                }
                Node::Op(Op::Equal, sides) if role != Role::Theorem => {
                    let (left, right) = (sides[0], sides[1]);
                    let is_definition = role == Role::Definition && self.is_new(terms, left);
                    if !is_definition || terms.mentions(right, left) {
                        self.add(kernel, formula, false);
                        continue;
                    }
                    let is_join = is_conditional(terms, right);
                    if self.is_long(kernel, right)
                        || is_join
                            && self.is_long_join(kernel, right)
                            && !is_inner_join(kernel.terms(), left, &pending)
                    {
                        self.add(kernel, formula, true);
                        continue;
                    }
                    self.eliminate(kernel, formula, left);
                    if is_join {
                        self.note_value(kernel, left, None);
                    }
                }
                _ => others.push((formula, role)),
            }
        }
        for &(formula, role) in &others {
            let is_quantified =
                matches!(kernel.terms().node(formula), Node::Bind(Binder::ForAll, ..));
            if role == Role::Theorem {
                self.theorems.push(Theorem::new(kernel.terms(), formula, &mut self.scratch));
            } else if role == Role::Typing && is_quantified {
                self.keep(kernel.terms(), formula, false);
            } else {
                self.add(kernel, formula, false);
            }
        }
        self.place_values(kernel, first_value, first_term, &others);
        self.bound_values(kernel);
    }

    /// An equation is not solved if it is long, or if its unknown `keeps_name`.
    fn add(&mut self, kernel: &mut Kernel, formula: Term, keeps_name: bool) {
        let formula = kernel.simplify(formula);
        let formula = kernel.detach(formula);
        if let Some(parts) = kernel.terms().operands_of(Op::And, formula) {
            let parts: SmallVec<[Term; 4]> = parts.into();
            return parts.into_iter().for_each(|part| self.add(kernel, part, keeps_name));
        }
        self.is_absurd |= formula == Term::FALSE;
        if formula == Term::TRUE || self.states.get(formula) == State::Given {
            return;
        }
        let unknown = unknown_of(kernel, formula, |symbol| self.states.get(symbol) == State::New);
        let sides: SmallVec<[Term; 2]> =
            kernel.terms().operands_of(Op::Equal, formula).unwrap_or_default().into();
        match unknown {
            Some(name) if keeps_name || sides.iter().any(|&side| self.is_long(kernel, side)) => {
                let is_string = kernel.terms().sort_of(name) != Sort::INTEGER;
                self.named.extend(is_string.then_some((formula, name)));
            }
            Some(unknown) => return self.eliminate(kernel, formula, unknown),
            None if self.expand_names(kernel, &sides) => {
                return self.add(kernel, formula, keeps_name);
            }
            None => {}
        }
        self.add_lengths(kernel, formula, keeps_name);
        self.inequalities.add(kernel, formula);
        if let Some(name) = unknown {
            self.note_value(kernel, name, Some(formula));
        }
        self.keep(kernel.terms(), formula, true);
    }

    /// Takes in what a relation between strings says of their lengths.
    fn add_lengths(&mut self, kernel: &mut Kernel, relation: Term, keeps_name: bool) {
        let Some(lengths) = quick::lengths_in(kernel, relation) else { return };
        let Some((form, is_equation)) = Literal::of(kernel.terms(), lengths).form(kernel.terms())
        else {
            return;
        };
        let is_new = |(length, coefficient): &&(Term, _)| {
            let string = kernel.terms().operands_of(Op::Length, *length);
            is_equation
                && is_unit(coefficient)
                && string.is_some_and(|s| self.is_new(kernel.terms(), s[0]))
        };
        match form.parts.iter().rfind(is_new) {
            None => self.inequalities.add(kernel, lengths),
            Some(&(length, _))
                if keeps_name
                    && form.parts.iter().any(|it| is_conditional(kernel.terms(), it.0)) =>
            {
                self.inequalities.add(kernel, lengths);
                self.note_value(kernel, length, Some(lengths));
            }
            Some(&(length, _)) => {
                let is_natural = kernel.derive(&Rule::Bounds(length));
                kernel.eliminate(lengths, length);
                self.add(kernel, is_natural, false);
            }
        }
    }

    fn eliminate(&mut self, kernel: &mut Kernel, formula: Term, unknown: Term) {
        kernel.eliminate(formula, unknown);
        let value = kernel.build().normalize(unknown);
        self.mark_used(kernel.terms(), value);
        self.set(unknown, State::Eliminated);
    }

    fn keep(&mut self, terms: &Terms, formula: Term, is_simplified: bool) {
        if is_simplified {
            self.mark_used(terms, formula);
        }
        let symbols = self.scratch.symbols(terms, formula);
        self.set(formula, State::Given);
        self.givens.push(Given { formula, symbols, is_simplified });
    }

    fn mark_used(&mut self, terms: &Terms, term: Term) {
        let mut pending: SmallVec<[Term; 16]> = SmallVec::from_slice(&[term]);
        while let Some(next) = pending.pop() {
            match self.states.get(next) {
                State::New => self.set(next, State::Used),
                State::Given => {}
                State::Used | State::Eliminated => continue,
            }
            pending.extend_from_slice(terms.children(next));
        }
    }

    fn is_new(&self, terms: &Terms, term: Term) -> bool {
        is_variable(terms, term) && self.states.get(term) == State::New
    }

    pub fn is_eliminated(&self, symbol: Term) -> bool {
        self.states.get(symbol) == State::Eliminated
    }

    fn set(&mut self, term: Term, state: State) {
        self.changed.push((term, std::mem::replace(self.states.entry(term), state)));
    }

    pub fn mark(&self) -> Mark {
        Mark {
            givens: self.givens.len(),
            theorems: self.theorems.len(),
            changed: self.changed.len(),
            is_absurd: self.is_absurd,
            named: self.named.len(),
            are_names_expanded: self.are_names_expanded,
            values: self.values.len(),
            bounded: self.bounded,
            inequalities: self.inequalities.mark(),
        }
    }

    pub fn restore(&mut self, mark: Mark) {
        self.givens.truncate(mark.givens);
        self.theorems.truncate(mark.theorems);
        for (term, state) in self.changed.drain(mark.changed..).rev() {
            *self.states.entry(term) = state;
        }
        self.is_absurd = mark.is_absurd;
        self.named.truncate(mark.named);
        self.are_names_expanded = mark.are_names_expanded;
        self.values.truncate(mark.values);
        self.bounded = mark.bounded;
        self.inequalities.restore(mark.inequalities);
    }
}
