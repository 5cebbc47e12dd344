//! What a promise says about each of its unknowns, and the order in which to give them values.

use resolvent_logic::{Binder, Node, Op, Sort, Term, Terms};

/// Its terms have the unknowns as their bound variables, and use only the earlier ones.
pub struct Unknown {
    /// Among the bound variables.
    pub position: usize,
    pub sort: Sort,
    /// The value that came in in its place.
    pub old: Option<Term>,
    /// The only value that it can have.
    pub forced: Option<Term>,
    pub suggestions: Vec<Term>,
    /// The parts of the promise that can be judged once it has a value too.
    pub demand: Term,
}

/// A value for an unknown, which the promise forces or only suggests.
struct Hint {
    symbol: Term,
    value: Term,
    is_forced: bool,
}

/// `term` with bound variables in place of `symbols`.
pub fn opened(terms: &mut Terms, symbols: &[Term], term: Term) -> Term {
    let bound = terms.bind(Binder::Lambda, symbols, term);
    if symbols.is_empty() { term } else { terms.children(bound)[0] }
}

pub fn order(terms: &mut Terms, unknowns: &[(Term, Option<Term>)], promise: Term) -> Vec<Unknown> {
    let symbols: Vec<_> = unknowns.iter().map(|unknown| unknown.0).collect();
    let mut reader = Reader { terms, symbols: &symbols, hints: Vec::new() };
    reader.formula(promise, true);
    for &(symbol, old) in unknowns {
        let changed = old.map(|old| reader.pointwise(promise, symbol, &[], Term::TRUE, old));
        let changed = changed.filter(|&value| Some(value) != old);
        reader.hints.extend(changed.map(|value| Hint { symbol, value, is_forced: false }));
    }
    let Reader { terms, hints, .. } = reader;
    let (mut left, mut parts, mut ordered) =
        (symbols.clone(), terms.conjuncts(promise), Vec::new());
    while !left.is_empty() {
        let is_ready =
            |terms: &Terms, left: &[Term], term| !left.iter().any(|&it| terms.mentions(term, it));
        let ready: Vec<_> =
            hints.iter().filter(|hint| is_ready(terms, &left, hint.value)).collect();
        // What must be guessed goes before what will follow from it.
        let rank = |&symbol: &Term| {
            let is_about = |hint: &Hint, forced| hint.symbol == symbol && hint.is_forced == forced;
            let is_lacking = |forced| !ready.iter().any(|hint| is_about(hint, forced));
            (is_lacking(true), hints.iter().any(|hint| is_about(hint, true)), is_lacking(false))
        };
        let symbol = left.iter().copied().min_by_key(rank).expect("one is left");
        left.retain(|&other| other != symbol);
        let position = symbols.iter().position(|&it| it == symbol).expect("it is an unknown");
        let own = ready.into_iter().filter(|hint| hint.symbol == symbol);
        let forced =
            own.clone().find(|hint| hint.is_forced).map(|it| opened(terms, &symbols, it.value));
        let suggestions =
            own.filter(|_| forced.is_none()).map(|it| opened(terms, &symbols, it.value));
        let suggestions = suggestions.collect();
        let demands: Vec<_> = parts.extract_if(.., |part| is_ready(terms, &left, *part)).collect();
        let demand = terms.and(demands);
        let (sort, demand) = (terms.sort_of(symbol), opened(terms, &symbols, demand));
        ordered.push(Unknown {
            position,
            sort,
            old: unknowns[position].1,
            forced,
            suggestions,
            demand,
        });
    }
    ordered
}

struct Reader<'a> {
    terms: &'a mut Terms,
    symbols: &'a [Term],
    hints: Vec<Hint>,
}

