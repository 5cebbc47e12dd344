//! Turns normal formulas into the clauses, duties and columns of the ground core.

use resolvent_kernel::{Linear, Literal, Rule};
use resolvent_logic::{Binder, Node, Op, Sort, SortKind, Term, Terms};
use smallvec::{SmallVec, smallvec};

use super::{Cost, Search};
use crate::quick::clause_literals;
use crate::solver::{ColumnId, Duty, Lit, Lits, Number, Origin};

/// What the core has of a term. Pairs are by polarity, false first.
#[derive(Clone, Copy, Default)]
pub(super) struct Encoding {
    pub lit: Option<Lit>,
    column: Option<u32>,
    pub generation: Option<Cost>,
    /// What must be settled for the term to have its right value.
    need: Option<Duty>,
    is_encoded: [bool; 2],
    pub is_expanded: [bool; 2],
    pub is_guard: bool,
}

impl Encoding {
    pub fn column(self) -> Option<ColumnId> {
        self.column.map(|column| column as ColumnId)
    }
}

impl Search<'_, '_> {
    /// Adds the clauses of a known formula. With an owner, they are duties only while it is relevant,
    /// and those that it satisfies are left out.
    pub(super) fn tell(&mut self, formula: Term, generation: Cost, owner: Option<Lit>) {
        match self.kernel.terms().node(formula) {
            Node::Boolean(true) => {}
            Node::Boolean(false) => self.solver.add_clause(Lits::new(), Origin::Known(formula)),
            Node::Op(Op::And, parts) => {
                parts.clone().into_iter().for_each(|part| self.tell(part, generation, owner));
            }
            _ => {
                let literals = clause_literals(self.kernel, formula);
                let own = owner
                    .map(|lit| Literal { atom: self.solver.atom(lit), holds: lit.is_positive() });
                if own.is_some_and(|own| literals.contains(&own)) {
                    return;
                }
                let lits: Lits = (literals.into_iter())
                    .map(|literal| match owner {
                        Some(owner) if own == Some(!literal) => !owner,
                        _ => self.encode_literal(literal, generation),
                    })
                    .collect();
                let duty = self.solver.new_duty(&lits);
                self.solver.add_clause(lits, Origin::Known(formula));
                self.solver.impose(duty, owner);
            }
        }
    }

    /// The duty to decide `formula`.
    pub(super) fn case_split(&mut self, formula: Term, generation: Cost) -> Duty {
        let literal = Literal::of(self.kernel.terms(), formula);
        let cases = [literal, !literal].map(|case| self.encode_literal(case, generation));
        self.solver.new_duty(&cases)
    }

    fn encode_literal(&mut self, Literal { atom, holds }: Literal, generation: Cost) -> Lit {
        let old = self.encodings.get(atom);
        let variable = old.lit.unwrap_or_else(|| self.new_variable(atom));
        let (lit, is_new) = (variable.signed(holds), !old.is_encoded[usize::from(holds)]);
        if !is_new && old.generation.is_some_and(|old| old <= generation) {
            return lit;
        }
        self.solver.spend(3);
        let encoding = self.encodings.entry(atom);
        encoding.lit = Some(variable);
        encoding.is_encoded[usize::from(holds)] = true;
        encoding.generation = Some(old.generation.map_or(generation, |old| old.min(generation)));
        let inside: SmallVec<[Term; 4]> = match self.kernel.terms().node(atom) {
            Node::Op(Op::And, parts) => {
                self.encode_conjunction(lit, &parts.clone(), generation, is_new);
                return lit;
            }
            Node::Op(_, operands) => operands.clone(),
            Node::Bind(Binder::ForAll, ..) if holds => self.anchors_of(atom)[..].into(),
            _ => return lit,
        };
        for &term in &inside {
            if let Some(need) = self.encode_term(term, generation).filter(|_| is_new) {
                self.solver.impose(need, Some(lit));
            }
        }
        if let Some(rule) = immediate_rule(self.kernel.terms(), atom, holds).filter(|_| is_new) {
            let lemma = self.lemma(&rule);
            self.tell(lemma, generation, Some(lit));
        }
        lit
    }

    fn encode_conjunction(&mut self, lit: Lit, parts: &[Term], generation: Cost, is_new: bool) {
        let and = self.solver.atom(lit);
        let mut lits = Lits::new();
        for &part in parts {
            let part = Literal::of(self.kernel.terms(), part);
            lits.push(
                self.encode_literal(if lit.is_positive() { part } else { !part }, generation),
            );
        }
        if is_new && lit.is_positive() {
            for (position, part) in lits.into_iter().enumerate() {
                self.solver.add_clause(smallvec![!lit, part], Origin::Conjunct(and, position));
                let duty = self.solver.new_duty(&[part]);
                self.solver.impose(duty, Some(lit));
            }
        } else if is_new {
            let duty = self.solver.new_duty(&lits);
            lits.push(!lit);
            self.solver.add_clause(lits, Origin::Conjunction(and));
            self.solver.impose(duty, Some(lit));
        }
    }

