//! The values that a procedure names, near which its bugs are likely to lie.

use std::collections::BTreeSet;
use std::rc::Rc;

use resolvent_core::*;
use resolvent_logic::Value;

use crate::values::{self, as_word};

/// The numbers that a procedure, its contract and its types name.
pub fn landmarks(program: &dyn Program, item: ItemId) -> Rc<[i64]> {
    let (procedure, mut found, mut clauses) =
        (program.procedure(item), BTreeSet::new(), Vec::new());
    if let Some(operation) = procedure.role.operation() {
        let contract = &program.operation(operation.item).contract;
        clauses.extend(contract.requires.iter().chain(&contract.ensures));
    }
    for unit in program.lineage(item.unit) {
        clauses.extend(&program.header(program.unit_item(unit, ItemKind::Header)).requires);
    }
    for clause in clauses {
        clause.math.walk(&mut |math| match math {
            Math::Integer(Numeral(number)) => found.extend(i64::try_from(number)),
            Math::Op(MathOp::Negate, _, inner)
                if let [Math::Integer(Numeral(number))] = &inner[..] =>
            {
                found.extend(i64::try_from(-number))
            }
            _ => {}
        });
    }
    walk_block(&procedure.body, &mut |step| match step {
        Step::Literal(_, Literal::Text(text)) => found.extend(text.chars().map(|it| it as i64)),
        Step::Literal(_, literal) => found.extend(as_word(&values::literal(literal))),
        _ => {}
    });
    found.into_iter().collect()
}

/// The texts that a procedure names.
pub fn texts(program: &dyn Program, item: ItemId) -> Rc<[Value]> {
    let mut found = BTreeSet::new();
    walk_block(&program.procedure(item).body, &mut |step| {
        if let Step::Literal(_, Literal::Text(text)) = step {
            found.insert(values::text(text));
        }
    });
    found.into_iter().collect()
}
