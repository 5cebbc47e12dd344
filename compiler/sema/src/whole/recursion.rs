//! Every cycle of calls lies within one unit's procedures, and each of those has a metric.

use std::sync::Arc;

use resolvent_core::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::call_graph::{CallGraph, Node};
use crate::diagnostic::{Code, Diagnostic};
use crate::units::{UnitSource, dialect_of, outline, unit_source};
use crate::{Db, Semantics, locate};

#[derive(Debug, Default, PartialEq, Eq)]
struct Analysis {
    groups: FxHashMap<ItemId, Arc<[ItemId]>>,
    diagnostics: Vec<Diagnostic>,
    reads_foreign_code: bool,
}

/// The procedures that `procedure` can call and be called by; empty if it is not recursive.
pub fn recursion_group(db: &dyn Db, procedure: ItemId) -> &[ItemId] {
    group_query(db, unit_source(db, procedure.unit), procedure)
}

#[salsa::tracked]
fn group_query(db: &dyn Db, source: UnitSource, procedure: ItemId) -> Arc<[ItemId]> {
    analyze(db, source).groups.get(&procedure).cloned().unwrap_or_default()
}

/// Whether checking the well-formed `unit` follows calls into the code of the project's other
/// units.
pub fn reads_foreign_code(db: &dyn Db, unit: UnitId) -> bool {
    analyze(db, unit_source(db, unit)).reads_foreign_code
}

/// What is wrong with the calls of `unit`, which must be well formed otherwise.
pub(super) fn errors(db: &dyn Db, unit: UnitId) -> &[Diagnostic] {
    &analyze(db, unit_source(db, unit)).diagnostics
}

#[salsa::tracked]
fn analyze(db: &dyn Db, source: UnitSource) -> Analysis {
    let semantics = Semantics(db);
    let program = semantics.program();
    let mut graph = CallGraph::new(program, source.id(db));
    let mut analysis = Analysis::default();
    for cycle in petgraph::algo::kosaraju_scc(&graph.edges) {
        let calls = calls_within(&graph, &cycle);
        let Some(&(first, call)) = calls.first() else { continue };
        let is_hidden = |node: &&Node| node.0 != graph.root || node.1.kind != ItemKind::Procedure;
        if let Some(&(_, hidden)) = cycle.iter().find(is_hidden) {
            analysis.diagnostics.push(hidden_cycle(db, first, call, hidden));
            continue;
        }
        let group: Arc<[ItemId]> = calls.iter().map(|&(procedure, _)| procedure).collect();
        for (procedure, call) in calls {
            if program.procedure(procedure).decreasing.is_empty() {
                analysis.diagnostics.push(missing_metric(db, procedure, call));
            }
            analysis.groups.insert(procedure, group.clone());
        }
    }
    analysis.diagnostics.extend(super::state::check(db, &mut graph));
    analysis.reads_foreign_code = graph
        .expanded
        .iter()
        .any(|(_, code)| code.unit != source.id(db) && !program.unit(code.unit).is_library);
    analysis
}

/// The unit's own code in `cycle`, each with a call of its that stays in the cycle.
fn calls_within(graph: &CallGraph, cycle: &[Node]) -> Vec<(ItemId, Site)> {
    let members = FxHashSet::from_iter(cycle);
    let with_call = |&node: &Node| {
        let (.., site) = graph.edges.edges(node).find(|(_, callee, _)| members.contains(callee))?;
        Some((node.1, *site))
    };
    cycle.iter().filter(|node| node.0 == graph.root).filter_map(with_call).collect()
}

fn hidden_cycle(db: &dyn Db, caller: ItemId, call: Site, hidden: ItemId) -> Diagnostic {
    let way = match hidden.kind {
        ItemKind::Initialization => format!("the initialization of `{}`", hidden.name),
        ItemKind::Finalization => format!("the finalization of `{}`", hidden.name),
        ItemKind::Adapter => format!("an operation that is passed to `{}`", hidden.name),
        _ => format!("`{}` of `{}`", hidden.name, outline(db, hidden.unit).unit.name),
    };
    let message = format!("`{}` can come back to itself by way of {way}", caller.name);
    Diagnostic::new(Code::HiddenRecursion, locate(db, call), message)
        .hint("no `decreasing` clause can cover such a cycle")
}

fn missing_metric(db: &dyn Db, procedure: ItemId, call: Site) -> Diagnostic {
    let message = format!(
        "this call can lead back to `{}`, which has no `decreasing` clause",
        procedure.name
    );
    let clause = dialect_of(db, procedure.unit)
        .pick("`Recursive Procedure`, and then `decreasing`", "`decreases` before the variables,");
    Diagnostic::new(Code::NoMetric, locate(db, call), message)
        .hint(format!("write {clause} with an integer that each such call lowers"))
}
