//! The code that a unit's code runs, by calls and by making and finalizing values.

use indexmap::IndexSet;
use petgraph::graphmap::DiGraphMap;
use resolvent_core::*;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::reachable;

pub(super) type Node = (InstanceId, ItemId);

pub(super) struct CallGraph<'a> {
    program: &'a dyn Program,
    pub instances: Instances<'a>,
    /// The unit's own instance.
    pub root: InstanceId,
    /// Each edge holds the site of one call that makes it.
    pub edges: DiGraphMap<Node, Site, FxBuildHasher>,
    /// The code whose calls are among the edges.
    pub expanded: FxHashSet<Node>,
}

impl<'a> CallGraph<'a> {
    pub fn new(program: &'a dyn Program, unit: UnitId) -> Self {
        let mut instances = Instances::new(program);
        let mut graph = CallGraph {
            program,
            root: instances.root(unit),
            instances,
            edges: DiGraphMap::default(),
            expanded: FxHashSet::default(),
        };
        let items = program.unit(unit).items.iter().copied();
        let facilities = || program.unit(unit).items_of(ItemKind::Facility);
        let adapters = facilities().flat_map(|facility| program.facility(facility).adapters());
        let code = items.filter(|&item| matches!(program.item(item), Some(Item::Procedure(_))));
        let own: Vec<_> = code.chain(adapters).map(|item| (graph.root, item)).collect();
        own.iter().for_each(|&node| graph.expand(node));

        // Other units' code can lead back here only through what was given to a facility, and
        // matters only if that code then leaves the unit again.
        let gives_types = facilities().any(|facility| program.is_given_own_type(facility));
        let is_callback = |item: ItemId| match item.kind {
            ItemKind::Adapter => true,
            ItemKind::Initialization | ItemKind::Finalization => gives_types,
            _ => false,
        };
        let mut callbacks = own.iter().filter(|node| is_callback(node.1));
        if callbacks.any(|&node| graph.known_from(node).any(|(instance, _)| instance != graph.root))
        {
            graph.reached(own);
        }
        graph
    }

    fn known_from(&self, start: Node) -> impl Iterator<Item = Node> {
        petgraph::visit::Walker::iter(petgraph::visit::Dfs::new(&self.edges, start), &self.edges)
    }

    /// The code at `starts`, and everything that running it may run.
    pub fn reached(
        &mut self,
        starts: impl IntoIterator<Item = Node>,
    ) -> IndexSet<Node, FxBuildHasher> {
        reachable(starts, |node| {
            self.expand(node);
            Vec::from_iter(self.edges.neighbors(node))
        })
    }

    /// Everything that initializing or finalizing a value of the unit's type `ty` may run.
    pub fn reached_by_values(&mut self, ty: &Type) -> IndexSet<Node, FxBuildHasher> {
        let mut starts = Vec::new();
        for kind in [ItemKind::Initialization, ItemKind::Finalization] {
            self.lifetime(self.root, ty, kind, &mut starts);
        }
        self.reached(starts)
    }

    fn expand(&mut self, node: Node) {
        if !self.expanded.insert(node) {
            return;
        }
        self.edges.add_node(node);
        let Some(Item::Procedure(procedure)) = self.program.item(node.1) else { return };
        for statement in &procedure.body {
            for step in &statement.steps {
                step.walk(&mut |step| self.add_edges(node, procedure, step, statement.site));
            }
        }
    }

    /// Adds the code that `step` itself runs. `statement` is where it stands.
    fn add_edges(&mut self, node: Node, procedure: &Procedure, step: &Step, statement: Site) {
        use ItemKind::{Finalization, Initialization};
        let (program, locals) = (self.program, &procedure.locals);
        let mut lifetime = |ty, kind| {
            let mut code = Vec::new();
            self.lifetime(node.0, ty, kind, &mut code);
            code
        };
        let (code, site) = match step {
            Step::Initialize(local) => {
                (lifetime(&locals[local.index()].ty, Initialization), statement)
            }
            Step::Finalize(local, site) => {
                (lifetime(&locals[local.index()].ty, Finalization), *site)
            }
            Step::Assign(place, _, site) => {
                (lifetime(program.place_type(locals, place), Finalization), *site)
            }
            Step::Call(call) => (self.run_by_call(node.0, procedure, call), call.site),
            _ => return,
        };
        for callee in code {
            self.edges.add_edge(node, callee, site);
        }
    }

    fn run_by_call(&mut self, from: InstanceId, caller: &Procedure, call: &Call) -> Vec<Node> {
        let mut code = Vec::new();
        match (self.instances.target(from, call.callee), &call.arguments[..]) {
            (Target::Code(instance, item), _) => code.push((instance, item)),
            (
                Target::Location(done @ (LocationOperation::Take | LocationOperation::Abandon)),
                _,
            ) if let Some(locations) = self.instances.locations(from, call.callee) => {
                let kind = match done {
                    LocationOperation::Take => ItemKind::Initialization,
                    _ => ItemKind::Finalization,
                };
                self.lifetime(locations.owner, locations.info, kind, &mut code);
            }
            (Target::Dynamic(DynamicOperation::Length), _) => {}
            // It is an entry or the array, and the others make and finalize entries.
            (Target::Dynamic(_), [Argument::Place(first), ..]) => {
                let ty = self.program.place_type(&caller.locals, first);
                for kind in [ItemKind::Initialization, ItemKind::Finalization] {
                    self.lifetime(from, ty, kind, &mut code);
                }
            }
            _ => {}
        }
        code
    }

    /// Adds the code that initializes or finalizes a value of `ty`.
    fn lifetime(&mut self, instance: InstanceId, ty: &Type, kind: ItemKind, code: &mut Vec<Node>) {
        match self.instances.concrete(instance, ty) {
            Some((instance, Type::Represented(representation))) => {
                code.push((instance, representation.with_kind(kind)));
                if let Some(Item::Type(declared)) =
                    self.program.item(representation.with_kind(ItemKind::Type))
                {
                    self.lifetime(instance, &declared.ty, kind, code);
                }
            }
            Some((instance, Type::Record(record))) => {
                record.fields.iter().for_each(|(_, ty)| self.lifetime(instance, ty, kind, code))
            }
            Some((instance, Type::Array(array))) => {
                self.lifetime(instance, &array.entry, kind, code)
            }
            Some((instance, ref ty)) if let Some(entry) = self.program.dynamic_entry(ty) => {
                self.lifetime(instance, entry, kind, code)
            }
            _ => {}
        }
    }
}
