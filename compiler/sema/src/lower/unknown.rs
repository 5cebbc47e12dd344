//! Reporting a name that means nothing, with a guess at what was meant.

use resolvent_core::{ItemKind, Name, UnitKind};
use resolvent_syntax::ast::Ident;

use super::{Lowering, Qualifier, Reported};
use crate::diagnostic::{Code, did_you_mean};
use crate::units::{enhancement_with, outline};

impl Lowering<'_> {
    /// Reports that nothing in scope is a `what` of this name. `nearby` are other names to suggest.
    pub fn unknown(
        &mut self,
        what: &str,
        qualifier: Option<&Qualifier>,
        name: Ident,
        kinds: &[ItemKind],
        nearby: &[Name],
    ) -> Reported {
        // The name may be in a facility whose units were not found.
        let has_lost_facility = self.outline.facilities.iter().any(|it| it.parts.is_none());
        if self.has_enough_errors() || has_lost_facility && !self.is_realization_header() {
            return self.fail();
        }
        let message = format!("there is no {what} `{}` here", name.name);
        let hint = self.likely_meaning(qualifier, name.name, kinds, nearby);
        self.error_with(Code::UnknownName, name.span, message, hint)
    }

    fn likely_meaning(
        &self,
        qualifier: Option<&Qualifier>,
        name: Name,
        kinds: &[ItemKind],
        nearby: &[Name],
    ) -> Option<String> {
        let used = self.imports().used.iter().map(|&unit| outline(self.db, unit));
        let mut concepts = used.filter(|used| used.unit.kind == UnitKind::Concept);
        if qualifier.is_none()
            && let Some(concept) =
                concepts.find(|it| it.all_named(name).iter().any(|item| kinds.contains(&item.kind)))
        {
            let concept = concept.unit.name;
            return Some(format!("it is in `{concept}`; declare a facility of that concept"));
        }
        let providers = match qualifier {
            Some(Qualifier::Units(providers)) => providers.clone(),
            _ => self.near_providers(),
        };
        let outlines = Vec::from_iter(providers.iter().map(|it| outline(self.db, it.unit)));
        if kinds == [ItemKind::Operation]
            && let Some(enhancement) = enhancement_with(self.db, &outlines, name)
        {
            return Some(format!(
                "it is in `{enhancement}`; a facility gets it with \
                `enhanced by {enhancement} realized by ...`"
            ));
        }
        if let Some(hint) = self.foreign_habit(name, kinds, nearby) {
            return Some(hint);
        }
        let items = outlines.iter().flat_map(|outline| outline.parameters_and_items());
        let names = items.filter(|item| kinds.contains(&item.kind)).map(|item| item.name);
        did_you_mean(&name, names.chain(nearby.iter().copied()))
    }

    /// What RESOLVE has in place of a name from another language.
    fn foreign_habit(&self, name: Name, kinds: &[ItemKind], nearby: &[Name]) -> Option<String> {
        let is_type = kinds.contains(&ItemKind::Type);
        let meant = match &*name.to_lowercase() {
            "len" | "length" | "size" if kinds.contains(&ItemKind::Signature) => {
                return Some(
                    "the length of a string is `|s|`, and the size of a set `||S||`".into(),
                );
            }
            "result" if nearby.contains(&self.id.name) => {
                return Some(format!("the result bears the operation's name, `{}`", self.id.name));
            }
            "int" if is_type => "Integer",
            "bool" if is_type => "Boolean",
            "char" if is_type => "Character",
            "string" | "text" if is_type => "Char_Str",
            _ => return None,
        };
        Some(format!("did you mean `{meant}`?"))
    }
}
