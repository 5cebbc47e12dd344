//! Does two rounds of a simple counted loop at once, in the two lanes of vector registers.
//!
//! The loop itself stays, and does at least the last round. So its temporaries end as they would have.

use rustc_hash::FxHashMap;

use super::counted::Counted;
use crate::ir::*;

/// Pairs of rounds for each test. Each has sums of its own, so that their additions overlap.
const PAIRS: i64 = 2;
const WORD: i64 = Width::Full as i64;
const LARGEST_BODY: usize = 40;
const MOST_OVERLAP_TESTS: usize = 8;

pub fn is_possible(repeat: &Loop) -> bool {
    Plan::new(repeat, 0).is_some()
}

pub fn vectorize(repeat: &Loop, function: &mut Function) -> Option<Block> {
    let plan = Plan::new(repeat, function.variable_count)?;
    function.variable_count = plan.variable_count;
    let Plan { counted, first, mut before, body, after, is_safe, .. } = plan;
    let batches = counted.in_batches((2 * PAIRS, 1), first, body, function);
    before.push(Instruction::If { condition: is_safe, then: batches, otherwise: Vec::new() });
    Some([before, after, vec![Instruction::Loop(repeat.clone())]].concat())
}

/// What a variable of the loop has become, for one pair of rounds.
#[derive(Clone, Copy)]
enum Kind {
    Fixed(Operand),
    /// The counter plus a fixed operand and a constant.
    Position(Operand, i64),
    Lanes(Variable),
    /// The lanes that are still to be added to the variable. They can only be added to.
    Sum(Variable, Variable),
}

struct Access {
    address: Address,
    shift: Operand,
    is_store: bool,
}

struct Plan {
    counted: Counted,
    /// The counter, in the first round of a batch.
    first: Variable,
    variable_count: usize,
    assigned: VariableSet,
    kinds: FxHashMap<Variable, Kind>,
    splats: FxHashMap<Operand, Variable>,
    /// Of the present pair, in order.
    accesses: Vec<Access>,
    before: Block,
    body: Block,
    after: Block,
    is_safe: Operand,
}

impl Plan {
    fn new(repeat: &Loop, variable_count: usize) -> Option<Plan> {
        let counted = Counted::recognize(repeat).filter(|counted| counted.step.abs() == 1)?;
        let mut plan = (size(&repeat.body) <= LARGEST_BODY).then(|| Plan {
            counted,
            first: Variable(variable_count),
            variable_count: variable_count + 1,
            assigned: written(&[&repeat.test, &repeat.body]),
            kinds: FxHashMap::default(),
            splats: FxHashMap::default(),
            accesses: Vec::new(),
            before: Vec::new(),
            body: Vec::new(),
            after: Vec::new(),
            is_safe: 1.into(),
        })?;
        (0..PAIRS).try_for_each(|pair| plan.pair(pair, &repeat.body))?;
        plan.test_overlaps()?;
        (!plan.accesses.is_empty()).then_some(plan)
    }

    fn pair(&mut self, pair: i64, body: &Block) -> Option<()> {
        let Counted { counter, step, .. } = self.counted;
        // The lower lane has the lower position, whichever way the loop goes.
        let position = Kind::Position(0.into(), 2 * pair * step + step.min(0));
        self.kinds = FxHashMap::from_iter([(counter, position)]);
        self.accesses.clear();
        let mut sums = Vec::new();
        for instruction in code_of(body) {
            let mut read = Vec::new();
            instruction.clone().operands_mut(|operand| read.extend(operand.variable()));
            for variable in read {
                if self.assigned.contains(&variable) && !self.kinds.contains_key(&variable) {
                    let lanes = self.prepare(Expression::Pair(0.into(), 0.into()));
                    self.kinds.insert(variable, Kind::Sum(variable, lanes));
                    sums.push((variable, lanes));
                }
            }
            self.instruction(instruction)?;
        }
        sums.into_iter().try_for_each(|(variable, lanes)| self.close_sum(variable, lanes))
    }

