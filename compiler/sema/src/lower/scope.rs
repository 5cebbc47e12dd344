//! Which declarations a name can mean. Names are sought in tiers, and the nearest that has one
//! wins: the unit with its enhancement and concept; its facilities and what it uses; what is built
//! in; and last, to forgive a missing `uses`, the project's other précis and facility units, and
//! the library's other theories and its units for text and streams.

use resolvent_core::{ItemKind, Member, Name, Primitive, Scalar, Type, UnitId, UnitKind};
use resolvent_syntax::ast::{ExprId, ExprKind, Ident};

use super::imports::{Imports, Provider, imports, unit_providers};
use super::{Lower, Lowering, Reported};
use crate::Db;
use crate::diagnostic::Code;
use crate::index::Meaning;
use crate::units::{Position, file_of, library, outline, units_providing};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tier {
    Own,
    Imported,
    BuiltIn,
    Forgiven,
    Library,
}

impl Tier {
    /// Nearest first. A qualified name has one tier.
    pub fn all(qualifier: Option<&Qualifier>) -> &'static [Tier] {
        if qualifier.is_some() {
            &[Tier::Own]
        } else {
            &[Tier::Own, Tier::Imported, Tier::BuiltIn, Tier::Forgiven, Tier::Library]
        }
    }
}

pub(crate) enum Qualifier {
    Units(Vec<Provider>),
    Scalar(Scalar),
    /// A built-in précis, under any of its names.
    Theory,
}

impl Qualifier {
    pub fn unit(unit: UnitId) -> Qualifier {
        Qualifier::Units(vec![unit.into()])
    }

    /// Its units, or at least those that have `name` in their text.
    fn providers(&self, db: &dyn Db, name: &str) -> Vec<Provider> {
        match self {
            Qualifier::Units(providers) => providers.clone(),
            Qualifier::Scalar(scalar) => vec![library::scalar_concept(db, *scalar).into()],
            Qualifier::Theory => {
                library::theories_with(db, name, true).into_iter().map(Provider::from).collect()
            }
        }
    }
}

