//! Random values, drawn where bugs are likely.

use std::rc::Rc;

use fastrand::Rng;
use resolvent_core::{MathType, Program, Scalar, Type};
use resolvent_logic::{Sort, SortKind, Value};

use crate::values::{self, Universe};

/// The limits of `Integer`, and where a sum, a double or a square first passes them.
const BOUNDARIES: [i64; 8] =
    [i64::MAX, i64::MAX, i64::MIN, i64::MIN, 1 << 62, -(1 << 62), 3_037_000_500, 1 << 32];

const CHARACTERS: [char; 14] =
    ['a', 'b', 'c', ' ', '0', '9', 'A', 'z', 'Z', '-', '\n', '\0', 'é', char::MAX];

#[derive(Clone)]
pub struct Dice {
    pub rng: Rng,
    /// Roughly the greatest small number, and the greatest length.
    pub size: u8,
    /// Whether numbers may be near the limits of `Integer`.
    pub is_wild: bool,
    /// Whether the entries of an array are all to differ.
    pub is_dense: bool,
    /// The numbers that the source names.
    pub landmarks: Rc<[i64]>,
    /// The texts that it names.
    pub texts: Rc<[Value]>,
}

impl Dice {
    pub fn new(seed: u64, landmarks: Rc<[i64]>) -> Dice {
        let mut dice = Dice {
            rng: Rng::with_seed(seed),
            size: 1,
            is_wild: false,
            is_dense: false,
            landmarks,
            texts: Rc::default(),
        };
        dice.shake(8);
        dice
    }

    /// Chooses what the next values will be like.
    pub fn shake(&mut self, greatest_size: u8) {
        (self.size, self.is_wild) = (self.rng.u8(1..=greatest_size), self.one_in(4));
        self.is_dense = self.size > 3 && self.one_in(6);
    }

    pub fn one_in(&mut self, chances: u8) -> bool {
        self.rng.u8(..chances) == 0
    }

    pub fn pick<'i, T>(&mut self, items: &'i [T]) -> Option<&'i T> {
        self.rng.choice(items)
    }

    pub fn length(&mut self) -> usize {
        self.rng.u8(..=self.size).into()
    }

    pub fn integer(&mut self) -> i64 {
        let size = i64::from(self.size);
        let centre = match self.rng.u8(..12) {
            0..4 if self.is_wild => self.rng.choice(BOUNDARIES),
            4 | 5 => self.rng.choice(self.landmarks.iter().copied()),
            6 if self.size > 4 => return self.rng.i64(-size..=size * size * 2),
            7 | 8 => return self.rng.i64(-size..=size),
            _ => None,
        };
        match centre {
            Some(centre) => centre.saturating_add(self.rng.choice([-1, 0, 0, 1]).unwrap_or(0)),
            None => self.rng.i64(0..=size),
        }
    }

    pub fn scalar(&mut self, scalar: Scalar) -> Value {
        match scalar {
            Scalar::Integer | Scalar::Unbounded => Value::Integer(self.integer().into()),
            Scalar::Boolean => Value::Boolean(self.rng.bool()),
            Scalar::Character => values::character(self.character()),
            Scalar::Text if let Some(named) = self.named_text() => named,
            Scalar::Text => {
                let characters = (0..self.length()).map(|_| self.scalar(Scalar::Character));
                Value::String(characters.collect())
            }
            _ => values::initial(scalar),
        }
    }

    /// Lines of words and numbers, as a file might hold.
    pub fn lines(&mut self) -> String {
        let mut text = String::new();
        for _ in 0..3 * self.length() {
            text += &match self.rng.bool() {
                true => self.integer().to_string(),
                false => values::as_text(&self.scalar(Scalar::Text)),
            };
            text.push(if self.one_in(3) { '\n' } else { ' ' });
        }
        text
    }

    /// A value of `sort` that is likely to be of the type `ty`.
    pub fn value(
        &mut self,
        program: &dyn Program,
        universe: Universe,
        ty: &MathType,
        sort: Sort,
    ) -> Option<Value> {
        let Universe { terms, model } = universe;
        match (ty, terms.kind(sort)) {
            (MathType::Program(Type::Scalar(scalar)), _) => Some(self.scalar(*scalar)),
            (MathType::Program(Type::Family(stream)), _)
                if program.unit(stream.item.unit).is_primitive_concept() && self.rng.bool() =>
            {
                Some(values::open_stream(values::text(&self.lines())))
            }
            (MathType::Program(ty), _) if let Some(ty) = program.model_of(ty) => {
                self.value(program, universe, &ty, sort)
            }
            (MathType::String(ty), _)
                if **ty == MathType::Program(Type::Scalar(Scalar::Character))
                    && let Some(named) = self.named_text() =>
            {
                Some(named)
            }
            (MathType::String(ty), &SortKind::String(sort)) => {
                let entries = (0..self.length()).map(|_| self.value(program, universe, ty, sort));
                Some(Value::String(entries.collect::<Option<_>>()?))
            }
            (MathType::Record(types), SortKind::Record(sorts)) => {
                let fields = types
                    .iter()
                    .zip(sorts)
                    .map(|(ty, sort)| self.value(program, universe, &ty.1, sort.1));
                Some(Value::Record(fields.collect::<Option<_>>()?))
            }
            (MathType::FiniteSet(ty), &SortKind::Set(sort)) => {
                let members = (0..self.length()).map(|_| self.value(program, universe, ty, sort));
                universe.set_of(sort, members.collect::<Option<_>>()?)
            }
            _ => model.random_value_up_to(self.size, terms, sort, &mut self.rng),
        }
    }

    /// Now and then, since chance would never spell one.
    fn named_text(&mut self) -> Option<Value> {
        let is_due = !self.texts.is_empty() && self.one_in(4);
        is_due.then(|| self.texts[self.rng.usize(..self.texts.len())].clone())
    }

    fn character(&mut self) -> char {
        let named = self.rng.choice(self.landmarks.iter()).and_then(|&it| u32::try_from(it).ok());
        match named.and_then(char::from_u32).filter(|it| !it.is_control() && self.one_in(3)) {
            Some(named) => named,
            None => CHARACTERS[self.rng.usize(..CHARACTERS.len().min(2 * usize::from(self.size)))],
        }
    }
}
