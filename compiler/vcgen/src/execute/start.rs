//! The symbols for what a procedure is given, so that a model of its conditions can be run.

use resolvent_core::*;
use resolvent_logic::Term;

use crate::claims::OnTrust;
use crate::generator::Generator;
use crate::translate::Generics;
use crate::{Conditions, Options, Reason};

#[derive(Debug, Default)]
pub struct Start {
    /// Those of the unit's parameters that anything mentions. A type's is its `Is_Initial`.
    pub parameters: Vec<(ItemId, Term)>,
    /// The procedure's parameters, and then its other variables.
    pub locals: Vec<Option<Term>>,
    pub shared: Vec<(Member, Term)>,
}

/// One goal, which fails for just the values that the procedure `id` may be given.
pub fn inputs(program: &dyn Program, id: ItemId, options: Options) -> Conditions {
    let (mut this, procedure) =
        (Generator::new(program, &OnTrust, id, options), program.procedure(id));
    this.open_frame(procedure);
    this.assume_unit_requires();
    this.enter(procedure, &this.own_plan(procedure), false);
    this.frame.start = this.path.store.clone();
    this.prove(Term::FALSE, Reason::Ensures, procedure.head, None);
    // Each value is checked before it is used, so a generic type needs no guard.
    this.logic.generics = Generics::Whole;
    this.finish().expect("nothing has strayed")
}

impl Generator<'_> {
    pub(crate) fn start(&self) -> Start {
        let program = self.program;
        let parameters = program.lineage(self.id.unit).flat_map(|it| &program.unit(it).parameters);
        let parameters = parameters.filter_map(|&it| Some((it, self.logic.parameter_symbol(it)?)));
        Start {
            parameters: parameters.collect(),
            locals: self.frame.start.locals.clone(),
            shared: self.logic.incoming_values().collect(),
        }
    }
}
