//! The words that a value of each type is made of, in each instance.
//!
//! A scalar is one word, and a record is the words of its fields. An array is the address of its
//! entries, so a swap never moves more than a few words.

use std::ops::Index;

use indexmap::IndexSet;
use resolvent_core::{Array, IBig, InstanceId, ItemId, Scalar, Type};
use resolvent_runtime::Integer;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Lowering, Result};
use crate::ir::Width;
use crate::{Error, with_stack};

/// A record of more words is kept on the heap, like an array of one entry.
const MOST_WORDS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct LayoutId(usize);

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Layout {
    pub shape: Shape,
    pub words: Vec<Word>,
    /// The distance between entries of an array of this type.
    pub size: i64,
    /// How deep the arrays in it nest.
    pub nesting: usize,
    /// The lower bound of an array whose indexes are too large for words, and is laid out from 0.
    shift: Option<IBig>,
}

/// Where a word lies when its value is in memory.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Word {
    pub offset: i64,
    pub width: Width,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Shape {
    Scalar(Scalar),
    Record(Vec<Field>),
    Array(Entries),
    /// A pointer, which owns nothing.
    Position,
    /// A dynamic array, which is a record of its entries, its length and its capacity.
    Dynamic {
        inner: LayoutId,
    },
    Represented {
        instance: InstanceId,
        representation: ItemId,
        inner: LayoutId,
    },
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Field {
    pub layout: LayoutId,
    /// Which of the record's words are the field's.
    pub words: std::ops::Range<usize>,
}

/// With bounds that are out of order, or have no value, `upper` is below `lower`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Entries {
    pub lower: i64,
    pub upper: i64,
    pub entry: LayoutId,
    pub kind: BlockKind,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum BlockKind {
    Array,
    /// A large record, as an array of one entry.
    Record,
    /// The entries of a dynamic array, whose length is the true bound.
    Dynamic,
}

#[derive(Default)]
pub struct Layouts {
    pub table: LayoutTable,
    /// `None` while it is being worked out.
    known: FxHashMap<(InstanceId, Type), Option<LayoutId>>,
}

/// A number stands for the same layout, whatever edits are made.
pub type LayoutTable = IndexSet<Layout, FxBuildHasher>;

impl Lowering<'_> {
    pub fn layout(&mut self, instance: InstanceId, ty: &Type) -> Result<LayoutId> {
        let Some(key) = self.instances.concrete(instance, ty) else {
            return Err(Error::new("a type has no realization in RESOLVE, so it cannot be run"));
        };
        if let Some(&known) = self.layouts.known.get(&key) {
            return known.ok_or_else(|| Error::new("a type contains itself"));
        }
        self.layouts.known.insert(key.clone(), None);
        let layout = with_stack(|| self.lay_out(key.0, &key.1))?;
        self.layouts.known.insert(key, Some(layout));
        Ok(layout)
    }

    fn lay_out(&mut self, instance: InstanceId, ty: &Type) -> Result<LayoutId> {
        Ok(match ty {
            Type::Scalar(scalar) => {
                let width = match scalar {
                    Scalar::Boolean => Width::Boolean,
                    Scalar::Character => Width::Character,
                    _ => Width::Full,
                };
                self.layouts.add_word(Shape::Scalar(*scalar), width)
            }
            Type::Record(record) => {
                let fields = record.fields.iter().map(|(_, ty)| self.layout(instance, ty));
                let fields = fields.collect::<Result<Vec<_>>>()?;
                self.layouts.add_record(&fields)
            }
            Type::Array(array) => {
                let Array { lower, upper, entry, .. } = &**array;
                let bounds = self.bounds(instance, lower, upper).unwrap_or((1.into(), 0.into()));
                let entry = self.layout(instance, entry)?;
                self.lay_out_array(bounds, entry)
            }
            &Type::Represented(representation) => {
                let inner =
                    self.layout(instance, self.program.representing_type(representation))?;
                let shape = Shape::Represented { instance, representation, inner };
                self.layouts.add(Layout { shape, ..self.layouts[inner].clone() })
            }
            _ if self.program.is_position(ty) => {
                self.layouts.add_word(Shape::Position, Width::Full)
            }
            Type::Auxiliary(_) => self.layouts.add_record(&[]),
            Type::Family(_) if let Some(entry) = self.program.dynamic_entry(ty) => {
                let entry = self.layout(instance, entry)?;
                let entries =
                    Entries { lower: 0, upper: i64::MAX, entry, kind: BlockKind::Dynamic };
                let entries = self.layouts.add_word(Shape::Array(entries), Width::Full);
                let count = self.layout(instance, &Type::INTEGER)?;
                let inner = self.layouts.add_record(&[entries, count, count]);
                let shape = Shape::Dynamic { inner };
                self.layouts.add(Layout { shape, ..self.layouts[inner].clone() })
            }
            Type::Parameter(_) | Type::Family(_) => unreachable!("the type is concrete"),
        })
    }

    fn lay_out_array(&mut self, (least, most): (IBig, IBig), entry: LayoutId) -> LayoutId {
        let word = |bound: &IBig| match self.unbounded_integers {
            true => Integer::small(bound),
            false => bound.try_into().ok(),
        };
        let words = word(&least).zip(word(&most));
        let (lower, upper) = words.unwrap_or((0, (most - &least).try_into().unwrap_or(i64::MAX)));
        let entries = Entries { lower, upper, entry, kind: BlockKind::Array };
        let layout = self.layouts.add_word(Shape::Array(entries), Width::Full);
        self.layouts
            .add(Layout { shift: words.is_none().then_some(least), ..self.layouts[layout].clone() })
    }
}

