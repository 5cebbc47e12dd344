//! Makes a well-typed program from a seed.

use fastrand::Rng;

use super::tree::*;

const OPERATIONS: usize = 6;
const DEEPEST_BLOCK: usize = 3;
const EXTREMES: [i64; 8] =
    [i64::MIN, i64::MIN + 1, -(1 << 32), 1000003, 1 << 31, 1 << 62, i64::MAX - 1, i64::MAX];

pub fn program(seed: u64) -> Program {
    let mut random = Rng::with_seed(seed);
    let shared = vec![INTEGER, random.usize(..TYPES.len()), random.usize(..TYPES.len())];
    let operations = (0..=OPERATIONS).map(|index| head(&mut random, index == OPERATIONS)).collect();
    let mut program = Program { shared, operations };
    for current in 0..=OPERATIONS {
        let mut generator =
            Generator { random: &mut random, program: &program, current, may_recur: false };
        program.operations[current].body = generator.body();
    }
    program
}

fn head(random: &mut Rng, is_main: bool) -> Operation {
    let has_result = !is_main && random.bool();
    let (mut modes, mut locals) = (vec!["evaluates"], vec![INTEGER]);
    for _ in 0..random.usize(..4) {
        let ty = if random.bool() { INTEGER } else { random.usize(..TYPES.len()) };
        modes.push(match random.u8(..3) {
            0 if ty <= TEXT => "evaluates",
            1 | 2 if !has_result => "updates",
            _ => "preserves",
        });
        locals.push(ty);
    }
    if is_main {
        modes.clear();
        locals.extend(0..TYPES.len());
    }
    locals.extend([random.usize(..=TEXT), INTEGER, INTEGER, BOOLEAN, random.usize(..TYPES.len())]);
    // The last locals count the rounds of loops.
    locals.extend([INTEGER; DEEPEST_BLOCK]);
    Operation { modes, has_result, locals, body: Vec::new(), on_entry: Bounds::default() }
}

struct Generator<'a> {
    random: &'a mut Rng,
    program: &'a Program,
    current: usize,
    /// The code is guarded by a test that local 0, the fuel, is positive.
    may_recur: bool,
}

