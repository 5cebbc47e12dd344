//! `Char_Str` values: UTF-8 in a counted block, so that a copy takes constant time.
//!
//! The empty text is null, so zeroed memory holds initial values.

use std::ptr::null_mut;

use crate::memory;
use crate::world::Failure;

/// One reference to a text. Machine code keeps the count right, so every method here takes it on
/// trust that the block is alive.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Text(*mut Header);

/// The bytes follow it.
#[repr(C)]
struct Header {
    references: usize,
    characters: usize,
    length: usize,
    capacity: usize,
}

const HEADER_SIZE: usize = size_of::<Header>();

/// The block of a literal that is not empty, to be placed in writable memory aligned to 8 bytes.
/// The program itself holds one reference, so the block is never freed or appended to.
pub fn literal_image(literal: &str) -> Vec<u8> {
    let header = [1, literal.chars().count(), literal.len(), literal.len()];
    header.into_iter().flat_map(usize::to_ne_bytes).chain(literal.bytes()).collect()
}

impl Text {
    const EMPTY: Text = Text(null_mut());

    /// # Safety
    ///
    /// The word is a text that machine code holds for as long as the result is used.
    pub unsafe fn from_word(word: i64) -> Text {
        Text(std::ptr::with_exposed_provenance_mut(word as usize))
    }

    pub(crate) fn new(contents: &str) -> Result<Text, Failure> {
        if contents.is_empty() {
            return Ok(Text::EMPTY);
        }
        let text = Text::with_capacity(contents.len())?;
        text.append(
            contents,
            if contents.is_ascii() { contents.len() } else { contents.chars().count() },
        );
        Ok(text)
    }

    pub fn as_str(&self) -> &str {
        // SAFETY: that many bytes follow the header, and all were copied from strings.
        self.header().map_or("", |header| unsafe {
            str::from_utf8_unchecked(std::slice::from_raw_parts(self.bytes(), header.length))
        })
    }

    pub fn characters(self) -> usize {
        self.header().map_or(0, |header| header.characters)
    }

    pub fn retain(self) {
        // SAFETY: the block is alive, and only this thread uses it.
        if let Some(header) = unsafe { self.0.as_mut() } {
            header.references += 1;
        }
    }

    pub fn release(self) {
        // SAFETY: as in `retain`.
        if let Some(header) = unsafe { self.0.as_mut() } {
            header.references -= 1;
            if header.references == 0 {
                // SAFETY: that was the last reference, to a block from `with_capacity`.
                unsafe { memory::free(self.0.cast(), HEADER_SIZE + header.capacity) };
            }
        }
    }

    /// Takes over both references. A text that nothing else refers to grows in place, by doubling.
    pub(crate) fn merge(self, right: Text) -> Result<Text, Failure> {
        let Some(left) = self.header() else { return Ok(right) };
        let Some(addition) = right.header() else { return Ok(self) };
        let (length, is_unique) = (left.length + addition.length, left.references == 1);
        let mut merged = self;
        if !is_unique || left.capacity < length {
            merged = Text::with_capacity(length.max(if is_unique { 2 * left.length } else { 0 }))?;
            merged.append(self.as_str(), self.characters());
            self.release();
        }
        merged.append(right.as_str(), right.characters());
        right.release();
        Ok(merged)
    }

    fn with_capacity(capacity: usize) -> Result<Text, Failure> {
        let block = memory::allocate(HEADER_SIZE + capacity)?.cast::<Header>();
        // SAFETY: the block is new, aligned and large enough.
        unsafe { block.write(Header { references: 1, characters: 0, length: 0, capacity }) };
        Ok(Text(block))
    }

    fn append(self, addition: &str, characters: usize) {
        // SAFETY: each caller holds the only reference, and has made room.
        unsafe {
            let header = &mut *self.0;
            self.bytes().add(header.length).copy_from(addition.as_ptr(), addition.len());
            header.length += addition.len();
            header.characters += characters;
        }
    }

    fn header(&self) -> Option<&Header> {
        // SAFETY: the block is alive.
        unsafe { self.0.as_ref() }
    }

    fn bytes(self) -> *mut u8 {
        self.0.wrapping_add(1).cast()
    }
}
