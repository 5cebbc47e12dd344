//! The block of a dynamic array. Machine code holds the address of the first entry, or null while
//! there is no block, and a header lies before that.

use crate::memory;
use crate::world::Failure;

/// Where the header says how many entries there is room for, from the first entry.
pub const CAPACITY_OFFSET: i64 = -16;
/// Where a program that checks its contracts keeps the length, for the monitor.
pub const LENGTH_OFFSET: i64 = -8;

const HEADER: usize = 16;
const LEAST_CAPACITY: usize = 4;

/// Makes room for `wanted` entries, and for at least twice as many as before.
///
/// # Safety
///
/// `entries` is null or came from here with this stride, and is not used again.
pub unsafe fn enlarge(entries: *mut u8, wanted: usize, stride: usize) -> Result<*mut u8, Failure> {
    // SAFETY: by the caller's promise.
    let old = unsafe { capacity(entries) };
    let new = wanted.max(2 * old).max(LEAST_CAPACITY);
    let size = new.checked_mul(stride).and_then(|size| size.checked_add(HEADER));
    let size = size.ok_or_else(Failure::out_of_memory)?;
    // SAFETY: the block starts with the header, and has the size that this says.
    unsafe {
        let block = match old {
            0 => memory::allocate(size)?,
            _ => memory::enlarge(entries.sub(HEADER), HEADER + old * stride, size)?,
        };
        memory::prefer_huge_pages(block, size);
        let entries = block.add(HEADER);
        entries.offset(CAPACITY_OFFSET as isize).cast::<usize>().write(new);
        Ok(entries)
    }
}

/// # Safety
///
/// As for [`enlarge`], but `entries` is not null.
pub unsafe fn free(entries: *mut u8, stride: usize) {
    // SAFETY: by the caller's promise.
    unsafe { memory::free(entries.sub(HEADER), HEADER + capacity(entries) * stride) }
}

unsafe fn capacity(entries: *mut u8) -> usize {
    if entries.is_null() {
        return 0;
    }
    // SAFETY: `enlarge` wrote it.
    unsafe { entries.offset(CAPACITY_OFFSET as isize).cast::<usize>().read() }
}