    fn instruction(&mut self, instruction: &Instruction) -> Option<()> {
        match *instruction {
            Instruction::Set(target, expression) => {
                let kind = self.expression(expression)?;
                self.kinds.insert(target, kind);
            }
            Instruction::Store(address, value) => {
                let (value, address) =
                    (self.lanes(self.kind(value))?, self.address(address, true)?);
                self.body.push(Instruction::Store(address, value.into()));
            }
            _ => return None,
        }
        Some(())
    }

    fn expression(&mut self, expression: Expression) -> Option<Kind> {
        use Operand::Constant;
        let lanes = match expression {
            Expression::Copy(source) => return Some(self.kind(source)),
            Expression::Binary(operator @ (Operator::Add | Operator::Subtract), x, y) => {
                return self.sum(operator, self.kind(x), self.kind(y));
            }
            Expression::Binary(Operator::Multiply, x, Constant(factor)) => {
                near_power_of_two(factor)?;
                Expression::Binary(
                    Operator::Multiply,
                    self.lanes(self.kind(x))?.into(),
                    factor.into(),
                )
            }
            Expression::Divide(division, [x, Constant(divisor @ 1..)], [range, _])
                if divisor.count_ones() == 1
                    && (division == Division::Modulo || 0 <= range.low) =>
            {
                let x = self.lanes(self.kind(x))?.into();
                if division == Division::Quotient {
                    Expression::Divide(
                        division,
                        [x, divisor.into()],
                        [range, Range::point(divisor)],
                    )
                } else {
                    let mask = self.lanes(Kind::Fixed(Constant(divisor - 1)))?;
                    Expression::Binary(Operator::And, x, mask.into())
                }
            }
            Expression::Load(address) => Expression::Load(self.address(address, false)?),
            _ => return None,
        };
        Some(Kind::Lanes(self.compute(lanes)))
    }

    fn sum(&mut self, operator: Operator, left: Kind, right: Kind) -> Option<Kind> {
        use Kind::*;
        let adds = operator == Operator::Add;
        Some(match (left, right) {
            (Fixed(_), Position(..)) | (Fixed(_) | Position(..) | Lanes(_), Sum(..)) if adds => {
                return self.sum(operator, right, left);
            }
            (Position(shift, offset), Fixed(Operand::Constant(amount))) => {
                Position(shift, operator.apply(offset, amount)?)
            }
            (Position(Operand::Constant(0), offset), Fixed(shift)) if adds => {
                Position(shift, offset)
            }
            (Position(shift, offset), Fixed(more)) => {
                Position(self.prepare(Expression::Binary(operator, shift, more)).into(), offset)
            }
            (Sum(variable, lanes), _) => {
                let more = self.lanes(right)?.into();
                Sum(variable, self.compute(Expression::Binary(operator, lanes.into(), more)))
            }
            _ => {
                let (left, right) = (self.lanes(left)?.into(), self.lanes(right)?.into());
                Lanes(self.compute(Expression::Binary(operator, left, right)))
            }
        })
    }

    fn close_sum(&mut self, variable: Variable, lanes: Variable) -> Option<()> {
        let Kind::Sum(owner, total) = self.kinds[&variable] else { return None };
        self.body.push(Instruction::copy(lanes, total));
        let part = self.new_variable();
        let added = Expression::Binary(Operator::Add, variable.into(), part.into());
        self.after.extend([
            Instruction::Set(part, Expression::SumOfLanes(lanes.into())),
            Instruction::Set(variable, added),
        ]);
        (owner == variable).then_some(())
    }

