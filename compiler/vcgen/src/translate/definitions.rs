//! The symbol for a definition at given types, and what is known of it.

use resolvent_core::*;
use resolvent_logic::{self as logic, Meaning, Role, Term};

use super::dependence::Dependence;
use super::{Key, Seal, Translator, View};
use crate::history::Shown;

/// Generic definitions that use each other can double their types at each step. Once the types of
/// an item's symbols have this many parts in all, no more of them are unfolded.
const MAX_TYPE_PARTS: usize = 100_000;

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

    /// The seal under which a definition or theorem is read, where it is used under `seal`.
    pub fn seal_within(&self, member: Member, types: &[MathType], seal: Seal) -> Seal {
        if !self.is_given_own_type(member) && types.iter().any(|ty| self.follows_seal(ty)) {
            seal
        } else {
            View::closed(member.facility).seal
        }
    }

    /// How a theorem is read at these types, which are not seen through its facility.
    pub fn view_of_theorem<'v>(&self, member: Member, types: &'v [MathType]) -> View<'v> {
        let seal = self.seal_within(member, types, Seal::Open);
        View { types, seal, ..View::closed(member.facility) }
    }

    fn is_given_own_type(&self, member: Member) -> bool {
        member.facility.is_some_and(|facility| self.program.is_given_own_type(facility))
    }

    /// Whether a definition's body would be read sealed, at types that its user takes to be open.
    pub fn has_no_reading(&self, member: Member, types: &[MathType], seal: Seal) -> bool {
        self.is_given_own_type(member)
            && seal == Seal::Open
            && types.iter().any(|ty| self.follows_seal(ty))
    }

    fn symbol_of(
        &mut self,
        member: Member,
        types: Vec<MathType>,
        seal: Seal,
        dependence: Dependence,
    ) -> Term {
        let has_no_reading = self.has_no_reading(member, &types, seal);
        let seal = if has_no_reading { seal } else { self.seal_within(member, &types, seal) };
        let key = Key::Defined(member, types.clone(), seal);
        if let Some(&known) = self.symbols.get(&key) {
            return known;
        }
        types.iter().for_each(|ty| self.note_choice(ty));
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
        let is_sound = is_parameter
            || matches!(body, DefinitionBody::Direct(_))
            || self.trusts(Member { item: id, ..member });
        if is_sound && !has_no_reading && self.can_afford(body, &types) {
            self.give_meaning(symbol, signature, body, view, dependence);
        } else {
            self.withhold_meaning(symbol, signature, view);
        }
        symbol
    }

    /// Counts `types` against the limit, and foresees the largest type that `body` makes of them.
    fn can_afford(&mut self, body: &DefinitionBody, types: &[MathType]) -> bool {
        let (DefinitionBody::Direct(body)
        | DefinitionBody::Recursive(body)
        | DefinitionBody::Implicit(body)) = body
        else {
            return true;
        };
        let size: usize = types.iter().map(MathType::size).sum();
        if size == 0 {
            return true;
        }
        self.type_parts += size;
        let outgrows = |math: &Math| {
            let around = match math {
                Math::Defined(used, _) => self.program.signature(used.item).ty().size(),
                _ => 1,
            };
            math.types().into_iter().any(|ty| size * ty.size() * around > MAX_TYPE_PARTS)
        };
        self.type_parts <= MAX_TYPE_PARTS && !body.any(outgrows)
    }

    /// Whoever uses the item at hand may know the meaning, stray results and all.
    fn withhold_meaning(&mut self, symbol: Term, signature: &Signature, view: View) {
        self.note_choice(&self.resolve(&signature.result, view));
        self.terms().set_meaning(symbol, Meaning::Unspecified);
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
            DefinitionBody::Unknown if signature.parameters.is_empty() => {
                (self.lands(symbol, signature, view), Role::Given)
            }
            // A function that it gives is a value of its type even outside that function's domain.
            DefinitionBody::Unknown => {
                let result = self.resolve(&signature.result, view);
                let lands =
                    |this: &mut Self, value, _: &mut _| this.guard(&result, value, view.seal);
                (self.for_domain(symbol, signature, view, lands), Role::Given)
            }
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
                return self.withhold_meaning(symbol, signature, view);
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
}
