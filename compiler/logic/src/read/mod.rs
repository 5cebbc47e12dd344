//! Problems written as text, for tests. Formulas are in the printer's notation; a text that cannot
//! be read is a panic.
//!
//! ```text
//! type Entry;
//! data Tree = Leaf | Node(Left: Tree, Label: Entry, Right: Tree);
//! var S, T: Str(Entry);
//! unspecified Odd: Z -> Z;
//! define Half(k: Z): Z where k mod 2 = 0 is k / 2;
//! axiom For all k: Z, 0 <= Half(2 * k * k);
//! let U = S o T;
//! given 0 < |S|;
//! goal Reverse(U) /= Empty_String;
//! ```
//!
//! `axiom` and `theorem` add to the background. `let`, `given`, `typing` and `established` extend the
//! path, each with its role. `goal`, `claim` (a theorem to prove) and `probe` stand at the end of the
//! path so far. With `data` come `Is_Node(t)`, `t.Left` and `Size(t)`.

mod formulas;

use crate::notation::NAMED_INTEGERS;
use crate::{
    Binder, Constructor, Definition, Fact, FactId, Goal, Meaning, Op, Problem, Purpose, Role, Sort,
    SortKind, Term, Terms,
};

pub fn read_problem(text: &str) -> Problem {
    Reader::new(text).problem
}

/// A problem, and the names that further formulas about it may use.
pub struct Reader {
    pub problem: Problem,
    names: Vec<(String, Term)>,
    types: Vec<(String, Sort)>,
    /// The operators that `data` has named.
    operators: Vec<(String, Op)>,
    context: Option<FactId>,
    /// The unread tokens, last first.
    tokens: Vec<String>,
    /// The entry sort of an `Empty_String` or `Empty_Set` until its neighbours settle it.
    open_sort: Sort,
}

impl Reader {
    pub fn new(text: &str) -> Reader {
        let mut problem = Problem::default();
        let open_sort = problem.terms.sort(SortKind::Variable { id: u32::MAX, name: "?".into() });
        let types = vec![("B".into(), Sort::BOOLEAN), ("Z".into(), Sort::INTEGER)];
        let mut names = vec![("true".into(), Term::TRUE), ("false".into(), Term::FALSE)];
        names.extend(NAMED_INTEGERS.map(|(n, name)| (name.into(), problem.terms.integer(n))));
        let (operators, tokens) = (Vec::new(), tokenize(text));
        let mut reader =
            Reader { problem, names, types, operators, context: None, tokens, open_sort };
        while !reader.tokens.is_empty() {
            reader.statement();
            reader.expect(";");
        }
        reader
    }

    pub fn term(&mut self, text: &str) -> Term {
        self.tokens = tokenize(text);
        let term = self.formula();
        assert!(self.tokens.is_empty(), "unexpected `{}`", self.rest());
        term
    }

    /// The symbols that the text has declared and defined.
    pub fn symbols(&self) -> impl Iterator<Item = Term> {
        let named = self.names.iter().map(|entry| entry.1);
        named.filter(|&term| self.problem.terms.as_symbol(term).is_some())
    }

    fn terms(&mut self) -> &mut Terms {
        &mut self.problem.terms
    }

    fn peek(&self, ahead: usize) -> &str {
        self.tokens.iter().rev().nth(ahead).map_or("", String::as_str)
    }

    fn rest(&self) -> String {
        (0..12).map(|ahead| self.peek(ahead)).collect::<Vec<_>>().join(" ")
    }

    fn next(&mut self) -> String {
        self.tokens.pop().expect("the text ends early")
    }

    fn eat(&mut self, token: &str) -> bool {
        self.tokens.pop_if(|next| next == token).is_some()
    }

    fn expect(&mut self, token: &str) {
        assert!(self.eat(token), "expected `{token}` at `{}`", self.rest());
    }

    fn list<T>(&mut self, separator: &str, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let mut items = vec![item(self)];
        while self.eat(separator) {
            items.push(item(self));
        }
        items
    }

    fn closed_by<T>(&mut self, close: &str, item: impl FnOnce(&mut Self) -> T) -> T {
        let item = item(self);
        self.expect(close);
        item
    }

    fn statement(&mut self) {
        let word = self.next();
        match word.as_str() {
            "type" => {
                for name in self.list(",", Self::next) {
                    let variable =
                        SortKind::Variable { id: self.types.len() as u32, name: name.clone() };
                    let sort =
                        if self.eat("=") { self.sort() } else { self.terms().sort(variable) };
                    self.types.push((name, sort));
                }
            }
            "data" => self.data(),
            "var" => drop(self.group()),
            "unspecified" => {
                for symbol in self.group() {
                    self.terms().set_meaning(symbol, Meaning::Unspecified);
                }
            }
            "define" => self.definition(),
            "let" => {
                let name = self.closed_by("=", Self::next);
                let value = self.formula();
                let sort = self.terms().sort_of(value);
                let symbol = self.declare(name, sort);
                let formula = self.terms().equal(symbol, value);
                self.extend_path(formula, Role::Definition);
            }
            _ => match (word.as_str(), self.formula()) {
                ("given", formula) => self.extend_path(formula, Role::Given),
                ("typing", formula) => self.extend_path(formula, Role::Typing),
                ("established", formula) => self.extend_path(formula, Role::Established),
                ("axiom" | "theorem", formula) => {
                    let role = if word == "axiom" { Role::Given } else { Role::Theorem };
                    self.problem.background.push(Fact { formula, role });
                }
                ("goal", formula) => self.add_goal(formula, Purpose::Obligation),
                ("claim", formula) => self.add_goal(formula, Purpose::Theorem),
                ("probe", formula) => self.add_goal(formula, Purpose::Probe),
                _ => panic!("no statement starts with `{word}`"),
            },
        }
    }

