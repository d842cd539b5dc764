//! An allocator that keeps all of its state inside the memory it manages, so that copying the used prefix saves it.
//!
//! QuickJS pools small objects itself, so requests here are mostly of 4 KB or more. Blocks carry their own size and
//! their predecessor's, free neighbours are merged at once, and free blocks are listed by size. A free block at the end
//! is given back, which keeps the prefix short.

mod image;
mod saving;

use std::cell::{Cell, RefCell};
use std::ptr::NonNull;

pub use saving::Saved;

use crate::address_space::{MAX_REGION_BYTES, Region};

const ALIGNMENT: usize = 16;
const HEADER_SIZE: usize = 16;
/// Room for a header and the two links of a free block.
const MIN_BLOCK_SIZE: usize = size_of::<Block>();
/// Four bins for each power of two.
const BIN_COUNT: usize = 128;
/// The largest size that has a bin.
pub const MAX_CAPACITY: usize = ALIGNMENT << (BIN_COUNT / 4);
const _: () = assert!(MAX_CAPACITY <= MAX_REGION_BYTES);
/// How many blocks of about the right size are tried before a larger one is split.
const MAX_PROBES: usize = 8;
/// A booted heap is at least this large. Populating it at once is faster than a page fault for each page.
#[cfg(target_os = "linux")]
const BOOTED_BYTES: usize = 448 << 10;
const FIRST_BLOCK: Offset = size_of::<ArenaState>().next_multiple_of(ALIGNMENT);

/// A block's distance from the start of the arena.
type Offset = usize;
const NONE: Offset = 0;

#[repr(C)]
struct ArenaState {
    /// Where the unused rest of the arena starts.
    top: Cell<Offset>,
    /// The size of the block that ends at `top`.
    last_size: Cell<usize>,
    live_bytes: Cell<usize>,
    occupied_bins: Cell<u128>,
    bins: [Cell<Offset>; BIN_COUNT],
}

#[repr(C)]
struct Block {
    header: Header,
    links: Links,
}

#[repr(C)]
struct Header {
    /// 0 for the first block.
    previous_size: Cell<usize>,
    /// The size, header included, plus 1 if the block is free.
    tagged_size: Cell<usize>,
}

/// Overlaps the payload, so it exists only while the block is free.
#[repr(C)]
struct Links {
    previous: Cell<Offset>,
    next: Cell<Offset>,
}

pub struct Arena {
    region: Region,
    base: NonNull<u8>,
    capacity: usize,
    /// The size of the largest snapshot. That much stays mapped, so that a restore cannot fail.
    largest_saved: Cell<usize>,
    copying: RefCell<saving::Copying>,
    /// The system has refused memory that was within the capacity.
    pub was_refused: Cell<bool>,
}

impl Arena {
    pub fn new(capacity: usize) -> std::io::Result<Self> {
        assert!(capacity > FIRST_BLOCK && capacity <= MAX_CAPACITY);
        let region = Region::new(capacity)?;
        let (largest_saved, was_refused) = (Cell::new(FIRST_BLOCK), Cell::new(false));
        let arena =
            Self { base: region.start(), region, capacity, largest_saved, copying: RefCell::default(), was_refused };
        // SAFETY: the range is inside the mapping, and advice that is refused changes nothing.
        #[cfg(target_os = "linux")]
        unsafe {
            libc::madvise(arena.base.as_ptr().cast(), capacity.min(BOOTED_BYTES), libc::MADV_POPULATE_WRITE)
        };
        arena.state().top.set(FIRST_BLOCK);
        Ok(arena)
    }

    pub fn live_bytes(&self) -> usize {
        self.state().live_bytes.get()
    }

    /// How many bytes [`Self::save_to`] saves.
    pub fn used_bytes(&self) -> usize {
        self.state().top.get()
    }

    /// Gives the unused rest back to the system.
    pub fn shrink(&self) {
        // SAFETY: no block lies beyond the top, and `extend_to` maps again what a new one needs.
        unsafe { self.region.shrink_to(self.largest_saved.get().max(self.state().top.get())) }
    }

    pub fn allocate(&self, payload_size: usize) -> Option<NonNull<u8>> {
        let size = self.block_size_for(payload_size)?;
        let block = self.reuse(size).or_else(|| self.append(size))?;
        self.state().live_bytes.update(|live| live + self.size(block));
        self.trim(block, size);
        // SAFETY: the block lies inside the mapping.
        Some(unsafe { self.base.add(block + HEADER_SIZE) })
    }

    /// # Safety
    /// `payload` must be a live allocation of this arena.
    pub unsafe fn free(&self, payload: NonNull<u8>) {
        self.release(self.block_of(payload));
    }

    /// On failure the allocation is left as it was.
    ///
    /// # Safety
    /// `payload` must be a live allocation of this arena.
    pub unsafe fn reallocate(&self, payload: NonNull<u8>, payload_size: usize) -> Option<NonNull<u8>> {
        let (block, size) = (self.block_of(payload), self.block_size_for(payload_size)?);
        if size <= self.size(block) || self.grow_in_place(block, size) {
            self.trim(block, size);
            return Some(payload);
        }
        let moved = self.allocate(payload_size)?;
        // SAFETY: these are two different live blocks, and the new one is the larger.
        unsafe { moved.copy_from_nonoverlapping(payload, self.size(block) - HEADER_SIZE) };
        self.release(block);
        Some(moved)
    }

    /// # Safety
    /// `payload` must be a live allocation of some arena.
    pub unsafe fn usable_size(payload: NonNull<u8>) -> usize {
        // SAFETY: a header precedes each payload.
        unsafe { payload.sub(HEADER_SIZE).cast::<Header>().as_ref() }.tagged_size.get() - HEADER_SIZE
    }

