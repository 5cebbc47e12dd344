//! Blocks for arrays, large records and text.
//!
//! They come from the system's allocator, as far as the program's allowance goes. Some freed
//! blocks of each small size are kept, since a local array is made and freed at every call, and a
//! linked container's entries come and go.

mod allowance;
pub mod entries;
pub mod nodes;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr::null_mut;

pub use allowance::allowance;

use crate::world::Failure;

/// Sizes are rounded up to a multiple of this, which is also every block's alignment.
const GRAIN: usize = 16;
const SHELVES: usize = 512;
/// A shelf is full once it has both this many blocks and this many bytes.
const BLOCKS_PER_SHELF: usize = 16;
const BYTES_PER_SHELF: usize = 1 << 16;
const RESERVE_SIZE: usize = 1 << 20;

/// Free blocks of one size. Each starts with the address of the next.
struct Shelf {
    first: Cell<*mut u8>,
    count: Cell<usize>,
}

impl Shelf {
    fn has_room(&self, size: usize) -> bool {
        self.count.get() < BLOCKS_PER_SHELF
            || self.count.get() * grains(size) < BYTES_PER_SHELF / GRAIN
    }
}

thread_local! {
    static SPARE: [Shelf; SHELVES] =
        const { [const { Shelf { first: Cell::new(null_mut()), count: Cell::new(0) } }; SHELVES] };
    /// How many more bytes may be taken from the system.
    static ALLOWANCE: Cell<usize> = const { Cell::new(usize::MAX) };
    /// Given up when the system refuses a block, so that there is room to say so.
    static RESERVE: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
    /// Counted in debug builds, so that every test also looks for leaks.
    static BLOCKS_IN_USE: Cell<isize> = const { Cell::new(0) };
}

pub fn begin(allowance: usize) {
    ALLOWANCE.set(allowance);
    let mut reserve = Vec::new();
    _ = reserve.try_reserve_exact(RESERVE_SIZE);
    RESERVE.set(reserve);
}

pub fn has_room_for(size: usize) -> bool {
    size <= ALLOWANCE.get()
}

#[inline]
pub fn allocate(size: usize) -> Result<*mut u8, Failure> {
    count_blocks(1);
    // SAFETY: no layout is empty.
    take_spare(size).map_or_else(|| from_system(size, |layout| unsafe { System.alloc(layout) }), Ok)
}

pub fn allocate_zeroed(size: usize) -> Result<*mut u8, Failure> {
    count_blocks(1);
    let Some(block) = take_spare(size) else {
        // SAFETY: no layout is empty.
        return from_system(size, |layout| unsafe { System.alloc_zeroed(layout) });
    };
    // SAFETY: the block is ours, and at least this large.
    unsafe { block.write_bytes(0, size) };
    Ok(block)
}

/// # Safety
///
/// `block` was allocated with this size, and is not used again.
pub unsafe fn free(block: *mut u8, size: usize) {
    count_blocks(-1);
    SPARE.with(|shelves| match shelves.get(grains(size)) {
        Some(shelf) if shelf.has_room(size) => {
            // SAFETY: a block is aligned, and has room for an address.
            unsafe { block.cast::<*mut u8>().write(shelf.first.replace(block)) };
            shelf.count.set(shelf.count.get() + 1);
        }
        // SAFETY: by the caller's promise.
        _ => unsafe { to_system(block, size) },
    })
}

/// Moves the contents to a larger block, or lets this one grow where it lies.
///
/// # Safety
///
/// As for [`free`], with `old` as the size.
pub unsafe fn enlarge(block: *mut u8, old: usize, new: usize) -> Result<*mut u8, Failure> {
    let old = layout(old).expect("it was allocated");
    ALLOWANCE.set(ALLOWANCE.get().saturating_add(cost(old)));
    // SAFETY: every block came from the system, with the layout of its size.
    from_system(new, |new| unsafe { System.realloc(block, old, new.size()) })
}

