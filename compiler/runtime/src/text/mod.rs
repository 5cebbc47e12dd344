//! `Char_Str` values, one word each.
//!
//! A positive word is the address of a block. A short text has none. That is one of up to seven
//! characters from the same page of 256, among the first 16 pages, which hold most alphabets. Its low
//! bytes are the characters' own, and its top byte is 128, plus 8 times the page, plus the length. The
//! empty text is 0, so zeroed memory holds initial values. No text has two forms.

mod block;
mod case;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::cmp::Ordering;
use std::hash::Hasher;
use std::ptr::with_exposed_provenance_mut;

pub use block::literal_image;
use block::{Block, Characters, NARROW, WIDE};
pub use case::{in_lower_case, in_upper_case};

use crate::world::Failure;

/// The hash of the text that has these contents, unless there is no memory for it.
pub fn hash_of(contents: &str) -> Option<i64> {
    let text = Text::new(contents).ok()?;
    let hash = text.hash();
    text.release();
    Some(hash)
}

/// How machine code reads a text.
pub mod layout {
    pub use super::block::{CHARACTERS, LENGTH, REFERENCES, WIDTH};

    /// Also the mask of a short text's length.
    pub const LONGEST_SHORT: usize = 7;
    pub const SHORT_LENGTH_SHIFT: usize = 8 * LONGEST_SHORT;
    /// This shift and then this mask give the first code of a short text's page.
    pub const PAGE_SHIFT: usize = SHORT_LENGTH_SHIFT + 3 - 8;
    pub const PAGE_MASK: u64 = 0xf00;
}

use layout::{LONGEST_SHORT, PAGE_MASK, PAGE_SHIFT, SHORT_LENGTH_SHIFT};

/// The bits of a short text that are clear if it is ASCII.
const BEYOND_ASCII: u64 = PAGE_MASK << PAGE_SHIFT | 0x80_8080_8080_8080;

/// Where a short text that is not ASCII is spelt out.
type Room = [char; LONGEST_SHORT];

const _: () = assert!(cfg!(target_endian = "little"), "a short text is read in place");

/// One reference to a text.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Text(i64);

impl Text {
    pub(crate) const EMPTY: Text = Text(0);

    /// # Safety
    ///
    /// The word is a text that machine code holds for as long as the result is used.
    pub unsafe fn from_word(word: i64) -> Text {
        Text(word)
    }

    /// The word of a text that needs no block.
    pub fn short(contents: &str) -> Option<i64> {
        Some(Text::EMPTY.with_each_short(contents.chars())?.0)
    }

    /// # Safety
    ///
    /// `length` is at most 7. That many of the low bytes become characters of the first page.
    #[inline]
    pub(crate) unsafe fn from_bytes(bytes: u64, length: usize) -> Text {
        let top = if length == 0 { 0 } else { 0x80 | length as u64 };
        Text((bytes & ((1 << (8 * length)) - 1) | top << SHORT_LENGTH_SHIFT) as i64)
    }

    pub(crate) fn new(contents: &str) -> Result<Text, Failure> {
        Text::EMPTY.extend(contents)
    }

