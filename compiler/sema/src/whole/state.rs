//! Shared variables are implicit parameters, so they may not overlap the explicit ones, and a
//! realization that has them may not be entered again while it is at work.

use resolvent_core::*;
use resolvent_syntax::ast;

use super::call_graph::{CallGraph, Node};
use super::{dependencies, reachable};
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::units::{UnitSource, declarations, outline, tree, unit_source};
use crate::{Db, Semantics, locate};

/// Whether a realization has variables of its own, realizes some, or has a facility that shows
/// some.
pub(crate) fn has_state(db: &dyn Db, unit: UnitId) -> bool {
    let own = outline(db, unit);
    let concepts = own
        .facilities
        .iter()
        .filter_map(|facility| Some(facility.parts.as_ref()?[0].specification));
    let mut units = concepts.chain([unit]).chain(Semantics(db).program().realized_concept(unit));
    units.any(|unit| outline(db, unit).unit.has_variables())
}

pub(super) fn check(db: &dyn Db, graph: &mut CallGraph) -> Vec<Diagnostic> {
    let semantics = Semantics(db);
    let program = semantics.program();
    let own: Vec<Node> = graph.edges.nodes().filter(|node| node.0 == graph.root).collect();
    let mut diagnostics = Vec::new();
    for &item in &program.unit(graph.instances.get(graph.root).unit).items {
        diagnostics.extend(match item.kind {
            ItemKind::Facility => {
                check_unseen_effects(db, item).or_else(|| check_facility(db, graph, item))
            }
            ItemKind::Variable => check_variable(db, graph, item),
            _ => None,
        });
    }
    for node in own {
        walk_block(&program.procedure(node.1).body, &mut |step| {
            if let Step::Call(call) = step {
                diagnostics.extend(check_call(db, graph, call));
            }
        });
    }
    diagnostics
}

fn check_call(db: &dyn Db, graph: &mut CallGraph, call: &Call) -> Option<Diagnostic> {
    let semantics = Semantics(db);
    let program = semantics.program();
    if program.is_main(call.callee.item) && sees_state(db, call.callee.item.unit) {
        let message =
            "`Main` starts from the initial values of the shared variables, so it cannot be called";
        return Some(Diagnostic::new(Code::SharedState, locate(db, call.site), message));
    }
    let mut passed = call.arguments.iter().filter_map(|argument| match argument {
        Argument::Place(Place { root: Root::Shared(variable), .. }) => Some(*variable),
        _ => None,
    });
    passed.clone().next()?;
    let Target::Code(instance, code) = graph.instances.target(graph.root, call.callee) else {
        return None;
    };
    let is_exported = program.realized_concept(code.unit) == Some(call.callee.item.unit)
        || program.unit(code.unit).enhancement == Some(call.callee.item.unit);
    let overlapping = passed.find(|&variable| {
        let is_affected = program
            .operation(call.callee.item)
            .contract
            .affects
            .iter()
            .any(|affected| affected.variable == variable);
        is_affected
            || (is_exported && instance == graph.root)
            || graph.reached([(instance, code)]).iter().any(|node| {
                node.0 == graph.root && program.names_variable(node.1, &|named| named == variable)
            })
    })?;
    let error = Diagnostic::new(
        Code::Overlap,
        locate(db, call.site),
        format!("`{overlapping}` is passed to an operation that can also reach it by name"),
    );
    Some(error.hint("swap it into a local variable for the call"))
}

/// A facility that keeps state runs its arguments while that state is half changed, and as it is
/// set up. So they may reach neither its state, nor any that is set up after it.
fn check_facility(db: &dyn Db, graph: &mut CallGraph, id: ItemId) -> Option<Diagnostic> {
    let semantics = Semantics(db);
    let program = semantics.program();
    if !facility_keeps_state(db, id) {
        return None;
    }
    let items = &program.unit(id.unit).items;
    let is_too_late = |facility: ItemId| {
        items.iter().skip_while(|&&item| item != id).any(|&item| item == facility)
    };
    let is_unready =
        |variable: Member| variable.facility.map_or(variable.item.unit == id.unit, is_too_late);
    let is_enhanced_heap = |variable: Member| {
        variable.facility.is_none() && program.unit(variable.item.unit).is_location_concept()
    };
    let ready = set_up_before(db, id);
    let is_off_limits = |graph: &CallGraph, (instance, code): Node| {
        let makers = std::iter::successors(graph.instances.get(instance).made_by, |&(owner, _)| {
            graph.instances.get(owner).made_by
        });
        match makers.last() {
            None => instance == graph.root && program.names_variable(code, &is_unready),
            Some((_, facility)) => {
                is_too_late(facility)
                    && (keeps_state(db, code.unit)
                        || program.names_variable(code, &is_enhanced_heap)
                        || uses_other_state(db, code.unit, |it| ready.contains(it)))
            }
        }
    };
    let argument = program.facility(id).arguments.iter().find(|argument| {
        let reached = match &argument.value {
            Actual::Operation(adapter) => graph.reached([(graph.root, *adapter)]),
            Actual::Type(ty) => graph.reached_by_values(ty),
            _ => return false,
        };
        reached.into_iter().any(|node| is_off_limits(graph, node))
    })?;
    let message = format!(
        "this argument can reach shared state that is not ready, or is \
            half changed, when `{}` uses it",
        id.name
    );
    let hint = "an argument of a facility with shared state may use only the facilities \
        declared before it, and no variable of this unit";
    Some(Diagnostic::new(Code::SharedState, locate(db, argument.site), message).hint(hint))
}

