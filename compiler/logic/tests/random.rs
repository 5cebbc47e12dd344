//! The evaluator's reasoning about whole ranges agrees with plain evaluation at each point.

use resolvent_logic::random::{Generator, Grammar, seeds};
use resolvent_logic::{Binder, Model, Op, Sort, Term, Value, combinations};

const RANGE: std::ops::RangeInclusive<i32> = -5..=6;

fn points(generator: &mut Generator, count: usize) -> Vec<Vec<Term>> {
    combinations(&vec![RANGE.map(|point| generator.terms.integer(point)).collect(); count])
}

/// Whether both have a value; if so, it must be the same.
fn agree(generator: &Generator, model: &Model, seed: u64, pair: [Term; 2]) -> bool {
    let terms = &generator.terms;
    let [Some(first), Some(second)] = pair.map(|term| model.evaluate(terms, term)) else {
        return false;
    };
    assert_eq!(first, second, "seed {seed}: {}", terms.display(pair[0]));
    true
}

#[test]
fn a_bounded_quantifier_is_the_conjunction_of_its_instances() {
    let (grammar, mut compared) = (Grammar::default(), 0);
    for seed in seeds(300) {
        let generator = &mut grammar.generator(seed);
        let count = generator.random.usize(1..3);
        let formula =
            generator.binding(Binder::ForAll, &vec![Sort::INTEGER; count], |this, bound| {
                let [low, high] = [RANGE.start(), RANGE.end()].map(|&end| this.terms.integer(end));
                let ends = bound.iter().flat_map(|&variable| [[low, variable], [variable, high]]);
                let guards: Vec<Term> =
                    ends.map(|sides| this.terms.op(Op::LessEqual, &sides)).collect();
                // Few formulas hold at every point, but one of three often does.
                let options = [(); 3].map(|()| this.formula());
                let (guard, body) = (this.terms.and(guards), this.terms.or(options));
                this.terms.op(Op::Implies, &[guard, body])
            });
        let points = points(generator, count);
        let instances: Vec<Term> =
            points.iter().map(|point| generator.terms.instantiate(formula, point)).collect();
        let (expanded, model) = (generator.terms.and(instances), generator.model());
        compared += usize::from(agree(generator, model, seed, [formula, expanded]));
    }
    assert!(compared > 200);
}

#[test]
fn a_table_gives_what_its_lambda_gives() {
    let (grammar, mut compared) = (Grammar::default(), 0);
    for seed in seeds(300) {
        let generator = &mut grammar.generator(seed);
        let count = generator.random.usize(1..3);
        let sorts = vec![Sort::INTEGER; count];
        let lambda = generator.binding(Binder::Lambda, &sorts, |this, _| this.formula());
        let mut model = generator.model().clone();
        let Some(table) = model.evaluate(&generator.terms, lambda) else { continue };
        let symbol = generator.terms.declare("table", generator.terms.sort_of(lambda));
        model.assign(&generator.terms, symbol, table);
        for point in points(generator, count) {
            let pair = [lambda, symbol].map(|function| generator.terms.apply(function, &point));
            compared += usize::from(agree(generator, &model, seed, pair));
        }
    }
    assert!(compared > 5000);
}

#[test]
fn a_true_universal_has_no_false_instance() {
    let (grammar, mut compared) = (Grammar::default(), 0);
    for seed in seeds(600) {
        let generator = &mut grammar.generator(seed);
        let (sort, model) = (generator.sort(), generator.model());
        let formula = generator.binding(Binder::ForAll, &[sort], |this, _| this.formula());
        if model.evaluate(&generator.terms, formula) == Some(Value::Boolean(true)) {
            for _ in 0..10 {
                let value = generator.term(sort, 1);
                let instance = generator.terms.instantiate(formula, &[value]);
                let instance = generator.totalized(instance);
                compared += usize::from(agree(generator, model, seed, [instance, Term::TRUE]));
            }
        }
    }
    assert!(compared > 1000);
}
