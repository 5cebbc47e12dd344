//! What must be proved, and why.

use resolvent_core::{Clause, Math, MathOp, Name, ProcedureRole, Site};

use crate::history::EventId;

#[derive(Clone, Debug)]
pub struct Obligation {
    pub reason: Reason,
    /// Its index among the problem's goals. An assumption has none.
    pub goal: Option<usize>,
    /// The statement or declaration that gives rise to it.
    pub at: Site,
    /// The clause that it must meet, if that stands elsewhere.
    pub clause: Option<Site>,
    /// In the goal style, the index that its goal had before.
    pub(crate) tabular_goal: Option<usize>,
    pub(crate) history: Option<EventId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reason {
    /// Of a call of this operation.
    Requires(Name),
    /// Of this unit, which a facility instantiates.
    UnitRequires(Name),
    /// Nobody calls `Main` or instantiates a facility unit.
    UnaidedRequires,
    Ensures,
    Restores(Name),
    /// A shared variable that the contract does not list.
    Unaffected(Name),
    Clears(Name),
    Overflow,
    Divisor,
    Index,
    ArrayBounds,
    Overlap,
    Confirm,
    InvariantOnEntry,
    InvariantKept,
    Unchanged(Name),
    MetricNotNegative,
    MetricFalls,
    /// A loop or a recursion does not come back to a state that it has been in.
    NoRepetition,
    /// Of a loop or a recursion that is unrolled so often.
    BeyondRounds(u32),
    Convention(Name),
    SharedConvention,
    ConventionCanHold,
    /// Other values of this type survive a change of shared state.
    OthersKept(Name),
    OwnApart(Name, Name),
    /// Of the members of this pool.
    NoneLost(Name),
    NoneTaken(Name),
    HasAbstractValue,
    MeetsConstraint,
    Inhabited,
    InitialValueFits,
    UnitConstraint,
    Initial,
    Finalized,
    Lands,
    ArgumentLands(Name),
    /// After an assignment in auxiliary code.
    StaysInType(Name),
    WellFounded,
    HasMetric,
    Solvable,
    CasesApart,
    Theorem,
    Step,
    /// At the end of a written proof, or of one of its cases.
    Conclusion,
    Choice,
    WitnessInType,
    /// Of this theorem, where a proof cites it.
    Premises(Name),
    /// What this theorem would say, had it been proved.
    UnprovedCitation(Name),
    HypothesisApplies,
    Entails,
    Axiom,
    Presumption,
    External(Name),
}

impl Reason {
    /// Why a clause that the built-in `operation` requires must hold.
    pub(crate) fn of_primitive(clause: &Clause, operation: Name) -> Reason {
        match clause.math {
            Math::Op(MathOp::FitsInteger, ..) => Reason::Overflow,
            Math::Op(MathOp::Not, ..) => Reason::Divisor,
            _ => Reason::Requires(operation),
        }
    }

    /// Why what code of this role ensures must hold.
    pub(crate) fn of_ensures(role: ProcedureRole) -> Reason {
        match role {
            ProcedureRole::Initialization(_) | ProcedureRole::Setup => Reason::Initial,
            ProcedureRole::Finalization(_) | ProcedureRole::Teardown => Reason::Finalized,
            ProcedureRole::Operation(_) => Reason::Ensures,
        }
    }

    /// Why a constraint must have a solution that is also as these clauses say that it starts.
    pub(crate) fn of_constraint(initially: &[Clause]) -> Reason {
        if initially.is_empty() { Reason::Inhabited } else { Reason::InitialValueFits }
    }

    /// Whether it is about what is written only to help a proof: code may be right though it fails.
    pub fn is_about_a_hint(self) -> bool {
        use Reason::*;
        matches!(
            self,
            InvariantOnEntry | InvariantKept | Unchanged(_) | MetricNotNegative | MetricFalls
        )
    }

