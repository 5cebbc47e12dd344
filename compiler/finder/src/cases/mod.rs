//! The inputs of one procedure, and a run on one of them.

mod describe;
mod generate;
mod landmarks;
mod models;
mod recipe;
mod settings;
mod shrink;

use std::rc::Rc;

use resolvent_core::*;
use resolvent_logic::{Term, Value};
use resolvent_vcgen::{Admission, Deed};
use rustc_hash::FxHashMap;

pub use describe::show_reads;
pub use landmarks::landmarks;

use crate::Source;
use crate::contract::Slot;
use crate::dice::Dice;
use crate::machine::*;
use recipe::{Move, Recipe};

const MOST_REMEMBERED: usize = 4096;

/// All that a run depends on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    pub setting: Rc<Setting>,
    /// Values to put into shared variables, which go by their positions.
    state: Vec<(usize, Recipe)>,
    /// Calls that change the shared state.
    prelude: Vec<Move>,
    arguments: Vec<Recipe>,
    reads: Vec<(Scalar, Value)>,
    /// For the choices that contracts leave open, and for more to read.
    seed: u64,
}

pub struct Outcome {
    /// Why it did not come to its end, if it did not.
    pub halt: Option<Halt>,
    /// The last is real if the run has failed, and no other is.
    pub faults: Vec<Fault>,
    pub steps: u64,
}

pub struct Bench<'a> {
    pub machine: Machine<'a>,
    pub routine: Rc<Routine<'a>>,
    /// Whether the shared state must be just as it is set up.
    is_start: bool,
    admission: Admission,
    shared_admission: Term,
    /// The shared variables that the unit itself can name.
    variables: Vec<(usize, Member)>,
    /// The operations that can change the shared state.
    changers: Vec<(InstanceId, Member)>,
    slots: FxHashMap<(InstanceId, Member), Rc<[Slot]>>,
    landmarks: Rc<[i64]>,
    texts: Rc<[Value]>,
    /// A representation has been given a value that no code has made.
    has_forged: bool,
    /// The steps of each case that has passed and left nothing to chance, under the seed 0.
    passed: FxHashMap<Case, u64>,
}

impl<'a> Bench<'a> {
    pub fn new(source: Source<'a>, item: ItemId, is_linked: bool) -> Self {
        let mut machine = Machine::new(source, item.unit, is_linked);
        let (program, routine) = (source.program, machine.routine(machine.root, item));
        let now = machine.state(&routine, When::Now);
        let mut bench = Bench {
            is_start: match routine.procedure.role {
                ProcedureRole::Operation(operation) => program.is_main(operation.item),
                role => role == ProcedureRole::Setup,
            },
            admission: machine.claims.admission(&routine.subject, now),
            shared_admission: machine.claims.of_shared_state(&routine.subject, now),
            variables: Vec::new(),
            changers: Vec::new(),
            slots: FxHashMap::default(),
            landmarks: landmarks(program, item),
            texts: landmarks::texts(program, item),
            has_forged: false,
            passed: FxHashMap::default(),
            routine: routine.clone(),
            machine,
        };
        if !bench.is_start {
            bench.find_shared_state();
        }
        bench
    }

    fn find_shared_state(&mut self) {
        let (program, root, unit) =
            (self.machine.program, self.machine.root, self.routine.item.unit);
        let units = program.facility_units_used(unit).into_iter().chain([unit]);
        let mut variables: Vec<_> = units.flat_map(|unit| program.own_state(unit)).collect();
        let concept = program.unit(unit).concept;
        let of_concept =
            concept.into_iter().flat_map(|it| program.unit(it).items_of(ItemKind::Variable));
        variables.extend(of_concept.map(Member::from));
        let realized =
            program.realized_concept(unit).filter(|_| !program.own_state(unit).is_empty());
        let mut homes = Vec::from_iter(realized.map(|concept| (None, concept)));
        for variable in variables {
            self.variables
                .extend(self.machine.position_of(root, variable).map(|at| (at, variable)));
            let home = (variable.facility, variable.item.unit);
            if program.unit(home.1).kind == UnitKind::Concept && !homes.contains(&home) {
                homes.push(home);
            }
        }
        for (facility, concept) in homes {
            let operations = program.unit(concept).items_of(ItemKind::Operation);
            self.changers.extend(operations.map(|item| (root, Member { facility, item })));
        }
    }

    /// The shapes of the values that the procedure is given.
    fn argument_shapes(&self) -> Vec<Rc<Shape>> {
        match self.routine.procedure.role {
            ProcedureRole::Initialization(_) => Vec::new(),
            _ => self.routine.shapes[..self.routine.incoming].to_vec(),
        }
    }

