//! Restating quantifiers over strings, sets and functions so that they can be evaluated.
//!
//! Where an equation in its body settles such a variable, its value takes its place. Where it must be
//! a piece of a known string, its two ends do. Each step gives an equivalent formula.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    Binder, Definition, Fact, Goal, Meaning, Node, Op, Problem, Role, Sort, SortKind, Term, Terms,
};

impl Problem {
    /// The condition of `goal` alone, restated, unless there is nothing to restate. Its terms extend
    /// these, and are the same each time.
    pub fn narrowed(&self, goal: &Goal) -> Option<(Problem, Goal)> {
        let (givens, mut seen) = (self.givens(goal.context), FxHashSet::default());
        let is_evaluated = |fact: &Fact| !matches!(fact.role, Role::Theorem | Role::Implicit(_));
        let formulas = || givens.iter().filter(|it| is_evaluated(it)).map(|fact| fact.formula);
        self.terms.gather(formulas().chain([goal.formula]), &mut seen);
        let mut conjuncts = formulas().flat_map(|formula| self.terms.conjuncts(formula));
        if !seen.iter().any(|&term| is_wide(&self.terms, term))
            && !conjuncts.any(|formula| pointwise(&self.terms, formula).is_some())
        {
            return None;
        }
        let mut narrower = Narrower { terms: self.terms.clone(), done: FxHashMap::default() };
        let mut used: Vec<Term> = seen.into_iter().collect();
        used.sort();
        used.into_iter().for_each(|term| narrower.definition(term));
        let (mut problem, mut context) = (Problem::default(), None);
        for (index, mut fact) in givens.iter().copied().enumerate() {
            if is_evaluated(&fact) {
                fact.formula = narrower.given(fact.formula);
            }
            if index < self.background.len() {
                problem.background.push(fact);
            } else {
                context = Some(problem.add_fact(fact, context));
            }
        }
        let goal = Goal { formula: narrower.goal(goal.formula), context, ..*goal };
        Some((Problem { terms: narrower.terms, ..problem }, goal))
    }
}

fn is_collection(terms: &Terms, sort: Sort) -> bool {
    terms.entry_sort(sort).is_some() || terms.mapping(sort).is_some()
}

/// Whether `term` is a quantifier over strings, sets or functions.
fn is_wide(terms: &Terms, term: Term) -> bool {
    matches!(terms.node(term), Node::Bind(Binder::ForAll | Binder::Exists, sorts, _)
        if sorts.iter().any(|&sort| is_collection(terms, sort)))
}

/// `(f, value)`, if `formula` is `For all xs, f(xs) = value`, or the like for membership in a set.
fn pointwise(terms: &Terms, formula: Term) -> Option<(Term, Term)> {
    let Node::Bind(Binder::ForAll, sorts, body) = terms.node(formula) else { return None };
    let &[left, right] = terms.operands_of(Op::Equal, *body)? else { return None };
    [(left, right), (right, left)].into_iter().find_map(|(applied, value)| {
        let (function, arguments) = match terms.as_op(applied)? {
            (Op::Apply, [function, arguments @ ..]) => (*function, arguments),
            (Op::IsIn, operands) => (operands[1], &operands[..1]),
            _ => return None,
        };
        let is_own =
            |(&argument, index)| matches!(terms.node(argument), Node::Bound(at, _) if *at == index);
        let are_own = arguments.len() == sorts.len() && arguments.iter().rev().zip(0..).all(is_own);
        (are_own && terms.is_free(function) && !terms.mentions(value, function))
            .then_some((function, value))
    })
}

struct Narrower {
    terms: Terms,
    done: FxHashMap<Term, Term>,
}

impl Narrower {
    fn definition(&mut self, term: Term) {
        if let Some(definition) = self.terms.definition(term) {
            let [domain, body] = [definition.domain, definition.body].map(|part| self.term(part));
            self.terms
                .set_meaning(term, Meaning::Defined(Definition { domain, body, ..definition }));
        }
    }

    fn given(&mut self, formula: Term) -> Term {
        let formula = self.term(formula);
        let parts = self.terms.conjuncts(formula).into_iter().map(|part| self.as_equation(part));
        let parts: Vec<Term> = parts.collect();
        self.terms.and(parts)
    }

    /// Keeps the variables at the head, for a counterexample names their values.
    fn goal(&mut self, goal: Term) -> Term {
        match self.terms.node(goal).clone() {
            Node::Bind(Binder::ForAll, ..) => {
                let (variables, body) = self.terms.open(goal);
                let body = self.goal(body);
                self.terms.bind(Binder::ForAll, &variables, body)
            }
            Node::Op(Op::Implies, sides) => {
                let sides = [self.term(sides[0]), self.goal(sides[1])];
                self.terms.op(Op::Implies, &sides)
            }
            _ => self.term(goal),
        }
    }

