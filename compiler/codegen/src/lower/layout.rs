//! The words that a value of each type is made of, in each instance.
//!
//! A scalar is one word, and a record is the words of its fields. An array is the address of its
//! entries, so a swap never moves more than a few words.

use std::ops::Index;

use resolvent_core::{Array, InstanceId, ItemId, Scalar, Type};
use rustc_hash::FxHashMap;

use super::{Lowering, Result};
use crate::ir::Width;
use crate::{Error, with_stack};

/// A record of more words is kept on the heap, like an array of one entry.
const MOST_WORDS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct LayoutId(usize);

#[derive(Clone)]
pub struct Layout {
    pub shape: Shape,
    pub words: Vec<Word>,
    /// The distance between entries of an array of this type.
    pub size: i64,
    /// How deep the arrays in it nest.
    pub nesting: usize,
}

/// Where a word lies when its value is in memory.
#[derive(Clone, Copy)]
pub struct Word {
    pub offset: i64,
    pub width: Width,
}

#[derive(Clone)]
pub enum Shape {
    Scalar(Scalar),
    Record(Vec<Field>),
    Array(Entries),
    Represented { instance: InstanceId, representation: ItemId, inner: LayoutId },
}

#[derive(Clone)]
pub struct Field {
    pub layout: LayoutId,
    /// Which of the record's words are the field's.
    pub words: std::ops::Range<usize>,
}

/// With bounds that are out of order, or have no value, `upper` is below `lower`.
#[derive(Clone, Copy)]
pub struct Entries {
    pub lower: i64,
    pub upper: i64,
    pub entry: LayoutId,
}

#[derive(Default)]
pub struct Layouts {
    layouts: Vec<Layout>,
    /// `None` while it is being worked out.
    known: FxHashMap<(InstanceId, Type), Option<LayoutId>>,
}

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
                let (lower, upper) = self.bounds(instance, lower, upper).unwrap_or((1, 0));
                let entries = Entries { lower, upper, entry: self.layout(instance, entry)? };
                self.layouts.add_word(Shape::Array(entries), Width::Full)
            }
            &Type::Represented(representation) => {
                let inner =
                    self.layout(instance, self.program.representing_type(representation))?;

                let shape = Shape::Represented { instance, representation, inner };
                self.layouts.add(Layout { shape, ..self.layouts[inner].clone() })
            }
            Type::Parameter(_) | Type::Family(_) => unreachable!("the type is concrete"),
        })
    }
}

impl Layouts {
    /// What a value is made of, with representations looked through.
    pub fn structure(&self, layout: LayoutId) -> &Shape {
        match &self[layout].shape {
            Shape::Represented { inner, .. } => self.structure(*inner),
            shape => shape,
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
        let entry = self.add(Layout { shape, words, size, nesting });
        if is_large {
            return self.add_word(Shape::Array(Entries { lower: 0, upper: 0, entry }), Width::Full);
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
        })
    }

    fn add(&mut self, layout: Layout) -> LayoutId {
        self.layouts.push(layout);
        LayoutId(self.layouts.len() - 1)
    }
}

impl Index<LayoutId> for Layouts {
    type Output = Layout;

    fn index(&self, id: LayoutId) -> &Layout {
        &self.layouts[id.0]
    }
}
