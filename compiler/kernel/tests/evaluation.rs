//! Normal forms and rules agree with the evaluator, on random terms and small values.

use std::collections::BTreeMap;

use fastrand::Rng;
use resolvent_kernel::{End, Kernel, Rule};
use resolvent_logic::random::{Generator, Grammar, seeds};
use resolvent_logic::{Binder, Evaluator, Model, Node, Op, Problem, Sort, Term, Terms, Value};

const MODELS: usize = 6;
/// How often each rule is tried on the terms of one seed.
const TRIES: usize = 12;

fn value(terms: &Terms, model: &Model, term: Term) -> Option<Value> {
    Evaluator::new(terms, model).run(term, &mut 3000)
}

fn subterms(terms: &Terms, term: Term, found: &mut Vec<Term>) {
    if !found.contains(&term) {
        found.push(term);
        terms.children(term).iter().for_each(|&child| subterms(terms, child, found));
    }
}

/// Random terms of several sorts, and a law with a slip in it.
fn samples(grammar: &Grammar, generator: &mut Generator) -> Vec<Term> {
    let law = grammar.laws[generator.random.usize(..grammar.laws.len())];
    let mut samples = vec![generator.near_miss(law), generator.formula()];
    for depth in [2, 2, 3, 3] {
        let sort = generator.sort();
        samples.push(generator.term(sort, depth));
    }
    samples
}

#[test]
fn a_normal_form_has_the_value_of_its_term() {
    let (grammar, mut agreements) = (Grammar::default(), 0);
    for seed in seeds(600) {
        let generator = &mut grammar.generator(seed);
        let (samples, mut parts) = (samples(&grammar, generator), Vec::new());
        samples.into_iter().for_each(|sample| subterms(&generator.terms, sample, &mut parts));
        parts.retain(|&part| generator.terms.is_closed(part));
        let problem = Problem { terms: generator.terms.clone(), ..Problem::default() };
        let mut kernel = Kernel::new(&problem);
        let pairs: Vec<_> =
            parts.iter().map(|&part| [part, kernel.build().normalize(part)]).collect();
        generator.terms = kernel.terms().clone();
        for pair in pairs.into_iter().filter(|pair| pair[0] != pair[1]) {
            let total = pair.map(|term| generator.totalized(term));
            for _ in 0..MODELS {
                let (model, terms) = (generator.model(), &generator.terms);
                if let [Some(before), Some(after)] = total.map(|term| value(terms, model, term)) {
                    let [term, normal] = pair.map(|term| terms.display(term));
                    assert_eq!(before, after, "seed {seed}: {term} became {normal}");
                    agreements += 1;
                }
            }
        }
    }
    println!("{agreements} values agree");
    assert!(agreements > 10_000);
}

/// Terms to give to the rules: as they were written and in normal form, with all their parts.
struct Pool<'a> {
    terms: &'a Terms,
    all: &'a [Term],
    random: &'a mut Rng,
}