impl Generator<'_> {
    fn body(&mut self) -> Vec<Statement> {
        let is_main = self.current == OPERATIONS;
        let mut body = Vec::from_iter(is_main.then(|| set(0, Expression::Integer(3))));
        for _ in 0..if is_main { 5 } else { self.random.usize(1..3) } {
            body.extend(self.block(0));
        }
        for ty in [INTEGER, BOOLEAN, TEXT].repeat(if is_main { 10 } else { 0 }) {
            body.extend(self.place(ty, false, &[], 0).map(Expression::Place).map(Statement::Write));
        }
        if self.operation().has_result {
            let result = self.operation().modes.len();
            body.push(set(result, self.expression(self.operation().locals[result], 2)));
        }
        body
    }

    fn block(&mut self, depth: usize) -> Vec<Statement> {
        let mut block = Vec::new();
        for _ in 0..self.random.usize(1..5 - depth.min(2)) {
            self.statement(depth, &mut block);
        }
        block
    }

    fn statement(&mut self, depth: usize, block: &mut Vec<Statement>) -> Option<()> {
        let scalar = [INTEGER, INTEGER, INTEGER, BOOLEAN, TEXT][self.random.usize(..5)];
        let statement = match self.random.u8(..if depth < DEEPEST_BLOCK { 16 } else { 10 }) {
            0..4 => {
                Statement::Assign(self.place(scalar, true, &[], 1)?, self.expression(scalar, 3))
            }
            4 | 5 => {
                let ty = self.random.usize(..TYPES.len());
                Statement::Swap(self.place(ty, true, &[], 1)?, self.place(ty, true, &[], 1)?)
            }
            6 | 7 => Statement::Write(self.expression(scalar, 2)),
            8 | 9 if self.operation().has_result => return None,
            8 | 9 => Statement::Call(self.call(None, 1)?),
            10..13 => {
                let otherwise = if self.random.bool() { self.block(depth + 1) } else { Vec::new() };
                Statement::If(self.expression(BOOLEAN, 3), self.block(depth + 1), otherwise)
            }
            13 => {
                let before = std::mem::replace(&mut self.may_recur, true);
                let then = self.block(depth + 1);
                self.may_recur = before;
                Statement::If(binary("<", Expression::Integer(0), read(0)), then, Vec::new())
            }
            _ => {
                let counter = self.first_counter() + depth;
                block.push(set(counter, Expression::Integer(self.random.i64(-1..3))));
                self.repeat(counter, depth)
            }
        };
        block.push(statement);
        Some(())
    }

    fn repeat(&mut self, counter: usize, depth: usize) -> Statement {
        let limit = match self.random.bool() {
            true => Expression::Integer(self.random.i64(0..5)),
            false => binary("mod", self.expression(INTEGER, 0), Expression::Integer(5)),
        };
        let mut condition = binary(self.pick(&["<", "<="]), read(counter), limit);
        if self.random.u8(..3) == 0 {
            condition = binary("and", condition, self.expression(BOOLEAN, 2));
        }
        let mut body = self.block(depth + 1);
        let ty = self.pick(&[INTEGER, BOOLEAN]);
        if let Some(mut filled) = self.place(ty, true, &[], 0)
            && let Some(Selector::Index { index, .. }) = filled.path.last_mut()
            && self.random.bool()
        {
            *index = read(counter);
            body = vec![Statement::Assign(filled, self.expression(ty, 0))];
        }
        body.push(set(counter, binary("+", read(counter), Expression::Integer(1))));
        Statement::While(condition, body, Bounds::default())
    }

    fn expression(&mut self, ty: Type, depth: usize) -> Expression {
        let choice = self.random.u8(..if depth == 0 { 3 } else { 10 });
        let below = depth.saturating_sub(1);
        let found = match (choice, ty) {
            (0, _) => None,
            (1 | 2, _) => self.place(ty, false, &[], below).map(Expression::Place),
            (3, _) => self.call(Some(ty), below).map(Expression::Call),
            (4, INTEGER) => Some(Expression::Unary("Length", self.expression(TEXT, below).into())),
            (4, BOOLEAN) => Some(Expression::Unary("not", self.expression(BOOLEAN, below).into())),
            _ => {
                let (operators, operand): (&[_], _) = match (choice, ty) {
                    (_, INTEGER) => {
                        (&["+", "+", "-", "-", "*", "*", "/", "mod", "mod", "rem", "**"], INTEGER)
                    }
                    (5 | 6, BOOLEAN) => (&["and", "or"], BOOLEAN),
                    (7, BOOLEAN) => (&["=", "/="], self.random.usize(..=TEXT)),
                    (_, BOOLEAN) => (&["<", "<=", ">", ">=", "=", "/="], INTEGER),
                    _ => (&["Merger"], TEXT),
                };
                let right_depth = self.random.usize(..=below);
                Some(binary(
                    self.pick(operators),
                    self.expression(operand, below),
                    self.expression(operand, right_depth),
                ))
            }
        };
        found.unwrap_or_else(|| match (ty, self.random.u8(..8)) {
            (INTEGER, 0) => Expression::Integer(self.pick(&EXTREMES)),
            (INTEGER, 1) => Expression::Integer(self.random.i64(..) >> self.random.u8(..64)),
            (INTEGER, _) => Expression::Integer(self.random.i64(-4..12)),
            (BOOLEAN, _) => Expression::Boolean(self.random.bool()),
            _ => Expression::Text(self.pick(&["", "a", "bé", "→cd"])),
        })
    }

    /// An operation calls those before it freely, and the others only with less fuel.
    fn call(&mut self, result: Option<Type>, depth: usize) -> Option<Call> {
        let reach = if self.may_recur { OPERATIONS } else { self.current };
        let operations = &self.program.operations;
        let fits = |&callee: &usize| {
            let Operation { has_result, locals, modes, .. } = &operations[callee];
            has_result.then(|| locals[modes.len()]) == result
        };
        let callee = self.random.choice((0..reach).filter(fits).collect::<Vec<_>>())?;
        let spent = Expression::Integer((callee >= self.current).into());
        let mut arguments = vec![binary("-", read(0), spent)];
        let mut taken = Vec::from_iter((0..self.program.shared.len()).map(Root::Shared));
        for (&mode, &ty) in operations[callee].modes.iter().zip(&operations[callee].locals).skip(1)
        {
            arguments.push(if mode == "evaluates" {
                self.expression(ty, depth)
            } else {
                let place = self.place(ty, mode == "updates", &taken, depth)?;
                taken.push(place.root);
                Expression::Place(place)
            });
        }
        Some(Call { callee, arguments })
    }

    fn place(
        &mut self,
        wanted: Type,
        is_written: bool,
        taken: &[Root],
        depth: usize,
    ) -> Option<Place> {
        let operation = &self.program.operations[self.current];
        let locals =
            operation.locals.iter().enumerate().map(|(index, &ty)| (Root::Local(index), ty));
        let shared =
            self.program.shared.iter().enumerate().map(|(index, &ty)| (Root::Shared(index), ty));
        let is_writable = |root| match root {
            Root::Local(index) => {
                (1..self.first_counter()).contains(&index)
                    && operation.modes.get(index) != Some(&"preserves")
            }
            Root::Shared(_) => !operation.has_result,
        };
        let roots = locals.chain(shared).filter(|&(root, ty)| {
            holds(ty, wanted) && !taken.contains(&root) && (!is_written || is_writable(root))
        });
        let roots: Vec<_> = roots.collect();
        let (root, mut ty) = self.random.choice(roots)?;
        let mut path = Vec::new();
        while ty != wanted {
            match TYPES[ty] {
                Shape::Array(lower, upper, entry) => {
                    let index = match self.random.bool() {
                        true => read(self.first_counter() + self.random.usize(..DEEPEST_BLOCK)),
                        false if depth == 0 => Expression::Integer(self.random.i64(lower..=upper)),
                        false => self.expression(INTEGER, depth),
                    };
                    path.push(Selector::index(ty, index));
                    ty = entry;
                }
                Shape::Record(fields) => {
                    let fitting = (0..fields.len()).filter(|&field| holds(fields[field], wanted));
                    let field = self.random.choice(fitting.collect::<Vec<_>>())?;
                    path.push(Selector::Field(field));
                    ty = fields[field];
                }
                Shape::Scalar(_) => unreachable!("it holds the wanted type"),
            }
        }
        Some(Place { root, path })
    }

    fn operation(&self) -> &Operation {
        &self.program.operations[self.current]
    }

    fn first_counter(&self) -> usize {
        self.operation().locals.len() - DEEPEST_BLOCK
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }
}

fn holds(ty: Type, wanted: Type) -> bool {
    ty == wanted
        || match TYPES[ty] {
            Shape::Scalar(_) => false,
            Shape::Array(_, _, entry) => holds(entry, wanted),
            Shape::Record(fields) => fields.iter().any(|&field| holds(field, wanted)),
        }
}
