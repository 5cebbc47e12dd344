//! Copies of arrays, for the values that they had earlier. They are dropped latest first.

use std::ptr::with_exposed_provenance;

use resolvent_runtime::{Integer, LENGTH_OFFSET, Text};

use crate::pace::{Budget, Pace};
use crate::reader::dynamic_length;

/// All copies together may take this much; a deep recursion could ask for any amount.
const MOST_BYTES: usize = 1 << 30;
const BYTES_PER_STEP: usize = 512;

/// The shape of an array.
pub struct Block {
    /// `None` for a dynamic array, whose header has its length.
    pub count: Option<usize>,
    pub stride: usize,
    /// The words of an entry that refer to more memory, by their offsets.
    pub parts: Vec<(usize, Part)>,
}

pub enum Part {
    Text,
    Unbounded,
    Array(Block),
}

pub(crate) struct Copies {
    /// One for each block of the plan.
    paces: Vec<Pace>,
    made: Vec<Kept>,
    bytes: usize,
}

#[derive(Default)]
struct Kept {
    arrays: Vec<Vec<i64>>,
    texts: Vec<Text>,
    integers: Vec<Integer>,
    bytes: usize,
}

impl Copies {
    pub fn new(blocks: usize) -> Copies {
        Copies { paces: vec![Pace::default(); blocks], made: Vec::new(), bytes: 0 }
    }

    /// Gives the address of the copy, or 0 if none is made.
    ///
    /// # Safety
    ///
    /// `array` is 0, or the address of a live array that `block` describes.
    pub unsafe fn make(
        &mut self,
        number: usize,
        block: &Block,
        array: i64,
        budget: &mut Budget,
    ) -> i64 {
        if !self.paces[number].is_due() || block.least_bytes() > MOST_BYTES - self.bytes {
            return 0;
        }
        let mut kept = Kept::default();
        // SAFETY: by the caller's promise.
        let copy = unsafe { kept.copy(block, array, MOST_BYTES - self.bytes) };
        let references = kept.arrays.len() + kept.texts.len() + kept.integers.len();
        self.paces[number].charge(budget, (kept.bytes / BYTES_PER_STEP + references / 4) as u64);
        let Some(copy) = copy else {
            kept.release();
            return 0;
        };
        self.bytes += kept.bytes;
        self.made.push(kept);
        copy
    }

    pub fn discard(&mut self) {
        let kept = self.made.pop().expect("only a copy that was made is discarded");
        self.bytes -= kept.bytes;
        kept.release();
    }
}

impl Block {
    /// With all the arrays in it, if the dynamic ones are empty.
    fn least_bytes(&self) -> usize {
        let inner = self.parts.iter().map(|(_, part)| match part {
            Part::Array(block) => block.least_bytes(),
            Part::Text | Part::Unbounded => 0,
        });
        inner.fold(self.stride, usize::saturating_add).saturating_mul(self.count.unwrap_or(0))
    }
}

impl Kept {
    unsafe fn copy(&mut self, block: &Block, array: i64, most_bytes: usize) -> Option<i64> {
        // Only a dynamic array that has never had an entry is alive without a block.
        if array == 0 && block.count.is_some() {
            return None;
        }
        // SAFETY: the array is live.
        let count = block.count.unwrap_or_else(|| unsafe { dynamic_length(array) } as usize);
        let bytes = count * block.stride;
        self.bytes = Some(self.bytes + bytes).filter(|&total| total <= most_bytes)?;
        let mut words = Vec::<i64>::new();
        words.try_reserve_exact(bytes / 8 + 2).ok()?;
        // This is where a dynamic array's header has it.
        words.push(count as i64);
        let start = words.as_mut_ptr().wrapping_byte_offset(-LENGTH_OFFSET as isize);
        self.arrays.push(words);
        // SAFETY: both blocks have this many bytes, and a part is an aligned word of its entry.
        unsafe {
            start.cast::<u8>().copy_from(with_exposed_provenance(array as usize), bytes);
            for (offset, part) in &block.parts {
                for entry in 0..count {
                    let word = &mut *start.byte_add(entry * block.stride + offset);
                    match part {
                        Part::Text => self.texts.push_mut(Text::from_word(*word)).retain(),
                        Part::Unbounded if *word >= resolvent_runtime::LEAST_SMALL => {}
                        Part::Unbounded => {
                            self.integers.push_mut(Integer::from_word(*word)).retain()
                        }
                        Part::Array(inner) => *word = self.copy(inner, *word, most_bytes)?,
                    }
                }
            }
        }
        Some(start.expose_provenance() as i64)
    }

    fn release(self) {
        self.texts.into_iter().for_each(Text::release);
        self.integers.into_iter().for_each(Integer::release);
    }
}
