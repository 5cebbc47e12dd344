//! Which values of a type are initial.

use resolvent_core::*;
use resolvent_logic::{Op, Role, Sort, Term};

use super::{Key, NO_VARIABLES, Seal, Store, Translator, View};

impl Translator<'_> {
    pub fn is_initial(&mut self, ty: &Type, value: Term, store: &Store) -> Term {
        let initial = match ty {
            Type::Scalar(Scalar::Integer | Scalar::Unbounded | Scalar::Character) => {
                self.terms().integer(0)
            }
            Type::Scalar(Scalar::Boolean) => Term::TRUE,
            Type::Scalar(Scalar::Text) => self.terms().op(Op::EmptyString(Sort::INTEGER), &[]),
            Type::Scalar(Scalar::InputFile | Scalar::OutputFile | Scalar::Stream) => {
                return Term::TRUE;
            }
            Type::Parameter(parameter) => {
                let sort = self.function_sort(&[value], Sort::BOOLEAN);
                let is_new = !self.symbols.contains_key(&Key::IsInitial(*parameter));
                let predicate = self.symbol(
                    Key::IsInitial(*parameter),
                    || format!("{}.Is_Initial", parameter.name),
                    sort,
                );
                if is_new {
                    let sort = self.terms().sort_of(value);
                    let some = self.terms().declare(format!("{}.Initial", parameter.name), sort);
                    let parts = [
                        self.program_guard(ty, some, Seal::Open),
                        self.terms().apply(predicate, &[some]),
                    ];
                    let fact = self.terms().and(parts);
                    self.know(fact, Role::Typing);
                }
                return self.terms().apply(predicate, &[value]);
            }
            Type::Family(family) => {
                // What initialization does to shared state is no property of the value.
                let clauses = self.program.family(family.item).initialization.ensures.iter();
                let clauses = clauses.filter(|clause| !clause.math.mentions_shared_state());
                let exemplar = NO_VARIABLES.with_locals([value]);
                return self.all(clauses, View::new(family.facility, &exemplar, &exemplar));
            }
            Type::Represented(id) => {
                let family = self.program.abstract_type(*id);
                let mut open = Vec::new();
                let (abstract_value, related) = self.related(*id, value, store, "a", &mut open);
                let claim = [
                    related,
                    self.model_guard(&family, abstract_value, Seal::Open),
                    self.is_initial(&family, abstract_value, store),
                ];
                let claim = self.terms().and(claim);
                let parts = [self.meets_conventions(ty, value, store), self.exists(open, claim)];
                return self.terms().and(parts);
            }
            Type::Record(record) => {
                let fields = record.fields.iter().enumerate().map(|(index, (_, ty))| {
                    let field = self.terms().field(value, index);
                    self.is_initial(ty, field, store)
                });
                let fields: Vec<_> = fields.collect();
                return self.terms().and(fields);
            }
            Type::Auxiliary(ty) => return self.is_initial_in_mathematics(ty, value),
            Type::Array(array) => {
                return self.for_entries(array, value, |this, entry| {
                    this.is_initial(&array.entry, entry, store)
                });
            }
        };
        self.terms().equal(value, initial)
    }

    /// What an `Aux_Var` starts as.
    fn is_initial_in_mathematics(&mut self, ty: &MathType, value: Term) -> Term {
        let initial = match ty {
            MathType::Boolean => Term::TRUE,
            MathType::Integer | MathType::Natural => self.terms().integer(0),
            MathType::Program(scalar @ Type::Scalar(_)) => {
                return self.is_initial(scalar, value, &NO_VARIABLES);
            }
            MathType::String(entry) | MathType::Multiset(entry) => {
                let entry = self.sort(entry);
                let empty = self.terms().op(Op::EmptyString(entry), &[]);
                match ty {
                    MathType::String(_) => empty,
                    _ => self.terms().op(Op::MultisetOf, &[empty]),
                }
            }
            MathType::FiniteSet(member) | MathType::Powerset(member) => {
                let member = self.sort(member);
                self.terms().op(Op::EmptySet(member), &[])
            }
            MathType::Record(fields) => {
                let fields = fields.iter().enumerate().map(|(index, (_, ty))| {
                    let field = self.terms().field(value, index);
                    self.is_initial_in_mathematics(ty, field)
                });
                let fields: Vec<_> = fields.collect();
                return self.terms().and(fields);
            }
            MathType::Function(parameters, result) => {
                let (arguments, domain) = self.arguments(parameters, Seal::Open);
                let given = self.terms().apply(value, &arguments);
                let is_initial = self.is_initial_in_mathematics(result, given);
                let body = self.terms().implies(domain, is_initial);
                return self.terms().for_all(&arguments, body);
            }
            MathType::Inductive(id, _) => {
                let mut constructors = self.program.constructors(*id).iter();
                let plain = constructors.position(|made| made.fields.is_empty());
                let Some(plain) = plain else { return Term::TRUE };
                let sort = self.sort(ty);
                self.terms().op(Op::Construct(sort, plain as u32), &[])
            }
            _ => return Term::TRUE,
        };
        self.terms().equal(value, initial)
    }
}
