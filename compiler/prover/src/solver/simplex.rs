//! Bounds on linear forms over the rationals: the simplex method of Dutertre and de Moura.

use resolvent_kernel::Linear;
use resolvent_logic::{IBig, Term};
use smallvec::SmallVec;

use super::{Lit, Number};

/// After this many pivots in one check, the order is Bland's, which cannot cycle.
const FREE_PIVOTS: usize = 200;

pub(crate) type ColumnId = usize;
type Entries = Vec<(ColumnId, Number)>;

/// Literals with factors whose sum is a contradiction. A factor is positive where the literal is
/// used as an upper bound.
pub(super) type Conflict = Vec<(Lit, Number)>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Lower,
    Upper,
}

#[derive(Clone)]
pub(crate) struct Bound {
    pub value: Number,
    pub reason: Lit,
}

/// A monomial, or a linear form over monomials.
pub(crate) struct Column {
    pub term: Term,
    pub bounds: [Option<Bound>; 2],
    /// Empty for a monomial.
    pub definition: Entries,
    value: Number,
    /// A form gets its row when it is first bounded.
    is_dormant: bool,
    basic_in: Option<usize>,
    used_in: SmallVec<[u32; 6]>,
    is_suspect: bool,
}

/// `basic` is the sum of the entries, which are in order of column.
struct Row {
    basic: ColumnId,
    entries: Entries,
}

#[derive(Default)]
pub(crate) struct Simplex {
    pub columns: Vec<Column>,
    rows: Vec<Row>,
    /// The basic columns that may be out of bounds.
    suspects: Vec<ColumnId>,
    replaced: Vec<(ColumnId, Side, Option<Bound>)>,
    pub steps: u64,
}

impl Side {
    pub fn opposite(self) -> Side {
        if self == Side::Lower { Side::Upper } else { Side::Lower }
    }

    /// Whether `value` lies outside a bound on this side.
    pub fn excludes(self, bound: &Number, value: &Number) -> bool {
        if self == Side::Lower { value < bound } else { bound < value }
    }

    pub(super) fn factor(self) -> Number {
        Number::Small(if self == Side::Lower { -1 } else { 1 })
    }
}

impl Column {
    pub fn bound(&self, side: Side) -> Option<&Bound> {
        self.bounds[side as usize].as_ref()
    }

    fn violated_side(&self) -> Option<Side> {
        let is_violated =
            |side: &Side| self.bound(*side).is_some_and(|b| side.excludes(&b.value, &self.value));
        [Side::Lower, Side::Upper].into_iter().find(is_violated)
    }

    pub fn is_fixed(&self) -> bool {
        matches!(&self.bounds, [Some(lower), Some(upper)] if lower.value == upper.value)
    }
}

impl Simplex {
    pub(super) fn with_capacity(columns: usize) -> Simplex {
        Simplex {
            columns: Vec::with_capacity(columns),
            rows: Vec::with_capacity(columns),
            replaced: Vec::with_capacity(columns),
            ..Simplex::default()
        }
    }

    pub fn add_column(&mut self, term: Term, definition: Entries) -> ColumnId {
        self.columns.push(Column {
            term,
            bounds: [None, None],
            is_dormant: !definition.is_empty(),
            definition,
            value: Number::ZERO,
            basic_in: None,
            used_in: SmallVec::new(),
            is_suspect: false,
        });
        self.columns.len() - 1
    }

    pub fn value(&self, id: ColumnId) -> Number {
        let column = &self.columns[id];
        if !column.is_dormant {
            return column.value.clone();
        }
        let products =
            column.definition.iter().map(|(id, factor)| factor * &self.columns[*id].value);
        products.fold(Number::ZERO, |sum, product| &sum + &product)
    }

