//! Checking assertions. Types are compared by shape, so `N`, `Z` and `Integer` mix freely; what a
//! type says beyond its shape becomes a guard when conditions are generated.

mod application;
mod binders;
mod cases;
mod declared;
mod expression;
mod iterated;
mod names;
mod operators;
mod type_names;
mod types;
mod unify;

use resolvent_core::*;
use resolvent_syntax::ast::{BinaryOp, ExprId, ExprKind, Tree};

pub(crate) use declared::VALUE_KINDS;
pub use types::{built_in_type, is_kind};
pub(crate) use unify::resolved;

use crate::lower::{Lower, Lowering, each};

/// The program variables that an assertion may speak of.
#[derive(Clone, Copy)]
pub(crate) struct Names<'a> {
    /// By `LocalId`.
    pub locals: &'a [Visible],
    /// Shared variables whose incoming values may not be mentioned.
    pub replaced: &'a [Member],
    /// Every name means its incoming value.
    pub is_entry: bool,
    pub has_past: bool,
    /// Even an inner block's variable has a value at the loop's entry.
    pub is_loop_clause: bool,
    pub sees_state: bool,
    pub abstraction: Abstraction,
}

impl Names<'_> {
    /// Only constants.
    pub const CLOSED: Names<'static> = Names {
        locals: &[],
        replaced: &[],
        is_entry: false,
        has_past: false,
        is_loop_clause: false,
        sees_state: false,
        abstraction: Abstraction::None,
    };
    pub const CODE: Names<'static> = Names {
        has_past: true,
        sees_state: true,
        abstraction: Abstraction::Variables,
        ..Names::CLOSED
    };
}

#[derive(Clone)]
pub(crate) struct Visible {
    pub name: Name,
    pub ty: MathType,
    /// Its incoming value may be mentioned.
    pub comes_in: bool,
}

/// What `Conc.x` can mean.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Abstraction {
    None,
    /// The abstract value of a variable of a represented type.
    Variables,
    /// In the correspondence of this family, the abstract value that is being described.
    Exemplar(ItemId),
    /// In the shared correspondence, a variable of the concept.
    Shared,
}

type Typed = (Math, MathType);

pub(crate) struct Checker<'a, 'db> {
    pub cx: &'a mut Lowering<'db>,
    names: Names<'a>,
    pub bound: Vec<(Name, MathType)>,
    pub type_variables: Vec<Name>,
    pub may_bind_types: bool,
    moment: Moment,
    solutions: Vec<Option<MathType>>,
    /// The solved types that may not be widened.
    fixed: Vec<u32>,
    /// The `For all`s that bind the type variables of a theorem.
    type_binders: Vec<ExprId>,
    /// Each tuple's type with those of its parts; the context says which record it is.
    tuples: Vec<(MathType, Vec<MathType>)>,
    /// Of the parameter that a facility's argument is for. Its concept has shown that it does not
    /// rest on that parameter, so its parts may name the facility.
    parameter_type: Option<MathType>,
}

/// The parts of a clause, and for each whether it follows `which_entails`.
pub(crate) fn conjuncts(tree: &Tree, clause: ExprId) -> Vec<(ExprId, bool)> {
    let (mut parts, mut pending) = (Vec::new(), vec![(clause, false)]);
    while let Some((clause, is_entailed)) = pending.pop() {
        match tree[clause].kind {
            ExprKind::Binary(BinaryOp::WhichEntails, _, first, second) => {
                pending.extend([(second, true), (first, is_entailed)])
            }
            ExprKind::Binary(BinaryOp::And, _, first, second) => {
                pending.extend([(second, is_entailed), (first, is_entailed)])
            }
            _ => parts.push((clause, is_entailed)),
        }
    }
    parts
}

