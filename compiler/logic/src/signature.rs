//! The sorts that each operator takes and gives.

use smallvec::SmallVec;

use crate::{Binder, Op, Sort, SortKind, Term, Terms};

const B: Sort = Sort::BOOLEAN;
const Z: Sort = Sort::INTEGER;

impl Terms {
    /// The sort of `op` on `operands`, or `None` if they do not fit it.
    pub fn result_sort(&mut self, op: Op, operands: &[Term]) -> Option<Sort> {
        use Op::*;
        let sorts: SmallVec<[Sort; 4]> = operands.iter().map(|&term| self.sort_of(term)).collect();
        let all = |sort| sorts.iter().all(|&found| found == sort);
        match (op, &sorts[..]) {
            (Not, [B]) | (Implies, [B, B]) | (Less | LessEqual, [Z, Z]) => Some(B),
            (And | Or, _) => all(B).then_some(B),
            (Equal, [left, right]) => (left == right).then_some(B),
            (IfThenElse, &[B, yes, no]) => (yes == no).then_some(yes),

            (Add | Multiply, [_, _, ..]) => all(Z).then_some(Z),
            (Subtract | Divide | Remainder | Modulo | Power, [Z, Z]) | (Negate | Absolute, [Z]) => {
                Some(Z)
            }
            (SumRange, &[Z, Z, f]) => (self.signature(f)? == (&[Z], Z)).then_some(Z),
            (SumAll, &[f]) => matches!(self.signature(f)?, ([_], Z)).then_some(Z),

            (EmptyString(entry), []) | (UnitString, &[entry]) => {
                Some(self.sort(SortKind::String(entry)))
            }
            (Concatenate, &[s, t]) => self.entry_sort(s).and((s == t).then_some(s)),
            (Length, &[s]) => self.entry_sort(s).map(|_| Z),
            (EntryAt, &[Z, s]) => self.entry_sort(s),
            (Reverse, &[s]) | (Part, &[Z, Z, s]) => self.entry_sort(s).map(|_| s),
            (Occurrences, &[x, s]) => (self.entry_sort(s)? == x).then_some(Z),
            (ConcatenateRange, &[Z, Z, f]) => match self.signature(f)? {
                ([Z], s) => self.entry_sort(s).map(|_| s),
                _ => None,
            },
            (IsSubstring | IsPermutation, &[s, t]) => self.entry_sort(s).and((s == t).then_some(B)),
            (IsUniversallyRelated, &[s, t, f]) => (self.signature(f)?
                == (&[self.entry_sort(s)?, self.entry_sort(t)?], B))
                .then_some(B),
            (IsConformal, &[f, s]) => {
                (self.signature(f)? == (&[self.entry_sort(s)?; 2], B)).then_some(B)
            }
            (Entries, &[s]) => Some(self.sort(SortKind::Set(self.entry_sort(s)?))),

            (EmptySet(member), []) | (Singleton, &[member]) => {
                Some(self.sort(SortKind::Set(member)))
            }
            (Union | Intersection | Without, &[s, t]) => {
                self.member_sort(s).and((s == t).then_some(s))
            }
            (IsIn, &[x, s]) => (self.member_sort(s)? == x).then_some(B),
            (IsSubset, &[s, t]) => self.member_sort(s).and((s == t).then_some(B)),
            (IsFinite, &[s]) => self.member_sort(s).map(|_| B),
            (Cardinality, &[s]) => self.member_sort(s).map(|_| Z),

            (MultisetOf, &[s]) => Some(self.sort(SortKind::Multiset(self.entry_sort(s)?))),
            (MultisetSum | MultisetWithout, &[m, n]) => {
                (m == n && matches!(self.kind(m), SortKind::Multiset(_))).then_some(m)
            }
            (Multiplicity, &[x, m]) => (*self.kind(m) == SortKind::Multiset(x)).then_some(Z),
            (MultisetSize, &[m]) => matches!(self.kind(m), SortKind::Multiset(_)).then_some(Z),

            (Apply, [f, arguments @ ..]) => {
                let (parameters, result) = self.signature(*f)?;
                (parameters == arguments).then_some(result)
            }
            (Update, &[f, index, value]) => (self.signature(f)? == (&[index], value)).then_some(f),
            (Record(record), given) => {
                self.fields(record)?.iter().map(|(_, sort)| sort).eq(given).then_some(record)
            }
            (Field(index), &[record]) => Some(self.fields(record)?.get(index as usize)?.1),

            (Construct(data, index), given) => self
                .constructor(data, index)?
                .field_sorts()
                .eq(given.iter().copied())
                .then_some(data),
            (IsConstructor(index), &[data]) => self.constructor(data, index).map(|_| B),
            (Select(index, field), &[data]) => {
                self.constructor(data, index)?.field_sorts().nth(field as usize)
            }
            (Size, &[data]) => self.constructors(data).map(|_| Z),
            _ => None,
        }
    }

    pub(crate) fn binder_sort(
        &mut self,
        binder: Binder,
        bound: &[Sort],
        body: Term,
    ) -> Option<Sort> {
        match (binder, bound, self.sort_of(body)) {
            (Binder::ForAll | Binder::Exists, [_, ..], B) => Some(B),
            (Binder::SetOf, &[member], B) => Some(self.sort(SortKind::Set(member))),
            (Binder::Lambda, [_, ..], result) => {
                Some(self.sort(SortKind::Function(bound.to_vec(), result)))
            }
            _ => None,
        }
    }

    pub fn entry_sort(&self, string: Sort) -> Option<Sort> {
        match self.kind(string) {
            SortKind::String(entry) => Some(*entry),
            _ => None,
        }
    }

    pub fn member_sort(&self, set: Sort) -> Option<Sort> {
        match self.kind(set) {
            SortKind::Set(member) => Some(*member),
            _ => None,
        }
    }

    pub fn signature(&self, function: Sort) -> Option<(&[Sort], Sort)> {
        match self.kind(function) {
            SortKind::Function(parameters, result) => Some((parameters, *result)),
            _ => None,
        }
    }

    pub fn fields(&self, record: Sort) -> Option<&[(String, Sort)]> {
        match self.kind(record) {
            SortKind::Record(fields) => Some(fields),
            _ => None,
        }
    }
}