/// Most of the time spent on a large array can go to page faults and to looking up its pages.
pub fn prefer_huge_pages(block: *mut u8, size: usize) {
    const LEAST_SIZE: usize = 4 << 20;
    #[cfg(target_os = "linux")]
    if size >= LEAST_SIZE {
        // SAFETY: this is advice, which changes no contents, about pages that are mapped.
        unsafe {
            let excess = block.addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
            libc::madvise(block.wrapping_sub(excess).cast(), excess + size, libc::MADV_HUGEPAGE);
        }
    }
}

/// Counts memory that a library has taken, and which aborts the process if it is refused more. So
/// every so often, this makes sure that the system still has room for the library to work in.
pub fn count_foreign(size: usize) -> Result<(), Failure> {
    const INTERVAL: usize = 1 << 24;
    let before = ALLOWANCE.get();
    ALLOWANCE.set(before.checked_sub(size).ok_or_else(Failure::out_of_memory)?);
    if before / INTERVAL != (before - size) / INTERVAL {
        let room = 8 * size.max(INTERVAL);
        // SAFETY: the block has just been allocated with this size.
        unsafe { free(allocate(room).map_err(|_| Failure::out_of_memory())?, room) };
    }
    Ok(())
}

pub fn uncount_foreign(size: usize) {
    ALLOWANCE.set(ALLOWANCE.get() + size);
}

/// Called when the program has ended. If it has returned, it must have freed every block.
pub fn finish() -> Result<(), Failure> {
    RESERVE.take();
    for size in (1..SHELVES).map(|grains| grains * GRAIN) {
        while let Some(block) = take_spare(size) {
            // SAFETY: it was on the shelf for this size.
            unsafe { to_system(block, size) };
        }
    }
    match BLOCKS_IN_USE.take() {
        0 => Ok(()),
        leaked => Err(Failure::Stop(format!("a fault in the compiler leaked {leaked} blocks"))),
    }
}

fn count_blocks(change: isize) {
    if cfg!(debug_assertions) {
        BLOCKS_IN_USE.set(BLOCKS_IN_USE.get() + change);
    }
}

fn take_spare(size: usize) -> Option<*mut u8> {
    SPARE.with(|shelves| {
        let shelf = shelves.get(grains(size))?;
        shelf.count.set(shelf.count.get().checked_sub(1)?);
        // SAFETY: the shelf is not empty, and `free` wrote the link.
        Some(shelf.first.replace(unsafe { shelf.first.get().cast::<*mut u8>().read() }))
    })
}

#[inline(never)]
fn from_system(size: usize, allocate: impl FnOnce(Layout) -> *mut u8) -> Result<*mut u8, Failure> {
    let layout = layout(size).filter(|layout| cost(*layout) <= ALLOWANCE.get());
    match layout.map(|layout| (allocate(layout), cost(layout))) {
        Some((block, taken)) if !block.is_null() => {
            ALLOWANCE.set(ALLOWANCE.get() - taken);
            Ok(block)
        }
        _ => {
            RESERVE.take();
            Err(Failure::Stop(format!("there is not enough memory for {size} more bytes")))
        }
    }
}

#[inline(never)]
unsafe fn to_system(block: *mut u8, size: usize) {
    let layout = layout(size).expect("it was allocated");
    ALLOWANCE.set(ALLOWANCE.get().saturating_add(cost(layout)));
    // SAFETY: the block came from `from_system` with a size of as many grains.
    unsafe { System.dealloc(block, layout) }
}

/// The system keeps a record with each block, which for a small one is as large again.
fn cost(layout: Layout) -> usize {
    layout.size() + GRAIN
}

fn layout(size: usize) -> Option<Layout> {
    Layout::from_size_align(grains(size).checked_mul(GRAIN)?, GRAIN).ok()
}

fn grains(size: usize) -> usize {
    size.max(1).div_ceil(GRAIN)
}
