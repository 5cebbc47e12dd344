//! That loops and recursions end.

use resolvent_core::*;
use resolvent_logic::Term;

use crate::generator::Generator;
use crate::translate::View;
use crate::{Reason, metric};

/// A `decreasing` clause, and the values of its parts at one moment.
#[derive(Clone, Default)]
pub(super) struct Metric<'a> {
    pub clauses: &'a [Clause],
    pub values: Vec<Term>,
}

/// The code that `call` runs, if that is among the procedures of a recursion `group`.
pub(crate) fn recursive_callee<'a>(
    program: &'a dyn Program,
    group: &[ItemId],
    call: &Call,
) -> Option<&'a Procedure> {
    let role = ProcedureRole::Operation(call.callee);
    group.iter().map(|&it| program.procedure(it)).find(|it| it.role == role)
}

impl<'a> Generator<'a> {
    pub(super) fn loop_metric(&mut self, repeat: &'a Loop) -> Metric<'a> {
        let values = repeat.decreasing.iter().map(|clause| self.here(clause)).collect();
        Metric { clauses: &repeat.decreasing, values }
    }

    /// For a call that gives `callee` these values.
    pub(super) fn prove_recursion_ends(&mut self, callee: &Procedure, values: &[Term], at: Site) {
        let store = self.path.store.with_locals(values.iter().copied());
        let at_call = self.logic.clauses(&callee.decreasing, View::at(&store));
        let on_entry = self.frame.metric.clone();
        self.prove_not_negative(&on_entry, at);
        self.prove_falls(&on_entry, &at_call, at);
    }

    pub(super) fn prove_not_negative(&mut self, metric: &Metric, at: Site) {
        for (clause, &value) in metric.clauses.iter().zip(&metric.values) {
            let formula = metric::is_not_negative(self.terms(), value);
            self.prove(formula, Reason::MetricNotNegative, at, Some(clause.site));
        }
    }

    pub(super) fn prove_falls(&mut self, before: &Metric, after: &[Term], at: Site) {
        let falls = metric::falls(self.terms(), &before.values, after);
        self.prove(falls, Reason::MetricFalls, at, before.clauses.first().map(|it| it.site));
    }
}