impl Reader<'_> {
    fn is_open(&self, term: Term) -> bool {
        self.symbols.iter().any(|&symbol| self.terms.mentions(term, symbol))
    }

    /// `is_forced` if the formula must hold, and is not just one of several cases.
    fn formula(&mut self, formula: Term, is_forced: bool) {
        match self.terms.node(formula).clone() {
            Node::Op(Op::And, parts) => {
                parts.into_iter().for_each(|it| self.formula(it, is_forced))
            }
            Node::Op(Op::Or | Op::Implies | Op::IfThenElse, parts) => {
                parts.into_iter().for_each(|it| self.formula(it, false))
            }
            Node::Op(Op::Equal, sides) => {
                self.isolate(sides[0], sides[1], is_forced);
                self.isolate(sides[1], sides[0], is_forced);
                if self.terms.sort_of(sides[0]) == Sort::BOOLEAN {
                    sides.into_iter().for_each(|side| self.formula(side, false));
                }
            }
            Node::Op(Op::Not, inner) => self.isolate(inner[0], Term::FALSE, is_forced),
            Node::Op(op @ (Op::Less | Op::LessEqual), sides)
                if !sides.iter().any(|&it| self.is_limit(it)) =>
            {
                let gap = self.terms.integer(u8::from(op == Op::Less));
                let below = self.terms.op(Op::Subtract, &[sides[1], gap]);
                let above = self.terms.op(Op::Add, &[sides[0], gap]);
                self.isolate(sides[0], below, false);
                self.isolate(sides[1], above, false);
            }
            _ => self.isolate(formula, Term::TRUE, is_forced),
        }
    }

    /// Whether it is a limit of `Integer`, which every integer is said to lie within.
    fn is_limit(&self, term: Term) -> bool {
        self.terms
            .as_integer(term)
            .is_some_and(|it| *it == i64::MIN.into() || *it == i64::MAX.into())
    }

    /// Works out what the unknowns in `side` must be, for it to equal `value`.
    fn isolate(&mut self, side: Term, value: Term, is_forced: bool) {
        if self.symbols.contains(&side) {
            return self.hints.push(Hint { symbol: side, value, is_forced });
        }
        let Node::Op(op, parts) = self.terms.node(side).clone() else { return };
        for (position, &part) in parts.iter().enumerate() {
            if self.is_open(part)
                && let Some(value) = self.inverse(op, &parts, position, value)
            {
                self.isolate(part, value, is_forced);
            }
        }
    }

    /// The operand at `position`, from the others and the result.
    fn inverse(&mut self, op: Op, parts: &[Term], position: usize, result: Term) -> Option<Term> {
        let zero = self.terms.integer(0);
        Some(match (op, position) {
            (Op::Add, _) => {
                let others = parts.iter().enumerate().filter(|other| other.0 != position);
                others.fold(result, |rest, (_, &it)| self.terms.op(Op::Subtract, &[rest, it]))
            }
            (Op::Subtract, 0) => self.terms.op(Op::Add, &[result, parts[1]]),
            (Op::Subtract, _) => self.terms.op(Op::Subtract, &[parts[0], result]),
            (Op::Negate | Op::Reverse | Op::Not, _) => self.terms.op(op, &[result]),
            (Op::UnitString, _) => self.terms.op(Op::EntryAt, &[zero, result]),
            (Op::Record(_), _) => self.terms.field(result, position),
            (Op::Construct(_, made), _) => {
                self.terms.op(Op::Select(made, position as u32), &[result])
            }
            (Op::Concatenate, _) => {
                // The border is where either side's length says, if that is known by itself.
                let [left, right, whole] = [parts[0], parts[1], result].map(|it| self.length(it));
                let from_right = self.terms.op(Op::Subtract, &[whole, right]);
                let is_from_left = !self.is_open(left) || (self.is_open(right) && position == 1);
                let border = if is_from_left { left } else { from_right };
                let [start, end] = if position == 0 { [zero, border] } else { [border, whole] };
                self.terms.op(Op::Part, &[start, end, result])
            }
            _ => return None,
        })
    }

    fn length(&mut self, string: Term) -> Term {
        match self.terms.node(string).clone() {
            Node::Op(Op::UnitString, _) => self.terms.integer(1),
            Node::Op(Op::Concatenate, parts) => {
                let lengths = [parts[0], parts[1]].map(|part| self.length(part));
                self.terms.op(Op::Add, &lengths)
            }
            _ => self.terms.op(Op::Length, &[string]),
        }
    }

    /// The function or set `so_far`, changed wherever `formula` says what `symbol` gives. The
    /// formula lies under a `For all` of `variables`, and holds if `condition` does.
    fn pointwise(
        &mut self,
        formula: Term,
        symbol: Term,
        variables: &[Term],
        condition: Term,
        so_far: Term,
    ) -> Term {
        if self.terms.mapping(self.terms.sort_of(symbol)).is_none()
            || !self.terms.mentions(formula, symbol)
        {
            return so_far;
        }
        let (side, value) = match self.terms.node(formula).clone() {
            Node::Op(Op::And, parts) => {
                let changed =
                    |so_far, part| self.pointwise(part, symbol, variables, condition, so_far);
                return parts.into_iter().fold(so_far, changed);
            }
            Node::Op(Op::Implies | Op::IfThenElse, parts)
                if !self.terms.mentions(parts[0], symbol) =>
            {
                let tests = [parts[0], self.terms.not(parts[0])];
                return parts[1..].iter().zip(tests).fold(so_far, |so_far, (&part, test)| {
                    let condition = self.terms.and([condition, test]);
                    self.pointwise(part, symbol, variables, condition, so_far)
                });
            }
            Node::Bind(Binder::ForAll, ..) => {
                let (more, body) = self.terms.open(formula);
                return self.pointwise(
                    body,
                    symbol,
                    &[variables, &more].concat(),
                    condition,
                    so_far,
                );
            }
            Node::Op(Op::Equal, sides) if self.terms.mentions(sides[0], symbol) => {
                (sides[0], sides[1])
            }
            Node::Op(Op::Equal, sides) => (sides[1], sides[0]),
            Node::Op(Op::Not, inner) => (inner[0], Term::FALSE),
            _ => (formula, Term::TRUE),
        };
        let (binder, arguments) = match self.terms.as_op(side) {
            Some((Op::Apply, [function, rest @ ..])) if *function == symbol => {
                (Binder::Lambda, rest.to_vec())
            }
            Some((Op::IsIn, &[member, set])) if set == symbol => (Binder::SetOf, vec![member]),
            _ => return so_far,
        };
        if self.terms.mentions(value, symbol) || variables.iter().any(|it| !arguments.contains(it))
        {
            return so_far;
        }
        let (mut parameters, mut tests) = (Vec::new(), vec![condition]);
        for argument in arguments {
            if variables.contains(&argument) && !parameters.contains(&argument) {
                parameters.push(argument);
            } else {
                let parameter = self.terms.declare("x", self.terms.sort_of(argument));
                tests.push(self.terms.equal(*parameters.push_mut(parameter), argument));
            }
        }
        let otherwise = match binder {
            Binder::SetOf => self.terms.op(Op::IsIn, &[parameters[0], so_far]),
            _ => self.terms.apply(so_far, &parameters),
        };
        let test = self.terms.and(tests);
        let body = self.terms.if_then_else(test, value, otherwise);
        self.terms.bind(binder, &parameters, body)
    }
}