/// The facility units that the unit of `id` uses, or one of its earlier facilities does.
fn set_up_before(db: &dyn Db, id: ItemId) -> Vec<UnitId> {
    let needed_by = |unit| {
        let earlier = outline(db, unit).facilities.iter().take_while(|it| it.id != id);
        let parts = earlier.flat_map(|facility| facility.parts.iter().flatten());
        let realizations = parts.filter_map(|part| part.realization.unit());
        realizations.chain(Semantics(db).facility_units_used(unit))
    };
    let units = reachable(needed_by(id.unit), needed_by).into_iter();
    units.filter(|&unit| outline(db, unit).unit.kind == UnitKind::Facility).collect()
}

/// A variable is made before the later ones exist, and is finalized in place when it is
/// overwritten.
fn check_variable(db: &dyn Db, graph: &mut CallGraph, id: ItemId) -> Option<Diagnostic> {
    let semantics = Semantics(db);
    let program = semantics.program();
    let Variable::Concrete(declared) = program.variable(id) else { return None };
    let reached = graph.reached_by_values(&declared.ty);
    let is_own = |variable: Member| variable.facility.is_none() && variable.item.unit == id.unit;
    let (_, code) = reached
        .into_iter()
        .find(|node| node.0 == graph.root && program.names_variable(node.1, &is_own))?;
    let message = format!(
        "making or finalizing `{}` can run `{}`, which uses variables \
            of this unit that may not be ready",
        id.name, code.name
    );
    let location = Location { unit: id.unit, span: declarations(db, id.unit).positions[&id].1 };
    Some(Diagnostic::new(Code::SharedState, location, message))
}

/// Generic code is proved as if making and finalizing its entries changed nothing that it can see.
fn check_unseen_effects(db: &dyn Db, id: ItemId) -> Option<Diagnostic> {
    let semantics = Semantics(db);
    let program = semantics.program();
    let facility = program.facility(id);
    facility.arguments.iter().find_map(|argument| {
        let Actual::Type(ty) = &argument.value else { return None };
        let effects = Some(program.lifetime_effects(ty)).filter(|effects| !effects.is_empty())?;
        let seen = reachable(facility.units(), |unit| dependencies(db, unit).iter().copied());
        let variable = effects
            .iter()
            .find(|variable| seen.contains(&variable.facility.unwrap_or(variable.item).unit))?;
        let message = format!(
            "making or finalizing a value of this type changes \
            `{variable}`, which the units of `{}` can see",
            id.name
        );
        let hint = "generic code is proved as if its entries had no such effects";
        Some(Diagnostic::new(Code::SharedState, locate(db, argument.site), message).hint(hint))
    })
}

fn facility_keeps_state(db: &dyn Db, id: ItemId) -> bool {
    let mut parts = outline(db, id.unit)
        .facilities
        .iter()
        .filter(|facility| facility.id == id)
        .flat_map(|facility| facility.parts.iter().flatten());
    parts.any(|part| match part.realization.unit() {
        Some(unit) => keeps_state(db, unit),
        None => outline(db, part.specification).unit.is_location_concept(),
    })
}

/// Whether an instance of `unit`, or of anything under it, has variables or code to set them up.
fn keeps_state(db: &dyn Db, unit: UnitId) -> bool {
    keeps_state_query(db, unit_source(db, unit))
}

#[salsa::tracked(returns(copy))]
fn keeps_state_query(db: &dyn Db, source: UnitSource) -> bool {
    let is_state = |item: &ast::Item| match item {
        ast::Item::Variable(_) | ast::Item::Initialization(_) | ast::Item::Finalization(_) => true,
        ast::Item::Type(declared) => declared.owns.is_some(),
        _ => false,
    };
    let unit = source.id(db);
    tree(db, unit).unit.iter().flat_map(|written| &written.items).any(is_state)
        || outline(db, unit).facilities.iter().any(|facility| facility_keeps_state(db, facility.id))
}

/// Whether the unit, or a contract that it relies on, can name a shared variable.
fn sees_state(db: &dyn Db, unit: UnitId) -> bool {
    let kind = |unit| outline(db, unit).unit.kind;
    let seen = reachable([unit], |unit| {
        dependencies(db, unit).iter().copied().filter(|&next| kind(next) != UnitKind::Realization)
    });
    seen.into_iter().any(|unit| kind(unit) == UnitKind::Facility && has_state(db, unit))
}

/// Whether the code of `unit` may reach state through a facility unit that is not among the `ready`.
fn uses_other_state(db: &dyn Db, unit: UnitId, ready: impl Fn(&UnitId) -> bool) -> bool {
    let others = Semantics(db).facility_units_used(unit).into_iter().filter(|used| !ready(used));
    let below =
        reachable(others, |unit| dependencies(db, unit).iter().copied().filter(|it| !ready(it)));
    below.into_iter().any(|unit| keeps_state(db, unit))
}