    fn new_variable(&mut self, atom: Term) -> Lit {
        let terms = self.kernel.terms();
        if let Some((op @ (Op::LessEqual | Op::Equal), &[polynomial, constant])) = terms.as_op(atom)
            && let Some(constant) = terms.as_integer(constant).map(Number::from)
        {
            let column = self.column(polynomial);
            return self.solver.add_comparison(atom, column, constant, op == Op::Equal);
        }
        self.solver.add_variable(atom)
    }

    fn column(&mut self, term: Term) -> ColumnId {
        if let Some(column) = self.encodings.get(term).column() {
            return column;
        }
        let mut definition = Vec::new();
        if !is_monomial(self.kernel.terms(), term) {
            for (monomial, coefficient) in Linear::of(self.kernel.terms(), term).parts {
                definition.push((self.column(monomial), Number::from(&coefficient)));
            }
        }
        let column = self.solver.add_column(term, definition);
        self.encodings.entry(term).column = Some(column as u32);
        column
    }

    /// Gives the term's need.
    fn encode_term(&mut self, term: Term, generation: Cost) -> Option<Duty> {
        let (old, terms) = (self.encodings.get(term), self.kernel.terms());
        let sort = terms.sort_of(term);
        let (op, operands) = match terms.node(term) {
            Node::Boolean(_) | Node::Integer(_) => return None,
            _ if sort == Sort::BOOLEAN => return Some(self.case_split(term, generation)),
            _ if old.generation.is_some_and(|old| old <= generation) => return old.need,
            Node::Op(op, operands) => (Some(*op), operands.clone()),
            _ => (None, SmallVec::new()),
        };
        self.solver.spend(2);
        self.encodings.entry(term).generation = Some(generation);
        let inside = if op == Some(Op::IfThenElse) && old.generation.is_none() {
            &operands[..1]
        } else {
            &operands
        };
        let mut needs: SmallVec<[Duty; 4]> =
            inside.iter().filter_map(|&operand| self.encode_term(operand, generation)).collect();
        if old.generation.is_some() {
            return old.need;
        }
        let is_number = sort == Sort::INTEGER && is_monomial(self.kernel.terms(), term);
        if is_number {
            self.column(term);
        }
        let has_meaning = match (op, &operands[..]) {
            (Some(Op::Modulo), &[_, divisor]) => self.kernel.terms().as_integer(divisor).is_none(),
            _ => matches!(op, Some(Op::IfThenElse | Op::Divide | Op::Remainder)),
        };
        needs.dedup();
        let holder = (has_meaning || needs.len() > 1).then(|| self.solver.add_holder());
        let need = holder.map(|holder| self.solver.new_duty(&[holder])).or(needs.first().copied());
        self.encodings.entry(term).need = need;
        if holder.is_some() {
            needs.into_iter().for_each(|need| self.solver.impose(need, holder));
        }
        if is_number && op.is_some() {
            let bounds = self.kernel.derive(&Rule::Bounds(term));
            for bound in self.kernel.terms().conjuncts(bounds) {
                let Literal { atom, holds } = Literal::of(self.kernel.terms(), bound);
                let variable =
                    self.encodings.get(atom).lit.unwrap_or_else(|| self.new_variable(atom));
                self.encodings.entry(atom).lit = Some(variable);
                self.solver.add_clause(smallvec![variable.signed(holds)], Origin::Known(bound));
            }
        }
        if has_meaning {
            let meaning = self.derive(&Rule::Meaning(term));
            self.tell(meaning, generation, holder);
        }
        need
    }

    /// The largest closed terms in a universal, other than formulas and numbers.
    fn anchors_of(&mut self, all: Term) -> &[Term] {
        let (terms, seen) = (self.kernel.terms(), &mut self.scratch);
        self.anchors.entry(all).or_insert_with(|| {
            seen.clear();
            let (mut anchors, mut pending) = (Vec::new(), terms.children(all).to_vec());
            while let Some(term) = pending.pop() {
                match (terms.is_closed(term), terms.sort_of(term), terms.node(term)) {
                    _ if !seen.insert(term) => {}
                    (_, _, Node::Integer(_)) | (true, Sort::BOOLEAN, Node::Bind(..)) => {}
                    (false, ..) | (_, Sort::BOOLEAN, _) => pending.extend(terms.children(term)),
                    _ => anchors.push(term),
                }
            }
            anchors
        })
    }
}

/// The rule that goes with an atom from the start.
fn immediate_rule(terms: &Terms, atom: Term, holds: bool) -> Option<Rule> {
    let (op, &[left, _]) = terms.as_op(atom)? else { return None };
    match (op, terms.kind(terms.sort_of(left))) {
        (Op::Equal, SortKind::Boolean) => Some(Rule::Meaning(atom)),
        (Op::Equal, SortKind::String(_) | SortKind::Multiset(_))
        | (Op::IsPermutation | Op::IsSubstring, _) => holds.then_some(Rule::Sizes(atom)),
        _ => None,
    }
}

/// Whether a normal integer term is neither a number, a sum nor a multiple.
pub(super) fn is_monomial(terms: &Terms, term: Term) -> bool {
    match terms.node(term) {
        Node::Integer(_) | Node::Op(Op::Add, _) => false,
        Node::Op(Op::Multiply, factors) => {
            factors.len() > 2 || terms.as_integer(factors[0]).is_none()
        }
        _ => true,
    }
}