    /// `formula`, as an equation between functions or sets if it says that they agree everywhere.
    fn as_equation(&mut self, formula: Term) -> Term {
        let Some((function, value)) = pointwise(&self.terms, formula) else { return formula };
        let is_set = matches!(self.terms.kind(self.terms.sort_of(function)), SortKind::Set(_));
        let binder = if is_set { Binder::SetOf } else { Binder::Lambda };
        let whole =
            self.terms.intern(Node::Bind(binder, self.terms.bound_sorts(formula).into(), value));
        self.terms.equal(function, whole)
    }

    fn term(&mut self, term: Term) -> Term {
        if let Some(&done) = self.done.get(&term) {
            return done;
        }
        let narrowed = match self.terms.node(term).clone() {
            Node::Op(op, operands) => {
                let operands: Vec<Term> =
                    operands.iter().map(|&operand| self.term(operand)).collect();
                self.terms.op(op, &operands)
            }
            Node::Bind(binder, ..) => {
                let (mut variables, body) = self.terms.open(term);
                let mut body = self.term(body);
                for variable in variables.clone() {
                    if is_wide(&self.terms, term)
                        && is_collection(&self.terms, self.terms.sort_of(variable))
                    {
                        body =
                            self.eliminate(binder, variable, &mut variables, body).unwrap_or(body);
                    }
                }
                self.terms.bind(binder, &variables, body)
            }
            _ => term,
        };
        self.done.insert(term, narrowed);
        narrowed
    }

    /// `body` without `variable`, which the ends of its piece may replace among `variables`.
    fn eliminate(
        &mut self,
        binder: Binder,
        variable: Term,
        variables: &mut Vec<Term>,
        body: Term,
    ) -> Option<Term> {
        let (mut equations, mut inner) = (Vec::new(), vec![variable]);
        self.equations(body, binder == Binder::Exists, &mut equations, &mut inner);
        equations.retain(|&(_, known)| !self.terms.mentions_any(known, &inner));
        let (ends, range, value) = match equations.iter().find(|equation| equation.0 == variable) {
            Some(&(_, value)) => (Vec::new(), Term::TRUE, value),
            None => equations
                .into_iter()
                .find_map(|(joined, whole)| self.piece(variable, joined, whole))?,
        };
        variables.retain(|&it| it != variable);
        variables.extend(ends);
        let body = self.terms.replace(body, |term| (term == variable).then_some(value));
        Some(match binder {
            Binder::Exists => self.terms.and([range, body]),
            _ => self.terms.implies(range, body),
        })
    }

    /// Adds the equations, both ways round, that hold wherever `formula` has the value `truth`, for
    /// some values of the symbols that it adds to `inner`.
    fn equations(
        &mut self,
        formula: Term,
        truth: bool,
        found: &mut Vec<(Term, Term)>,
        inner: &mut Vec<Term>,
    ) {
        let formula = self.as_equation(formula);
        match (self.terms.node(formula).clone(), truth) {
            (Node::Op(Op::Equal, sides), true) => {
                found.extend([(sides[0], sides[1]), (sides[1], sides[0])])
            }
            (Node::Op(Op::Not, parts), _) => self.equations(parts[0], !truth, found, inner),
            (Node::Op(Op::And, parts), true) | (Node::Op(Op::Or, parts), false) => {
                parts.into_iter().for_each(|part| self.equations(part, truth, found, inner));
            }
            (Node::Op(Op::Implies, sides), false) => {
                self.equations(sides[0], true, found, inner);
                self.equations(sides[1], false, found, inner);
            }
            (Node::Bind(Binder::Exists, ..), true) | (Node::Bind(Binder::ForAll, ..), false) => {
                let (variables, body) = self.terms.open(formula);
                inner.extend(variables);
                self.equations(body, truth, found, inner);
            }
            _ => {}
        }
    }

    /// If `variable` is one of the strings in `joined`, which equals `whole`: new variables for those
    /// of its ends that may vary, their range, and the part of `whole` between the ends.
    fn piece(
        &mut self,
        variable: Term,
        joined: Term,
        whole: Term,
    ) -> Option<(Vec<Term>, Term, Term)> {
        let pieces = pieces(&self.terms, joined);
        let (place, terms) = (pieces.iter().position(|&it| it == variable)?, &mut self.terms);
        let (limits, mut ends) = ([terms.integer(0), terms.op(Op::Length, &[whole])], Vec::new());
        let [start, end] = [(place == 0, limits[0]), (place + 1 == pieces.len(), limits[1])].map(
            |(is_fixed, limit)| {
                if is_fixed { limit } else { *ends.push_mut(terms.declare("place", Sort::INTEGER)) }
            },
        );
        let order = [[limits[0], start], [start, end], [end, limits[1]]];
        let order = order.map(|sides| terms.op(Op::LessEqual, &sides));
        Some((ends, terms.and(order), terms.op(Op::Part, &[start, end, whole])))
    }
}

fn pieces(terms: &Terms, string: Term) -> Vec<Term> {
    match terms.operands_of(Op::Concatenate, string) {
        Some(halves) => halves.iter().flat_map(|&half| pieces(terms, half)).collect(),
        None => vec![string],
    }
}
