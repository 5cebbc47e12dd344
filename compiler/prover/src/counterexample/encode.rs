//! From terms to shapes.
//!
//! Beside its shape, a term has a condition under which the evaluator can tell its value: no
//! division by zero is needed, and no size was exceeded. Solutions are steered to meet it.

use std::rc::Rc;

use resolvent_logic::{Binder, Meaning, Node, Op, Sort, Term, Terms};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::arithmetic::Product;
use super::circuit::Circuit;
use super::condition::Condition;
use super::data::constructed;
use super::functions::{Function, FunctionId};
use super::quantifiers::{Sighting, Universal};
use super::shapes::Shape;
use super::sizes::Size;
use super::sum::Sum;

const MOST_DEPTH: u32 = 200;

/// The bound variables, innermost last.
pub(super) type Scope = [Shape];

/// A shape, and the condition under which it is specified.
pub(super) type Tracked = (Shape, Term);

pub(super) struct Encoder<'a> {
    pub condition: &'a Condition<'a>,
    pub terms: &'a Terms,
    pub size: Size,
    pub steps: u64,
    /// Whether a larger size could give more solutions.
    pub depends_on_size: bool,
    /// Whether there are products or recursions, which the encoding only approaches.
    pub is_loose: bool,
    /// Whether `jumps` or `has_equal_functions` matters.
    pub depends_on_function_size: bool,
    pub circuit: Circuit,
    /// The shapes of closed terms.
    pub known: FxHashMap<Term, Tracked>,
    /// Each type variable with its last value.
    pub universes: Vec<(Sort, Rc<[Term]>)>,
    pub functions: Vec<(Sort, Function)>,
    pub calls: FxHashMap<(FunctionId, Vec<Shape>), Tracked>,
    /// The recursive definitions that are being unfolded, outermost first.
    pub unfolding: Vec<Term>,
    pub products: Vec<Product>,
    /// By whether the division is that of `mod`, its dividend and its divisor.
    pub quotients: FxHashMap<(bool, Sum, Sum), Sum>,
    /// For a function and a range, that the function is constant there.
    pub blocks: FxHashMap<(Shape, Sum, Sum), Term>,
    pub universals: Vec<Universal<'a>>,
    /// The values of the symbols, and the witnesses.
    pub named: Vec<(Sort, Shape)>,
    /// The variables that a probe is watching.
    pub sightings: Vec<Sighting>,
    /// The quantifiers at the head of the goal, with the values at which they fail.
    pub witnesses: Vec<(Term, Vec<Shape>)>,
    /// The innermost closed term that is being encoded.
    pub owner: Term,
    /// What must hold for the term that is being encoded to be specified.
    needs: Vec<Term>,
    depth: u32,
}

impl<'a> Encoder<'a> {
    pub fn new(condition: &'a Condition<'a>, size: Size, steps: u64) -> Self {
        Encoder {
            condition,
            terms: &condition.problem.terms,
            size,
            steps,
            depends_on_size: false,
            is_loose: false,
            depends_on_function_size: false,
            circuit: Circuit::default(),
            known: FxHashMap::default(),
            universes: Vec::new(),
            functions: Vec::new(),
            calls: FxHashMap::default(),
            unfolding: Vec::new(),
            products: Vec::new(),
            quotients: FxHashMap::default(),
            blocks: FxHashMap::default(),
            universals: Vec::new(),
            named: Vec::new(),
            sightings: Vec::new(),
            witnesses: Vec::new(),
            owner: condition.goal.formula,
            needs: Vec::new(),
            depth: 0,
        }
    }

    /// Requires every given, and the negation of the goal.
    pub fn encode_condition(&mut self) {
        let Condition { facts, aliases, goal, .. } = self.condition;
        let support = self.condition.support(facts.iter().copied().chain([goal.formula]));
        for &(symbol, value) in aliases.iter().filter(|alias| support.contains(&alias.0)) {
            let tracked = self.track(|this| this.encode(value, &[]));
            self.known.insert(symbol, tracked);
        }
        for &fact in facts {
            self.require(Term::TRUE, |this| this.formula(fact, &[]));
        }
        let before = self.universals.len();
        self.refute(goal.formula, &[]);
        // Nearly every condition would ask for these in its first round.
        (before..self.universals.len()).for_each(|index| self.add_witness(index));
    }

    fn refute(&mut self, goal: Term, scope: &Scope) {
        match self.terms.node(goal) {
            Node::Bind(Binder::ForAll, sorts, body) => {
                let values: Vec<Shape> = sorts.iter().map(|&sort| self.name(sort)).collect();
                self.witnesses.push((goal, values.clone()));
                self.refute(*body, &[scope, &values].concat());
            }
            Node::Op(Op::Implies, parts) => {
                self.require(Term::TRUE, |this| this.formula(parts[0], scope));
                self.refute(parts[1], scope);
            }
            _ => self.require(Term::TRUE, |this| this.literal(goal, false, scope)),
        }
    }

