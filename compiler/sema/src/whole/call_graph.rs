//! The code that a unit's code runs, by calls and by making and finalizing values.

use petgraph::graphmap::DiGraphMap;
use resolvent_core::*;
use rustc_hash::FxBuildHasher;

pub(super) type Node = (InstanceId, ItemId);

pub(super) struct CallGraph<'a> {
    program: &'a dyn Program,
    pub instances: Instances<'a>,
    /// The unit's own instance.
    pub root: InstanceId,
    /// Each edge holds the site of one call that makes it.
    pub edges: DiGraphMap<Node, Site, FxBuildHasher>,
}

impl<'a> CallGraph<'a> {
    pub fn new(program: &'a dyn Program, unit: UnitId) -> Self {
        let mut instances = Instances::new(program);
        let mut graph = CallGraph {
            program,
            root: instances.root(unit),
            instances,
            edges: DiGraphMap::default(),
        };
        let items = || program.unit(unit).items.iter().copied();
        let arguments = || {
            items()
                .filter(|item| item.kind == ItemKind::Facility)
                .flat_map(|facility| &program.facility(facility).arguments)
        };
        let adapters = arguments().filter_map(|argument| match argument.value {
            Actual::Operation(adapter) => Some(adapter),
            _ => None,
        });
        let code = items().filter(|&item| matches!(program.item(item), Some(Item::Procedure(_))));
        let own: Vec<_> = code.chain(adapters).map(|item| (graph.root, item)).collect();
        own.iter().for_each(|&node| graph.expand(node));

        // Other units' code can lead back here only through what was given to a facility, and matters
        // only if that code then leaves the unit again.
        let gives_types = arguments().any(|argument| matches!(&argument.value, Actual::Type(ty) if !program.representations_in(ty).is_empty()));
        let is_callback = |item: ItemId| match item.kind {
            ItemKind::Adapter => true,
            ItemKind::Initialization | ItemKind::Finalization => gives_types,
            _ => false,
        };
        let mut callbacks = own.iter().filter(|node| is_callback(node.1));
        if callbacks.any(|&node| graph.reached(node).any(|(instance, _)| instance != graph.root))
            || has_variables(program, unit)
        {
            let mut next = 0;
            while let Some(node) = graph.edges.nodes().nth(next) {
                next += 1;
                if node.0 != graph.root {
                    graph.expand(node);
                }
            }
        }
        graph
    }

    /// `start`, and everything that running it may run.
    pub fn reached(&self, start: Node) -> impl Iterator<Item = Node> {
        petgraph::visit::Walker::iter(petgraph::visit::Dfs::new(&self.edges, start), &self.edges)
    }

    fn expand(&mut self, node: Node) {
        self.edges.add_node(node);
        let program = self.program;
        let Some(Item::Procedure(procedure)) = program.item(node.1) else { return };
        for statement in &procedure.body {
            for step in &statement.steps {
                step.walk(&mut |step| match step {
                    Step::Call(call) => {
                        if let Target::Code(instance, code) =
                            self.instances.target(node.0, call.callee)
                        {
                            self.edges.add_edge(node, (instance, code), call.site);
                        }
                    }
                    Step::Initialize(local) => self.lifetime(
                        node,
                        node.0,
                        &procedure.locals[local.index()].ty,
                        ItemKind::Initialization,
                        statement.site,
                    ),
                    Step::Finalize(local, site) => self.lifetime(
                        node,
                        node.0,
                        &procedure.locals[local.index()].ty,
                        ItemKind::Finalization,
                        *site,
                    ),
                    Step::Assign(place, _, site) => self.lifetime(
                        node,
                        node.0,
                        program.place_type(&procedure.locals, place),
                        ItemKind::Finalization,
                        *site,
                    ),
                    _ => {}
                });
            }
        }
    }

    /// Adds the code that initializes or finalizes a value of `ty`.
    fn lifetime(
        &mut self,
        from: Node,
        instance: InstanceId,
        ty: &Type,
        kind: ItemKind,
        site: Site,
    ) {
        match self.instances.concrete(instance, ty) {
            Some((instance, Type::Represented(representation))) => {
                self.edges.add_edge(from, (instance, representation.with_kind(kind)), site);
                if let Some(Item::Type(declared)) =
                    self.program.item(representation.with_kind(ItemKind::Type))
                {
                    self.lifetime(from, instance, &declared.ty, kind, site);
                }
            }
            Some((instance, Type::Record(record))) => record
                .fields
                .iter()
                .for_each(|(_, ty)| self.lifetime(from, instance, ty, kind, site)),
            Some((instance, Type::Array(array))) => {
                self.lifetime(from, instance, &array.entry, kind, site)
            }
            _ => {}
        }
    }
}

fn has_variables(program: &dyn Program, unit: UnitId) -> bool {
    program.unit(unit).items_of(ItemKind::Variable).next().is_some()
}
