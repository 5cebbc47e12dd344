//! Mathematical types, as messages write them.

use resolvent_core::{MathType, Name};

use crate::lower::Lowering;

impl Lowering<'_> {
    /// `variables` names the type variables, and `solutions` has what is known of the unsolved
    /// ones.
    pub fn math_type_name(
        &self,
        ty: &MathType,
        variables: &[Name],
        solutions: &[Option<MathType>],
    ) -> String {
        let spell = |ty: &MathType| self.math_type_name(ty, variables, solutions);
        let dialect = self.tree.dialect;
        let of = |clemson, ohio_state, part| {
            let part = spell(part);
            dialect.pick(format!("{clemson}({part})"), format!("{ohio_state} of {part}"))
        };
        match ty {
            MathType::Boolean => dialect.pick("B", "boolean").into(),
            MathType::Integer | MathType::Range(_) => dialect.pick("Z", "integer").into(),
            MathType::Natural => dialect.pick("N", "natural").into(),
            MathType::Program(ty) => self.type_name(ty),
            MathType::Variable(index) => {
                variables.get(*index as usize).map_or("T", |name| name).into()
            }
            MathType::Opaque(member) => member.to_string(),
            MathType::Inductive(id, arguments) if arguments.is_empty() => id.name.to_string(),
            MathType::Inductive(id, arguments) => {
                let arguments: Vec<_> = arguments.iter().map(spell).collect();
                format!("{}({})", id.name, arguments.join(", "))
            }
            MathType::String(entry) => of("Str", "string", entry),
            MathType::FiniteSet(member) => of("Set", "finite set", member),
            MathType::Powerset(member) => of("Powerset", "set", member),
            MathType::Multiset(member) => of("Multiset", "finite multiset", member),
            MathType::Function(parameters, result) => {
                let domain: Vec<_> = parameters.iter().map(spell).collect();
                let (domain, result) = (domain.join(" * "), spell(result));
                dialect.pick(
                    format!("({domain} -> {result})"),
                    format!("function from {domain} to {result}"),
                )
            }
            MathType::Record(fields) => {
                let fields = fields.iter().map(|(name, ty)| format!("{name}: {}", spell(ty)));
                format!("({})", Vec::from_iter(fields).join(", "))
            }
            MathType::Unguarded(ty) => spell(ty),
            MathType::Unsolved(index) => {
                solutions[*index as usize].as_ref().map_or("_".into(), spell)
            }
        }
    }
}
