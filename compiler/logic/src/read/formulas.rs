//! Formulas, in the printer's notation.

use super::{Reader, find};
use crate::notation::{CALLED, INFIX, Level, NEGATED};
use crate::{Binder, IBig, Op, Sort, SortKind, Term};

impl Reader {
    pub(super) fn formula(&mut self) -> Term {
        self.expression(Level::Quantifier)
    }

    fn expression(&mut self, loosest: Level) -> Term {
        let mut left = self.prefix();
        // The right side of the comparison just read, which a chain goes on from.
        let mut middle = None;
        loop {
            let sign = self.peek(0).to_string();
            let negated = NEGATED.iter().find(|entry| entry.1 == sign);
            let spelled = |spelling: &str| match sign.as_str() {
                ">" => spelling == "<",
                ">=" => spelling == "<=",
                "iff" => spelling == "=",
                sign => spelling == sign,
            };
            let entries: Vec<_> = INFIX
                .iter()
                .filter(|entry| spelled(entry.1) || negated.is_some_and(|n| n.0 == entry.0))
                .collect();
            let Some(&&(first, _, level)) = entries.first() else { return left };
            let level = if sign == "iff" { Level::Implication } else { level };
            if level < loosest {
                return left;
            }
            self.next();
            let to_the_right = matches!(level, Level::Implication | Level::Power);
            let right = self.expression(if to_the_right { level } else { level.tighter() });
            let ops: Vec<Op> = entries.iter().map(|entry| entry.0).collect();
            let is_ascending = matches!(sign.as_str(), "<" | "<=");
            left = match (first, middle) {
                (Op::And, _) => self.terms().and([left, right]),
                (Op::Or, _) => self.terms().or([left, right]),
                (_, Some(middle)) if is_ascending => {
                    let link = self.build(&ops, &[middle, right]);
                    self.terms().and([left, link])
                }
                _ if sign.starts_with('>') => self.build(&ops, &[right, left]),
                _ => self.build(&ops, &[left, right]),
            };
            middle = is_ascending.then_some(right);
            if negated.is_some() {
                left = self.build(&[Op::Not], &[left]);
            }
        }
    }

    fn prefix(&mut self) -> Term {
        if self.peek(0) == "-" && self.peek(1).starts_with(|c: char| c.is_ascii_digit()) {
            let literal = self.next() + &self.next();
            self.tokens.push(literal);
        }
        for (sign, op) in [("not", Op::Not), ("-", Op::Negate)] {
            if self.eat(sign) {
                let operand = self.prefix();
                return self.build(&[op], &[operand]);
            }
        }
        let mut term = self.primary();
        loop {
            term = if self.eat("(") {
                let operands = [vec![term], self.arguments()].concat();
                self.build(&[Op::Apply], &operands)
            } else if self.eat("[") {
                let index = self.closed_by(":=", Self::formula);
                let value = self.closed_by("]", Self::formula);
                self.build(&[Op::Update], &[term, index, value])
            } else if self.eat(".") {
                let (name, terms) = (self.next(), &self.problem.terms);
                let fields = terms.fields(terms.sort_of(term)).unwrap_or_default();
                let op = match fields.iter().position(|field| field.0 == name) {
                    Some(index) => Op::Field(index as u32),
                    None => find(&self.operators, &format!(".{name}")),
                };
                self.build(&[op], &[term])
            } else {
                return term;
            };
        }
    }

    fn arguments(&mut self) -> Vec<Term> {
        self.closed_by(")", |reader| reader.list(",", Self::formula))
    }