impl Lowering<'_> {
    /// What `name` may mean in one tier.
    pub fn tier(
        &self,
        qualifier: Option<&Qualifier>,
        tier: Tier,
        name: Name,
        kinds: &[ItemKind],
    ) -> Vec<Member> {
        let providers = match qualifier {
            Some(qualifier) => qualifier.providers(self.db, &name),
            None => self.providers_of(tier, name, kinds),
        };
        let mut found = Vec::new();
        for Provider { facility, unit } in providers {
            let home = outline(self.db, unit);
            // A built-in concept has one instance, however many facilities name it.
            let facility = facility.filter(|_| home.scalar.is_none());
            let other_name = home.scalar.and_then(|_| Primitive::other_name(&name));
            let namesakes = other_name.map_or(&[][..], |name| home.all_named(Name::from(name)));
            for &item in home.all_named(name).iter().chain(namesakes) {
                let member = Member { facility, item };
                if kinds.contains(&item.kind)
                    && self.can_see(member, qualifier.is_some())
                    && !found.contains(&member)
                {
                    found.push(member);
                }
            }
        }
        found
    }

    /// The units of a tier that may declare `name`.
    fn providers_of(&self, tier: Tier, name: Name, kinds: &[ItemKind]) -> Vec<Provider> {
        match tier {
            Tier::Own => self.own_providers(),
            Tier::Imported => self.imports().providers_of(name),
            Tier::BuiltIn if kinds.contains(&ItemKind::Signature) => {
                Qualifier::Theory.providers(self.db, &name)
            }
            Tier::BuiltIn => Vec::new(),
            Tier::Forgiven => self.forgiven_providers(name),
            Tier::Library => {
                let mut units = library::text_units_with(self.db, &name, kinds);
                if !self.is_in_library() && !kinds.contains(&ItemKind::Operation) {
                    units.extend(library::theories_with(self.db, &name, false));
                }
                units.into_iter().map(Provider::from).collect()
            }
        }
    }

    /// All that can be named, alone or after `qualifier`, with no `uses` to be forgiven.
    pub fn in_scope(&self, qualifier: Option<Name>) -> Vec<Member> {
        let all_of = |qualifier: Qualifier| qualifier.providers(self.db, "");
        let providers = match qualifier {
            Some(name) => self.find_qualifier(name).map(all_of).unwrap_or_default(),
            None => {
                // Of the two integer types, the one that `Integer` means here.
                let is_meant = |&found: &Scalar| {
                    !matches!(found, Scalar::Integer | Scalar::Unbounded)
                        || Type::Scalar(found) == self.integer_type()
                };
                let scalars = library::scalars().filter(is_meant).map(Qualifier::Scalar);
                let built_in = scalars.chain([Qualifier::Theory]).flat_map(all_of);
                self.near_providers().into_iter().chain(built_in).collect()
            }
        };
        let members = providers.into_iter().flat_map(|Provider { facility, unit }| {
            outline(self.db, unit).parameters_and_items().map(move |item| Member { facility, item })
        });
        members.filter(|&member| self.can_see(member, qualifier.is_some())).collect()
    }

    /// Whether the user's own units in scope declare `name`.
    pub fn declares(&self, name: Name, kinds: &[ItemKind]) -> bool {
        [Tier::Own, Tier::Imported]
            .iter()
            .any(|&tier| !self.tier(None, tier, name, kinds).is_empty())
    }

    /// Whether any tier has `name`.
    pub fn can_mean(&self, qualifier: Option<&Qualifier>, name: Name, kinds: &[ItemKind]) -> bool {
        Tier::all(qualifier).iter().any(|&tier| !self.tier(qualifier, tier, name, kinds).is_empty())
    }

    fn can_see(&self, member: Member, is_qualified: bool) -> bool {
        let home = &outline(self.db, member.item.unit).unit;
        let is_parameter = home.parameters.contains(&member.item);
        match member.facility {
            // Its own declaration cannot mean a facility's types, though its arguments' contracts
            // can.
            Some(facility)
                if facility == self.id.with_kind(ItemKind::Facility)
                    && self.id.kind == ItemKind::Instantiation =>
            {
                false
            }
            Some(_) if is_parameter => {
                member.item.kind != ItemKind::Operation
                    && (is_qualified || member.item.kind != ItemKind::TypeParameter)
            }
            Some(_) => true,
            None if member.item.unit == self.id.unit => {
                is_parameter || !self.is_realization_header()
            }
            None => true,
        }
    }

    /// Clients read a realization's header, so it may not depend on the realization's insides.
    pub(super) fn is_realization_header(&self) -> bool {
        self.outline.unit.kind == UnitKind::Realization
            && (self.id.kind == ItemKind::Header || matches!(self.position, Position::Parameter(_)))
    }

    pub(super) fn imports(&self) -> &Imports {
        imports(self.db, self.id.unit, self.is_realization_header())
    }

    fn is_in_library(&self) -> bool {
        file_of(self.db, self.id.unit).is_library(self.db)
    }

    fn own_providers(&self) -> Vec<Provider> {
        let siblings = self.outline.siblings.iter().filter(|_| !self.is_realization_header());
        let units = self.program().lineage(self.id.unit).rev().chain(siblings.copied());
        units.map(Provider::from).collect()
    }

    /// Those of the first two tiers.
    pub(super) fn near_providers(&self) -> Vec<Provider> {
        [&self.own_providers()[..], &self.imports().providers].concat()
    }

    fn forgiven_providers(&self, name: Name) -> Vec<Provider> {
        if self.is_in_library() {
            return Vec::new();
        }
        let units = units_providing(self.db, self.id.unit, name).into_iter();
        units.flat_map(|unit| unit_providers(self.db, unit)).collect()
    }

    /// The facility or unit that `name` stands for before `.` or `::`.
    pub fn find_qualifier(&self, name: Name) -> Option<Qualifier> {
        let imported = &self.imports().providers;
        let is_scalar = |&&(_, concept, facility): &&_| concept == &*name || facility == &*name;
        self.qualifier_among(imported, name)
            .or_else(|| self.qualifier_among(&self.own_providers(), name))
            .or_else(|| library::SCALARS.iter().find(is_scalar).map(|it| Qualifier::Scalar(it.0)))
            .or_else(|| library::is_built_in(&name).then_some(Qualifier::Theory))
            .or_else(|| chosen(imported, |part| outline(self.db, part.unit).unit.name == name))
            .or_else(|| self.qualifier_among(&self.forgiven_providers(name), name))
            .or_else(|| {
                library::is_text_unit(&name)
                    .then(|| Qualifier::unit(library::unit_named(self.db, &name)))
            })
    }

    /// The parts of the facility called `name`, or else the unit of that name with its facilities.
    fn qualifier_among(&self, providers: &[Provider], name: Name) -> Option<Qualifier> {
        if let Some(facility) =
            providers.iter().find_map(|it| it.facility.filter(|id| id.name == name))
        {
            return chosen(providers, |provider| provider.facility == Some(facility));
        }
        let unit = providers.iter().find(|it| outline(self.db, it.unit).unit.name == name)?.unit;
        chosen(providers, |provider| provider.facility.map_or(provider.unit, |id| id.unit) == unit)
    }

    pub fn qualifier(&mut self, written: Option<Ident>) -> Lower<Option<Qualifier>> {
        let Some(written) = written else { return Ok(None) };
        let Some(found) = self.find_qualifier(written.name) else {
            return Err(self.unknown("facility", None, written, &[ItemKind::Facility], &[]));
        };
        if let Qualifier::Units(providers) = &found {
            let meaning = match providers[0].facility {
                Some(facility) if facility.name == written.name => Meaning::Member(facility.into()),
                facility => Meaning::Unit(facility.map_or(providers[0].unit, |found| found.unit)),
            };
            self.note_meaning(written, meaning);
        }
        Ok(Some(found))
    }

    /// An expression that is a name, qualified or not.
    pub fn as_name(&self, expr: ExprId) -> Option<(Option<Ident>, Ident)> {
        let ident = |expr| match self.tree[expr].kind {
            ExprKind::Name(name) => Some(Ident { name, span: self.span(expr) }),
            _ => None,
        };
        match self.tree[expr].kind {
            ExprKind::Qualified(qualifier, name) => Some((Some(qualifier), name)),
            ExprKind::Field(owner, name) => Some((Some(ident(owner)?), name)),
            _ => Some((None, ident(expr)?)),
        }
    }

    /// The one thing of these kinds that `name` means, if it means any.
    pub fn find_one(
        &mut self,
        qualifier: Option<&Qualifier>,
        name: Ident,
        kinds: &[ItemKind],
    ) -> Lower<Option<Member>> {
        let found = Tier::all(qualifier)
            .iter()
            .map(|&tier| self.tier(qualifier, tier, name.name, kinds))
            .find(|found| !found.is_empty());
        found.map(|found| self.choose(name, &found)).transpose()
    }

    /// The one of a tier's `candidates` that is meant. A unit hides its own enhancement and
    /// concept.
    pub fn choose(&mut self, name: Ident, candidates: &[Member]) -> Lower<Member> {
        let first = candidates[0];
        if let Some(&second) = candidates.get(1) {
            let is_own = first.facility.is_none()
                && self.program().lineage(self.id.unit).any(|unit| unit == first.item.unit);
            if !is_own || second.item.unit == first.item.unit {
                return Err(self.ambiguous(name, [first, second]));
            }
        }
        self.note_meaning(name, Meaning::Member(first));
        if let Some(facility) = first.facility {
            self.mention(facility);
        }
        self.need_instance(first).map(|()| first)
    }

    fn ambiguous(&mut self, name: Ident, meanings: [Member; 2]) -> Reported {
        let [first, second] = meanings.map(|member| {
            let owner = match member.facility {
                Some(facility) if meanings[0].facility != meanings[1].facility => facility.name,
                _ => outline(self.db, member.item.unit).unit.name,
            };
            format!("`{owner}{}{}`", self.tree.dialect.pick("::", "."), name.name)
        });
        let hint = match first == second {
            true => format!("{first} is declared twice"),
            false => format!("write {first} or {second}"),
        };
        let message = format!("`{}` has more than one meaning here", name.name);
        self.error_with(Code::Ambiguous, name.span, message, Some(hint))
    }

    /// Makes sure that the types of `member` can be read through its facility.
    pub fn need_instance(&mut self, member: Member) -> Lower<()> {
        member.facility.map_or(Ok(()), |facility| {
            self.need(facility.with_kind(ItemKind::Instantiation)).map(drop)
        })
    }
}

/// The providers that pass `test`, if any do.
fn chosen(providers: &[Provider], test: impl Fn(&Provider) -> bool) -> Option<Qualifier> {
    let passing = Vec::from_iter(providers.iter().copied().filter(test));
    (!passing.is_empty()).then_some(Qualifier::Units(passing))
}
