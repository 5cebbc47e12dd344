//! The values that assertions speak of, as terms over what is stored.

use resolvent_core::*;
use resolvent_logic::{Binder, Op, Term, Terms};

use super::{Claims, Subject};
use crate::Shown;
use crate::generator::Generator;
use crate::translate::{NO_VARIABLES, Store};

/// The name of each symbol for a value that exists only in proofs.
pub const ERASED: &str = "(erased)";

/// A value as it is stored, with every representation looked through.
pub enum Stored {
    Scalar(Term),
    /// The value in the model itself, where no code gives the type a representation.
    Model(Term),
    Record(Vec<Stored>),
    /// The entry at the symbol `index`.
    Array {
        index: Term,
        entry: Box<Stored>,
    },
}

#[derive(Clone, Copy)]
pub enum Held {
    /// A local, or an argument of a call, by its position.
    Local(usize),
    /// A variable of a realization or facility unit.
    Shared(InstanceId, ItemId),
    /// A variable of a concept that no code realizes, as this instance names it.
    Abstract(InstanceId, Member),
}

/// A program's variables at one moment.
pub trait Memory<'a> {
    fn instances(&mut self) -> &mut Instances<'a>;

    /// `None` if it holds no value.
    fn read(&mut self, terms: &mut Terms, variable: Held) -> Option<Stored>;
}

/// What the variables of a procedure mean at one moment.
#[derive(Clone)]
pub struct State(pub(super) Store);

impl State {
    /// With the locals that only `later` has filled.
    pub fn completed_by(mut self, later: &State) -> State {
        let locals = self.0.locals.iter_mut().zip(&later.0.locals);
        locals.for_each(|(local, later)| *local = local.or(*later));
        self
    }
}

impl<'a> Claims<'a> {
    pub fn state(&mut self, memory: &mut dyn Memory<'a>, subject: &Subject<'a>) -> State {
        let named = subject.procedure.locals.iter().filter(|local| local.name.is_some());
        self.state_of(memory, subject.instance, named.map(|local| &local.ty))
    }

    /// What `instance` takes the first local to be, if it has this type.
    pub fn only_local(
        &mut self,
        memory: &mut dyn Memory<'a>,
        instance: InstanceId,
        ty: &Type,
    ) -> Option<Term> {
        self.prepare(memory.instances(), instance);
        let stored = memory.read(&mut self.terms, Held::Local(0))?;
        Some(self.seen(memory, instance, ty, &stored))
    }

