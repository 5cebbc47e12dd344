//! Terms. SMT-LIB has no lambdas, so each becomes an array with an axiom for its entries.

use resolvent_logic::{Binder, Definition, IBig, Meaning, Node, Op, Sort, SortKind, Term};

use super::sorts::{constructor, selector, tester};
use super::{Writer, select};
use crate::scope::{Variable, call, names_of};

impl Writer<'_> {
    pub(super) fn term(&mut self, term: Term) -> String {
        let is_array =
            matches!(self.terms.node(term), Node::Bind(Binder::Lambda | Binder::SetOf, ..));
        if !is_array && !self.scope.is_shared(term) {
            return self.written_out(term);
        }
        if !self.named.contains_key(&term) {
            let name = self.names.fresh("shared.", "term");
            let (parameters, outer) = self.scope.isolate(term);
            if is_array {
                self.declare(&name, &sorts_of(&parameters), self.terms.sort_of(term));
                let (keys, entry) = self.body(term);
                self.define_entries(&name, &parameters, &keys, &entry);
            } else {
                let value = self.written_out(term);
                self.define(&name, &parameters, self.terms.sort_of(term), &value);
            }
            self.scope.names = outer;
            self.named.insert(term, name);
        }
        call(&self.named[&term], &self.scope.captured(term))
    }

    fn written_out(&mut self, term: Term) -> String {
        match self.terms.node(term) {
            Node::Boolean(value) => value.to_string(),
            Node::Integer(value) if *value < IBig::ZERO => format!("(- {})", -value),
            Node::Integer(value) => value.to_string(),
            Node::Symbol(_) if self.is_function(term) => self.table(term),
            Node::Symbol(_) => self.symbol(term),
            Node::Bound(index, _) => self.scope.name(*index),
            Node::Op(op, operands) => self.operator(*op, operands),
            Node::Bind(binder, ..) => {
                let (variables, body) = self.body(term);
                let word = if *binder == Binder::ForAll { "forall" } else { "exists" };
                format!("({word} ({}) {body})", self.sorted(&variables))
            }
        }
    }

    fn body(&mut self, binder: Term) -> (Vec<Variable>, String) {
        let variables = self.scope.enter(binder);
        let body = self.term(self.terms.children(binder)[0]);
        self.scope.leave(&variables);
        (variables, body)
    }

    fn operator(&mut self, op: Op, operands: &[Term]) -> String {
        let terms = self.terms;
        if let (Op::Apply, [function, arguments @ ..]) = (op, operands) {
            let arguments: Vec<_> = arguments.iter().map(|&it| self.term(it)).collect();
            return match self.is_function(*function) {
                true => call(&self.symbol(*function), &arguments),
                false => select(self.term(*function), &arguments),
            };
        }
        let mut arguments: Vec<_> = operands.iter().map(|&it| self.term(it)).collect();
        if op == Op::IsIn {
            arguments.reverse();
        }
        let sort = |place: usize| terms.sort_of(operands[place]);
        // What a collection holds, or what a function takes.
        let inner = |sort: Sort| match terms.kind(sort) {
            SortKind::String(inner) | SortKind::Set(inner) | SortKind::Multiset(inner) => *inner,
            SortKind::Function(parameters, _) => parameters[0],
            _ => sort,
        };
        let mut over = |name, place| self.instance(name, &[inner(sort(place))]);
        let function = match op {
            Op::And | Op::Or if arguments.len() < 2 => {
                return arguments.pop().unwrap_or_else(|| (op == Op::And).to_string());
            }
            Op::Not => "not".into(),
            Op::And => "and".into(),
            Op::Or => "or".into(),
            Op::Implies => "=>".into(),
            Op::Equal => match terms.kind(sort(0)) {
                SortKind::String(_) => over("same", 0),
                SortKind::Multiset(_) => over("multiset.same", 0),
                _ => "=".into(),
            },
            Op::IfThenElse => "ite".into(),

            Op::Add => "+".into(),
            Op::Subtract | Op::Negate => "-".into(),
            Op::Multiply => "*".into(),
            Op::Divide => over("quotient", 0),
            Op::Remainder => over("remainder", 0),
            Op::Modulo => over("modulo", 0),
            Op::Power => over("power", 0),
            Op::Absolute => "abs".into(),
            Op::Less => "<".into(),
            Op::LessEqual => "<=".into(),
            Op::SumRange => over("sum", 0),
            Op::SumAll => over("total", 0),

            Op::EmptyString(entry) => self.instance("empty", &[entry]),
            Op::UnitString => self.instance("unit", &[sort(0)]),
            Op::Concatenate => over("concatenate", 0),
            Op::Length => over("length", 0),
            Op::EntryAt => over("at", 1),
            Op::Reverse => over("reverse", 0),
            Op::Part => over("part", 2),
            Op::Occurrences => over("count", 1),
            Op::ConcatenateRange => {
                let (_, pieces) = terms.signature(sort(2)).expect("terms are well sorted");
                self.instance("join", &[inner(pieces)])
            }
            Op::IsSubstring => over("substring", 0),
            Op::IsPermutation => over("permutation", 0),
            Op::IsUniversallyRelated => self.instance("related", &[0, 1].map(sort).map(inner)),
            Op::IsConformal => over("conformal", 1),
            Op::Entries => over("entries", 0),

            Op::EmptySet(member) => self.instance("none", &[member]),
            Op::Singleton => self.instance("singleton", &[sort(0)]),
            Op::Union => over("union", 0),
            Op::Intersection => over("intersection", 0),
            Op::Without => over("without", 0),
            Op::IsIn | Op::Apply => "select".into(),
            Op::IsSubset => over("subset", 0),
            Op::IsFinite => over("finite", 0),
            Op::Cardinality => over("cardinality", 0),

            Op::MultisetOf => over("multiset.of", 0),
            Op::MultisetSum => over("multiset.sum", 0),
            Op::MultisetWithout => over("multiset.without", 0),
            Op::Multiplicity => over("multiplicity", 1),
            Op::MultisetSize => over("multiset.size", 0),

            Op::Update => "store".into(),
            Op::Record(record) => constructor(&self.sort(record), 0),
            Op::Field(field) => selector(&self.sort(sort(0)), 0, field),
            Op::Construct(data, index) => constructor(&self.sort(data), index),
            Op::IsConstructor(index) => tester(&self.sort(sort(0)), index),
            Op::Select(index, field) => selector(&self.sort(sort(0)), index, field),
            Op::Size => self.size(sort(0)),
        };
        call(&function, &arguments)
    }

    /// Whether `term` is a symbol that is defined with parameters. Any other function is an array.
    fn is_function(&self, term: Term) -> bool {
        self.terms.definition(term).is_some_and(|definition| definition.domain != Term::TRUE)
    }

    fn symbol(&mut self, term: Term) -> String {
        if let Some(known) = self.named.get(&term) {
            return known.clone();
        }
        let info = self.terms.symbol(self.terms.as_symbol(term).expect("it is a symbol"));
        let name = self.names.fresh("$", &info.name);
        self.named.insert(term, name.clone());
        match info.meaning {
            Meaning::Free | Meaning::Unspecified => self.declare(&name, &[], info.sort),
            Meaning::Defined(definition) => {
                let outer = std::mem::take(&mut self.scope.names);
                self.definition(&name, definition);
                self.scope.names = outer;
            }
        }
        name
    }

    fn definition(&mut self, name: &str, definition: Definition) {
        let terms = self.terms;
        let (parameters, Definition { domain, body, recursive }) = self.scope.open(definition);
        let (sorts, result, names) =
            (sorts_of(&parameters), terms.sort_of(body), names_of(&parameters));
        if recursive {
            self.declare(name, &sorts, result);
        }
        let [is_inside, mut value] = [domain, body].map(|part| self.term(part));
        if recursive {
            let applied = call(name, &names);
            let equation = format!("(=> {is_inside} (= {applied} {value}))");
            return self.axiom(&parameters, &equation, &applied);
        }
        if domain != Term::TRUE {
            let outside = format!("{name}.outside");
            self.declare(&outside, &sorts, result);
            value = format!("(ite {is_inside} {value} {})", call(&outside, &names));
        }
        self.define(name, &parameters, result, &value);
    }

    /// A defined function as a value.
    fn table(&mut self, function: Term) -> String {
        let name = self.symbol(function);
        let table = format!("{name}.table");
        if self.tabled.insert(function) {
            let sort = self.terms.sort_of(function);
            self.declare(&table, &[], sort);
            let (sorts, _) = self.terms.signature(sort).expect("it is a function");
            let keys =
                Vec::from_iter(sorts.iter().zip(0..).map(|(&it, at)| (format!("x{at}"), it)));
            self.define_entries(&table, &[], &keys, &call(&name, &names_of(&keys)));
        }
        table
    }

    fn define_entries(
        &mut self,
        name: &str,
        parameters: &[Variable],
        keys: &[Variable],
        value: &str,
    ) {
        let entry = select(call(name, &names_of(parameters)), &names_of(keys));
        self.axiom(&[parameters, keys].concat(), &format!("(= {entry} {value})"), &entry);
    }

    pub(super) fn declare(&mut self, name: &str, parameters: &[Sort], result: Sort) {
        let parameters = Vec::from_iter(parameters.iter().map(|&sort| self.sort(sort))).join(" ");
        let result = self.sort(result);
        self.theory.declare(&format!("(declare-fun {name} ({parameters}) {result})"));
    }

    fn define(&mut self, name: &str, parameters: &[Variable], result: Sort, value: &str) {
        let (parameters, result) = (self.sorted(parameters), self.sort(result));
        self.theory.declare(&format!("(define-fun {name} ({parameters}) {result} {value})"));
    }

    /// States `claim` for all values of `variables`, to be used on terms like `pattern`.
    pub(super) fn axiom(&mut self, variables: &[Variable], claim: &str, pattern: &str) {
        let axiom = match &*self.sorted(variables) {
            "" => claim.to_owned(),
            variables => format!("(forall ({variables}) (! {claim} :pattern ({pattern})))"),
        };
        self.theory.assert(&axiom);
    }

    fn sorted(&mut self, variables: &[Variable]) -> String {
        let pairs = variables.iter().map(|(name, sort)| format!("({name} {})", self.sort(*sort)));
        Vec::from_iter(pairs).join(" ")
    }
}

fn sorts_of(variables: &[Variable]) -> Vec<Sort> {
    variables.iter().map(|variable| variable.1).collect()
}