impl Layouts {
    /// What a value is made of, with representations looked through.
    pub fn structure(&self, layout: LayoutId) -> &Shape {
        match &self[layout].shape {
            Shape::Represented { inner, .. } | Shape::Dynamic { inner } => self.structure(*inner),
            shape => shape,
        }
    }

    /// Whether what is indexed is a dynamic array, and not one with fixed bounds.
    pub fn is_dynamic(&self, array: LayoutId) -> bool {
        matches!(self.structure(array), Shape::Record(_))
    }

    /// What is taken from each index of this array, if anything.
    pub fn shift(&self, array: LayoutId) -> Option<&IBig> {
        self[array].shift.as_ref()
    }

    /// The scalar or array that each word of a value is.
    pub fn leaves(&self, layout: LayoutId) -> Vec<LayoutId> {
        match self.structure(layout) {
            Shape::Record(fields) => fields.iter().flat_map(|it| self.leaves(it.layout)).collect(),
            _ => vec![layout],
        }
    }

    fn add_record(&mut self, fields: &[LayoutId]) -> LayoutId {
        let align = |offset: i64, width: i64| (offset + width - 1) / width * width;
        let nesting = fields.iter().map(|&field| self[field].nesting).max().unwrap_or(0);
        let (mut words, mut size) = (Vec::new(), 0);
        let fields = fields.iter().map(|&layout| {
            let first = words.len();
            for &Word { width, .. } in &self[layout].words {
                let offset = align(size, width as i64);
                words.push(Word { offset, width });
                size = offset + width as i64;
            }
            Field { layout, words: first..words.len() }
        });
        let shape = Shape::Record(fields.collect());
        let size = align(size, words.iter().map(|word| word.width as i64).max().unwrap_or(1));
        let is_large = words.len() > MOST_WORDS;
        let entry = self.add(Layout { shape, words, size, nesting, shift: None });
        if is_large {
            return self.add_word(
                Shape::Array(Entries { lower: 0, upper: 0, entry, kind: BlockKind::Record }),
                Width::Full,
            );
        }
        entry
    }

    fn add_word(&mut self, shape: Shape, width: Width) -> LayoutId {
        let nesting = match shape {
            Shape::Array(entries) => 1 + self[entries.entry].nesting,
            _ => 0,
        };
        self.add(Layout {
            shape,
            words: vec![Word { offset: 0, width }],
            size: width as i64,
            nesting,
            shift: None,
        })
    }

    fn add(&mut self, layout: Layout) -> LayoutId {
        LayoutId(self.table.insert_full(layout).0)
    }
}

impl Index<LayoutId> for Layouts {
    type Output = Layout;

    fn index(&self, id: LayoutId) -> &Layout {
        &self.table[id.0]
    }
}
