//! Values for the parameters of a generic unit.

use std::rc::Rc;

use resolvent_core::*;
use resolvent_logic::{Model, Sort, Term, Value};
use resolvent_vcgen::Claims;

use super::{Machine, Sight};
use crate::Source;
use crate::values::Universe;

#[derive(Clone)]
pub struct Parameters {
    /// The symbol of a type is its `Is_Initial`.
    pub symbols: Vec<(ItemId, Term)>,
    /// The sorts of the types among them.
    pub generics: Vec<Sort>,
    demands: Term,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Setting {
    /// How many values each generic type has.
    pub sizes: Vec<u32>,
    /// One for each symbol.
    pub values: Vec<Value>,
}

impl Parameters {
    pub(super) fn new<'a>(
        source: Source<'a>,
        claims: &mut Claims<'a>,
        instances: &Instances<'a>,
        root: InstanceId,
    ) -> Parameters {
        let theorems = source.evidence.theorems_in_force(instances.get(root).unit);
        let (symbols, demands) = claims.parameters(instances, root, theorems);
        let types = symbols.iter().filter(|(item, _)| item.kind == ItemKind::TypeParameter);
        let generics = types.map(|&(item, _)| {
            claims.sort_and_guard(instances, root, &MathType::Program(Type::Parameter(item))).0
        });
        Parameters { generics: generics.collect(), symbols, demands }
    }

    /// A model in which the generic types have these sizes, and nothing has a value yet.
    pub fn bare_model(&self, sizes: &[u32]) -> Model {
        Model::new(self.generics.iter().copied().zip(sizes.iter().copied()).collect())
    }
}

impl Machine<'_> {
    /// Tells whether the setting is known to meet what the unit requires.
    pub fn adopt(&mut self, setting: &Rc<Setting>) -> bool {
        if self.setting != *setting {
            let (terms, mut model) =
                (&self.claims.terms, self.parameters.bare_model(&setting.sizes));
            for (&(_, symbol), value) in self.parameters.symbols.iter().zip(&setting.values) {
                let fitted = Universe { terms, model: &model }.fitted(terms.sort_of(symbol), value);
                let Some(value) = fitted else { return false };
                model.assign(terms, symbol, value);
            }
            self.claims.complete(&mut model);
            (self.setting, self.model) = (setting.clone(), model);
            self.constants.clear();
            self.requirements_passed.clear();
            self.run.recollection = Default::default();
        }
        self.constant(self.parameters.demands) == Some(Value::Boolean(true))
    }

    /// The value of a term that speaks of no variable.
    pub fn constant(&mut self, term: Term) -> Option<Value> {
        if let Some(known) = self.constants.get(&term) {
            return known.clone();
        }
        let value = self.examine(Sight::default(), |it| it.evaluate_open(term, &[]).0);
        self.constants.entry(term).or_insert(value).clone()
    }

    pub(super) fn parameter_value(&mut self, instance: InstanceId, item: ItemId) -> Option<Value> {
        let term = self.constant_parameters.entry((instance, item)).or_insert_with(|| {
            self.claims.constant(&self.instances, instance, &Constant::Parameter(item))
        });
        let term = *term;
        self.constant(term)
    }

    pub fn universe(&self) -> Universe<'_> {
        Universe { terms: &self.claims.terms, model: &self.model }
    }
}
