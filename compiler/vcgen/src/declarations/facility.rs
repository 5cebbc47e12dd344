//! The obligations of facilities, and of the constants in them and in array types.

use resolvent_core::*;
use resolvent_logic::{Op, Term};

use crate::Reason;
use crate::generator::Generator;
use crate::translate::{NO_VARIABLES, Seal, View};

impl Generator<'_> {
    pub fn check_arrays(&mut self, arrays: &[ArrayDeclaration]) {
        for array in arrays {
            let bounds =
                [&array.lower, &array.upper].map(|bound| self.check_constant(bound, array.site));
            let in_order = self.terms().op(Op::LessEqual, &bounds);
            self.establish(in_order, Reason::ArrayBounds, array.site, None);
        }
    }

    /// The value of a constant, once its operators are proved to apply.
    fn check_constant(&mut self, constant: &Constant, at: Site) -> Term {
        if let Constant::Apply { operation, arguments, .. } = constant {
            let arguments: Vec<_> =
                arguments.iter().map(|argument| self.check_constant(argument, at)).collect();
            let store = NO_VARIABLES.with_locals(arguments);
            for clause in &self.program.operation(*operation).contract.requires {
                let formula = self.logic.clause(clause, View::at(&store));
                self.establish(formula, Reason::of_primitive(clause, operation.name), at, None);
            }
        }
        self.logic.constant(constant)
    }

    pub(super) fn facility(&mut self, facility: &Facility) {
        for argument in &facility.arguments {
            match &argument.value {
                Actual::Constant(constant) => _ = self.check_constant(constant, argument.site),
                Actual::Definition(given) => {
                    let wanted = self.program.math_type_through(
                        Some(self.id),
                        &self.program.signature(argument.parameter).ty(),
                    );
                    let given = self.logic.math(given, View::closed(None), &mut Vec::new());
                    let lands = self.logic.guard_in_domain(&wanted, given, Seal::Sealed);
                    self.establish(
                        lands,
                        Reason::ArgumentLands(argument.parameter.name),
                        argument.site,
                        None,
                    );
                }
                // An operation is judged by proving its adapter.
                Actual::Type(_) | Actual::Operation(_) => {}
            }
        }
        for part in &facility.parts {
            for unit in part.units() {
                for clause in &self.program.header_of(unit).requires {
                    let formula = self.logic.clause(clause, View::closed(Some(self.id)));
                    self.establish(
                        formula,
                        Reason::UnitRequires(self.program.unit(unit).name),
                        part.site,
                        Some(clause.site),
                    );
                }
            }
            if let Realization::External(name) = part.realization {
                self.take_on_trust(Reason::External(name), part.site);
            }
        }
        if self.obligation_count() == 0 {
            self.prove(
                Term::TRUE,
                Reason::UnitRequires(self.program.unit(facility.parts[0].specification).name),
                facility.site,
                None,
            );
        }
    }
}
