//! That a definition denotes something of its result type.

use resolvent_core::*;
use resolvent_logic::{Role, Term};

use crate::Reason;
use crate::generator::Generator;
use crate::translate::{Seal, View};

impl Generator<'_> {
    pub(super) fn definition(&mut self, definition: &Definition) {
        let id = self.id.with_kind(ItemKind::Signature);
        let (signature, view) = (self.program.signature(id), View::closed(None));
        if signature.is_type {
            return;
        }
        self.logic.type_variables = &signature.type_variables;
        let (mut parameters, domain) = self.logic.parameters(signature, view);
        self.assume(domain, Role::Given);
        signature
            .parameters
            .iter()
            .zip(&parameters)
            .for_each(|((name, _), &value)| self.show(name.to_string(), None, value));
        if let Some(clause) = &definition.cases_apart {
            let apart = self.logic.math(&clause.math, view, &mut parameters);
            self.prove(apart, Reason::CasesApart, definition.site, Some(clause.site));
        }

        let (sort, mut open) = (self.logic.sort(&signature.result), Vec::new());
        let some_value = self.logic.unknown(&self.id.name, sort, &mut open);
        let in_result = self.logic.declared_guard(&signature.result, view, some_value, true);
        let body = match &definition.body {
            DefinitionBody::Direct(body) | DefinitionBody::Recursive(body) => body,
            DefinitionBody::Unknown => {
                return self.prove_exists(open, [in_result], Reason::Lands, definition.site, None);
            }
            DefinitionBody::Implicit(property) => {
                parameters.push(some_value);
                let solves = self.logic.math(property, view, &mut parameters);
                return self.prove_exists(
                    open,
                    [in_result, solves],
                    Reason::Solvable,
                    definition.site,
                    None,
                );
            }
        };
        let value = self.logic.math(body, view, &mut parameters);
        if let DefinitionBody::Recursive(_) = definition.body {
            let types =
                (0..signature.type_variables.len() as u32).map(MathType::Variable).collect();
            let itself = self.logic.defined(id.into(), types, Seal::Open);
            self.prove_well_founded(definition, itself, &parameters, domain, value);
            // By induction along that order, each call that matters has landed. The others may be
            // taken to have landed too, so long as the result type has a value at all.
            if in_result != Term::TRUE {
                self.prove_exists(open, [in_result], Reason::Lands, definition.site, None);
            }
            let hypothesis = self.logic.lands(itself, signature, view);
            self.assume(hypothesis, Role::Theorem);
        }
        let lands = self.logic.declared_guard(&signature.result, view, value, true);
        if lands != Term::TRUE {
            self.prove(lands, Reason::Lands, definition.site, None);
        }
    }
}
