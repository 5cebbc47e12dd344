//! The fact that an invariant has lost.
//!
//! Facts of a few simple forms are guessed about the loop's variables and their fields. One is worth
//! trying if the counterexample breaks it, and every real state at the loop meets it (as in Ernst's Daikon).

use resolvent_logic::*;
use resolvent_monitor::symbols_in;
use resolvent_prover::{Options, Verdict, prove};
use resolvent_vcgen::{Conditions, Shown};

use super::{Lost, Refutation};
use crate::machine::Sample;
use crate::values::Universe;

const BUDGET: u64 = 20_000;
const MOST_VARIABLES: usize = 12;

/// A symbol that bears the name of a variable, and that variable's term in the conditions.
struct Named<'s> {
    symbol: Term,
    shown: &'s Shown,
    /// It is the present value of a variable, and not a constant or an earlier value.
    varies: bool,
}

pub(super) fn find(
    conditions: &Conditions,
    refutation: &Refutation,
    samples: &[Sample],
    trials: &mut u32,
) -> Option<Lost> {
    let goal = conditions.problem.goals[refutation.obligation.goal?];
    let mut problem = Problem { goals: vec![goal], ..conditions.problem.clone() };
    for (site, shown) in refutation.scene.loops.iter().rev() {
        let samples: Vec<_> = samples.iter().filter(|it| it.site == *site).collect();
        for (fact, meant) in candidates(&mut problem, refutation.model, shown, &samples) {
            let Some(left) = trials.checked_sub(1) else { break };
            let given = Fact { formula: meant, role: Role::Given };
            (*trials, problem.goals[0].context) =
                (left, Some(problem.add_fact(given, goal.context)));
            if let Verdict::Proved(_) = prove(&problem, &Options { budget: BUDGET }, &|| {})[0] {
                return Some(Lost {
                    site: *site,
                    fact: Some(problem.terms.display(fact).to_string()),
                    is_enough: true,
                });
            }
        }
    }
    let terms = &mut problem.terms;
    let named =
        refutation.scene.values.iter().filter(|it| terms.is_free(it.term)).collect::<Vec<_>>();
    let named: Vec<_> = named
        .into_iter()
        .map(|it| (it.term, terms.declare(&it.name, terms.sort_of(it.term))))
        .collect();
    let fact = terms.replace(goal.formula, |part| Some(named.iter().find(|it| it.0 == part)?.1));
    let is_nameless = |&it: &Term| terms.is_free(it) && named.iter().all(|name| name.1 != it);
    let is_readable = !symbols_in(terms, fact).iter().any(is_nameless);
    Some(Lost {
        site: refutation.scene.loops.last()?.0,
        fact: is_readable.then(|| terms.display(fact).to_string()),
        is_enough: false,
    })
}

/// Each as it is written and as it is meant, those that are most about the goal first.
fn candidates(
    problem: &mut Problem,
    model: &Model,
    shown: &[Shown],
    samples: &[&Sample],
) -> Vec<(Term, Term)> {
    let (terms, goal) = (&mut problem.terms, problem.goals[0].formula);
    let Some(first) = samples.first() else { return Vec::new() };
    let is_sampled = |it: &&Shown| first.values.iter().any(|value| value.0 == it.name);
    let named = shown.iter().filter(is_sampled).rev().take(MOST_VARIABLES).map(|shown| {
        let varies = samples
            .iter()
            .any(|sample| value_in(sample, &shown.name) != value_in(first, &shown.name));
        let symbol = terms.declare(&shown.name, terms.sort_of(shown.term));
        Named { symbol, shown, varies: varies && !shown.name.starts_with('#') }
    });
    let mut named: Vec<_> = named.collect();
    named.reverse();

    let breaking =
        model_of(terms, &named, |sort| model.universe(sort), |it| model.evaluate(terms, it.term));
    let real = samples.iter().map(|sample| {
        let size = |sort| {
            sample
                .sizes
                .iter()
                .find(|it| it.0 == terms.display_sort(sort).to_string())
                .map_or(1, |it| it.1)
        };
        model_of(terms, &named, size, |it| value_in(sample, &it.name).cloned())
    });
    let real: Vec<_> = real.collect();
    let mut facts = guesses(terms, &named);
    let is =
        |model: &Model, fact, truth| model.evaluate(terms, fact) == Some(Value::Boolean(truth));
    facts.retain(|&fact| {
        is(&breaking, fact, false) && real.iter().all(|model| is(model, fact, true))
    });
    facts.sort_by_cached_key(|&fact| {
        !named
            .iter()
            .any(|it| terms.mentions(fact, it.symbol) && terms.mentions(goal, it.shown.term))
    });
    let meaning = |part| Some(named.iter().find(|it| it.symbol == part)?.shown.term);
    facts.into_iter().map(|fact| (fact, terms.replace(fact, meaning))).collect()
}