    /// The state in which the locals have these types.
    pub(super) fn state_of<'t>(
        &mut self,
        memory: &mut dyn Memory<'a>,
        instance: InstanceId,
        types: impl Iterator<Item = &'t Type>,
    ) -> State {
        let (program, unit) = (self.program, memory.instances().get(instance).unit);
        let units = program.facility_units_used(unit).into_iter().chain([unit]);
        let mut variables: Vec<_> = units.flat_map(|unit| program.own_state(unit)).collect();
        let enhanced = program.unit(unit).enhancement.and(program.unit(unit).concept);
        let of_concept = enhanced.map(|unit| program.unit(unit).items_of(ItemKind::Variable));
        variables.extend(of_concept.into_iter().flatten().map(Member::from));
        let mut store = self.shared(memory, instance, variables);
        for (position, ty) in types.enumerate() {
            let stored = memory.read(&mut self.terms, Held::Local(position));
            store.locals.push(stored.map(|stored| self.seen(memory, instance, ty, &stored)));
        }
        State(store)
    }

    fn shared(
        &mut self,
        memory: &mut dyn Memory<'a>,
        instance: InstanceId,
        variables: Vec<Member>,
    ) -> Store {
        let mut store = Store::default();
        for variable in variables {
            let value = self.shared_value(memory, instance, variable);
            let sort = self.within(instance, |this| {
                let ty = this.logic.shared_type(variable);
                this.logic.sort(&ty)
            });
            let value = value.filter(|&value| self.terms.sort_of(value) == sort);
            let is_erased = self.program.unit(variable.item.unit).is_location_concept();
            let unknown = || self.terms.declare(if is_erased { ERASED } else { "" }, sort);
            store.shared.insert(variable, value.unwrap_or_else(unknown));
        }
        store
    }

    fn shared_value(
        &mut self,
        memory: &mut dyn Memory<'a>,
        from: InstanceId,
        variable: Member,
    ) -> Option<Term> {
        let Some(provider) = memory.instances().provider(from, variable) else {
            let stored = memory.read(&mut self.terms, Held::Abstract(from, variable))?;
            let ty = self.within(from, |this| this.logic.shared_type(variable));
            return self.seen_point_by_point(memory, from, &ty, &stored);
        };
        self.prepare(memory.instances(), provider);
        if let Variable::Concrete(declared) = self.program.variable(variable.item) {
            let stored = memory.read(&mut self.terms, Held::Shared(provider, variable.item))?;
            return Some(self.seen(memory, provider, &declared.ty, &stored));
        }
        let unit = memory.instances().get(provider).unit;
        let store = self.shared(memory, provider, self.program.own_state(unit));
        let (store, _) = self.within(provider, |this| this.with_conceptual_state(store));
        store.shared.get(&Member::from(variable.item)).copied()
    }

    /// A concept's variable. A set or a function on the integers may be stored as an endless array.
    fn seen_point_by_point(
        &mut self,
        memory: &mut dyn Memory<'a>,
        instance: InstanceId,
        ty: &MathType,
        mut stored: &Stored,
    ) -> Option<Term> {
        let mut indexes = Vec::new();
        let (binder, count, result) = match (ty, stored) {
            (_, &Stored::Model(value)) => return Some(value),
            (MathType::Function(parameters, result), _) => {
                (Binder::Lambda, parameters.len(), &**result)
            }
            _ => (Binder::SetOf, 1, &MathType::Boolean),
        };
        while let (Stored::Array { index, entry }, true) = (stored, indexes.len() < count) {
            indexes.push(*index);
            stored = entry;
        }
        let entry = match (result, stored) {
            (MathType::Program(ty), _) => self.seen(memory, instance, ty, stored),
            (_, &Stored::Scalar(value)) => value,
            _ => return None,
        };
        Some(self.terms.bind(binder, &indexes, entry))
    }

    /// What the code of `instance` takes a stored value of `ty` to be.
    fn seen(
        &mut self,
        memory: &mut dyn Memory<'a>,
        instance: InstanceId,
        ty: &Type,
        stored: &Stored,
    ) -> Term {
        let program = self.program;
        let sort = self.within(instance, |this| this.logic.sort_of(ty));
        let value = match (program.structure(ty), stored) {
            (Type::Scalar(_), &Stored::Scalar(value)) | (_, &Stored::Model(value)) => Some(value),
            // In a checked run, no two locations ever have the same word.
            (ty, &Stored::Scalar(value)) if program.is_position(ty) => Some(value),
            (Type::Record(record), Stored::Record(fields)) => {
                let fields = record.fields.iter().zip(fields);
                let fields = fields.map(|((_, ty), field)| self.seen(memory, instance, ty, field));
                let fields: Vec<_> = fields.collect();
                Some(self.terms.op(Op::Record(sort), &fields))
            }
            (ty @ Type::Array(array), Stored::Array { index, entry }) => {
                let entry = self.seen(memory, instance, &array.entry, entry);
                Some(self.within(instance, |this| this.logic.array_of(ty, array, *index, entry)))
            }
            (&Type::Parameter(parameter), _) => {
                match memory.instances().actual(instance, parameter) {
                    Some((owner, Actual::Type(ty))) => Some(self.seen(memory, owner, ty, stored)),
                    _ => None,
                }
            }
            (_, Stored::Record(words))
                if let Some(entry_type) = program.dynamic_entry(ty)
                    && let [Stored::Array { index, entry }, Stored::Scalar(length), _] =
                        &words[..] =>
            {
                let entry = self.seen(memory, instance, entry_type, entry);
                let entries = self.terms.bind(Binder::Lambda, &[*index], entry);
                Some(self.terms.op(Op::Record(sort), &[*length, entries]))
            }
            // A stream is open unless its word is 0. What it has to give is not known.
            (Type::Family(family), &Stored::Scalar(handle))
                if program.unit(family.item.unit).is_primitive_concept() =>
            {
                let (zero, unknown) = (self.terms.integer(0), self.terms.declare("", sort));
                let fields =
                    [self.terms.op(Op::Less, &[zero, handle]), self.terms.field(unknown, 1)];
                Some(self.terms.op(Op::Record(sort), &fields))
            }
            (ty @ Type::Family(_), _) => self.seen_from_outside(memory, instance, ty, stored),
            (Type::Auxiliary(_), _) => Some(self.terms.declare(ERASED, sort)),
            _ => unreachable!("a value is stored as its type says"),
        };
        let value = value.filter(|&value| self.terms.sort_of(value) == sort);
        value.unwrap_or_else(|| self.terms.declare("", sort))
    }

    fn seen_from_outside(
        &mut self,
        memory: &mut dyn Memory<'a>,
        client: InstanceId,
        family: &Type,
        stored: &Stored,
    ) -> Option<Term> {
        let (provider, ty @ Type::Represented(id)) = memory.instances().concrete(client, family)?
        else {
            return None;
        };
        self.prepare(memory.instances(), provider);
        let value = self.seen(memory, provider, &ty, stored);
        let correspondence = &self.program.representation(id).correspondence;
        let store = match correspondence.iter().any(|clause| clause.math.mentions_shared_state()) {
            true => self.shared(memory, provider, self.program.own_state(id.unit)),
            false => NO_VARIABLES.clone(),
        };
        Some(self.within(provider, |this| this.conceptual(id, value, &store).0))
    }
}

