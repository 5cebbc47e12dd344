//! Readies one goal for the search: picks the givens that bear on it, names witnesses, and solves
//! equations. Most goals about stacks and queues end here.

use resolvent_kernel::{Kernel, Literal, Rule, Step};
use resolvent_logic::{Binder, Node, Op, Term};
use smallvec::SmallVec;

use crate::context::{Context, Given};
use crate::equations::{is_variable, unknown_of};
use crate::term_map::{TermSet, subterms};

/// Eliminations that expose further equations are followed this many times.
const PASSES: usize = 64;

/// A known formula, and how soon the search should turn to it.
#[derive(Clone, Copy)]
pub(crate) struct Premise {
    pub formula: Term,
    pub rank: Rank,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Goal,
    Given,
    /// A quantified guard of a type. It and the later ranks are not simplified yet.
    Guard,
    /// A theorem whose recursive definitions all bear on the goal.
    Theorem,
    /// Shares no symbol with the goal, so it matters only if the givens are contradictory.
    Remote,
    /// A theorem about plain definitions that are in use.
    Lemma,
    /// Any other theorem that might apply.
    Distant,
}

pub(crate) enum Prepared {
    Refuted(Vec<Step>),
    /// In order of rank.
    Open(Vec<Premise>),
}

struct Preparation<'a, 'p> {
    kernel: &'a mut Kernel<'p>,
    context: &'a Context,
    /// With the given that each still is, whose symbols tell whether an elimination touches it.
    premises: Vec<(Premise, Option<&'a Given>)>,
    eliminated: SmallVec<[Term; 16]>,
    goals: SmallVec<[Term; 2]>,
}

/// `denial` is the known negation of the goal. Only the `givens` of the context are used.
pub(crate) fn prepare<'a>(
    kernel: &mut Kernel,
    context: &'a Context,
    givens: &[&'a Given],
    denial: Term,
    scratch: &mut TermSet,
) -> Prepared {
    kernel.build().refresh();
    let denial = kernel.simplify(denial);
    let start = scratch.symbols(kernel.terms(), denial);
    let is_near = scratch
        .connected(&start, &givens.iter().map(|given| &given.symbols[..]).collect::<Vec<_>>());
    let mut premises = vec![(Premise { formula: denial, rank: Rank::Goal }, None)];
    let mut later = Vec::new();
    for (&given, is_near) in givens.iter().zip(is_near).rev() {
        // The others know an eliminated symbol by its value.
        let is_near = is_near || given.symbols.iter().any(|&symbol| context.is_eliminated(symbol));
        let rank = match (is_near, given.is_simplified) {
            (false, _) => Rank::Remote,
            (true, true) => Rank::Given,
            (true, false) => Rank::Guard,
        };
        let premise = Premise { formula: given.formula, rank };
        if rank == Rank::Given {
            premises.push((premise, Some(given)))
        } else {
            later.push(premise)
        }
    }
    if !context.theorems.is_empty() {
        let near = premises.iter().filter_map(|premise| premise.1).flat_map(|given| &given.symbols);
        scratch.symbols_within(kernel.terms(), start.iter().chain(near).copied());
        let is_near =
            |symbol| start.is_empty() || scratch.contains(symbol) || context.is_eliminated(symbol);
        let theorems = context.theorems.iter().rev();
        later.extend(theorems.filter_map(|t| t.premise(kernel.terms(), &context.in_use, is_near)));
    }
    Preparation::new(kernel, context, premises).finish(later)
}

/// Names the witnesses in known `premises`, and solves their equations.
pub(crate) fn reduce(kernel: &mut Kernel, premises: &[Premise]) -> Prepared {
    let (now, later): (Vec<Premise>, _) = premises.iter().partition(|p| p.rank <= Rank::Given);
    let premises = now.into_iter().map(|premise| (premise, None)).collect();
    Preparation::new(kernel, &Context::default(), premises).finish(later)
}

impl<'a, 'p> Preparation<'a, 'p> {
    fn new(
        kernel: &'a mut Kernel<'p>,
        context: &'a Context,
        premises: Vec<(Premise, Option<&'a Given>)>,
    ) -> Self {
        let goals =
            premises.iter().filter(|it| it.0.rank == Rank::Goal).map(|it| it.0.formula).collect();
        Preparation { kernel, context, premises, eliminated: SmallVec::new(), goals }
    }

    fn finish(mut self, mut later: Vec<Premise>) -> Prepared {
        for pass in 1..=PASSES {
            if let Err(steps) = self.simplify_all() {
                return Prepared::Refuted(steps);
            }
            if pass == PASSES || !self.solve_equations() {
                break;
            }
        }
        later.extend(self.premises.into_iter().map(|(premise, _)| premise));
        later.sort_by_key(|premise| premise.rank);
        Prepared::Open(later)
    }

    /// Brings the premises up to date, the goal first. Fails with a certificate if they clash.
    fn simplify_all(&mut self) -> Result<(), Vec<Step>> {
        let mut pending = std::mem::take(&mut self.premises);
        self.premises.reserve(pending.len() + 8);
        pending.reverse();
        while let Some((Premise { mut formula, rank }, mut given)) = pending.pop() {
            if self.is_stale(given) {
                (formula, given) = (self.kernel.simplify(formula), None);
            }
            let Literal { atom, holds } = Literal::of(self.kernel.terms(), formula);
            let consequence = match (self.kernel.terms().node(atom), holds) {
                (Node::Boolean(true), _) => continue,
                (Node::Boolean(false), _) => return Err(vec![Step::Known(formula)]),
                (Node::Op(Op::And, parts), true) => {
                    pending.extend(
                        parts.iter().rev().map(|&formula| (Premise { formula, rank }, None)),
                    );
                    continue;
                }
                (Node::Op(Op::And, _), false) => self.kernel.detach(formula),
                (_, false) if self.kernel.is_known(atom) => {
                    return Err(vec![Step::Known(atom), Step::Known(formula)]);
                }
                (Node::Bind(Binder::ForAll, ..), false) => {
                    let lemma = self.kernel.derive(&Rule::Witness(atom));
                    if lemma == atom {
                        return Err(vec![Step::Known(atom), Step::Known(formula)]);
                    }
                    self.kernel.detach(lemma)
                }
                (Node::Op(Op::IsSubstring, strings), true) if self.can_name(strings) => {
                    let lemma = self.kernel.derive(&Rule::Surroundings(atom));
                    self.kernel.detach(lemma)
                }
                _ => formula,
            };
            match consequence == formula {
                true => self.premises.push((Premise { formula, rank }, given)),
                false => pending.push((Premise { formula: consequence, rank }, None)),
            }
        }
        Ok(())
    }

    /// Whether any symbol was eliminated.
    fn solve_equations(&mut self) -> bool {
        let before = self.eliminated.len();
        for index in (0..self.premises.len()).rev() {
            let (Premise { mut formula, .. }, given) = self.premises[index];
            if unknown_of(self.kernel, formula, |_| true).is_none() {
                continue;
            }
            if self.is_stale(given) {
                formula = self.kernel.simplify(formula);
            }
            if let Some(unknown) = unknown_of(self.kernel, formula, |_| true) {
                self.kernel.eliminate(formula, unknown);
                self.kernel.build().refresh();
                self.eliminated.push(unknown);
                self.premises[index] = (Premise { formula: Term::TRUE, rank: Rank::Given }, None);
            }
        }
        self.eliminated.len() > before
    }

    /// Whether the outer of two strings can be replaced by a concatenation around the inner, which
    /// settles a goal about substrings and would obscure any other.
    fn can_name(&self, strings: &[Term]) -> bool {
        let terms = self.kernel.terms();
        let is_substring = |&term: &Term| terms.operands_of(Op::IsSubstring, term).is_some();
        is_variable(terms, strings[1])
            && !terms.mentions(strings[0], strings[1])
            && subterms(terms, &self.goals).iter().any(is_substring)
    }

    fn is_stale(&self, given: Option<&Given>) -> bool {
        let is_gone =
            |symbol: &Term| self.context.is_eliminated(*symbol) || self.eliminated.contains(symbol);
        given.is_none_or(|given| given.symbols.iter().any(is_gone))
    }
}