    fn primary(&mut self) -> Term {
        let (token, outside) = (self.next(), self.names.len());
        let enclosed = |reader: &mut Self, closers: &[&str], ops: &[Op]| {
            let inner = reader.expression(Level::Sum);
            closers.iter().for_each(|closer| reader.expect(closer));
            reader.build(ops, &[inner])
        };
        let (binder, variables, body) = match token.as_str() {
            "For" | "There" => {
                self.next();
                let binder = if token == "For" { Binder::ForAll } else { Binder::Exists };
                (binder, self.closed_by(",", Self::group), self.formula())
            }
            "lambda" => {
                self.expect("(");
                (Binder::Lambda, self.closed_by(".", Self::parameters), {
                    self.expect("(");
                    self.closed_by(")", Self::formula)
                })
            }
            "{" if self.peek(1) == ":" => {
                let variables = self.closed_by("|", Self::group);
                (Binder::SetOf, variables, self.closed_by("}", Self::formula))
            }
            "{" => {
                let member = self.closed_by("}", Self::formula);
                return self.build(&[Op::Singleton], &[member]);
            }
            "(" if self.peek(1) == ":" => return self.record(),
            "(" => return self.closed_by(")", Self::formula),
            "<" => return enclosed(self, &[">"], &[Op::UnitString]),
            "|" if self.eat("|") => {
                return enclosed(self, &["|", "|"], &[Op::Cardinality, Op::MultisetSize]);
            }
            "|" => return enclosed(self, &["|"], &[Op::Length, Op::Absolute]),
            "if" => {
                let condition = self.closed_by("then", Self::formula);
                let operands = [condition, self.closed_by("else", Self::formula), self.formula()];
                return self.build(&[Op::IfThenElse], &operands);
            }
            "Empty_String" | "Empty_Set" => {
                let sort = if self.peek(0) == "(" { self.simple_sort() } else { self.open_sort };
                let op = if token == "Empty_Set" { Op::EmptySet } else { Op::EmptyString };
                return self.build(&[op(sort)], &[]);
            }
            name if let Some(op) = self.operator(name) => {
                let operands = if self.eat("(") { self.arguments() } else { Vec::new() };
                return self.build(&[op], &operands);
            }
            name if let Ok(value) = name.parse::<IBig>() => return self.terms().integer(value),
            name => return find(&self.names, name),
        };
        self.names.truncate(outside);
        self.terms().bind(binder, &variables, body)
    }

    fn operator(&self, name: &str) -> Option<Op> {
        let declared = self.operators.iter().map(|(name, op)| (*op, name.as_str()));
        declared.chain(CALLED.iter().copied()).find(|entry| entry.1 == name).map(|entry| entry.0)
    }

    fn record(&mut self) -> Term {
        let field = |reader: &mut Self| (reader.closed_by(":", Self::next), reader.formula());
        let fields = self.closed_by(")", |reader| reader.list(",", field));
        let terms = self.terms();
        let sorts = fields.iter().map(|(name, value)| (name.clone(), terms.sort_of(*value)));
        let sort = terms.sort(SortKind::Record(sorts.collect()));
        terms.op(Op::Record(sort), &fields.iter().map(|field| field.1).collect::<Vec<_>>())
    }

    /// Applies the first of `ops` that fits, giving an open empty string or set a sort that does.
    fn build(&mut self, ops: &[Op], operands: &[Term]) -> Term {
        let (open_sort, terms) = (self.open_sort, &mut self.problem.terms);
        let mut sorts: Vec<Sort> = operands.iter().map(|&operand| terms.sort_of(operand)).collect();
        let mut index = 0;
        while let Some(&sort) = sorts.get(index) {
            sorts.extend(terms.entry_sort(sort).or(terms.member_sort(sort)));
            if let Some((parameters, result)) = terms.signature(sort) {
                sorts.extend(parameters.iter().chain([&result]));
            }
            index += 1;
        }
        sorts.retain(|&sort| sort != open_sort);
        sorts.reverse();
        for sort in sorts.into_iter().chain([open_sort]) {
            let mut settled = operands.to_vec();
            for empty in [Op::EmptyString, Op::EmptySet] {
                for operand in &mut settled {
                    if terms.operands_of(empty(open_sort), *operand).is_some() {
                        *operand = terms.op(empty(sort), &[]);
                    }
                }
            }
            if let Some(&op) = ops.iter().find(|&&op| terms.result_sort(op, &settled).is_some()) {
                return terms.op(op, &settled);
            }
        }
        panic!("ill-sorted operands of {:?} before `{}`", ops[0], self.rest())
    }
}
