//! Small random values, to try a formula on.

use fastrand::Rng;

use crate::{Model, Sort, SortKind, Terms, Value};

/// No string is longer, and no tree higher.
const MOST_ROOM: u8 = 8;

impl Model {
    /// A small value of `sort`, unless it has functions on a finite sort too large to list.
    pub fn random_value(&self, terms: &Terms, sort: Sort, random: &mut Rng) -> Option<Value> {
        self.random_value_up_to(random.u8(1..=4), terms, sort, random)
    }

    /// As [`Model::random_value`], with no number, length or height above `size`.
    pub fn random_value_up_to(
        &self,
        size: u8,
        terms: &Terms,
        sort: Sort,
        random: &mut Rng,
    ) -> Option<Value> {
        Sampler { model: self, terms, random, greatest: size.into() }
            .value(sort, size.min(MOST_ROOM))
    }
}

struct Sampler<'a> {
    model: &'a Model,
    terms: &'a Terms,
    random: &'a mut Rng,
    greatest: i32,
}

impl Sampler<'_> {
    /// `room` shrinks on the way down, which bounds nested collections and trees.
    fn value(&mut self, sort: Sort, room: u8) -> Option<Value> {
        let several = |this: &mut Self, sort| -> Option<Vec<Value>> {
            (0..this.random.u8(..=room)).map(|_| this.value(sort, room.div_ceil(2))).collect()
        };
        Some(match self.terms.kind(sort) {
            SortKind::Boolean => Value::Boolean(self.random.bool()),
            SortKind::Integer => {
                let least = if self.random.bool() { -self.greatest } else { 0 };
                Value::Integer(self.random.i32(least..=self.greatest).into())
            }
            SortKind::Variable { .. } => {
                Value::Element(self.random.u32(..self.model.universe(sort)))
            }
            SortKind::String(entry) => Value::String(several(self, *entry)?.into()),
            SortKind::Multiset(member) => {
                let mut members = several(self, *member)?;
                members.sort();
                Value::Multiset(members.into())
            }
            SortKind::Record(fields) => {
                Value::Record(fields.iter().map(|f| self.value(f.1, room)).collect::<Option<_>>()?)
            }
            SortKind::Data { .. } if room == 0 => self.model.plain_value(self.terms, sort)?,
            SortKind::Data { .. } => self.data(sort, room)?,
            SortKind::Set(_) | SortKind::Function(..) => {
                let (keys, result) = self.terms.mapping(sort)?;
                self.table(keys, result, room)?
            }
        })
    }

    fn data(&mut self, data: Sort, room: u8) -> Option<Value> {
        let constructors = self.terms.constructors(data)?;
        // A second draw keeps half of all trees from being a leaf.
        let [first, second] = [(); 2].map(|()| self.random.usize(..constructors.len()));
        let index = if constructors[first].is_recursive(data) { first } else { second };
        let fields = constructors[index].field_sorts().map(|sort| {
            // Some subtrees are cut short, so that lopsided trees are common.
            let room = if sort == data && self.random.u8(..3) == 0 { 0 } else { room - 1 };
            self.value(sort, room)
        });
        Some(Value::Data(index as u32, fields.collect::<Option<_>>()?))
    }

    fn table(&mut self, keys: &[Sort], result: Sort, room: u8) -> Option<Value> {
        let [key, rest @ ..] = keys else { return self.value(result, room.div_ceil(2)) };
        let mut default = self.table(rest, result, room)?;
        let entries = (0..self.random.u8(..=room.saturating_add(1)))
            .map(|_| Some((self.value(*key, room.div_ceil(2))?, self.table(rest, result, room)?)));
        let mut entries: Vec<(Value, Value)> = entries.collect::<Option<_>>()?;
        // Sizes and sums over an infinite sort are only specified when nearly all results are plain.
        if rest.is_empty() && self.random.bool() {
            default = self.model.plain_value(self.terms, result)?;
            let end = (Value::Integer((self.greatest + 1).into()), default.clone());
            entries.extend((*key == Sort::INTEGER).then_some(end));
        }
        self.model.table(self.terms, *key, default, entries)
    }
}
