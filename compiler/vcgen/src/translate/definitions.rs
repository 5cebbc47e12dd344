//! The symbol for a definition at given types, and what is known of it.

use resolvent_core::*;
use resolvent_logic::{self as logic, Meaning, Op, Role, Sort, Term};

use super::{Key, Seal, Translator, View};
use crate::history::Shown;

/// How much of its type arguments, beyond their sorts, a definition's value can depend on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Dependence {
    None,
    /// Where it is unspecified, it may be an unspecified value of the type.
    Choice,
    /// It speaks of all values of the type.
    Range,
}

impl Translator<'_> {
    pub fn defined(&mut self, member: Member, mut types: Vec<MathType>, mut seal: Seal) -> Term {
        member.facility.into_iter().for_each(|facility| self.constrain(facility));
        let is_parameter = self.program.unit(member.item.unit).parameters.contains(&member.item);
        if let (Some(facility), true) = (member.facility, is_parameter) {
            let Some(Actual::Definition(given)) =
                self.program.facility(facility).actual(member.item)
            else {
                unreachable!("a facility gives a definition for each definition parameter")
            };
            let given = self.math(given, View::closed(None), &mut Vec::new());
            // Generic code may take what it gives outside its domain for a value of its result type.
            let declared = self.program.signature(member.item).ty();
            let is_generic = |ty: &MathType| matches!(ty, MathType::Program(_));
            if declared.is_total_function()
                || !declared.parts().last().is_some_and(|result| self.holds(result, &is_generic))
            {
                return given;
            }
            let view = View::closed(Some(facility));
            return self.restrict(&self.resolve(&declared, view), given, view.seal);
        }
        let dependence =
            if types.is_empty() { Dependence::None } else { self.dependence(member.item) };
        if dependence == Dependence::None {
            types = types.iter().map(|ty| self.erased(ty)).collect();
        }
        let holds_own_type = |ty: &MathType| {
            ty.any(&mut |part| match part {
                MathType::Program(ty) => !self.program.representations_in(ty).is_empty(),
                _ => false,
            })
        };
        if member.facility.is_some() || !types.iter().any(holds_own_type) {
            seal = View::closed(member.facility).seal;
        }
        let key = Key::Defined(member, types.clone(), seal);
        if let Some(&known) = self.symbols.get(&key) {
            return known;
        }

        let (signature, view) = (
            self.program.signature(member.item),
            View { types: &types, seal, ..View::closed(member.facility) },
        );
        let id = member.item.with_kind(ItemKind::Definition);
        let body =
            if is_parameter { &DefinitionBody::Unknown } else { &self.program.definition(id).body };
        if let (DefinitionBody::Direct(value @ Math::Integer(_)), []) =
            (body, &signature.parameters[..])
        {
            return self.math(value, view, &mut Vec::new());
        }
        let sort = self.sort(&self.resolve(&signature.ty(), view));
        let symbol = self.symbol(key, || member.to_string(), sort);
        if is_parameter {
            self.constants.push(Shown { name: member.to_string(), term: symbol, bounds: None });
        }
        if is_parameter
            || matches!(body, DefinitionBody::Direct(_))
            || self.trusts(Member { item: id, ..member })
        {
            self.give_meaning(symbol, signature, body, view, dependence);
        } else {
            self.terms().set_meaning(symbol, Meaning::Unspecified);
        }
        symbol
    }

    fn give_meaning(
        &mut self,
        symbol: Term,
        signature: &Signature,
        body: &DefinitionBody,
        view: View,
        dependence: Dependence,
    ) {
        let inhabited = self.are_inhabited(view);
        let (fact, role) = match body {
            DefinitionBody::Unknown => (self.lands(symbol, signature, view), Role::Given),
            DefinitionBody::Implicit(property) => {
                let solves = self.for_domain(symbol, signature, view, |this, value, parameters| {
                    this.math_with(&[value], property, view, parameters)
                });
                let parts = [self.lands(symbol, signature, view), solves];
                (self.terms().and(parts), Role::Given)
            }
            DefinitionBody::Recursive(_)
                if inhabited != Term::TRUE && signature.parameters.is_empty() =>
            {
                return self.terms().set_meaning(symbol, Meaning::Unspecified);
            }
            DefinitionBody::Direct(value) | DefinitionBody::Recursive(value) => {
                let recursive = matches!(body, DefinitionBody::Recursive(_));
                // Unless it speaks of all their values, the guards of type arguments need not be
                // met to unfold it.
                let wide: Vec<_> = view.types.iter().map(|ty| self.erased(ty)).collect();
                let takes_restricted = signature.parameters.iter().any(|(_, ty)| {
                    ty.any(&mut |part| {
                        matches!(part, MathType::Function(..)) && !part.is_total_function()
                    })
                });
                let wide = if dependence == Dependence::Range || takes_restricted {
                    view
                } else {
                    View { types: &wide, ..view }
                };
                let (mut variables, domain) = self.parameters(signature, wide);
                let domain = if recursive { self.terms().and([inhabited, domain]) } else { domain };
                let value = self.math(value, view, &mut variables);
                let [domain, body] = [domain, value]
                    .map(|part| self.terms().bind(logic::Binder::Lambda, &variables, part));
                self.terms().set_meaning(
                    symbol,
                    Meaning::Defined(logic::Definition { domain, body, recursive }),
                );
                (
                    if recursive { self.lands(symbol, signature, view) } else { Term::TRUE },
                    Role::Theorem,
                )
            }
        };
        let fact = self.terms().implies(inhabited, fact);
        self.know(fact, role);
    }

    /// That `symbol` gives a value of its result type wherever it is defined.
    pub fn lands(&mut self, symbol: Term, signature: &Signature, view: View) -> Term {
        self.for_domain(symbol, signature, view, |this, value, _| {
            this.declared_guard(&signature.result, view, value, true)
        })
    }

    /// Symbols for a definition's parameters, and that they lie in its domain.
    pub fn parameters(&mut self, signature: &Signature, view: View) -> (Vec<Term>, Term) {
        let symbols = self.symbols_for(&signature.parameters, view);
        let pairs = signature.parameters.iter().zip(&symbols);
        let guards: Vec<_> =
            pairs.map(|((_, ty), &symbol)| self.declared_guard(ty, view, symbol, false)).collect();
        (symbols, self.terms().and(guards))
    }

    /// That `claim` holds of the value of `symbol` and its arguments, throughout its domain.
    fn for_domain(
        &mut self,
        symbol: Term,
        signature: &Signature,
        view: View,
        claim: impl FnOnce(&mut Self, Term, &mut Vec<Term>) -> Term,
    ) -> Term {
        let (mut parameters, domain) = self.parameters(signature, view);
        let value = self.terms().apply(symbol, &parameters);
        let claim = claim(self, value, &mut parameters);
        let fact = self.terms().implies(domain, claim);
        self.terms().for_all(&parameters, fact)
    }

    fn dependence(&mut self, signature: ItemId) -> Dependence {
        if let Some(&known) = self.dependences.get(&signature) {
            return known;
        }
        let found = self.find_dependence(signature);
        *self.dependences.entry(signature).or_insert(found)
    }

    fn find_dependence(&mut self, signature_id: ItemId) -> Dependence {
        let is_generic = |ty: &MathType| ty.any(&mut |part| matches!(part, MathType::Variable(_)));
        let (DefinitionBody::Direct(body) | DefinitionBody::Recursive(body)) =
            &self.program.definition(signature_id.with_kind(ItemKind::Definition)).body
        else {
            return Dependence::Range;
        };
        let signature = self.program.signature(signature_id);
        let has_guard = |ty: &MathType| {
            matches!(
                ty,
                MathType::Natural
                    | MathType::Range(_)
                    | MathType::FiniteSet(_)
                    | MathType::Program(_)
            )
        };
        let is_partial = signature.parameters.iter().any(|(_, ty)| self.holds(ty, &has_guard));
        let mut most = if is_partial && is_generic(&signature.result) {
            Dependence::Choice
        } else {
            Dependence::None
        };
        body.walk(&mut |math| {
            most = most.max(match math {
                _ if !math.types().into_iter().any(is_generic) => Dependence::None,
                Math::Defined(other, _) if other.item == signature_id => Dependence::None,
                Math::Defined(other, _) => self.dependence(other.item),
                Math::Op(MathOp::ElementAt | MathOp::DeString | MathOp::Select(..), ..)
                | Math::Unspecified(..) => Dependence::Choice,
                Math::Restrict(ty @ MathType::Function(parameters, _), _)
                    if !parameters.iter().any(is_generic) =>
                {
                    if ty.is_total_function() {
                        Dependence::None
                    } else {
                        Dependence::Choice
                    }
                }
                Math::Op(MathOp::IsOfType, ..) | Math::Restrict(..) => Dependence::Range,
                Math::Bind(binder, ..) if *binder != Binder::Lambda => Dependence::Range,
                _ => Dependence::None,
            });
        });
        most
    }

    /// `Element_At` or `DeString` for strings of `ty`, or a selector of `ty`. Each type has its own,
    /// since what they give outside their domain is still a value of that type.
    pub(super) fn partial(&mut self, op: MathOp, ty: MathType) -> Term {
        let key = Key::Partial(op, ty.clone());
        if let Some(&known) = self.symbols.get(&key) {
            return known;
        }
        let whole = if matches!(op, MathOp::Select(..)) { ty } else { MathType::String(ty.into()) };
        let sort = self.sort(&whole);
        let subject = self.terms().declare("s", sort);
        let (name, parameters, domain, value) = match (op, whole) {
            (MathOp::Select(index, field), MathType::Inductive(id, _)) => {
                let name = self.program.constructors(id)[index as usize].fields[field as usize].0;
                let [domain, value] = [Op::IsConstructor(index), Op::Select(index, field)]
                    .map(|op| self.terms().op(op, &[subject]));
                (name.to_string(), vec![subject], domain, value)
            }
            (MathOp::ElementAt, _) => {
                let index = self.terms().declare("i", Sort::INTEGER);
                let value = self.terms().op(Op::EntryAt, &[index, subject]);
                ("Element_At".into(), vec![index, subject], self.is_position(index, subject), value)
            }
            _ => {
                let terms = self.terms();
                let [zero, one] = [0, 1].map(|number| terms.integer(number));
                let length = terms.op(Op::Length, &[subject]);
                (
                    "DeString".into(),
                    vec![subject],
                    terms.equal(length, one),
                    terms.op(Op::EntryAt, &[zero, subject]),
                )
            }
        };
        let [domain, body] =
            [domain, value].map(|part| self.terms().bind(logic::Binder::Lambda, &parameters, part));
        let sort = self.terms().sort_of(body);
        let symbol = self.symbol(key, || name, sort);
        self.terms().set_meaning(
            symbol,
            Meaning::Defined(logic::Definition { domain, body, recursive: false }),
        );
        symbol
    }
}