    fn block_size_for(&self, payload_size: usize) -> Option<usize> {
        let fits = payload_size < self.capacity - FIRST_BLOCK;
        fits.then(|| (payload_size + HEADER_SIZE).next_multiple_of(ALIGNMENT).max(MIN_BLOCK_SIZE))
    }

    fn reuse(&self, size: usize) -> Option<Offset> {
        let (state, bin) = (self.state(), bin_for(size));
        let listed = |block: Offset| (block != NONE).then_some(block);
        let similar = std::iter::successors(listed(state.bins[bin].get()), |&at| listed(self.links(at).next.get()));
        let block = similar.take(MAX_PROBES).find(|&block| self.size(block) >= size).or_else(|| {
            let larger_bins = state.occupied_bins.get() >> bin >> 1;
            (larger_bins != 0).then(|| state.bins[bin + 1 + larger_bins.trailing_zeros() as usize].get())
        })?;
        self.unlist(block);
        Some(block)
    }

    fn append(&self, size: usize) -> Option<Offset> {
        let state = self.state();
        let block = state.top.get();
        if !self.extend_to(block + size) {
            return None;
        }
        self.header(block).previous_size.set(state.last_size.get());
        self.set_size(block, size);
        Some(block)
    }

    fn extend_to(&self, top: Offset) -> bool {
        let fits = top <= self.capacity && self.region.grow_to(top).inspect_err(|_| self.was_refused.set(true)).is_ok();
        if fits {
            self.state().top.set(top);
        }
        fits
    }

    fn grow_in_place(&self, block: Offset, size: usize) -> bool {
        let (state, old_size) = (self.state(), self.size(block));
        let next = block + old_size;
        let new_size = if next == state.top.get() {
            if !self.extend_to(block + size) {
                return false;
            }
            size
        } else if self.is_free(next) && old_size + self.size(next) >= size {
            self.unlist(next);
            old_size + self.size(next)
        } else {
            return false;
        };
        self.set_size(block, new_size);
        state.live_bytes.update(|live| live + new_size - old_size);
        true
    }

    /// Frees what a live block has beyond `size`.
    fn trim(&self, block: Offset, size: usize) {
        let spare = self.size(block) - size;
        if spare >= MIN_BLOCK_SIZE {
            self.set_size(block, size);
            self.set_size(block + size, spare);
            self.release(block + size);
        }
    }

    fn release(&self, block: Offset) {
        let state = self.state();
        state.live_bytes.update(|live| live - self.size(block));
        let (mut start, mut end) = (block, block + self.size(block));
        let previous = block - self.header(block).previous_size.get();
        if previous != block && self.is_free(previous) {
            self.unlist(previous);
            start = previous;
        }
        if end == state.top.get() {
            state.top.set(start);
            state.last_size.set(self.header(start).previous_size.get());
            return;
        }
        if self.is_free(end) {
            self.unlist(end);
            end += self.size(end);
        }
        self.set_size(start, end - start);
        self.list(start);
    }

    fn list(&self, block: Offset) {
        let (state, bin) = (self.state(), bin_for(self.size(block)));
        let next = state.bins[bin].replace(block);
        self.links(block).previous.set(NONE);
        self.links(block).next.set(next);
        if next != NONE {
            self.links(next).previous.set(block);
        }
        state.occupied_bins.update(|bins| bins | 1 << bin);
        self.header(block).tagged_size.update(|size| size | 1);
    }

    fn unlist(&self, block: Offset) {
        let (state, bin) = (self.state(), bin_for(self.size(block)));
        let (previous, next) = (self.links(block).previous.get(), self.links(block).next.get());
        if next != NONE {
            self.links(next).previous.set(previous);
        }
        if previous == NONE {
            state.bins[bin].set(next);
        } else {
            self.links(previous).next.set(next);
        }
        if state.bins[bin].get() == NONE {
            state.occupied_bins.update(|bins| bins & !(1 << bin));
        }
        self.header(block).tagged_size.update(|size| size & !1);
    }

    fn set_size(&self, block: Offset, size: usize) {
        self.header(block).tagged_size.set(size);
        if block + size == self.state().top.get() {
            self.state().last_size.set(size);
        } else {
            self.header(block + size).previous_size.set(size);
        }
    }

    fn size(&self, block: Offset) -> usize {
        self.header(block).tagged_size.get() & !1
    }

    fn is_free(&self, block: Offset) -> bool {
        self.header(block).tagged_size.get() & 1 == 1
    }

    fn block_of(&self, payload: NonNull<u8>) -> Offset {
        payload.addr().get() - self.base.addr().get() - HEADER_SIZE
    }

    fn state(&self) -> &ArenaState {
        // SAFETY: the state heads the mapping, which starts zeroed, and is only reached through cells.
        unsafe { self.base.cast().as_ref() }
    }

    fn header(&self, block: Offset) -> &Header {
        // SAFETY: every offset in this file is that of a block, and no payload covers a header.
        unsafe { self.base.add(block).cast().as_ref() }
    }

    fn links(&self, block: Offset) -> &Links {
        // SAFETY: only free blocks are listed, so the payload is ours.
        unsafe { self.base.add(block + std::mem::offset_of!(Block, links)).cast().as_ref() }
    }
}

fn bin_for(size: usize) -> usize {
    let power = size.ilog2();
    let quarter = (size >> (power - 2)) & 3;
    (power - MIN_BLOCK_SIZE.ilog2()) as usize * 4 + quarter
}

#[cfg(test)]
mod tests;