    /// Whether the bound is tighter than the one before.
    pub(super) fn tighten(
        &mut self,
        id: ColumnId,
        side: Side,
        bound: Bound,
    ) -> Result<bool, Conflict> {
        let column = &self.columns[id];
        if column.bound(side).is_some_and(|old| !side.excludes(&bound.value, &old.value)) {
            return Ok(false);
        }
        if let Some(other) = column.bound(side.opposite())
            && side.excludes(&bound.value, &other.value)
        {
            return Err(vec![
                (bound.reason, side.factor()),
                (other.reason, side.opposite().factor()),
            ]);
        }
        if column.is_dormant {
            self.add_row(id);
        }
        if side.excludes(&bound.value, &self.columns[id].value) {
            match self.columns[id].basic_in {
                Some(_) => self.suspect(id),
                None => self.move_to(id, &bound.value),
            }
        }
        let old = self.columns[id].bounds[side as usize].replace(bound);
        self.replaced.push((id, side, old));
        Ok(true)
    }

    pub(super) fn mark(&self) -> usize {
        self.replaced.len()
    }

    pub(super) fn restore(&mut self, mark: usize) {
        for (id, side, old) in self.replaced.drain(mark..).rev() {
            self.columns[id].bounds[side as usize] = old;
        }
    }

    /// Moves the values within all bounds, unless that takes `steps` past `limit`.
    pub(super) fn check(&mut self, limit: u64) -> Result<(), Conflict> {
        let mut pivots = 0;
        while self.steps <= limit {
            self.steps += self.suspects.len() as u64 / 4;
            let columns = &mut self.columns;
            self.suspects.retain(|&id| {
                columns[id].is_suspect = columns[id].violated_side().is_some();
                columns[id].is_suspect
            });
            let Some(&basic) = self.suspects.iter().min() else { break };
            let column = &self.columns[basic];
            let (row, side) = column.basic_in.zip(column.violated_side()).expect("a suspect row");
            let bound = column.bound(side).expect("a violated bound").clone();
            // The side on which a bound keeps an entry from helping.
            let blocking =
                |factor: &Number| if factor.is_positive() { side.opposite() } else { side };
            let entries = &self.rows[row].entries;
            let movable = entries.iter().filter(|(id, factor)| {
                let column = &self.columns[*id];
                column.bound(blocking(factor)).is_none_or(|bound| bound.value != column.value)
            });
            let entering = movable.min_by_key(|(id, factor)| match pivots < FREE_PIVOTS {
                true => (!matches!(factor, Number::Small(1 | -1)), self.columns[*id].used_in.len()),
                false => (false, *id),
            });
            let Some((entering, factor)) = entering.cloned() else {
                let blockers = entries.iter().map(|(id, factor)| {
                    let bound =
                        self.columns[*id].bound(blocking(factor)).expect("a blocking bound");
                    (bound.reason, factor * &side.opposite().factor())
                });
                return Err(blockers.chain([(bound.reason, side.factor())]).collect());
            };
            let change = &(&bound.value - &self.columns[basic].value) / &factor;
            self.move_to(entering, &(&self.columns[entering].value + &change));
            self.pivot(row, entering, &factor);
            self.suspect(entering);
            pivots += 1;
        }
        Ok(())
    }

    /// A form `p` with an integer value at every integer point, for which the present values are
    /// neither in `p <= 0` nor in `p >= 1`. `round` varies the choice.
    pub fn fractional_split(&self, round: usize) -> Option<Linear> {
        let is_fractional = |row: &&Row| {
            let column = &self.columns[row.basic];
            !column.value.is_integer() && column.definition.is_empty()
        };
        let fractional: Vec<&Row> = self.rows.iter().filter(is_fractional).collect();
        let scale_of = |row: &Row| {
            let free = row.entries.iter().filter(|(id, _)| !self.columns[*id].is_fixed());
            Number::common_denominator(free.map(|(_, factor)| factor))
        };
        // In such a row, the fixed columns alone rule out every integer point.
        let indivisible = fractional
            .iter()
            .map(|&row| (row, scale_of(row)))
            .find(|(row, scale)| !(scale * &self.columns[row.basic].value).is_integer());
        let is_plain = indivisible.is_none() && round % 2 == 1;
        let turn = (round / 2).checked_rem(fractional.len())?;
        let (row, scale) = indivisible.unwrap_or((fractional[turn], Number::ONE));
        let others =
            row.entries.iter().filter(|(id, _)| !is_plain && !self.columns[*id].is_fixed());
        let others = others.map(|(id, factor)| (*id, -(factor * &scale).nearest()));
        let (mut form, mut value) = (Linear::default(), Number::ZERO);
        for (id, factor) in others.chain([(row.basic, scale.floor())]) {
            value = &value + &(&Number::from(&factor) * &self.columns[id].value);
            form.add_scaled(&self.form(id), &factor);
        }
        Some(form.plus(-value.floor()))
    }

