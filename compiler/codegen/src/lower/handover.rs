//! A container swaps entries in and out, and so trades values that its concept says nothing about.
//! For plain data, which needs no finalizing, half of each such swap can go.
//!
//! The proofs hold for any incoming value of a `replaces` parameter, and for any outgoing value of an
//! `alters` one. This only chooses those values. A run without proofs does as the source says.

use resolvent_core::{
    LocalId, Math, Mode, Moment, Operation, Place, Procedure, ProcedureRole, Root, Scalar, Step,
};

use super::Lowering;
use super::layout::{LayoutId, Shape};
use super::procedure::Frame;

impl Lowering<'_> {
    /// Whether the caller keeps what it gave for this parameter of the procedure.
    pub fn is_left_with_caller(
        &self,
        procedure: &Procedure,
        parameter: usize,
        layout: LayoutId,
    ) -> bool {
        let outgoing = Math::Variable(Root::Local(LocalId(parameter as u32)), Moment::Now);
        self.exported(procedure).is_some_and(|Operation { parameters, contract, .. }| {
            parameters.get(parameter).is_some_and(|parameter| parameter.mode == Mode::Alters)
                && self.is_plain(layout)
                && !contract.ensures.iter().any(|clause| clause.math.any(|part| *part == outgoing))
        })
    }

    /// The operation of a concept or an enhancement that the procedure is for.
    fn exported(&self, procedure: &Procedure) -> Option<&Operation> {
        let ProcedureRole::Operation(member) = procedure.role else {
            return None;
        };
        (member.item.unit != procedure.head.item.unit && self.monitoring.is_none())
            .then(|| self.program.operation(member.item))
    }

    pub fn is_plain(&self, layout: LayoutId) -> bool {
        match &self.layouts[layout].shape {
            Shape::Scalar(Scalar::Text | Scalar::Stream) => false,
            &Shape::Scalar(scalar) => !self.is_unbounded(scalar),
            Shape::Record(fields) => fields.iter().all(|field| self.is_plain(field.layout)),
            _ => false,
        }
    }
}

impl Frame<'_, '_, '_> {
    /// For a swap that is the first use of a `replaces` parameter: the parameter and the other place.
    /// Had the parameter come in with that place's value, the swap would be a copy.
    pub fn as_first_filling<'s>(&self, swap: &'s Step) -> Option<(LocalId, &'s Place)> {
        let Step::Swap(left, right) = swap else { return None };
        let lowering = &self.builder.lowering;
        let parameters = &lowering.exported(self.procedure)?.parameters;
        [(left, right), (right, left)].into_iter().find_map(|(target, source)| {
            let (Root::Local(local), []) = (target.root, &target.path[..]) else { return None };
            let is_filled = parameters.get(local.index())?.mode == Mode::Replaces
                && lowering.is_plain(self.locals[local.index()].layout)
                && !is_in_metric(self.procedure, local)
                && first_use(self.procedure, local).is_some_and(|first| std::ptr::eq(first, swap));
            is_filled.then_some((local, source))
        })
    }
}

/// A recursion is proved to end for the values that its calls really pass.
fn is_in_metric(procedure: &Procedure, local: LocalId) -> bool {
    let is_local =
        |part: &Math| matches!(part, Math::Variable(root, _) if *root == Root::Local(local));
    procedure.decreasing.iter().any(|clause| clause.math.any(is_local))
}

/// The first step that may depend on the local's value, or that holds other steps or assertions.
fn first_use(procedure: &Procedure, local: LocalId) -> Option<&Step> {
    use Step::*;
    procedure.body.iter().flat_map(|statement| &statement.steps).find(|step| {
        let is_simple = matches!(
            step,
            Initialize(_)
                | Finalize(..)
                | Literal(..)
                | Copy(..)
                | Assign(..)
                | Swap(..)
                | CheckIndex(..)
                | CheckApart(..)
                | Call(_)
        );
        !is_simple || step.places().any(|place| place.root == Root::Local(local))
    })
}