impl Pool<'_> {
    fn any(&mut self, fits: impl Fn(Term) -> bool) -> Term {
        let fitting = self.all.iter().filter(|&&term| self.terms.is_closed(term) && fits(term));
        // Now and then a rule gets a term that it must refuse.
        let stray = self.all[self.random.usize(..self.all.len())];
        let fitting = self.random.choice(fitting.copied().collect::<Vec<_>>());
        fitting.filter(|_| self.random.u8(..16) > 0).unwrap_or(stray)
    }

    fn of(&mut self, sort: Sort) -> Term {
        let terms = self.terms;
        self.any(|term| terms.sort_of(term) == sort)
    }

    fn with(&mut self, ops: &[Op]) -> Term {
        let terms = self.terms;
        self.any(|term| terms.as_op(term).is_some_and(|(op, _)| ops.contains(&op)))
    }

    /// Every rule once.
    fn rules(&mut self) -> Vec<Rule> {
        use Op::*;
        let (terms, segments) = (self.terms, [SumRange, ConcatenateRange, Part, Occurrences]);
        let all = self.any(|term| matches!(terms.node(term), Node::Bind(Binder::ForAll, ..)));
        let sorts = if let Node::Bind(_, sorts, _) = terms.node(all) { &sorts[..] } else { &[] };
        let values: Vec<Term> = sorts.iter().map(|&sort| self.of(sort)).collect();
        let [i, j] = [(); 2].map(|()| self.of(Sort::INTEGER));
        let [segment, other] = [(); 2].map(|()| self.with(&segments));
        let compound = self.any(|term| terms.as_op(term).is_some());
        let alike = self.with(terms.as_op(compound).map(|found| found.0).as_slice());
        let relation = self.with(&[Equal, IsPermutation, IsSubstring]);
        let function = self.any(|term| terms.signature(terms.sort_of(term)).is_some());
        let measure =
            self.any(|term| terms.signature(terms.sort_of(term)) == Some((sorts, Sort::INTEGER)));
        let whole = self.any(|term| ![Sort::BOOLEAN, Sort::INTEGER].contains(&terms.sort_of(term)));
        let [second, third] = [(); 2].map(|()| self.of(terms.sort_of(whole)));
        let is_equation = |term: &&Term| {
            terms.operands_of(Equal, **term).is_some() && terms.mentions(segment, **term)
        };
        let equation = self.all.iter().find(is_equation).copied().unwrap_or(i);
        vec![
            Rule::Instance(all, values[..].into()),
            Rule::Reparameterize(all, values[..].into(), values.iter().copied().take(1).collect()),
            Rule::Witness(all),
            Rule::Choice(function),
            Rule::Least(all, measure),
            Rule::Cases(whole, if self.random.bool() { End::Front } else { End::Back }),
            Rule::Constructed(whole),
            Rule::Congruence(compound, alike),
            Rule::Transitivity([whole, second, third][..].into()),
            Rule::Meaning(compound),
            Rule::Meaning(self.any(|term| {
                terms
                    .as_op(term)
                    .is_some_and(|(op, _)| !matches!(op, Not | And | Add | Equal | LessEqual))
            })),
            Rule::Sizes(relation),
            Rule::Counts(relation),
            Rule::Surroundings(relation),
            Rule::Bounds(i),
            Rule::Product(i, j),
            Rule::Multiple(i, j),
            Rule::Quotient(self.with(&[Divide, Remainder, Modulo])),
            Rule::Powers(self.with(&[Power]), i),
            Rule::Short(segment),
            Rule::Split(segment, i),
            Rule::Exception(segment, equation),
            Rule::Mean(segment, i),
            Rule::Compare(segment, other),
            Rule::EntriesOccur(whole),
            Rule::Repeats(segment),
            Rule::Subset(whole, second),
            Rule::Interval(whole, i, j),
            Rule::Bag(function),
        ]
    }
}

#[test]
fn every_rule_holds_on_small_values() {
    let (grammar, mut held) = (Grammar::default(), BTreeMap::new());
    for seed in seeds(250) {
        let generator = &mut grammar.generator(seed);
        let samples = samples(&grammar, generator);
        let problem = Problem { terms: generator.terms.clone(), ..Problem::default() };
        let (mut kernel, mut all, mut rules) = (Kernel::new(&problem), Vec::new(), Vec::new());
        for sample in samples {
            let normal = kernel.build().normalize(sample);
            [sample, normal].iter().for_each(|&term| subterms(kernel.terms(), term, &mut all));
        }
        for _ in 0..TRIES {
            let mut pool = Pool { terms: kernel.terms(), all: &all, random: &mut generator.random };
            rules.extend(pool.rules());
        }
        let mut instances = BTreeMap::new();
        for rule in rules {
            let formula = kernel.derive(&rule);
            instances.insert(formula, (rule, kernel.witnesses().to_vec()));
        }
        generator.terms = kernel.terms().clone();
        for (formula, (rule, witnesses)) in instances.into_iter().filter(|it| it.0 != Term::TRUE) {
            let total = generator.totalized(formula);
            let total = generator.terms.bind(Binder::Exists, &witnesses, total);
            for model in [generator.model(), generator.model()] {
                let truth = value(&generator.terms, model, total);
                let text = generator.terms.display(formula);
                assert_ne!(
                    truth,
                    Some(Value::Boolean(false)),
                    "seed {seed}: {rule:?} gives {text}"
                );
                let name = format!("{rule:?}").split('(').next().unwrap().to_owned();
                *held.entry(name).or_insert(0) += u32::from(truth.is_some());
            }
        }
    }
    assert!(
        held.len() == 28 && held.values().all(|&count| count > 0),
        "each rule is tried: {held:?}"
    );
}