impl Lowering<'_> {
    pub fn assertion(&mut self, written: Option<ExprId>, names: Names) -> Lower<Assertion> {
        self.note_variables(names.locals);
        let parts = written.map(|clause| conjuncts(self.tree, clause)).unwrap_or_default();
        each(parts.into_iter().map(|(clause, is_entailed)| {
            Ok(Clause { is_entailed, ..Checker::new(self, names).condition(clause)? })
        }))
    }

    pub fn closed_math_type(&mut self, written: ExprId) -> Lower<MathType> {
        self.generic_math_type(written, &[])
    }

    pub fn generic_math_type(&mut self, written: ExprId, variables: &[Name]) -> Lower<MathType> {
        let mut checker = Checker::new(self, Names::CLOSED);
        checker.type_variables = variables.to_vec();
        let ty = checker.math_type(written)?;
        self.check_size(&ty, self.span(written))?;
        self.need_guards(&ty).map(|()| ty)
    }

    /// The value given for a definition parameter of type `wanted`.
    pub fn definition_argument(&mut self, written: ExprId, wanted: &MathType) -> Lower<Math> {
        let mut checker = Checker::new(self, Names::CLOSED);
        checker.parameter_type = Some(wanted.clone());
        let (mut math, ty) = checker.applied(written)?;
        checker.require(&ty, wanted, written)?;
        checker.finish(&mut math, written).map(|()| math)
    }

    /// Needs every item whose clauses say which values `ty` has, so that none is stated through
    /// itself.
    pub fn need_guards(&mut self, ty: &MathType) -> Lower<()> {
        let mut needed = Vec::new();
        ty.any(&mut |part| {
            if let MathType::Inductive(constructors, _) = part {
                needed.push(*constructors);
            } else if let MathType::Range(bounds) = part {
                let mut note = |math: &Math| {
                    let Math::Defined(member, _) = math else { return };
                    let definition = member.item.with_kind(ItemKind::Definition);
                    needed.extend(member.facility.or((definition == self.id).then_some(self.id)));
                };
                [&bounds.0, &bounds.1].into_iter().for_each(|bound| bound.walk(&mut note));
            } else if let MathType::Program(ty) = part {
                self.program().walk_type(ty, &mut |ty| {
                    if let Type::Family(family) = ty {
                        needed.extend(family.facility.into_iter().chain([family.item]));
                    }
                });
            }
            false
        });
        needed.into_iter().try_for_each(|item| self.need(item).map(drop))
    }
}

impl<'a, 'db> Checker<'a, 'db> {
    pub fn new(cx: &'a mut Lowering<'db>, names: Names<'a>) -> Self {
        Checker {
            cx,
            names,
            bound: Vec::new(),
            type_variables: Vec::new(),
            may_bind_types: false,
            moment: Moment::Now,
            solutions: Vec::new(),
            fixed: Vec::new(),
            type_binders: Vec::new(),
            tuples: Vec::new(),
            parameter_type: None,
        }
    }

    /// The integers of a `decreasing` clause, most significant first. A collection stands for its
    /// size.
    pub fn metric(&mut self, written: Option<ExprId>) -> Lower<Vec<Clause>> {
        let parts = match written.map(|metric| &self.cx.tree[metric].kind) {
            Some(ExprKind::Tuple(parts)) => parts,
            _ => written.as_slice(),
        };
        each(parts.iter().map(|&part| {
            let (math, ty) = self.value(part)?;
            let math = match operators::size(&self.shape(&ty)) {
                Some(size) => Math::op(size, [math]),
                None => self.require(&ty, &MathType::Integer, part).map(|()| math)?,
            };
            self.clause_of(math, part)
        }))
    }

    /// The variable that will be bound after `offset` others.
    pub fn next_bound(&self, offset: usize) -> Math {
        Math::Bound((self.bound.len() + offset) as u32)
    }

    pub fn clause_of(&mut self, mut math: Math, written: ExprId) -> Lower<Clause> {
        self.finish(&mut math, written)?;
        Ok(Clause { math, is_entailed: false, site: self.cx.site(self.cx.span(written)) })
    }

    /// Writes the types that were inferred into `math`.
    pub fn finish(&mut self, math: &mut Math, written: ExprId) -> Lower<()> {
        self.settle_tuples(written)?;
        let mut result = Ok(());
        math.map_types(&mut |ty| self.solved(ty));
        math.walk(&mut |math| {
            // No operator says anything of all values of a type, unless it tests for one.
            if !matches!(math, Math::Op(op, ..) if *op != MathOp::IsOfType) {
                result =
                    result.and(math.types().into_iter().try_for_each(|ty| self.need_guards(ty)));
            }
        });
        result
    }

    fn need_guards(&mut self, ty: &MathType) -> Lower<()> {
        let Some(granted) = &self.parameter_type else { return self.cx.need_guards(ty) };
        let rest =
            ty.map(&mut |part| granted.any(&mut |it| it == part).then_some(MathType::Boolean));
        self.cx.need_guards(&rest)
    }

    /// The two sides of an assignment in auxiliary code.
    pub fn assignment(&mut self, target: ExprId, value: ExprId) -> Lower<(Math, Clause)> {
        let (mut place, ty) = self.applied(target)?;
        let math = self.expect(value, &ty)?;
        let clause = self.clause_of(math, value)?;
        self.finish(&mut place, target).map(|()| (place, clause))
    }

    pub fn condition(&mut self, written: ExprId) -> Lower<Clause> {
        let math = self.expect(written, &MathType::Boolean)?;
        self.clause_of(math, written)
    }
}

/// Joins `parts` in a balanced tree, so that a long list does not make a deep one.
fn join(op: MathOp, mut parts: Vec<Math>) -> Option<Math> {
    if parts.len() < 2 {
        return parts.pop();
    }
    let later = parts.split_off(parts.len().div_ceil(2));
    Some(Math::op(op, [join(op, parts)?, join(op, later)?]))
}
