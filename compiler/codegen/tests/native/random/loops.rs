//! Makes a program of short loops over long arrays, of the kinds that are unrolled, rotated and
//! vectorized. Their entries often lie side by side, and their rows are often the same.

use fastrand::Rng;

use super::tree::Expression::Integer;
use super::tree::*;

const KERNELS: usize = 8;
const CALLS_OF_EACH: usize = 5;

/// The locals of each operation. Those before `COUNTER` are a kernel's parameters.
const LOCALS: [Type; 11] =
    [INTEGER, INTEGER, INTEGER, INTEGER, INTEGER, LONG_ROWS, LONG, LONG, INTEGER, INTEGER, INTEGER];
const LOW: usize = 0;
const HIGH: usize = 1;
const SHIFT: usize = 2;
const ROWS: [usize; 2] = [3, 4];
const GRID: usize = 5;
const ARRAYS: [usize; 2] = [6, 7];
const COUNTER: usize = 8;
const SCALARS: [usize; 2] = [9, 10];

pub fn program(seed: u64) -> Program {
    let mut generator = Generator { random: Rng::with_seed(seed), is_plain: false };
    let modes = [["evaluates"; GRID].as_slice(), &["updates"; COUNTER - GRID]].concat();
    let mut operations: Vec<_> =
        (0..KERNELS).map(|_| operation(&modes, generator.kernel())).collect();
    operations.extend([operation(&modes, report_and_stir()), operation(&[], generator.main())]);
    Program { shared: Vec::new(), operations }
}

