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
    pub fn defined(&mut self, member: Member, types: Vec<MathType>, seal: Seal) -> Term {
        member.facility.into_iter().for_each(|facility| self.constrain(facility));
        if let Some(facility) = member.facility
            && let Some(Actual::Definition(given)) =
                self.program.facility(facility).actual(member.item)
        {
            return self.math(given, View::closed(None), &mut Vec::new());
        }
        let dependence =
            if types.is_empty() { Dependence::None } else { self.dependence(member.item) };
        let erased: Vec<_> = types.iter().map(|ty| self.erased(ty)).collect();
        if dependence != Dependence::None || erased == types {
            return self.symbol_of(member, types, seal, dependence);
        }
        // One symbol serves all types of a shape, and its results lie in each of them.
        let symbol = self.symbol_of(member, erased, seal, dependence);
        let (id, seal) =
            (member.item.with_kind(ItemKind::Definition), self.seal_within(member, &types, seal));
        if matches!(self.program.definition(id).body, DefinitionBody::Recursive(_))
            && self.symbols.insert(Key::Lands(member, types.clone(), seal), Term::TRUE).is_none()
            && self.trusts(Member { item: id, ..member })
        {
            let view = View { types: &types, seal, ..View::closed(member.facility) };
            let sides = [
                self.are_inhabited(view),
                self.lands(symbol, self.program.signature(member.item), view),
            ];
            let fact = self.terms().implies(sides[0], sides[1]);
            self.know(fact, Role::Theorem);
        }
        symbol
    }

    /// The seal under which the body of a definition is read, where it is used under `seal`.
    pub fn seal_within(&self, member: Member, types: &[MathType], seal: Seal) -> Seal {
        let is_own = |part: &MathType| match part {
            MathType::Program(ty) => !self.program.representations_in(ty).is_empty(),
            _ => false,
        };
        if member.facility.is_none() && types.iter().any(|ty| self.holds(ty, &is_own)) {
            seal
        } else {
            View::closed(member.facility).seal
        }
    }

    fn symbol_of(
        &mut self,
        member: Member,
        types: Vec<MathType>,
        seal: Seal,
        dependence: Dependence,
    ) -> Term {
        let seal = self.seal_within(member, &types, seal);
        let key = Key::Defined(member, types.clone(), seal);
        if let Some(&known) = self.symbols.get(&key) {
            return known;
        }
        let signature = self.program.signature(member.item);
        let view = View { types: &types, seal, ..View::closed(member.facility) };
        let is_parameter = self.program.unit(member.item.unit).parameters.contains(&member.item);
        if is_parameter {
            // What is given for it, and any function that it gives, is bound only within its domain.
            let functions = [&signature.ty(), &signature.result];
            let partial = functions.into_iter().filter(|ty| !ty.is_total_function());
            partial.for_each(|ty| self.note_stray_results(ty));
        }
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
            self.constants.push(Shown::new(member.to_string(), symbol));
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
                    let lands = this.declared_guard(&signature.result, view, value, true);
                    let solves = this.math_with(&[value], property, view, parameters);
                    this.terms().and([lands, solves])
                });
                let is_law = inhabited == Term::TRUE
                    && !self.terms().bound_sorts(solves).is_empty()
                    && !signature.parameters.is_empty();
                (solves, if is_law { Role::Implicit(symbol) } else { Role::Given })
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
                let wide = if dependence == Dependence::Range {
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
                Math::Restrict(MathType::Function(parameters, _), _)
                    if !parameters.iter().any(is_generic) =>
                {
                    Dependence::None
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