    /// Whether all cases are alike, but for what is read or chosen as they run.
    pub fn takes_nothing(&self) -> bool {
        let has_state = !self.variables.is_empty() || !self.changers.is_empty();
        self.argument_shapes().is_empty()
            && self.machine.parameters.symbols.is_empty()
            && !has_state
    }

    fn slots(&mut self, view: InstanceId, callee: Member) -> Rc<[Slot]> {
        let slots = || self.machine.slots(view, &Deed::Call(callee)).into();
        self.slots.entry((view, callee)).or_insert_with(slots).clone()
    }

    pub fn dice(&self, seed: u64) -> Dice {
        Dice { texts: self.texts.clone(), ..Dice::new(seed, self.landmarks.clone()) }
    }

    /// Like [`Bench::run`], for made-up cases, among which small ones come up again and again.
    pub fn run_unless_passed(&mut self, case: &mut Case, steps: u64) -> Outcome {
        let unseeded = Case { seed: 0, ..case.clone() };
        if let Some(&steps) = self.passed.get(&unseeded).filter(|&&taken| taken <= steps) {
            return Outcome { halt: None, faults: Vec::new(), steps };
        }
        let outcome = self.run(case, steps, false);
        let run = &self.machine.run;
        let is_determined = run.reads_taken == 0 && run.dice.rng == self.dice(case.seed).rng;
        if is_determined
            && outcome.halt.is_none()
            && outcome.faults.is_empty()
            && self.passed.len() < MOST_REMEMBERED
        {
            self.passed.insert(unseeded, outcome.steps);
        }
        outcome
    }

    /// Runs a case for at most so many steps, and notes in it what was read.
    pub fn run(&mut self, case: &mut Case, steps: u64, is_explained: bool) -> Outcome {
        self.machine.run = Run::new(self.dice(case.seed), steps);
        self.machine.run.reads = std::mem::take(&mut case.reads);
        self.machine.run.commentary = is_explained.then(Vec::new);
        let prepared = self.prepare(case);
        let run = &mut self.machine.run;
        let faults = std::mem::take(&mut run.faults);
        let ending = match prepared {
            Err(Halt::Failed) => Err(Hindrance::Preparation(faults[faults.len() - 1].at).into()),
            prepared => prepared.and_then(|arguments| self.call(arguments)),
        };
        let run = &mut self.machine.run;
        case.reads = std::mem::take(&mut run.reads);
        case.reads.truncate(run.reads_taken);
        Outcome {
            halt: ending.err(),
            faults: std::mem::take(&mut run.faults),
            steps: steps - run.steps_left,
        }
    }

    /// Sets the scene, and gives the arguments.
    fn prepare(&mut self, case: &Case) -> Flow<Vec<Datum>> {
        self.has_forged = false;
        if !self.machine.adopt(&case.setting) {
            return Err(Halt::Rejected);
        }
        if self.routine.procedure.role == ProcedureRole::Setup {
            return Ok(Vec::new());
        }
        self.machine.set_up(self.is_start)?;
        for (position, recipe) in &case.state {
            let (shape, old) = (
                self.machine.variables[*position].clone(),
                self.machine.run.shared[*position].clone(),
            );
            let value = self.make_over(old, &shape, recipe)?;
            Rc::make_mut(&mut self.machine.run.shared)[*position] = value;
        }
        if !case.state.is_empty() {
            self.admit(self.shared_admission, &[], true)?;
        }
        for step in &case.prelude {
            self.make_move(step, None)?;
        }
        let arguments = self.argument_shapes().into_iter().zip(&case.arguments);
        let arguments = arguments.map(|(shape, recipe)| self.make(&shape, recipe));
        let arguments = arguments.collect::<Flow<Vec<_>>>()?;
        self.admit(self.admission.assumed, &arguments, self.has_forged)?;
        self.admit(self.admission.implied, &arguments, false)?;
        self.machine.run.commentary.iter_mut().for_each(Vec::clear);
        Ok(arguments)
    }

    fn admit(&mut self, formula: Term, arguments: &[Datum], must_be_known: bool) -> Flow {
        let truth = self.machine.truth(formula, Sight::of(arguments), &[])?;
        truth.unwrap_or(!must_be_known).then_some(()).ok_or(Halt::Rejected)
    }

    fn call(&mut self, arguments: Vec<Datum>) -> Flow {
        let (machine, routine) = (&mut self.machine, &*self.routine);
        match routine.procedure.role {
            ProcedureRole::Setup => machine.set_up(true)?,
            ProcedureRole::Initialization(id) => {
                let shape = machine.shape(machine.root, &Type::Represented(id));
                machine.initialize(&shape)?;
            }
            _ => {
                machine.run.is_offering = !self.is_start;
                machine.run_routine(routine, arguments)?;
            }
        }
        if self.is_start { machine.tear_down() } else { Ok(()) }
    }
}
