//! Each condition as a goal with its givens.

use std::fmt::{self, Display};

use resolvent_core::ItemId;
use resolvent_logic::{Binder, Fact, Goal, Meaning, Node, Op, Problem, Role, Term, Terms};
use resolvent_vcgen::Obligation;
use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::describe::Describer;
use crate::proving::Style;
use crate::report::Place;

const WIDTH: usize = 100;

/// Which condition it is.
#[derive(Serialize)]
pub(crate) struct Label {
    #[serde(flatten)]
    place: Place,
    pub unit: String,
    item: String,
    /// Such as `Push.3`; in the tabular style the number is the one in the item's reasoning table.
    pub name: String,
    kind: &'static str,
    claim: String,
}

#[derive(Serialize)]
pub(crate) struct Statement {
    #[serde(flatten)]
    label: Label,
    variables: Vec<Variable>,
    /// An assumption has none.
    goal: Option<String>,
    givens: Vec<String>,
    /// Further givens, which say only that integers fit in 64 bits and that entries lie in their types.
    typing: Vec<String>,
    /// The places of the givens that need parentheses beside `and`.
    #[serde(skip)]
    loose: FxHashSet<usize>,
}

#[derive(Serialize)]
struct Variable {
    name: String,
    r#type: String,
    /// Only the typing mentions it.
    #[serde(skip)]
    is_routine: bool,
}

impl Label {
    pub fn new(describer: &mut Describer, item: ItemId, number: usize, of: &Obligation) -> Label {
        Label {
            place: describer.site(of.at),
            unit: describer.unit_name(item),
            item: item.name.to_string(),
            name: format!("{}.{number}", super::title(item)),
            kind: of.reason.kind().0,
            claim: describer.claim(item, of.reason),
        }
    }
}

impl Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "VC {} ({}): {}", self.name, self.place.file_and_line(), self.claim)
    }
}

impl Statement {
    pub fn new(label: Label, problem: &Problem, goal: Option<&Goal>, style: Style) -> Statement {
        let terms = &problem.terms;
        let facts = match (goal, style) {
            (None, _) => Vec::new(),
            (Some(goal), Style::Tabular) => problem.givens(goal.context),
            (Some(goal), Style::Goal) => problem.needed_givens(goal),
        };
        // A table shows that a set is finite, since a user's proof can need it; the paper does not.
        let is_finiteness = |Fact { formula, role }| {
            let is_finite = |part| terms.operands_of(Op::IsFinite, part).is_some();
            role == Role::Typing && terms.conjuncts(formula).into_iter().all(is_finite)
        };
        let is_typing = |fact| {
            super::goes_without_saying(terms, fact) || style == Style::Goal && is_finiteness(fact)
        };
        let formulas = |is_routine| {
            let is_wanted = |fact: &&Fact| is_typing(**fact) == is_routine;
            Vec::from_iter(facts.iter().filter(is_wanted).map(|fact| fact.formula))
        };
        let (goal, givens, typing) = (goal.map(|it| it.formula), formulas(false), formulas(true));
        let show = |&formula: &Term| terms.display(formula).to_string();
        Statement {
            label,
            variables: variables(terms, givens.iter().copied().chain(goal), &typing),
            goal: goal.as_ref().map(show),
            givens: givens.iter().map(show).collect(),
            typing: typing.iter().map(show).collect(),
            loose: (0..givens.len()).filter(|&place| is_loose(terms, givens[place])).collect(),
        }
    }

    /// The goal, and then the givens with their numbers.
    pub fn numbered(&self) -> impl Display {
        self.written(|f, goal| {
            writeln!(f, "  Goal:  {goal}")?;
            let heading = |is_first| if is_first { "Given:" } else { "" };
            for (number, given) in (1..).zip(&self.givens) {
                writeln!(f, "  {:<6} {number}. {given}", heading(number == 1))?;
            }
            if !self.typing.is_empty() {
                writeln!(
                    f,
                    "  {:<6} each value lies in its type",
                    heading(self.givens.is_empty())
                )?;
            }
            Ok(())
        })
    }

    /// The free variables, and then one implication.
    pub fn implication(&self) -> impl Display {
        self.written(|f, goal| {
            // A line may break only between variables.
            let shown = self.variables.iter().filter(|variable| !variable.is_routine);
            let shown =
                shown.map(|it| format!("{}: {}", it.name, it.r#type).replace(' ', "\u{a0}"));
            let list = Vec::from_iter(shown).join(", ");
            if !list.is_empty() {
                let options = textwrap::Options::new(WIDTH).break_words(false);
                let options =
                    options.initial_indent("  Free Variables: ").subsequent_indent("    ");
                writeln!(f, "{}", textwrap::fill(&list, options).replace('\u{a0}', " "))?;
            }
            let givens = self.givens.iter().enumerate().map(|(place, given)| {
                if self.loose.contains(&place) { format!("({given})") } else { given.clone() }
            });
            let givens = Vec::from_iter(givens).join(" and\n  ");
            writeln!(
                f,
                "  {}\n  =======>\n  {goal}",
                if givens.is_empty() { "true" } else { &givens }
            )
        })
    }

    fn written(&self, body: impl Fn(&mut fmt::Formatter, &str) -> fmt::Result) -> impl Display {
        fmt::from_fn(move |f| {
            writeln!(f, "{}", self.label)?;
            match &self.goal {
                Some(goal) => body(f, goal)?,
                None => writeln!(f, "  Assumed")?,
            }
            writeln!(f)
        })
    }
}

fn is_loose(terms: &Terms, formula: Term) -> bool {
    match terms.node(formula) {
        Node::Op(Op::Equal, sides) => terms.sort_of(sides[0]) == terms.sort_of(formula),
        node => matches!(
            node,
            Node::Op(Op::Or | Op::Implies | Op::IfThenElse, _)
                | Node::Bind(Binder::ForAll | Binder::Exists, ..)
        ),
    }
}

fn variables(terms: &Terms, shown: impl Iterator<Item = Term>, typing: &[Term]) -> Vec<Variable> {
    let shown = terms.subterms(shown);
    let mut all = terms.subterms(typing.iter().copied());
    all.extend(&shown);
    all.sort();
    let variables = all.into_iter().filter_map(|term| {
        let symbol = terms.symbol(terms.as_symbol(term)?);
        (!matches!(symbol.meaning, Meaning::Defined(_))).then(|| Variable {
            name: symbol.name.clone(),
            r#type: terms.display_sort(symbol.sort).to_string(),
            is_routine: !shown.contains(&term),
        })
    });
    variables.collect()
}
