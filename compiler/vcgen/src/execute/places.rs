//! Variables and their parts: their types and names, and reading and writing their values.

use resolvent_core::*;
use resolvent_logic::{Op, Role, Term};

use crate::generator::Generator;
use crate::translate::Seal;

pub(super) fn whole_variable(variable: Member) -> Place {
    Place { root: Root::Shared(variable), path: Vec::new() }
}

/// The variable at this position among the locals.
pub(crate) fn local(index: usize) -> Root {
    Root::Local(LocalId(index as u32))
}

impl<'a> Generator<'a> {
    pub fn temporary(&self, local: LocalId) -> Term {
        self.frame.temporaries[local.index()].expect("a temporary is filled before it is used")
    }

    pub fn is_temporary(&self, root: Root) -> bool {
        matches!(root, Root::Local(local) if self.frame.locals[local.index()].name.is_none())
    }

    pub fn type_of(&self, place: &Place) -> &'a Type {
        self.program.place_type(self.frame.locals, place)
    }

    /// The program type of a variable; a concept's variable has none.
    pub fn root_type(&self, root: Root) -> Option<&'a Type> {
        let is_abstract = match root {
            Root::Shared(shared) => {
                matches!(self.program.variable(shared.item), Variable::Abstract(_))
            }
            _ => false,
        };
        (!is_abstract).then(|| self.type_of(&Place { root, path: Vec::new() }))
    }

    pub fn root_name(&self, root: Root) -> String {
        match root {
            Root::Local(local) => self.frame.locals[local.index()]
                .name
                .map_or("value".into(), |name| name.to_string()),
            Root::Shared(member) | Root::Constant(member) => member.to_string(),
        }
    }

    /// The fields that lead from a place's variable toward it, such as `.Cells`.
    fn suffix(&self, place: &Place) -> String {
        let names = (0..place.path.len()).map(|depth| {
            let whole =
                self.type_of(&Place { root: place.root, path: place.path[..depth].to_vec() });
            match (self.program.structure(whole), place.path[depth]) {
                (Type::Record(record), Selector::Field(index)) => {
                    format!(".{}", record.fields[index as usize].0)
                }
                _ => "[_]".to_owned(),
            }
        });
        names.collect()
    }

    pub fn place_name(&self, place: &Place) -> Name {
        Name::from(&*(self.root_name(place.root) + &self.suffix(place)))
    }

    /// The name for a new value of `place`.
    pub fn next_name(&mut self, place: &Place) -> String {
        let (root, suffix) = (self.root_name(place.root), self.suffix(place));
        let mut versioned = self.versioned(&(root.clone() + &suffix));
        // That is the name of the value that it came in with.
        if matches!(place.root, Root::Shared(_)) && versioned.ends_with("_0") {
            versioned = self.versioned(&(root.clone() + &suffix));
        }
        format!("{root}{}{suffix}", &versioned[root.len() + suffix.len()..])
    }

    pub fn get(&mut self, root: Root) -> Term {
        match root {
            Root::Local(local) if self.is_temporary(root) => self.temporary(local),
            _ => self.logic.variable(root, &self.path.store, None),
        }
    }

    pub fn set(&mut self, root: Root, value: Term) {
        match root {
            Root::Local(local) if self.is_temporary(root) => {
                return self.frame.temporaries[local.index()] = Some(value);
            }
            Root::Local(local) => self.path.store.locals[local.index()] = Some(value),
            Root::Shared(variable) => _ = self.path.store.shared.insert(variable, value),
            Root::Constant(_) => unreachable!("a constant is only ever copied"),
        }
        self.show(self.root_name(root), self.root_type(root), value);
    }

    pub fn read(&mut self, place: &Place) -> Term {
        let whole = self.get(place.root);
        place.path.iter().fold(whole, |value, &selector| self.select(value, selector))
    }

    pub fn select(&mut self, value: Term, selector: Selector) -> Term {
        match selector {
            Selector::Field(index) => self.terms().field(value, index as usize),
            Selector::Index(index) => {
                let (entries, index) = (self.dynamic_entries(value), self.temporary(index));
                self.terms().apply(entries.unwrap_or(value), &[index])
            }
        }
    }

    /// For an array that is dynamic, and so is modelled by a record: the function in it.
    fn dynamic_entries(&mut self, array: Term) -> Option<Term> {
        let terms = self.terms();
        terms.fields(terms.sort_of(array))?;
        Some(terms.field(array, DYNAMIC_ENTRIES))
    }

    pub fn dynamic_length(&mut self, array: &Place) -> Term {
        let array = self.read(array);
        self.terms().field(array, DYNAMIC_LENGTH)
    }

    /// Makes the changes in order, and then gives each part that changed a name.
    pub fn write(&mut self, changes: &[(&Place, Term)]) {
        let mut roots: Vec<(Root, Term)> = Vec::new();
        for &(place, value) in changes {
            let known =
                roots.iter().position(|changed| changed.0 == place.root).unwrap_or_else(|| {
                    roots.push((place.root, self.get(place.root)));
                    roots.len() - 1
                });
            roots[known].1 = self.updated(roots[known].1, &place.path, value);
        }
        for (root, value) in roots {
            let old = self.get(root);
            if self.is_temporary(root) {
                self.set(root, value);
            } else if value != old {
                let name = self.versioned(&self.root_name(root));
                let named = self.name(&name, value, Some(old));
                self.set(root, named);
            }
        }
    }

    /// Like `write`, for a value that is made of new symbols and so has its name already.
    pub fn write_new(&mut self, place: &Place, value: Term) {
        if place.path.iter().any(|selector| matches!(selector, Selector::Index(_))) {
            return self.write(&[(place, value)]);
        }
        let whole = self.get(place.root);
        let whole = self.updated(whole, &place.path, value);
        self.set(place.root, whole);
    }

    fn updated(&mut self, whole: Term, path: &[Selector], value: Term) -> Term {
        let Some((&selector, rest)) = path.split_first() else { return value };
        if matches!(selector, Selector::Index(_)) && self.dynamic_entries(whole).is_some() {
            let path = [&[Selector::Field(DYNAMIC_ENTRIES as u32)], path].concat();
            return self.updated(whole, &path, value);
        }
        let part = self.select(whole, selector);
        let part = self.updated(part, rest, value);
        match selector {
            Selector::Index(index) => {
                let index = self.temporary(index);
                self.terms().op(Op::Update, &[whole, index, part])
            }
            Selector::Field(changed) => self.with_field(whole, changed, part),
        }
    }

    pub fn with_field(&mut self, record: Term, changed: u32, value: Term) -> Term {
        let terms = self.terms();
        let sort = terms.sort_of(record);
        let count = terms.fields(sort).expect("only a record has fields").len();
        let fields = (0..count).map(|index| {
            if index == changed as usize { value } else { terms.field(record, index) }
        });
        let fields: Vec<_> = fields.collect();
        terms.op(Op::Record(sort), &fields)
    }

    /// Leaves some value of its type in the place.
    pub fn havoc(&mut self, place: &Place) {
        let ty = match place.root {
            Root::Shared(variable) if place.path.is_empty() => self.logic.shared_type(variable),
            _ => MathType::Program(self.type_of(place).clone()),
        };
        let name = self.next_name(place);
        let value = self.any_value(&name, &ty, Seal::Open);
        self.write_new(place, value);
    }

    /// Havocs the places, of which the concepts' variables then meet their constraints.
    pub fn havoc_all(&mut self, places: &[Place]) {
        places.iter().for_each(|place| self.havoc(place));
        self.assume_constraints(places.iter().filter_map(|place| match place.root {
            Root::Shared(variable) => Some(variable),
            _ => None,
        }));
    }

    pub fn havoc_shared(&mut self, variables: impl IntoIterator<Item = Member>) {
        self.havoc_all(&variables.into_iter().map(whole_variable).collect::<Vec<_>>());
    }

    pub fn assume_constraints(&mut self, changed: impl IntoIterator<Item = Member>) {
        let mut done = Vec::new();
        for variable in changed {
            if !done.contains(&(variable.facility, variable.item.unit)) {
                done.push((variable.facility, variable.item.unit));
                let constraint = self.logic.state_constraint(variable, &self.path.store);
                self.assume(constraint, Role::Given);
            }
        }
    }
}