    pub fn form(&self, id: ColumnId) -> Linear {
        let (column, mut form) = (&self.columns[id], Linear::default());
        if column.definition.is_empty() {
            form.add_monomial(column.term, IBig::ONE);
        }
        for (id, factor) in &column.definition {
            form.add_monomial(self.columns[*id].term, factor.floor());
        }
        form
    }

    fn suspect(&mut self, id: ColumnId) {
        if !std::mem::replace(&mut self.columns[id].is_suspect, true) {
            self.suspects.push(id);
        }
    }

    fn add_row(&mut self, id: ColumnId) {
        self.columns[id].value = self.value(id);
        self.columns[id].is_dormant = false;
        let row = self.rows.len();
        self.columns[id].basic_in = Some(row);
        self.rows.push(Row { basic: id, entries: Vec::new() });
        for index in 0..self.columns[id].definition.len() {
            let (part, factor) = self.columns[id].definition[index].clone();
            match self.columns[part].basic_in {
                None => self.add_to_row(row, &[(part, Number::ONE)], &factor),
                Some(other) => {
                    let entries = std::mem::take(&mut self.rows[other].entries);
                    self.add_to_row(row, &entries, &factor);
                    self.rows[other].entries = entries;
                }
            }
        }
    }

    /// Changes the value of a column that is not basic.
    fn move_to(&mut self, id: ColumnId, value: &Number) {
        let change = value - &self.columns[id].value;
        self.columns[id].value = value.clone();
        self.steps += self.columns[id].used_in.len() as u64;
        for index in 0..self.columns[id].used_in.len() {
            let row = &self.rows[self.columns[id].used_in[index] as usize];
            let (basic, factor) = (row.basic, &row.entries[position(&row.entries, id)].1);
            self.columns[basic].value = &self.columns[basic].value + &(factor * &change);
            self.suspect(basic);
        }
    }

    fn pivot(&mut self, row: usize, entering: ColumnId, factor: &Number) {
        let leaving = std::mem::replace(&mut self.rows[row].basic, entering);
        let mut entries = std::mem::take(&mut self.rows[row].entries);
        entries.remove(position(&entries, entering));
        entries.insert(position(&entries, leaving), (leaving, Number::Small(-1)));
        let divisor = -factor;
        entries.iter_mut().for_each(|entry| entry.1 = &entry.1 / &divisor);
        self.columns[leaving].basic_in = None;
        self.columns[leaving].used_in.push(row as u32);
        self.columns[entering].basic_in = Some(row);
        for other in std::mem::take(&mut self.columns[entering].used_in) {
            if other as usize != row {
                let other_entries = &mut self.rows[other as usize].entries;
                let (_, factor) = other_entries.remove(position(other_entries, entering));
                self.add_to_row(other as usize, &entries, &factor);
            }
        }
        self.rows[row].entries = entries;
    }

    fn add_to_row(&mut self, row: usize, addend: &[(ColumnId, Number)], scale: &Number) {
        let entries = &mut self.rows[row].entries;
        let weight = scale.weight();
        self.steps += weight * addend.len() as u64 + entries.len() as u64 / 8;
        let mut at = 0;
        for (id, factor) in addend {
            at += entries[at..].iter().take_while(|entry| entry.0 < *id).count();
            let (product, used_in) = (factor * scale, &mut self.columns[*id].used_in);
            match entries.get_mut(at).filter(|entry| entry.0 == *id) {
                None => {
                    entries.insert(at, (*id, product));
                    used_in.push(row as u32);
                }
                Some(entry) => {
                    entry.1 = &entry.1 + &product;
                    if entry.1 == Number::ZERO {
                        entries.remove(at);
                        let place = used_in.iter().position(|&user| user as usize == row);
                        used_in.swap_remove(place.expect("a row that uses the column"));
                    }
                }
            }
        }
    }
}

fn position(entries: &Entries, id: ColumnId) -> usize {
    entries.partition_point(|entry| entry.0 < id)
}
