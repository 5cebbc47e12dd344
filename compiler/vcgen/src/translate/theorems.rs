//! Choosing the theorems that bear on an item's conditions, and the types to take them at.

use resolvent_core::*;
use resolvent_logic::Role;

use super::{Key, Translator};

/// A theorem about strings or sets alone is taken at no more combinations of types than this.
const MAX_INSTANCES: usize = 32;

/// How many more parts than any type in the conditions a type may have. Theorems can feed each other.
const MAX_GROWTH: usize = 2;

impl Translator<'_> {
    /// Adds each established theorem that speaks of a definition in use, or of none but the
    /// standard ones. One theorem may bring in the definitions that make another of use.
    pub fn add_theorems(&mut self) {
        let mut added: Vec<(Member, Vec<MathType>)> = Vec::new();
        let in_force = self.evidence.theorems_in_force(self.item.unit);
        // Theorems make strings of their own, so types are taken only from the conditions.
        let entry_types: Vec<_> = self.entry_types.iter().cloned().collect();
        let in_use = self.symbols.keys().flat_map(|key| match key {
            Key::Defined(_, types, _) => &types[..],
            _ => &[],
        });
        let largest =
            in_use.chain(&entry_types).map(MathType::size).max().unwrap_or(0) + MAX_GROWTH;
        for _ in 0..in_force.len() {
            let known = added.len();
            for &member in in_force {
                let theorem = self.program.theorem(member.item);
                for types in self.uses_for(member, theorem, &entry_types) {
                    let instance = (member, types);
                    if instance.1.iter().all(|ty| ty.size() <= largest)
                        && !added.contains(&instance)
                        && self.trusts(member)
                    {
                        let view = self.view_of_theorem(member, &instance.1);
                        let sides =
                            [self.are_inhabited(view), self.clause(&theorem.statement, view)];
                        let statement = self.terms().implies(sides[0], sides[1]);
                        self.know(
                            statement,
                            if theorem.is_axiom { Role::Given } else { Role::Theorem },
                        );
                        added.push(instance);
                    }
                }
            }
            if added.len() == known {
                break;
            }
        }
    }

    fn uses_for(
        &self,
        member: Member,
        theorem: &Theorem,
        entry_types: &[MathType],
    ) -> Vec<Vec<MathType>> {
        let (mut is_general, mut partial) = (true, Vec::new());
        theorem.statement.math.walk(&mut |math| {
            let Math::Defined(named, patterns) = math else { return };
            let (named, home) = (
                self.program.member_through(member.facility, *named),
                self.program.unit(named.item.unit),
            );
            if home.is_standard || home.parameters.contains(&named.item) {
                return;
            }
            is_general = false;
            for key in self.symbols.keys() {
                if let Key::Defined(used, types, _) = key
                    && *used == named
                {
                    let mut solution = vec![None; theorem.type_variables.len()];
                    patterns
                        .iter()
                        .zip(types)
                        .for_each(|(pattern, ty)| match_type(pattern, ty, &mut solution));
                    partial.push(solution);
                }
            }
        });
        if is_general || theorem.is_axiom {
            partial.push(vec![None; theorem.type_variables.len()]);
        }
        let complete = |solution: Vec<Option<MathType>>| {
            solution.into_iter().fold(vec![Vec::new()], |lists: Vec<Vec<MathType>>, solved| {
                let choices = if solved.is_some() { solved.as_slice() } else { entry_types };
                let longer = lists.iter().flat_map(|list| {
                    choices
                        .iter()
                        .map(move |choice| [&list[..], std::slice::from_ref(choice)].concat())
                });
                longer.take(MAX_INSTANCES).collect()
            })
        };
        partial.into_iter().flat_map(complete).take(MAX_INSTANCES).collect()
    }
}

/// Any types make a true instance, so a loose match does no harm.
fn match_type(pattern: &MathType, ty: &MathType, solution: &mut [Option<MathType>]) {
    match pattern {
        MathType::Variable(index) => {
            _ = solution[*index as usize].get_or_insert_with(|| ty.clone())
        }
        _ => pattern
            .parts()
            .into_iter()
            .zip(ty.parts())
            .for_each(|(pattern, ty)| match_type(pattern, ty, solution)),
    }
}