    /// The `kind` of the JSON report, and the stable number of the message.
    pub fn kind(self) -> (&'static str, u32) {
        use Reason::*;
        match self {
            Requires(_) | UnitRequires(_) | UnaidedRequires => ("requires", 1),
            Ensures | Finalized => ("ensures", 2),
            Restores(_) | Unaffected(_) => ("restores", 3),
            Clears(_) => ("clears", 4),
            Overflow => ("overflow", 5),
            Divisor => ("divisor", 6),
            Index | ArrayBounds => ("bounds", 7),
            Overlap => ("overlap", 8),
            Confirm => ("confirm", 9),
            InvariantOnEntry | InvariantKept => ("invariant", 10),
            BeyondRounds(_) => ("unrolling", 24),
            Unchanged(_) => ("changing", 11),
            MetricNotNegative | MetricFalls | NoRepetition => ("decreasing", 12),
            Convention(_) | SharedConvention | ConventionCanHold | OthersKept(_) => {
                ("convention", 13)
            }
            HasAbstractValue => ("correspondence", 14),
            MeetsConstraint | Inhabited | InitialValueFits | UnitConstraint => ("constraint", 15),
            Initial => ("initialization", 16),
            Lands | ArgumentLands(_) | WellFounded | HasMetric | Solvable | CasesApart => {
                ("definition", 17)
            }
            Theorem | Conclusion => ("theorem", 18),
            Step | Choice | WitnessInType | Premises(_) | UnprovedCitation(_)
            | HypothesisApplies => ("step", 21),
            Entails => ("entails", 19),
            StaysInType(_) => ("auxiliary", 22),
            OwnApart(..) | NoneLost(_) | NoneTaken(_) => ("owns", 23),
            Axiom | Presumption | External(_) => ("assumption", 20),
        }
    }
}

/// The claim, worded to follow "cannot prove that".
impl std::fmt::Display for Reason {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        use Reason::*;
        match self {
            Requires(callee) => write!(f, "this call meets what `{callee}` requires"),
            UnitRequires(unit) => write!(f, "these arguments meet what `{unit}` requires"),
            UnaidedRequires => write!(f, "this `requires`, which no caller proves, is true"),
            Ensures => write!(f, "the `ensures` clause holds at the end"),
            Restores(name) => write!(f, "`{name}` ends with the value that it came in with"),
            Unaffected(name) => write!(
                f,
                "`{name}`, which the contract does not list as affected, ends as it began"
            ),
            Clears(name) => write!(f, "`{name}` ends with an initial value"),
            Overflow => write!(f, "the result fits in an Integer"),
            Divisor => write!(f, "the divisor is not zero"),
            Index => write!(f, "the index is within the array's bounds"),
            ArrayBounds => write!(f, "the array's lower bound is at most its upper bound"),
            Overlap => write!(f, "the two arguments are different elements"),
            Confirm => write!(f, "this `Confirm` holds"),
            InvariantOnEntry => write!(f, "the invariant holds when the loop is reached"),
            InvariantKept => write!(f, "the invariant holds again after the loop's body"),
            Unchanged(name) => {
                write!(f, "the loop's body leaves `{name}` as it was, as `changing` claims")
            }
            MetricNotNegative => write!(f, "the `decreasing` metric is not negative"),
            MetricFalls => write!(f, "the `decreasing` metric gets smaller"),
            NoRepetition => write!(f, "this ends, and never comes back to the same state"),
            BeyondRounds(rounds) => {
                write!(f, "nothing fails in a run with more rounds than {rounds}")
            }
            Convention(name) => write!(f, "`{name}` meets the convention"),
            SharedConvention => write!(f, "the shared variables meet their convention"),
            ConventionCanHold => write!(f, "some initial value meets the convention"),
            OthersKept(ty) => {
                write!(f, "every other `{ty}` keeps its convention and its abstract value")
            }
            OwnApart(first, second) => write!(f, "`{first}` and `{second}` own nothing in common"),
            NoneLost(pool) => write!(f, "no member of `{pool}` is left without an owner"),
            NoneTaken(pool) => {
                write!(f, "what other values own of `{pool}` is neither removed nor taken over")
            }
            HasAbstractValue => write!(f, "whatever meets the convention has an abstract value"),
            MeetsConstraint => write!(f, "every abstract value meets the concept's constraint"),
            Inhabited => write!(f, "some value meets the constraint"),
            InitialValueFits => write!(f, "some initial value meets the constraint"),
            UnitConstraint => write!(f, "this constraint follows from what the unit requires"),
            Initial => write!(f, "initialization gives the value that the concept promises"),
            Finalized => write!(f, "finalization does what the concept promises"),
            Lands => write!(f, "the definition gives a value of its result type"),
            ArgumentLands(name) => {
                write!(f, "the argument for `{name}` gives values of that parameter's type")
            }
            StaysInType(name) => write!(f, "`{name}` is left with a value of its type"),
            WellFounded => write!(f, "the definition's recursion ends"),
            HasMetric => write!(
                f,
                "one of the usual measures falls at each recursive call \
                    (`decreasing` can name another)"
            ),
            Solvable => write!(f, "the implicit definition has a solution"),
            CasesApart => write!(f, "each argument fits exactly one of the cases"),
            Theorem => write!(f, "the conclusion holds"),
            Step => write!(f, "this step follows"),
            Conclusion => write!(f, "the conclusion follows from the steps before this `end`"),
            Choice => write!(f, "there are such values to choose"),
            WitnessInType => {
                write!(f, "the witness, and each argument of the conclusion, is of its type")
            }
            Premises(name) => write!(f, "these values meet the premises of `{name}`"),
            UnprovedCitation(name) => {
                write!(f, "`{name}`, which is not proved, holds for these values")
            }
            HypothesisApplies => write!(
                f,
                "these values meet the claim's premises, with a measure \
                    that is smaller but not negative"
            ),
            Entails => write!(f, "this follows from what stands before `which_entails`"),
            Axiom => write!(f, "the axiom is true"),
            Presumption => write!(f, "this `Presume` holds"),
            External(name) => write!(f, "the external realization `{name}` meets its contracts"),
        }
    }
}

/// A goal of `false`: if it is proved, so is everything after it, for no good reason.
#[derive(Clone, Debug)]
pub struct Probe {
    pub vacuity: Vacuity,
    pub goal: usize,
    pub at: Site,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vacuity {
    Requires,
    Convention,
    Invariant,
    Unreachable,
    /// Or else what the loop claims on entry is false.
    NeverEntered,
}

impl std::fmt::Display for Vacuity {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(match self {
            Vacuity::Requires => {
                "nothing can meet this `requires`, so the proofs that rest on it say nothing"
            }
            Vacuity::Convention => {
                "nothing can meet this convention, so the proofs that rest on it say nothing"
            }
            Vacuity::Invariant => {
                "nothing can meet this invariant, so the proofs that rest on it say nothing"
            }
            Vacuity::Unreachable => "this code can never be reached, so its proofs say nothing",
            Vacuity::NeverEntered => "this test is false from the start, so the loop never runs",
        })
    }
}
