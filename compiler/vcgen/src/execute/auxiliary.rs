//! Assignments in auxiliary code.

use resolvent_core::*;
use resolvent_logic::{self as logic, Op, Term};

use crate::Reason;
use crate::generator::Generator;
use crate::translate::{Seal, View};

impl Generator<'_> {
    pub(super) fn revise(&mut self, revision: &Revision, at: Site) {
        let (value, is_in_type, reason) = self.revised(revision);
        self.establish(is_in_type, reason, at, None);
        self.write(&[(&revision.whole, value)]);
    }

    /// The new value of the whole, and that it is of its type. That also keeps each index within its
    /// array's bounds or its function's domain, outside which all values of a type agree.
    pub fn revised(
        &mut self,
        Revision { target, whole, value }: &Revision,
    ) -> (Term, Term, Reason) {
        let value = self.here(value);
        let revised = self.with_part(target, value);
        let value = whole.path.iter().fold(revised, |value, &field| self.select(value, field));
        let is_in_type = self.logic.program_guard(self.type_of(whole), value, Seal::Open);
        (value, is_in_type, Reason::StaysInType(self.place_name(whole)))
    }

    /// The value that the variable of `target` has once `target` is `value`.
    fn with_part(&mut self, target: &Math, value: Term) -> Term {
        let (Math::Field(owner, _) | Math::Apply(owner, _)) = target else { return value };
        let old = self.present_value(owner);
        let new = match target {
            Math::Field(_, field) => self.with_field(old, *field, value),
            Math::Apply(_, arguments) => {
                let arguments: Vec<_> = arguments.iter().map(|it| self.present_value(it)).collect();
                self.with_result(old, &arguments, value)
            }
            _ => unreachable!("it has an owner"),
        };
        self.with_part(owner, new)
    }

    fn with_result(&mut self, function: Term, arguments: &[Term], result: Term) -> Term {
        let terms = self.terms();
        if let &[argument] = arguments {
            return terms.op(Op::Update, &[function, argument, result]);
        }
        let parameters = arguments.iter().map(|&it| terms.declare("x", terms.sort_of(it)));
        let parameters: Vec<_> = parameters.collect();
        let same = parameters.iter().zip(arguments).map(|(&x, &given)| terms.equal(x, given));
        let same: Vec<_> = same.collect();
        let (is_changed, old) = (terms.and(same), terms.apply(function, &parameters));
        let body = terms.if_then_else(is_changed, result, old);
        terms.bind(logic::Binder::Lambda, &parameters, body)
    }

    fn present_value(&mut self, math: &Math) -> Term {
        let view = View::new(None, &self.path.store, &self.frame.past);
        self.logic.math(math, view, &mut Vec::new())
    }
}
