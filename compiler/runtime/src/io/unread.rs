//! Clean input that waits to be taken.

use crate::text::Text;
use crate::world::Failure;

const ONES: u64 = u64::from_ne_bytes([1; 8]);
const TOPS: u64 = 0x80 * ONES;

/// The first and the last of the characters at which a search stops.
pub type Stops = [u32; 2];

/// Whole lines, and how much of them has been read.
#[derive(Default)]
pub struct Unread {
    lines: String,
    /// It never lies within a character.
    position: usize,
}

impl Unread {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.position == self.lines.len()
    }

    #[inline]
    pub fn rest(&self) -> &str {
        // SAFETY: by the invariant of `position`.
        unsafe { self.lines.get_unchecked(self.position..) }
    }

    #[inline]
    pub fn take(&mut self, bytes: usize) -> &str {
        let taken = &self.rest()[..bytes];
        let start = self.position;
        self.position += taken.len();
        // SAFETY: that very piece has just been cut out.
        unsafe { self.lines.get_unchecked(start..self.position) }
    }

    #[inline]
    pub fn take_character(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|next| self.position += next.len_utf8())
    }

    /// With its line feed, if it has one.
    pub fn take_line(&mut self) -> &str {
        self.take(self.rest().find('\n').map_or(self.rest().len(), |end| end + 1))
    }

    /// What stands before the first stop, or else all.
    #[inline]
    pub fn take_until(&mut self, stops @ [first, last]: Stops) -> &str {
        let rest = self.rest();
        let words = rest.as_bytes().as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
        let mut passed = 0;
        for count in words.map(|word| unmarked(word, stops)) {
            passed += count;
            if count < 8 {
                break;
            }
        }
        let passed = rest.floor_char_boundary(passed);
        let found = rest[passed..].find(|it: char| (first..=last).contains(&it.into()));
        self.take(found.map_or(rest.len(), |found| passed + found))
    }

    /// Does the same with hardly a branch, but only if that is a text which needs no block.
    #[inline(always)]
    pub fn take_short_until(&mut self, stops: Stops) -> Option<Text> {
        let bytes = self.rest().as_bytes().first_chunk()?;
        let word = u64::from_le_bytes(*bytes);
        let length = unmarked(word, stops);
        let is_stop =
            bytes.get(length)?.is_ascii() || (stops[0] <= 0x80 && stops[1] == char::MAX.into());
        if !is_stop || (word & TOPS).trailing_zeros() as usize / 8 < length {
            return None;
        }
        self.position += length;
        // SAFETY: those bytes are ASCII, and the stop comes after them.
        Some(unsafe { Text::from_bytes(word, length) })
    }

    pub fn move_line_to(&mut self, other: &mut Unread) -> Result<(), Failure> {
        let (line, room) = (self.take_line(), other.cleared());
        room.try_reserve(line.len()).map_err(|_| Failure::out_of_memory())?;
        room.push_str(line);
        Ok(())
    }

    /// Makes `text`, which was taken and not used, the next to be read.
    pub fn give_back(&mut self, text: &str) {
        if self.lines[..self.position].ends_with(text) {
            self.position -= text.len();
        } else {
            self.lines.insert_str(self.position, text);
        }
    }

    /// Room for the next lines.
    pub fn cleared(&mut self) -> &mut String {
        self.position = 0;
        self.lines.clear();
        &mut self.lines
    }
}

/// How many of eight bytes come before the first that is a stop, or may be part of one.
#[inline(always)]
fn unmarked(bytes: u64, [first, last]: Stops) -> usize {
    // Added to seven bits, these carry into the eighth from `first` on, and after `last`.
    let from_first = u64::from(0x80_u32.saturating_sub(first)) * ONES;
    let after_last = u64::from(0x7f_u32.saturating_sub(last)) * ONES;
    let low = bytes & !TOPS;
    let in_range = (low + from_first) & !(low + after_last);
    let marks = if last < 0x80 { in_range & !bytes } else { in_range | bytes };
    (marks & TOPS).trailing_zeros() as usize / 8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_stops_at_the_first_character_in_its_range() {
        let alphabet = ['\0', '\n', ' ', '!', 'a', '\x7f', '\u{80}', 'é', '😀', char::MAX];
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..20_000 {
            let (length, variety) = (random.usize(..50), random.usize(1..=alphabet.len()));
            let text: String = (0..length).map(|_| alphabet[random.usize(..variety)]).collect();
            let [first, last] = [(); 2].map(|()| random.choice(alphabet).unwrap());
            let before: String = text.chars().take_while(|&it| it < first || last < it).collect();
            let stops = [first, last].map(u32::from);
            let [mut slow, mut quick] =
                [(); 2].map(|()| Unread { lines: text.clone(), position: 0 });
            assert_eq!(slow.take_until(stops), before, "{text:?} {first:?} {last:?}");
            if let Some(short) = quick.take_short_until(stops) {
                assert!(short.equals(Text::new(&before).unwrap()));
                assert_eq!(quick.rest(), slow.rest());
            }
        }
    }
}