fn operation(modes: &[&'static str], body: Vec<Statement>) -> Operation {
    let (modes, locals) = (modes.into(), LOCALS.into());
    Operation { modes, has_result: false, locals, body, on_entry: Bounds::default() }
}

/// Prints a checksum of all entries, and leaves them with mixed signs and of moderate size.
fn report_and_stir() -> Vec<Statement> {
    let sum = SCALARS[0];
    let rows = (0..2).map(|row| (GRID, Some(row))).chain(ARRAYS.map(|array| (array, None)));
    let mut body = Vec::new();
    for (array, row) in rows {
        let here = || entry(array, row.map(Integer), read(COUNTER));
        let small = binary("mod", Expression::Place(here()), Integer(1000003));
        let mixed =
            binary("+", binary("*", read(sum), Integer(31)), binary("+", small, Integer(7)));
        body.push(set(sum, binary("mod", mixed, Integer(999983))));
        body.push(Statement::Assign(here(), binary("-", read(sum), Integer(500000))));
    }
    body.push(set(COUNTER, binary("+", read(COUNTER), Integer(1))));
    let repeat =
        Statement::While(binary("<=", read(COUNTER), Integer(37)), body, Bounds::default());
    vec![set(COUNTER, Integer(-6)), repeat, Statement::Write(read(sum))]
}

struct Generator {
    random: Rng,
    /// The loop has only what a vector can do.
    is_plain: bool,
}

impl Generator {
    fn main(&mut self) -> Vec<Statement> {
        let callees = (0..KERNELS * CALLS_OF_EACH).flat_map(|call| [KERNELS, call % KERNELS]);
        let calls = callees.chain([KERNELS]).map(|callee| {
            let ranges = [0..6, 0..31, -2..3, 0..2, 0..2];
            let numbers = ranges.map(|range| Integer(self.random.i64(range)));
            let arguments = numbers.into_iter().chain((GRID..COUNTER).map(read)).collect();
            Statement::Call(Call { callee, arguments })
        });
        calls.collect()
    }

    fn kernel(&mut self) -> Vec<Statement> {
        self.is_plain = self.random.bool();
        let step = if self.is_plain || self.random.bool() { 1 } else { self.random.i64(2..4) };
        let (first, last, relations, step) = match self.random.bool() {
            true => (LOW, HIGH, ["<", "<="], step),
            false => (HIGH, LOW, [">", ">="], -step),
        };
        let mut condition = binary(self.pick(&relations), read(COUNTER), read(last));
        if !self.is_plain && self.random.bool() {
            condition = binary("and", condition, self.comparison());
        }
        let mut body: Vec<_> = (0..self.random.usize(1..4)).map(|_| self.statement()).collect();
        let advance = set(COUNTER, binary("+", read(COUNTER), Integer(step)));
        body.insert(
            if self.random.bool() { body.len() } else { self.random.usize(..body.len()) },
            advance,
        );
        let repeat = Statement::While(condition, body, Bounds::default());
        let results = [COUNTER, SCALARS[0], SCALARS[1]].map(|local| Statement::Write(read(local)));
        [set(COUNTER, read(first)), set(SCALARS[0], read(SHIFT)), repeat]
            .into_iter()
            .chain(results)
            .collect()
    }

    fn statement(&mut self) -> Statement {
        let scalar = self.pick(&SCALARS);
        match self.random.u8(..if self.is_plain { 7 } else { 13 }) {
            0..3 => Statement::Assign(self.place(), self.expression(2)),
            3 => Statement::Swap(self.place(), self.place()),
            4 | 5 => set(scalar, binary(self.pick(&["+", "-"]), read(scalar), self.expression(1))),
            6 => set(scalar, self.expression(1)),
            10.. => self.choice(),
            _ => {
                let mut condition = self.comparison();
                if self.random.bool() {
                    condition = binary(self.pick(&["and", "or"]), condition, self.comparison());
                }
                let otherwise = self.random.bool().then(|| self.statement()).into_iter().collect();
                Statement::If(condition, vec![set(scalar, self.expression(1))], otherwise)
            }
        }
    }

    /// A tiny `If` whose branches compute with what it has tested, and so know different ranges of it.
    fn choice(&mut self) -> Statement {
        let (tested, target) = (self.pick(&[COUNTER, SHIFT, SCALARS[0]]), SCALARS[1]);
        let limit = Integer(self.pick(&[-1, 0, 0, 1, 9]));
        let condition = binary(self.pick(&["<", "<=", ">", ">="]), read(tested), limit);
        let [then, otherwise] = [(); 2].map(|()| {
            let operator = self.pick(&["/", "/", "rem", "mod", "*"]);
            let operand = Integer(self.pick(&[-3, 2, 3, 3, 10]));
            vec![set(target, binary(operator, read(tested), operand))]
        });
        Statement::If(condition, then, otherwise)
    }

    fn comparison(&mut self) -> Expression {
        binary(self.pick(&["<", ">=", "/=", "/="]), self.expression(0), self.expression(0))
    }

    fn expression(&mut self, depth: usize) -> Expression {
        let below = depth.saturating_sub(1);
        match self.random.u8(..if depth == 0 { 6 } else { 12 }) {
            0..4 => Expression::Place(self.place()),
            4 => read(self.pick(&[COUNTER, COUNTER, SHIFT, SCALARS[0], SCALARS[1]])),
            5 => Integer(self.random.i64(-3..20)),
            6..9 => binary(self.pick(&["+", "-"]), self.expression(below), self.expression(below)),
            _ => {
                let (operator, operand) =
                    (self.pick(&["*", "mod", "mod", "/", "rem"]), self.expression(below));
                binary(operator, operand, Integer(self.pick(&[1, 2, 3, 4, 8, 10, 64])))
            }
        }
    }

    fn place(&mut self) -> Place {
        let mut index = binary("+", read(COUNTER), Integer(self.pick(&[0, 0, 0, 1, -1, 2, -2])));
        match self.random.u8(..8) {
            0 | 1 => index = binary(self.pick(&["+", "-"]), index, read(SHIFT)),
            2 if !self.is_plain => index = read(LOW),
            _ => {}
        }
        match self.random.bool() {
            true => entry(GRID, Some(read(self.pick(&ROWS))), index),
            false => entry(self.pick(&ARRAYS), None, index),
        }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }
}

fn entry(array: usize, row: Option<Expression>, index: Expression) -> Place {
    let row = row.map(|row| Selector::index(LONG_ROWS, row));
    Place {
        root: Root::Local(array),
        path: row.into_iter().chain([Selector::index(LONG, index)]).collect(),
    }
}
