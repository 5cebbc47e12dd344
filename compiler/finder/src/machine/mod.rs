//! An interpreter of the core, for one unit and all that it runs on.
//!
//! The unit may be generic: a [`Setting`] then gives values to its parameters. What has no code is
//! run from its contract.

mod auxiliary;
mod call;
mod checks;
mod datum;
mod dynamic;
mod lifetime;
mod locations;
mod memory;
mod primitive;
mod sample;
mod setting;
mod setup;
mod shape;
mod show;
mod steps;
mod trace;

use std::rc::Rc;

use resolvent_core::*;
use resolvent_logic::{Limits, Model, Recollection, Term, Terms, Value};
use resolvent_monitor::Simplifier;
use resolvent_vcgen::{Claims, Deed, Reason};
use rustc_hash::{FxHashMap, FxHashSet};

pub use call::Routine;
pub use checks::{Check, Fault, Tallies};
pub use datum::{Cells, Datum, Snapshot};
pub use memory::{Sight, When};
pub use sample::{Sample, Sampler};
pub use setting::{Parameters, Setting};
pub use shape::Shape;

use crate::Source;
use crate::contract::Contract;
use crate::dice::Dice;

const LIMITS: Limits = Limits { steps: 200_000, depth: 1_000, bits: 1 << 14 };

/// Why a run has not come to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The last of the run's faults says how.
    Failed,
    /// What was offered does not meet what is required of it, or nobody wants the rest of a trace.
    Rejected,
    Hindered(Hindrance),
}

pub type Flow<T = ()> = Result<T, Halt>;

/// What keeps a run from going on, through no fault of the code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hindrance {
    TooLong,
    TooDeep,
    /// No values were found that meet the contract of this.
    NoAnswer(Name),
    /// This has no code, and takes or gives values that only code can make.
    NoCode(Name),
    /// Of an array: they have no value in 64 bits, or are out of order.
    Bounds,
    /// This `Presume` is false, or else cannot be evaluated.
    Presumption {
        at: Site,
        is_false: bool,
    },
    /// Code that makes the input has itself failed here.
    Preparation(Site),
    /// Auxiliary code cannot be evaluated. No run ends for this.
    Undecided,
}

impl From<Hindrance> for Halt {
    fn from(hindrance: Hindrance) -> Halt {
        Halt::Hindered(hindrance)
    }
}

pub struct Machine<'a> {
    pub source: Source<'a>,
    pub program: &'a dyn Program,
    pub instances: Instances<'a>,
    pub root: InstanceId,
    /// If not, only the code of the root runs.
    is_linked: bool,
    /// This procedure knows its own unit's operations only by their contracts, as its proof does.
    pub modular: Option<ItemId>,
    /// If not, it traces, and checks only safety.
    checks_contracts: bool,
    tracer: Option<Box<trace::Tracer<'a>>>,
    limits: Limits,
    pub claims: Claims<'a>,
    pub simplifier: Simplifier,
    pub parameters: Parameters,
    pub setting: Rc<Setting>,
    /// It has the values of the setting.
    pub model: Model,
    constants: FxHashMap<Term, Option<Value>>,
    /// They speak of no variable, so one check serves for all the runs of a setting.
    requirements_passed: FxHashSet<(InstanceId, Option<ItemId>)>,
    constant_parameters: FxHashMap<(InstanceId, ItemId), Term>,
    no_terms: Terms,
    plan: Rc<setup::Plan>,
    pub variables: setup::Variables,
    shapes: FxHashMap<(InstanceId, Type), Rc<Shape>>,
    readers: FxHashMap<Term, memory::Reader>,
    routines: FxHashMap<(InstanceId, ItemId), Rc<Routine<'a>>>,
    callees: FxHashMap<(InstanceId, Member), call::Callee<'a>>,
    checks: FxHashMap<(InstanceId, checks::Point), Rc<[Check]>>,
    formulas: FxHashMap<(InstanceId, *const Step), auxiliary::Formula>,
    pub contracts: FxHashMap<(InstanceId, Deed), Option<Rc<Contract>>>,
    /// How many more times the prover may be asked for values that meet a contract.
    pub proofs_left: u32,
    /// A run checks invariants and metrics until they have taken this many steps. One over a whole
    /// array would otherwise keep it from ever reaching its `ensures`.
    pub steps_for_hints: u64,
    pub tallies: Tallies,
    /// The first statement of each block that has been entered.
    pub reached: FxHashSet<Site>,
    /// If set, it gathers the states in which the loops of a procedure are reached.
    pub sampler: Option<Sampler>,
    pub run: Run,
}

