//! The built-in pointers. Their three variables are endless arrays, so claims can speak of them.

use std::collections::BTreeMap;
use std::rc::Rc;

use resolvent_core::*;
use resolvent_logic::Value;

use super::{Cells, Datum, Flow, Machine, Shape};
use crate::values::as_word;

const VOID: i64 = 0;

/// Where a run keeps the variables of one facility, and how many links a location has.
pub(super) struct Heap {
    taken: usize,
    content: usize,
    links: usize,
    info: Rc<Shape>,
    /// The parameter, if the concept has one.
    link_count: Option<(InstanceId, Constant)>,
}

fn position(number: i64) -> Datum {
    Datum::Value(Value::Integer(number.into()))
}

fn endless(blank: Datum) -> Datum {
    Datum::Array(Cells { lower: i64::MIN, upper: i64::MAX, blank, written: BTreeMap::new() }.into())
}

impl Machine<'_> {
    /// The shape of a variable of a concept of locations.
    pub(super) fn pointwise_shape(&mut self, owner: InstanceId, ty: &MathType) -> Rc<Shape> {
        let (count, entry) = match ty {
            MathType::Function(parameters, result) => match &**result {
                MathType::Program(info) => (parameters.len(), self.shape(owner, info)),
                _ => (parameters.len(), Shape::Scalar(Scalar::Integer).into()),
            },
            _ => (1, Shape::Scalar(Scalar::Boolean).into()),
        };
        (0..count).fold(entry, |entry, _| Shape::Endless(entry).into())
    }

    pub(super) fn heap(
        &mut self,
        from: InstanceId,
        facility: Option<ItemId>,
        concept: UnitId,
    ) -> Heap {
        let unit = self.program.unit(concept);
        let variables = unit
            .items_of(ItemKind::Variable)
            .map(|item| self.position_of(from, Member { facility, item }));
        let Some(&[taken, content, links]) = variables.collect::<Option<Vec<_>>>().as_deref()
        else {
            unreachable!("the concepts are fixed")
        };
        let Shape::Endless(info) = &*self.variables[content] else {
            unreachable!("it is a function")
        };
        let link_count = unit.parameters.get(1).map(|&item| {
            match facility.and_then(|it| self.program.facility(it).actual(item)) {
                Some(Actual::Constant(count)) => (from, count.clone()),
                _ => (from, Constant::Parameter(item)),
            }
        });
        Heap { taken, content, links, info: info.clone(), link_count }
    }

    /// Taking a location changes only `Taken`, so all the others hold an initial value already. If
    /// making one has an effect or reads state, it waits until then, and claims about `Content`
    /// stay undecided.
    pub(super) fn set_up_heap(&mut self, heap: &Heap) -> Flow {
        let (effects, shared) = (self.run.effects, self.run.shared.clone());
        self.run.has_looked.set(false);
        let blank = if self.checks_contracts { self.initialize(&heap.info)? } else { Datum::Empty };
        let is_constant = self.run.effects == effects && !self.run.has_looked.get();
        self.run.shared = shared;
        let shared = Rc::make_mut(&mut self.run.shared);
        shared[heap.taken] = endless(Datum::Value(Value::Boolean(false)));
        shared[heap.content] = endless(if is_constant { blank } else { Datum::Empty });
        shared[heap.links] = endless(if heap.link_count.is_some() {
            endless(position(VOID))
        } else {
            position(VOID)
        });
        Ok(())
    }

    fn cells(&mut self, variable: usize) -> &mut Cells {
        self.run.effects += 1;
        let Datum::Array(cells) = &mut Rc::make_mut(&mut self.run.shared)[variable] else {
            unreachable!("it is set up")
        };
        Rc::make_mut(cells)
    }

    fn link(&self, heap: &Heap, at: i64, number: Option<i64>) -> Datum {
        let link = [Some(at), number]
            .into_iter()
            .flatten()
            .try_fold(&self.run.shared[heap.links], |links, it| links.part(it));
        link.expect("the array is endless").clone()
    }

    fn set_link(&mut self, heap: &Heap, at: i64, number: Option<i64>, target: Datum) -> Datum {
        self.run.effects += 1;
        let links = &mut Rc::make_mut(&mut self.run.shared)[heap.links];
        std::mem::replace(
            [Some(at), number].into_iter().flatten().fold(links, Datum::part_mut),
            target,
        )
    }

    /// Does nothing, and says so, if the call does not meet what the operation requires.
    pub(super) fn locate(
        &mut self,
        operation: LocationOperation,
        heap: &Heap,
        locals: &mut Vec<Datum>,
    ) -> Flow<bool> {
        use LocationOperation::*;
        let [first, second] = [0, 1]
            .map(|at| locals.get(at).and_then(Datum::value).and_then(as_word).unwrap_or(VOID));
        let [has_first, has_second] = [first, second]
            .map(|at| self.run.shared[heap.taken].part(at).is_some_and(Datum::is_true));
        let mut number = None;
        if let (
            Some((view, count)),
            FollowLink | RelocateToTarget | RedirectLink | RedirectAndUpdate,
        ) = (&heap.link_count, operation)
        {
            let count = self.claims.constant(&self.instances, *view, count);
            let count = self.constant(count).as_ref().and_then(as_word).unwrap_or(0);
            number = locals
                .last()
                .and_then(Datum::value)
                .and_then(as_word)
                .filter(|it| (1..=count).contains(it));
            if number.is_none() {
                return Ok(false);
            }
        }
        match operation {
            Take => locals[0] = position(self.take_location(heap)?),
            Abandon if has_first => {
                self.cells(heap.taken).written.remove(&first);
                let info =
                    self.run.shared[heap.content].part(first).expect("it is endless").clone();
                // No claim will look at what a traced run leaves behind.
                if !self.checks_contracts {
                    [heap.content, heap.links]
                        .into_iter()
                        .for_each(|it| _ = self.cells(it).written.remove(&first));
                }
                self.finalize(&heap.info, info)?;
                locals[0] = position(VOID);
            }
            SwapInfo if has_first => {
                let Cells { blank, written, .. } = self.cells(heap.content);
                std::mem::swap(
                    written.entry(first).or_insert_with(|| blank.clone()),
                    &mut locals[1],
                )
            }
            FollowLink if has_first => locals[0] = self.link(heap, first, number),
            RelocateToTarget if has_first => locals[1] = self.link(heap, first, number),
            RedirectLink if has_first => {
                locals[1] = self.set_link(heap, first, number, position(second))
            }
            RedirectAndUpdate if has_first && has_second => {
                locals[1] = self.set_link(heap, first, number, self.link(heap, second, number))
            }
            Relocate => *locals = vec![position(first); 2],
            AreColocated if (has_first || first == VOID) && (has_second || second == VOID) => {
                locals.push(Datum::Value(Value::Boolean(first == second)))
            }
            IsAtVoid => locals.push(Datum::Value(Value::Boolean(first == VOID))),
            ResetToVoid => locals[0] = position(VOID),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn take_location(&mut self, heap: &Heap) -> Flow<i64> {
        let last = [heap.taken, heap.content, heap.links]
            .map(|it| self.cells(it).written.keys().next_back().copied());
        let new = last.into_iter().flatten().fold(self.run.last_location, i64::max) + 1;
        self.run.last_location = new;
        self.cells(heap.taken).written.insert(new, Datum::Value(Value::Boolean(true)));
        if self.cells(heap.content).blank == Datum::Empty {
            let info = self.initialize(&heap.info)?;
            self.cells(heap.content).written.insert(new, info);
        }
        Ok(new)
    }
}