    /// Requires `formula` to be specified and true wherever `premise` holds.
    pub fn require(&mut self, premise: Term, formula: impl FnOnce(&mut Self) -> Term) {
        let (formula, is_specified) = self.track(formula);
        self.circuit.require(premise, formula);
        self.circuit.require(premise, is_specified);
    }

    pub fn spend(&mut self, steps: u64) {
        self.steps = self.steps.saturating_sub(steps + std::mem::take(&mut self.circuit.unpaid));
    }

    pub fn need(&mut self, condition: Term) {
        if condition != Term::TRUE {
            self.needs.push(condition);
        }
    }

    /// The result of `work`, with what it needs.
    pub fn track<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, Term) {
        let before = self.needs.len();
        let result = work(self);
        if self.needs.len() == before {
            return (result, Term::TRUE);
        }
        (result, self.circuit.and(self.needs.drain(before..)))
    }

    /// Runs `work` unless `premise` is plainly false. Its needs only count under the premise.
    pub fn under<T>(&mut self, premise: Term, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let (result, needed) = (premise != Term::FALSE).then(|| self.track(work))?;
        let needed = self.circuit.implies(premise, needed);
        self.need(needed);
        Some(result)
    }

    /// A value that no counterexample may depend on.
    pub fn unspecified(&mut self, sort: Sort) -> Shape {
        self.need(Term::FALSE);
        self.unknown(sort)
    }

    /// Runs `work` one level further down, if the stack and the budget allow.
    pub fn nested(&mut self, sort: Sort, work: impl FnOnce(&mut Self) -> Shape) -> Shape {
        self.spend(1);
        if self.steps == 0 || self.depth == MOST_DEPTH {
            return self.unspecified(sort);
        }
        self.depth += 1;
        let shape = work(self);
        self.depth -= 1;
        shape
    }

    pub fn encode(&mut self, term: Term, scope: &Scope) -> Shape {
        let sort = self.terms.sort_of(term);
        match self.terms.node(term) {
            Node::Boolean(_) => Shape::Boolean(term),
            Node::Integer(value) => Shape::Integer(Sum::number(value.clone())),
            Node::Bound(index, _) => scope[scope.len() - 1 - *index as usize].clone(),
            _ if !self.terms.is_closed(term) => self.nested(sort, |this| this.build(term, scope)),
            _ => {
                let (shape, needed) = self.known.get(&term).cloned().unwrap_or_else(|| {
                    let outer = std::mem::replace(&mut self.owner, term);
                    let tracked = self.unprobed(|this| {
                        this.track(|this| this.nested(sort, |this| this.build(term, &[])))
                    });
                    self.owner = outer;
                    self.known.insert(term, tracked.clone());
                    tracked
                });
                self.need(needed);
                shape
            }
        }
    }

    pub fn formula(&mut self, term: Term, scope: &Scope) -> Term {
        self.encode(term, scope).formula()
    }

    /// That the formula `term` has the value `wanted`.
    fn literal(&mut self, term: Term, wanted: bool, scope: &Scope) -> Term {
        let formula = self.formula(term, scope);
        if wanted { formula } else { self.circuit.not(formula) }
    }

    fn build(&mut self, term: Term, scope: &Scope) -> Shape {
        let sort = self.terms.sort_of(term);
        let (op, operands) = match self.terms.node(term) {
            Node::Op(op, operands) => (*op, &operands[..]),
            Node::Bind(Binder::Lambda, _, body) => {
                return self.function(sort, Function::Lambda(*body, scope.to_vec()));
            }
            Node::Bind(Binder::SetOf, _, body) => {
                let test = self.function(sort, Function::Lambda(*body, scope.to_vec()));
                return self.listed_if_small(sort, test);
            }
            Node::Bind(binder, sorts, body) => {
                if let Some(always) = self.for_each_entry(term, scope) {
                    return Shape::Boolean(always);
                }
                let (wanted, scope) = (*binder == Binder::ForAll, scope.to_vec());
                let always = self.for_all(sorts, Some(term), move |this, variables| {
                    this.literal(*body, wanted, &[&scope, variables].concat())
                });
                return Shape::Boolean(if wanted { always } else { self.circuit.not(always) });
            }
            Node::Symbol(symbol) => {
                return match self.terms.symbol(*symbol).meaning {
                    Meaning::Free => self.symbol(term, sort),
                    Meaning::Unspecified => self.unspecified(sort),
                    Meaning::Defined(definition) if definition.domain == Term::TRUE => {
                        self.encode(definition.body, &[])
                    }
                    Meaning::Defined(definition) => {
                        self.function(sort, Function::Defined(definition))
                    }
                };
            }
            _ => return self.encode(term, scope),
        };
        Shape::Boolean(match (op, operands) {
            (Op::Not, &[inner]) => self.literal(inner, false, scope),
            (Op::And, _) => self.conjunction(operands.iter().map(|&part| (part, true)), scope),
            (Op::Or | Op::Implies, _) => {
                let is_premise = |index| op == Op::Implies && index == 0;
                let parts = operands.iter().enumerate().map(|(i, &part)| (part, is_premise(i)));
                let fails = self.conjunction(parts, scope);
                self.circuit.not(fails)
            }
            (Op::Equal, [left, right]) if left == right => Term::TRUE,
            (Op::IfThenElse, &[condition, yes, no]) => {
                let condition = self.formula(condition, scope);
                return self.branch(condition, |e| e.encode(yes, scope), |e| e.encode(no, scope));
            }
            _ => {
                let shapes: SmallVec<[Shape; 3]> =
                    operands.iter().map(|&operand| self.encode(operand, scope)).collect();
                return self.operate(op, sort, operands, &shapes);
            }
        })
    }

    fn symbol(&mut self, symbol: Term, sort: Sort) -> Shape {
        if let Some(&(_, law)) = self.condition.laws.iter().find(|law| law.0 == symbol) {
            let chosen = self.function(sort, Function::Table(Vec::new()));
            return self.function(sort, Function::Lawful(law, chosen));
        }
        let is_shared = self.size.has_equal_functions && self.terms.signature(sort).is_some();
        let earlier = self.named.iter().find(|named| is_shared && named.0 == sort);
        let Some((_, shared)) = earlier.cloned() else { return self.name(sort) };
        (self.depends_on_size, self.depends_on_function_size) = (true, true);
        shared
    }

    /// A conjunction is specified when all its parts are, or one of them is specified and false.
    fn conjunction(&mut self, parts: impl Iterator<Item = (Term, bool)>, scope: &Scope) -> Term {
        let mut tracked = SmallVec::<[(Term, Term); 4]>::new();
        for (part, wanted) in parts {
            match self.track(|this| this.literal(part, wanted, scope)) {
                (Term::FALSE, Term::TRUE) => return Term::FALSE,
                part => tracked.push(part),
            }
        }
        let each = self.circuit.and(tracked.iter().map(|part| part.1));
        if each != Term::TRUE {
            let none_decides =
                self.all(&tracked, |this, part| this.circuit.implies(part.1, part.0));
            let needed = self.circuit.implies(none_decides, each);
            self.need(needed);
        }
        self.circuit.and(tracked.iter().map(|part| part.0))
    }

    pub fn branch(
        &mut self,
        condition: Term,
        yes: impl FnOnce(&mut Self) -> Shape,
        no: impl FnOnce(&mut Self) -> Shape,
    ) -> Shape {
        let otherwise = self.circuit.not(condition);
        let yes = self.track(|this| this.under(condition, yes));
        let no = self.track(|this| this.under(otherwise, no));
        self.need(yes.1);
        self.need(no.1);
        match (yes, no) {
            // A branch that needs not to be taken is never specified.
            ((Some(yes), _), (_, needed)) if needed == condition => yes,
            ((_, needed), (Some(no), _)) if needed == otherwise => no,
            ((Some(yes), _), (Some(no), _)) => self.choose(condition, &yes, &no),
            ((yes, _), (no, _)) => yes.or(no).expect("a condition is not both true and false"),
        }
    }

    /// Applies an operator that needs all its operands.
    fn operate(&mut self, op: Op, sort: Sort, operands: &[Term], shapes: &[Shape]) -> Shape {
        use Op::*;
        match (op, shapes) {
            (Equal, [left, right]) => Shape::Boolean(self.equal(left, right)),
            (Less, [x, y]) => Shape::Boolean(self.circuit.less(x.sum(), y.sum())),
            (LessEqual, [x, y]) => Shape::Boolean(self.circuit.at_most(x.sum(), y.sum())),
            (Record(_), _) => Shape::Record(shapes.into()),
            (Field(index), [Shape::Record(fields)]) => fields[index as usize].clone(),
            (Construct(_, index), _) => constructed(index, shapes.to_vec()),
            (IsConstructor(_) | Select(..) | Op::Size, [Shape::Data(cases)]) => {
                self.inspect(op, self.terms.sort_of(operands[0]), cases, sort)
            }
            (Apply, [function, arguments @ ..]) => self.call(function, arguments),
            (IsIn, [member, set]) => self.call(set, std::slice::from_ref(member)),
            (Update, [function, index, value]) => self
                .function(sort, Function::Update(function.clone(), index.clone(), value.clone())),
            (SumRange, [first, last, function]) => {
                Shape::Integer(self.sum_range(first.sum(), last.sum(), function))
            }
            (
                Add | Subtract | Negate | Multiply | Divide | Remainder | Modulo | Power | Absolute,
                _,
            ) => Shape::Integer(self.arithmetic(op, shapes)),
            (EmptySet(_) | Singleton | Union | Intersection | Without | Entries, _) => {
                let set = self.set_operator(op, sort, shapes);
                self.listed_if_small(sort, set)
            }
            (IsSubset, [part, whole]) => Shape::Boolean(self.is_subset(part, whole)),
            (IsFinite | Cardinality | SumAll, [surveyed]) => {
                self.survey(op, self.terms.sort_of(operands[0]), surveyed)
            }
            _ => self.string_operator(op, sort, shapes),
        }
    }
}
