//! Procedures as small steps in the order in which they run.
//!
//! A local is empty until a step fills it, and is empty again once it is finalized or moved. The
//! steps are balanced on every path and in every block, so nothing is left to do at the end.
//! Parameters come in filled; `evaluates` parameters go out empty, and the result goes out filled.

use crate::{Assertion, Clause, ItemId, Literal, Math, Member, Name, Site, Type};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Procedure {
    pub role: ProcedureRole,
    /// The parameters in order, then the result if there is one, then variables and temporaries.
    pub locals: Vec<Local>,
    /// The metric of a recursive procedure, over its parameters.
    pub decreasing: Vec<Clause>,
    pub body: Block,
    /// What the bounds of the arrays that the procedure declares must meet.
    pub arrays: Vec<crate::ArrayDeclaration>,
    pub head: Site,
    pub end: Site,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProcedureRole {
    /// It has the signature of this operation, and must meet its contract.
    Operation(Member),
    /// Of this `Representation`. Local 0 is the exemplar. It has the representing type, comes in
    /// with an initial value of that type, and goes out filled.
    Initialization(ItemId),
    /// Local 0 comes in and goes out filled; it is then finalized as the representing type.
    Finalization(ItemId),
    /// Runs once for each instance, after its facilities are set up and its variables initialized.
    Setup,
    /// Runs once for each instance, before its variables and then its facilities are finalized.
    Teardown,
}

impl Procedure {
    pub fn has_code(&self) -> bool {
        self.body.iter().any(|statement| !statement.steps.is_empty())
    }
}

impl ProcedureRole {
    pub fn operation(self) -> Option<Member> {
        match self {
            ProcedureRole::Operation(operation) => Some(operation),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LocalId(pub u32);

impl LocalId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Local {
    /// `None` for a temporary, which is filled and emptied within one statement.
    pub name: Option<Name>,
    pub ty: Type,
}

pub type Block = Vec<Statement>;

/// The steps of one statement of the source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    pub site: Site,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// Fills a local with an initial value of its type.
    Initialize(LocalId),
    /// Empties a local. A temporary of a scalar type other than `Text` is never finalized.
    Finalize(LocalId, Site),
    Literal(LocalId, Literal),
    /// Fills a temporary with a copy of a scalar, or of an auxiliary value.
    Copy(LocalId, Place),
    /// Finalizes the value in the place, as the place's type, and moves the temporary there.
    Assign(Place, LocalId, Site),
    /// The places are the same or do not overlap.
    Swap(Place, Place),
    /// The temporary lies within the bounds of the array in this place. It precedes every `Index`.
    CheckIndex(Place, LocalId, Site),
    /// Two arguments do not overlap: the temporaries of at least one pair differ.
    CheckApart(Vec<(LocalId, LocalId)>, Site),
    Call(Call),
    If(Branch),
    /// `and` and `or`: if the Boolean temporary `result` is not `decided_by`, runs `steps` and
    /// gives it the value of the temporary `right`.
    ShortCircuit {
        result: LocalId,
        decided_by: bool,
        steps: Vec<Step>,
        right: LocalId,
    },
    While(Box<Loop>),
    /// Has no code. The place now holds some value of its type, of which nothing else is known.
    Obscure(Place),
    Confirm(Assertion),
    Presume(Assertion),
    Remember,
    Forget,
    /// Has no code. It holds no call, and writes only by `Revise`.
    Auxiliary(Block),
    /// Only in auxiliary code: fills a Boolean temporary with whether the clause holds.
    Decide(LocalId, Clause),
    /// Only in auxiliary code.
    Revise(Box<Revision>),
}

/// An assignment to auxiliary state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Revision {
    /// A variable under any `Field`s and `Apply`s, which lead to an `Aux_Var` or into one.
    pub target: Math,
    /// The variable or field of a program record that holds the target. It has no `Index`.
    pub whole: Place,
    pub value: Clause,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Branch {
    /// A Boolean temporary.
    pub condition: LocalId,
    pub then: Block,
    pub otherwise: Block,
    pub site: Site,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loop {
    /// Runs before each round and after the last, and fills the Boolean temporary `condition`.
    pub test: Vec<Step>,
    pub condition: LocalId,
    /// Variables and record fields.
    pub changing: Option<(Vec<Place>, Site)>,
    pub maintaining: Assertion,
    pub decreasing: Vec<Clause>,
    pub body: Block,
    pub site: Site,
    pub end: Site,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    /// An `Operation`.
    pub callee: Member,
    pub arguments: Vec<Argument>,
    /// The temporary that a result fills.
    pub result: Option<LocalId>,
    pub site: Site,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    /// For `evaluates`: the temporary moves to the callee, which finalizes it.
    Value(LocalId),
    /// For every other mode. It overlaps no other argument, and no variable that the callee
    /// reaches.
    Place(Place),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub root: Root,
    pub path: Vec<Selector>,
}

impl From<LocalId> for Place {
    fn from(local: LocalId) -> Place {
        Place { root: Root::Local(local), path: Vec::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Root {
    Local(LocalId),
    /// A `Variable`. Code names only its own unit's; assertions name those of concepts too.
    Shared(Member),
    /// A `ConstantParameter`, which is only ever copied.
    Constant(Member),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Selector {
    Field(u32),
    /// An Integer temporary.
    Index(LocalId),
}

impl Step {
    /// The places that this step itself names.
    pub fn places(&self) -> impl Iterator<Item = &Place> {
        let (direct, arguments): (_, &[Argument]) = match self {
            Step::Copy(_, place)
            | Step::Assign(place, ..)
            | Step::CheckIndex(place, ..)
            | Step::Obscure(place) => ([Some(place), None], &[]),
            Step::Revise(revision) => ([Some(&revision.whole), None], &[]),
            Step::Swap(left, right) => ([Some(left), Some(right)], &[]),
            Step::Call(call) => ([None, None], &call.arguments),
            _ => ([None, None], &[]),
        };
        direct.into_iter().flatten().chain(arguments.iter().filter_map(|argument| match argument {
            Argument::Place(place) => Some(place),
            Argument::Value(_) => None,
        }))
    }

    /// The clauses that this step itself states.
    pub fn clauses(&self) -> impl Iterator<Item = &Clause> {
        let (first, second): (&[Clause], &[Clause]) = match self {
            Step::Confirm(clauses) | Step::Presume(clauses) => (clauses, &[]),
            Step::While(repeat) => (&repeat.maintaining, &repeat.decreasing),
            Step::Decide(_, clause) => (std::slice::from_ref(clause), &[]),
            Step::Revise(revision) => (std::slice::from_ref(&revision.value), &[]),
            _ => (&[], &[]),
        };
        first.iter().chain(second)
    }

    /// Visits this step, and then the steps inside it in order.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Step)) {
        visit(self);
        match self {
            Step::If(branch) => {
                walk_block(&branch.then, visit);
                walk_block(&branch.otherwise, visit);
            }
            Step::ShortCircuit { steps, .. } => steps.iter().for_each(|step| step.walk(visit)),
            Step::While(repeat) => {
                repeat.test.iter().for_each(|step| step.walk(visit));
                walk_block(&repeat.body, visit);
            }
            Step::Auxiliary(block) => walk_block(block, visit),
            _ => {}
        }
    }
}

pub fn walk_block<'a>(block: &'a Block, visit: &mut impl FnMut(&'a Step)) {
    block.iter().flat_map(|statement| &statement.steps).for_each(|step| step.walk(visit));
}