fn value_in<'s>(sample: &'s Sample, name: &str) -> Option<&'s Value> {
    Some(&sample.values.iter().find(|value| value.0 == name)?.1)
}

fn model_of(
    terms: &Terms,
    named: &[Named],
    size: impl Fn(Sort) -> u32,
    value: impl Fn(&Shown) -> Option<Value>,
) -> Model {
    let mut model =
        Model::new(terms.type_variables().into_iter().map(|it| (it, size(it))).collect());
    for Named { symbol, shown, .. } in named {
        let universe = Universe { terms, model: &model };
        if let Some(value) =
            value(shown).and_then(|it| universe.fitted(terms.sort_of(*symbol), &it))
        {
            model.assign(terms, *symbol, value);
        }
    }
    model
}

/// The simplest first. Each is about a variable that varies.
fn guesses(terms: &mut Terms, named: &[Named]) -> Vec<Term> {
    let mut plain: Vec<_> = named.iter().map(|it| (it.symbol, it.varies)).collect();
    for &Named { symbol, varies, .. } in named {
        if let SortKind::Record(fields) = terms.kind(terms.sort_of(symbol)) {
            plain.extend((0..fields.len()).map(|index| (terms.field(symbol, index), varies)));
        }
    }
    plain.truncate(2 * MOST_VARIABLES);
    let sizes =
        plain.iter().filter_map(|&(symbol, varies)| match terms.kind(terms.sort_of(symbol)) {
            SortKind::String(_) => Some((terms.op(Op::Length, &[symbol]), varies)),
            SortKind::Set(_) => Some((terms.op(Op::Cardinality, &[symbol]), varies)),
            _ => None,
        });
    let all = [plain.clone(), sizes.collect()].concat();
    let (mut found, mut sums) = (Vec::new(), Vec::new());
    for &(first, first_varies) in &all {
        if first_varies {
            found.extend(about_one(terms, first));
        }
        for &(second, second_varies) in all.iter().filter(|it| it.0 != first) {
            if first_varies || second_varies {
                found.extend(about_two(terms, first, second));
            }
            if first_varies && second_varies && terms.sort_of(first) == terms.sort_of(second) {
                sums.push([first, second]);
            }
        }
    }
    for parts in sums {
        for &(whole, _) in all.iter().filter(|it| !it.1) {
            found.extend(about_three(terms, parts, whole));
        }
    }
    found
}

fn about_one(terms: &mut Terms, value: Term) -> Vec<Term> {
    let zero = terms.integer(0);
    match *terms.kind(terms.sort_of(value)) {
        SortKind::Boolean => vec![value, terms.not(value)],
        SortKind::Integer => {
            [Op::Equal, Op::Less, Op::LessEqual].map(|op| terms.op(op, &[zero, value])).into()
        }
        _ => Vec::new(),
    }
}

fn about_two(terms: &mut Terms, first: Term, second: Term) -> Vec<Term> {
    let (sort, sides) = (terms.sort_of(first), [first, second]);
    if *terms.kind(terms.sort_of(second)) == SortKind::Set(sort) {
        let is_in = terms.op(Op::IsIn, &sides);
        return vec![is_in, terms.not(is_in)];
    }
    if sort != terms.sort_of(second) {
        return Vec::new();
    }
    let mut found = Vec::from_iter((first > second).then(|| terms.equal(first, second)));
    match *terms.kind(sort) {
        SortKind::Integer => found.extend([Op::Less, Op::LessEqual].map(|op| terms.op(op, &sides))),
        SortKind::Set(member) => {
            let [common, none] =
                [terms.op(Op::Intersection, &sides), terms.op(Op::EmptySet(member), &[])];
            found.extend((first < second).then(|| terms.equal(common, none)));
            found.push(terms.op(Op::IsSubset, &sides));
        }
        _ => {}
    }
    found
}

/// That two parts make up a whole.
fn about_three(terms: &mut Terms, parts: [Term; 2], whole: Term) -> Vec<Term> {
    let sort = terms.sort_of(whole);
    let (join, relations) = match terms.kind(sort) {
        _ if sort != terms.sort_of(parts[0]) => return Vec::new(),
        SortKind::String(_) => (Op::Concatenate, [Op::Equal, Op::IsPermutation]),
        SortKind::Integer if parts[0] < parts[1] => (Op::Add, [Op::Equal, Op::LessEqual]),
        SortKind::Set(_) if parts[0] < parts[1] => (Op::Union, [Op::Equal, Op::IsSubset]),
        _ => return Vec::new(),
    };
    let mut joined = vec![terms.op(join, &parts)];
    if join == Op::Concatenate {
        let reversed = terms.op(Op::Reverse, &parts[..1]);
        joined.push(terms.op(Op::Concatenate, &[reversed, parts[1]]));
    }
    let pairs = relations.iter().flat_map(|&op| joined.iter().map(move |&it| (op, it)));
    pairs.map(|(op, joined)| terms.op(op, &[joined, whole])).collect()
}