/// What each run starts afresh.
pub struct Run {
    pub shared: Rc<Vec<Datum>>,
    /// Outermost first.
    pub calls: Vec<Site>,
    /// The recursive procedures that are under way, as they were entered.
    entries: Vec<(InstanceId, ItemId, Rc<Snapshot>)>,
    pub steps_left: u64,
    spent_on_hints: u64,
    /// Counts changes of shared state, and input and output.
    pub effects: u64,
    /// Whether code or a contract may have read shared state.
    has_looked: std::cell::Cell<bool>,
    /// The next call is made only if it is known to meet what is required.
    pub is_offering: bool,
    /// For the choices that contracts leave open.
    pub dice: Dice,
    /// Whether any has been made.
    pub has_chosen: bool,
    /// What `Read` gives in turn. When it runs out, more is made up and added.
    pub reads: Vec<(Scalar, Value)>,
    pub reads_taken: usize,
    /// The program's, once it has asked for them.
    pub arguments: Option<Vec<Value>>,
    /// Counts input of any kind.
    inputs: usize,
    pub faults: Vec<Fault>,
    /// If set, faults get their values, and the choices are noted here.
    pub commentary: Option<Vec<(Site, String)>>,
    last_location: i64,
    recollection: Recollection,
}

impl Run {
    pub fn new(dice: Dice, steps: u64) -> Run {
        Run {
            shared: Rc::default(),
            calls: Vec::new(),
            entries: Vec::new(),
            steps_left: steps,
            spent_on_hints: 0,
            effects: 0,
            has_looked: false.into(),
            is_offering: false,
            dice,
            has_chosen: false,
            reads: Vec::new(),
            reads_taken: 0,
            arguments: None,
            inputs: 0,
            faults: Vec::new(),
            commentary: None,
            last_location: 0,
            recollection: Recollection::default(),
        }
    }

    fn choices(&self) -> usize {
        self.commentary.as_ref().map_or(0, Vec::len)
    }

    fn snapshot(&self, locals: &[Datum]) -> Snapshot {
        Snapshot { inputs: self.inputs, locals: locals.to_vec(), shared: self.shared.clone() }
    }
}

impl<'a> Machine<'a> {
    /// Unless it `is_linked`, all that lies outside `unit` is run from contracts.
    pub fn new(source: Source<'a>, unit: UnitId, is_linked: bool) -> Self {
        Machine::with(source, unit, is_linked, None)
    }

    fn with(
        source: Source<'a>,
        unit: UnitId,
        is_linked: bool,
        tracer: Option<Box<trace::Tracer<'a>>>,
    ) -> Self {
        let program = source.program;
        let mut instances =
            if is_linked { Instances::new(program) } else { Instances::unlinked(program) };
        let (root, mut claims) = (instances.root(unit), Claims::new(program, source.options));
        let mut machine = Machine {
            parameters: Parameters::new(source, &mut claims, &instances, root),
            source,
            program,
            instances,
            root,
            is_linked,
            modular: None,
            checks_contracts: tracer.is_none(),
            tracer,
            limits: LIMITS,
            claims,
            simplifier: Simplifier::default(),
            setting: Rc::default(),
            model: Model::default(),
            constants: FxHashMap::default(),
            requirements_passed: FxHashSet::default(),
            constant_parameters: FxHashMap::default(),
            no_terms: Terms::default(),
            plan: Rc::default(),
            variables: Default::default(),
            shapes: FxHashMap::default(),
            readers: FxHashMap::default(),
            routines: FxHashMap::default(),
            callees: FxHashMap::default(),
            checks: FxHashMap::default(),
            formulas: FxHashMap::default(),
            sampler: None,
            contracts: FxHashMap::default(),
            proofs_left: 0,
            steps_for_hints: 0,
            tallies: Tallies::default(),
            reached: FxHashSet::default(),
            run: Run::new(Dice::new(0, Rc::default()), 0),
        };
        machine.plan_setup();
        machine
    }

    pub fn spend(&mut self, steps: u64) -> Flow {
        let left = self.run.steps_left.checked_sub(steps);
        self.run.steps_left = left.unwrap_or(0);
        Ok(left.map(drop).ok_or(Hindrance::TooLong)?)
    }

    /// Ends the run with a fault that needs no evaluating.
    fn fail<T>(&mut self, reason: Reason, at: Site, values: Vec<(String, String)>) -> Flow<T> {
        let calls = self.run.calls.iter().rev().copied().collect();
        let choices = self.run.choices();
        self.run.faults.push(Fault { reason, at, clause: None, values, calls, choices });
        Err(Halt::Failed)
    }
}
