//! Constants, and the values that shared variables come in with.

use resolvent_core::*;
use resolvent_logic::{Op, Role, Sort, Term};

use super::{Key, NO_VARIABLES, Seal, Store, Translator, View};
use crate::history::Shown;

impl Translator<'_> {
    pub fn constant(&mut self, constant: &Constant) -> Term {
        match constant {
            Constant::Literal(literal) => self.literal(literal),
            Constant::Parameter(parameter) => self.parameter_value((*parameter).into()),
            Constant::Apply { operation, arguments, .. } => {
                let arguments: Vec<_> =
                    arguments.iter().map(|argument| self.constant(argument)).collect();
                let result = determined_result(self.program.operation(*operation))
                    .expect("a built-in function states its result");
                self.math(result, View::at(&NO_VARIABLES.with_locals(arguments)), &mut Vec::new())
            }
        }
    }

    pub fn literal(&mut self, literal: &Literal) -> Term {
        match literal {
            Literal::Integer(Numeral(value)) => self.terms().integer(value.clone()),
            Literal::Boolean(true) => Term::TRUE,
            Literal::Boolean(false) => Term::FALSE,
            Literal::Character(character) => self.terms().integer(u32::from(*character)),
            Literal::Text(text) => self.text(&text.chars().collect::<Vec<_>>()),
        }
    }

    fn text(&mut self, characters: &[char]) -> Term {
        let (op, operands) = match characters {
            [] => (Op::EmptyString(Sort::INTEGER), Vec::new()),
            [only] => (Op::UnitString, vec![self.literal(&Literal::Character(*only))]),
            _ => {
                let (front, back) = characters.split_at(characters.len().div_ceil(2));
                (Op::Concatenate, vec![self.text(front), self.text(back)])
            }
        };
        self.terms().op(op, &operands)
    }

    pub(super) fn parameter_value(&mut self, parameter: Member) -> Term {
        if let Some(facility) = parameter.facility {
            self.constrain(facility);
            let instantiation = self.program.facility(facility.with_kind(ItemKind::Instantiation));
            let Some(Actual::Constant(given)) = instantiation.actual(parameter.item) else {
                unreachable!("a facility gives a constant for each constant parameter")
            };
            return self.constant(given);
        }
        if let Some(&known) = self.symbols.get(&Key::Constant(parameter.item)) {
            return known;
        }
        let ty = self.program.constant_type(parameter.item);
        let sort = self.sort_of(ty);
        let term = self.symbol(Key::Constant(parameter.item), || parameter.to_string(), sort);
        let guard = self.program_guard(ty, term, Seal::Open);
        self.know(guard, Role::Typing);
        self.constants.push(Shown::new(parameter.to_string(), term));
        term
    }

    /// Adds what the concept and enhancements of a facility promise of their constants.
    pub(super) fn constrain(&mut self, facility: ItemId) {
        if !self.constrained.contains(&facility) {
            self.constrained.push(facility);
            for part in &self.program.facility(facility.with_kind(ItemKind::Instantiation)).parts {
                self.constrain_unit(Some(facility), part.specification);
            }
        }
    }

    pub fn constrain_unit(&mut self, facility: Option<ItemId>, unit: UnitId) {
        let item = self.program.unit_item(unit, ItemKind::Shared);
        let clauses = self.program.shared(item).constraint.iter();
        let mut clauses = clauses.filter(|clause| !clause.math.mentions_shared_state()).peekable();
        if clauses.peek().is_some() && self.trusts(Member { facility, item }) {
            let view = View::closed(facility);
            let sides = [self.are_inhabited(view), self.all(clauses, view)];
            let constraint = self.terms().implies(sides[0], sides[1]);
            self.know(constraint, Role::Given);
        }
    }

    pub fn shared_type(&self, variable: Member) -> MathType {
        match self.program.variable(variable.item) {
            Variable::Abstract(ty) => self.program.math_type_through(variable.facility, ty),
            Variable::Concrete(declared) => MathType::Program(declared.ty.clone()),
        }
    }

    /// A new value for a shared variable, as [`Translator::unknown`] makes one.
    pub fn unknown_shared(&mut self, name: &str, variable: Member, open: &mut Vec<Term>) -> Term {
        let sort = self.sort(&self.shared_type(variable));
        self.unknown(name, sort, open)
    }

    /// That each of the shared `variables` has a value of its type in `store`.
    pub fn shared_guard(&mut self, variables: &[Member], store: &Store) -> Term {
        let guard = |&it: &Member| self.guard(&self.shared_type(it), store.shared[&it], Seal::Open);
        let guards: Vec<_> = variables.iter().map(guard).collect();
        self.terms().and(guards)
    }

    /// The value that a shared variable has when the code at hand starts.
    pub fn incoming(&mut self, variable: Member) -> Term {
        if !self.symbols.contains_key(&Key::Shared(variable)) {
            // A constraint may tie all the variables of a concept together.
            for item in self.program.unit(variable.item.unit).items_of(ItemKind::Variable) {
                let sibling = Member { item, ..variable };
                let value = self.unknown_shared(&format!("{sibling}_0"), sibling, &mut Vec::new());
                self.symbols.insert(Key::Shared(sibling), value);
                let guard = self.guard(&self.shared_type(sibling), value, Seal::Open);
                self.know(guard, Role::Typing);
            }
            let constraint = self.state_constraint(variable, &NO_VARIABLES);
            self.know(constraint, Role::Given);
        }
        self.symbols[&Key::Shared(variable)]
    }

    /// The shared variables whose incoming values have been asked for.
    pub fn incoming_values(&self) -> impl Iterator<Item = (Member, Term)> {
        self.symbols.iter().filter_map(|(key, &value)| match key {
            Key::Shared(variable) => Some((*variable, value)),
            _ => None,
        })
    }

    /// What the concept of `variable` says of its variables at all times.
    pub fn state_constraint(&mut self, variable: Member, store: &Store) -> Term {
        let clauses = &self.program.clauses_of(variable.item.unit).constraint;
        let of_state = clauses.iter().filter(|clause| clause.math.mentions_shared_state());
        self.all(of_state, View::new(variable.facility, store, store))
    }
}

/// What an `ensures` of the form `Result = ...` says the result is.
pub(crate) fn determined_result(operation: &Operation) -> Option<&Math> {
    let result =
        Math::Variable(Root::Local(LocalId(operation.parameters.len() as u32)), Moment::Now);
    match &operation.contract.ensures[..] {
        [Clause { math: Math::Op(MathOp::Equal, _, sides), .. }]
            if sides[0] == result && !sides[1].any(|part| *part == result) =>
        {
            Some(&sides[1])
        }
        _ => None,
    }
}