    pub fn to_str(&self) -> Cow<'_, str> {
        self.as_ascii().map(Cow::from).unwrap_or_else(|| {
            (0..self.length()).filter_map(|position| self.character_at(position)).collect()
        })
    }

    pub(crate) fn length(self) -> usize {
        self.block().map_or(self.0 as usize >> SHORT_LENGTH_SHIFT & LONGEST_SHORT, Block::length)
    }

    #[inline]
    pub(crate) fn character_at(self, position: usize) -> Option<char> {
        match self.block().map(Block::characters) {
            Some(Characters::Ascii(all)) => all.as_bytes().get(position).map(|&byte| byte.into()),
            Some(Characters::Wide(all)) => all.get(position).copied(),
            None => (position < self.length()).then(|| self.short_character(position)),
        }
    }

    /// `None` unless the piece lies within the text.
    pub(crate) fn piece(self, start: usize, length: usize) -> Option<Result<Text, Failure>> {
        let range = start..start.checked_add(length)?;
        let room = &mut Room::default();
        let piece = match self.characters(room) {
            Characters::Ascii(all) => return Some(Text::EMPTY.extend_ascii(all.get(range)?)),
            Characters::Wide(all) => all.get(range)?,
        };
        let characters = piece.iter().copied();
        Some(Text::EMPTY.with_each_short(characters.clone()).map(Ok).unwrap_or_else(|| {
            let width = if piece.iter().all(char::is_ascii) { NARROW } else { WIDE };
            // SAFETY: `grow` makes room.
            Text::EMPTY.grow(length, width, |block| unsafe { block.append_each(characters) })
        }))
    }

    /// By the order of the characters' codes.
    pub(crate) fn compare(self, other: Text) -> Ordering {
        match (self.characters(&mut Room::default()), other.characters(&mut Room::default())) {
            (Characters::Ascii(left), Characters::Ascii(right)) => left.cmp(right),
            (Characters::Wide(left), Characters::Wide(right)) => left.cmp(right),
            (Characters::Ascii(left), Characters::Wide(right)) => {
                left.chars().cmp(right.iter().copied())
            }
            (Characters::Wide(_), Characters::Ascii(_)) => other.compare(self).reverse(),
        }
    }

    #[inline]
    pub(crate) fn equals(self, other: Text) -> bool {
        match (self.block(), other.block()) {
            (Some(left), Some(right)) => {
                left.width() == right.width() && left.bytes() == right.bytes()
            }
            _ => self.0 == other.0,
        }
    }

    /// It is not negative.
    pub(crate) fn hash(self) -> i64 {
        let mut hasher = rustc_hash::FxHasher::default();
        match self.block() {
            Some(block) => hasher.write(block.bytes()),
            None => hasher.write_i64(self.0),
        }
        (hasher.finish() >> 1) as i64
    }

    pub fn retain(self) {
        self.block().into_iter().for_each(Block::retain)
    }

    pub fn release(self) {
        self.block().into_iter().for_each(Block::release)
    }

    /// Takes over both references.
    pub(crate) fn merge(self, right: Text) -> Result<Text, Failure> {
        let merged = match right.characters(&mut Room::default()) {
            _ if self.0 == 0 => return Ok(right),
            Characters::Ascii(all) => self.extend_ascii(all),
            Characters::Wide(all)
                if let Some(short) = self.with_each_short(all.iter().copied()) =>
            {
                Ok(short)
            }
            // SAFETY: `grow` makes room.
            wide => self.grow(right.length(), WIDE, |block| unsafe { block.append(wide) }),
        };
        right.release();
        merged
    }

    /// Takes over the reference, like those below.
    pub(crate) fn push(self, addition: char) -> Result<Text, Failure> {
        match self.block() {
            Some(_) if addition.is_ascii() => {
                // SAFETY: `grow` makes room.
                self.grow(1, NARROW, |block| unsafe { block.append_each([addition].into_iter()) })
            }
            _ => self.extend(addition.encode_utf8(&mut [0; 4])),
        }
    }

    #[inline]
    pub(crate) fn extend(self, addition: &str) -> Result<Text, Failure> {
        if addition.is_ascii() {
            return self.extend_ascii(addition);
        }
        if let Some(short) = self.with_each_short(addition.chars()) {
            return Ok(short);
        }
        // SAFETY: `grow` makes room.
        self.grow(addition.chars().count(), WIDE, |it| unsafe { it.append_each(addition.chars()) })
    }

    #[inline]
    fn extend_ascii(self, addition: &str) -> Result<Text, Failure> {
        let ascii = Characters::Ascii(addition);
        match self.with_short(addition) {
            Some(short) => Ok(short),
            None if addition.is_empty() => Ok(self),
            // SAFETY: `grow` makes room.
            None => self.grow(addition.len(), NARROW, |block| unsafe { block.append(ascii) }),
        }
    }

    /// The text with this ASCII after it, if that is still short.
    #[inline]
    fn with_short(self, addition: &str) -> Option<Text> {
        let (old, length) = (self.length(), self.length() + addition.len());
        (self.block().is_none() && self.page() == 0 && length <= LONGEST_SHORT).then(|| {
            let added = addition.bytes().rfold(0, |word, byte| word << 8 | u64::from(byte));
            // SAFETY: both parts are of the first page.
            unsafe { Text::from_bytes(self.0 as u64 | added << (8 * old), length) }
        })
    }

    /// The same for any characters.
    #[inline]
    fn with_each_short(self, addition: impl Iterator<Item = char>) -> Option<Text> {
        if self.block().is_some() {
            return None;
        }
        let (mut bytes, mut length, mut page) = (self.0 as u64, self.length(), self.page());
        for code in addition.map(u64::from) {
            page = if length == 0 { code & PAGE_MASK } else { page };
            if length == LONGEST_SHORT || code & !0xff != page {
                return None;
            }
            bytes |= (code & 0xff) << (8 * length);
            length += 1;
        }
        // SAFETY: the loop ends at that length.
        Some(Text(unsafe { Text::from_bytes(bytes, length) }.0 | (page << PAGE_SHIFT) as i64))
    }

    /// Gives a block with room for `extra` characters that need `width`, once `fill` has appended
    /// them. A text that nothing else refers to grows in place, by doubling.
    #[inline]
    fn grow(self, extra: usize, width: usize, fill: impl FnOnce(Block)) -> Result<Text, Failure> {
        let grown = match self.block() {
            _ if self.0 == 0 => Block::new(extra, width)?,
            Some(block) if !block.is_shared() && block.has_room(extra, width) => block,
            _ => self.moved(extra, width)?,
        };
        fill(grown);
        Ok(Text(grown.0.expose_provenance() as i64))
    }

    #[inline(never)]
    fn moved(self, extra: usize, width: usize) -> Result<Block, Failure> {
        let (length, old) = (self.length(), self.block());
        let spare = if old.is_some_and(Block::is_shared) { 0 } else { length };
        let width = if self.as_ascii().is_some() { width } else { WIDE };
        let block = Block::new(length + extra.max(spare), width)?;
        // SAFETY: the block is new, and at least as long and as wide.
        unsafe { block.append(self.characters(&mut Room::default())) };
        self.release();
        Ok(block)
    }

    #[inline]
    fn characters<'a>(&'a self, room: &'a mut Room) -> Characters<'a> {
        match (self.block(), self.as_ascii()) {
            (Some(block), _) => block.characters(),
            (None, Some(all)) => Characters::Ascii(all),
            (None, None) => {
                *room = std::array::from_fn(|position| self.short_character(position));
                Characters::Wide(&room[..self.length()])
            }
        }
    }

    #[inline]
    fn as_ascii(&self) -> Option<&str> {
        match self.block().map(Block::characters) {
            Some(Characters::Ascii(all)) => Some(all),
            Some(Characters::Wide(_)) => None,
            // SAFETY: that many of the word's first bytes are ASCII.
            None => (self.0 as u64 & BEYOND_ASCII == 0).then(|| unsafe {
                let start = std::ptr::from_ref(self).cast();
                str::from_utf8_unchecked(std::slice::from_raw_parts(start, self.length()))
            }),
        }
    }

    fn short_character(self, position: usize) -> char {
        let code = self.page() | u64::from(self.0.to_le_bytes()[position]);
        char::from_u32(code as u32).expect("the first pages have no gaps")
    }

    /// The first code of a short text's page.
    fn page(self) -> u64 {
        self.0 as u64 >> PAGE_SHIFT & PAGE_MASK
    }

    fn block(self) -> Option<Block> {
        (self.0 > 0).then(|| Block(with_exposed_provenance_mut(self.0 as usize)))
    }
}