    fn address(&mut self, address: Address, is_store: bool) -> Option<Address> {
        let (Kind::Fixed(base), Kind::Position(shift, excess), Width::Full, WORD) =
            (self.kind(address.base), self.kind(address.index), address.width, address.stride)
        else {
            return None;
        };
        let offset = address.offset.wrapping_add(excess.wrapping_mul(WORD));
        self.accesses.push(Access {
            address: Address { base, offset, ..address },
            shift,
            is_store,
        });
        let base = match shift {
            Operand::Constant(0) => base,
            index => self
                .prepare(Expression::AddressOf(Address { base, index, offset: 0, ..address }))
                .into(),
        };
        Some(Address { base, index: self.first.into(), offset, width: Width::Pair, ..address })
    }

    /// Two accesses change places if the later one, in one round, meets the earlier in the next.
    fn test_overlaps(&mut self) -> Option<()> {
        let (accesses, step) = (std::mem::take(&mut self.accesses), self.counted.step);
        let each = accesses.iter().enumerate();
        let pairs = each.flat_map(|(at, x)| accesses[at + 1..].iter().map(move |y| (x, y)));
        let mut tests = 0;
        for (x, y) in pairs
            .filter(|(x, y)| x.address.region == y.address.region && (x.is_store || y.is_store))
        {
            let lead = y.address.offset.wrapping_sub(x.address.offset).wrapping_mul(step);
            if (x.address.base, x.shift) == (y.address.base, y.shift) {
                // A load that trails a store may be right, but would stall.
                let trails = if y.is_store { lead > 0 } else { lead < 0 };
                (lead != WORD && !trails).then_some(())?;
                continue;
            }
            let [next, this] = [(x, step * WORD), (y, 0)].map(|(access, ahead)| {
                let (index, offset) = (access.shift, access.address.offset.wrapping_add(ahead));
                self.prepare(Expression::AddressOf(Address { index, offset, ..access.address }))
                    .into()
            });
            let differ = Operator::Compare(Relation::EQUAL.negated());
            let are_apart = self.prepare(Expression::Binary(differ, next, this)).into();
            self.is_safe =
                self.prepare(Expression::Binary(Operator::And, are_apart, self.is_safe)).into();
            tests += 1;
        }
        self.accesses = accesses;
        (tests <= MOST_OVERLAP_TESTS).then_some(())
    }

    fn kind(&self, operand: Operand) -> Kind {
        let known = operand.variable().and_then(|variable| self.kinds.get(&variable));
        known.copied().unwrap_or(Kind::Fixed(operand))
    }

    fn lanes(&mut self, kind: Kind) -> Option<Variable> {
        match kind {
            Kind::Lanes(lanes) => Some(lanes),
            Kind::Fixed(operand) => Some(self.splat(operand)),
            Kind::Position(shift, offset) => {
                let [low, high] = [offset, offset.checked_add(1)?].map(|offset| {
                    self.prepare(Expression::Binary(Operator::Add, shift, offset.into()))
                });
                let offsets = self.prepare(Expression::Pair(low.into(), high.into()));
                let counters = self.compute(Expression::Pair(self.first.into(), self.first.into()));
                Some(self.compute(Expression::Binary(
                    Operator::Add,
                    counters.into(),
                    offsets.into(),
                )))
            }
            Kind::Sum(..) => None,
        }
    }

    fn compute(&mut self, expression: Expression) -> Variable {
        let result = self.new_variable();
        self.body.push(Instruction::Set(result, expression));
        result
    }

    /// The operand in both lanes, made once before the loop.
    fn splat(&mut self, operand: Operand) -> Variable {
        let known = self.splats.get(&operand).copied();
        let lanes = known.unwrap_or_else(|| self.prepare(Expression::Pair(operand, operand)));
        *self.splats.entry(operand).or_insert(lanes)
    }

    /// Computes it before the loop.
    fn prepare(&mut self, expression: Expression) -> Variable {
        let result = self.new_variable();
        self.before.push(Instruction::Set(result, expression));
        result
    }

    fn new_variable(&mut self) -> Variable {
        self.variable_count += 1;
        Variable(self.variable_count - 1)
    }
}