    fn extend_path(&mut self, formula: Term, role: Role) {
        self.context = Some(self.problem.add_fact(Fact { formula, role }, self.context));
    }

    fn add_goal(&mut self, formula: Term, purpose: Purpose) {
        self.problem.goals.push(Goal { formula, context: self.context, purpose });
    }

    fn data(&mut self) {
        let (id, name) = (self.types.len() as u32, self.closed_by("=", Self::next));
        let data =
            self.terms().sort(SortKind::Data { id, name: name.clone(), arguments: Vec::new() });
        self.types.push((name, data));
        let constructors = self.list("|", Self::constructor);
        for (Constructor { name, fields }, index) in constructors.iter().zip(0..) {
            self.operators.push((name.clone(), Op::Construct(data, index)));
            self.operators.push((format!("Is_{name}"), Op::IsConstructor(index)));
            let selectors = fields.iter().zip(0..);
            self.operators
                .extend(selectors.map(|(f, at)| (format!(".{}", f.0), Op::Select(index, at))));
        }
        self.terms().define_data(data, constructors);
    }

    fn constructor(&mut self) -> Constructor {
        let field = |reader: &mut Self| (reader.closed_by(":", Self::next), reader.sort());
        let (name, has_fields) = (self.next(), self.eat("("));
        let fields = has_fields.then(|| self.closed_by(")", |reader| reader.list(",", field)));
        Constructor { name, fields: fields.unwrap_or_default() }
    }

    fn definition(&mut self) {
        let (name, outside) = (self.next(), self.names.len());
        let parameters = if self.eat("(") { self.parameters() } else { Vec::new() };
        self.expect(":");
        let mut sort = self.sort();
        if !parameters.is_empty() {
            let sorts = parameters.iter().map(|&p| self.problem.terms.sort_of(p)).collect();
            sort = self.terms().sort(SortKind::Function(sorts, sort));
        }
        let symbol = self.declare(name, sort);
        let domain = if self.eat("where") { self.formula() } else { Term::TRUE };
        self.expect("is");
        let body = self.formula();
        self.names.drain(outside..self.names.len() - 1);
        let terms = self.terms();
        let recursive = terms.mentions(body, symbol);
        let [domain, body] = [domain, body].map(|t| terms.bind(Binder::Lambda, &parameters, t));
        terms.set_meaning(symbol, Meaning::Defined(Definition { domain, body, recursive }));
    }

    fn declare(&mut self, name: String, sort: Sort) -> Term {
        let symbol = self.terms().declare(&name, sort);
        self.names.push((name, symbol));
        symbol
    }

    /// `x, y: Z`.
    fn group(&mut self) -> Vec<Term> {
        let names = self.closed_by(":", |reader| reader.list(",", Self::next));
        let sort = self.sort();
        names.into_iter().map(|name| self.declare(name, sort)).collect()
    }

    fn parameters(&mut self) -> Vec<Term> {
        self.closed_by(")", |reader| reader.list(",", Self::group)).concat()
    }

    fn sort(&mut self) -> Sort {
        let factors = self.list("*", Self::simple_sort);
        if factors.len() == 1 && self.peek(0) != "->" {
            return factors[0];
        }
        self.expect("->");
        let result = self.sort();
        self.terms().sort(SortKind::Function(factors, result))
    }

    fn simple_sort(&mut self) -> Sort {
        let kind = match self.next().as_str() {
            "(" => return self.closed_by(")", Self::sort),
            "Str" => SortKind::String(self.simple_sort()),
            "Set" | "Powerset" => SortKind::Set(self.simple_sort()),
            "Multiset" => SortKind::Multiset(self.simple_sort()),
            "Cart_Prod" => {
                let mut fields = Vec::new();
                while !self.eat("end") {
                    fields.push((self.closed_by(":", Self::next), self.closed_by(";", Self::sort)));
                }
                SortKind::Record(fields)
            }
            name => return find(&self.types, name),
        };
        self.terms().sort(kind)
    }
}

fn find<T: Copy>(scope: &[(String, T)], name: &str) -> T {
    let entry = scope.iter().rev().find(|entry| entry.0 == name);
    entry.unwrap_or_else(|| panic!("`{name}` is not declared")).1
}

/// The tokens of `text`, last first.
fn tokenize(text: &str) -> Vec<String> {
    let in_word = |c: char| c.is_alphanumeric() || "_#'".contains(c);
    let mut tokens = Vec::new();
    for line in text.lines() {
        let mut rest = line.split("--").next().unwrap_or_default().trim_start();
        while let Some(first) = rest.chars().next() {
            let length = if in_word(first) {
                rest.find(|c| !in_word(c)).unwrap_or(rest.len())
            } else if ["<=", ">=", "/=", ":=", "->", "**"].iter().any(|s| rest.starts_with(s)) {
                2
            } else {
                first.len_utf8()
            };
            tokens.push(rest[..length].to_string());
            rest = rest[length..].trim_start();
        }
    }
    tokens.reverse();
    tokens
}