impl Generator<'_> {
    /// A store in which every local can be named. One that is empty is a symbol with no value.
    pub(super) fn filled(&mut self, state: &State) -> Store {
        let mut store = state.0.clone();
        for (value, local) in store.locals.iter_mut().zip(self.frame.locals) {
            let sort = self.logic.sort_of(&local.ty);
            value.get_or_insert_with(|| self.terms().declare("", sort));
        }
        store
    }

    /// An earlier state. What the procedure never writes is taken from `now`, and needs no copy.
    pub(super) fn earlier(&mut self, subject: &Subject, earlier: &State, now: &State) -> Store {
        let mut store = self.filled(earlier);
        for (index, (old, new)) in (0..).zip(store.locals.iter_mut().zip(&now.0.locals)) {
            if !subject.written.contains(&Root::Local(LocalId(index))) {
                *old = new.or(*old);
            }
        }
        for (variable, old) in &mut store.shared {
            if !subject.written.contains(&Root::Shared(*variable)) {
                *old = now.0.shared[variable];
            }
        }
        store
    }

    /// The variables of a store, with `prefix` before their names.
    pub(super) fn variables_shown(&mut self, prefix: &str, store: &Store) -> Vec<Shown> {
        let locals = (0..).zip(&store.locals);
        let locals = locals.filter_map(|(index, &it)| Some((Root::Local(LocalId(index)), it?)));
        let shared = store.shared.iter().map(|(&variable, &it)| (Root::Shared(variable), it));
        let mut shown = Vec::new();
        for (root, value) in locals.chain(shared) {
            let name = format!("{prefix}{}", self.root_name(root));
            shown.extend(self.parts_shown(name, self.root_type(root), value));
        }
        shown
    }

    /// The constants and variables, with the values that `#` means.
    pub(super) fn scene(&mut self, now: &Store, old: &Store) -> Vec<Shown> {
        let present = self.variables_shown("", now);
        let mut past = self.variables_shown("#", old);
        past.retain(|past| present.iter().all(|present| present.term != past.term));
        [self.constants_shown(None), past, present].concat()
    }
}
