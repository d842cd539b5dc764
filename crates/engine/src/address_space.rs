//! Mappings for heaps and stacks. `ulimit -v` and strict overcommit count what is mapped, whether or not it is touched.

use std::cell::Cell;
use std::io;
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicUsize, Ordering};

use corosensei::stack::{Stack, StackPointer};

/// How large a region may grow, and so how far apart regions start.
pub const MAX_REGION_BYTES: usize = 64 << 30;
/// The operating system maps nothing between 32 and 80 TiB unless asked, so a region there has room to grow.
const FIRST_SLOT: usize = 32 << 40;
const SLOT_COUNT: usize = (48 << 40) / MAX_REGION_BYTES;
/// Regions and stacks are multiples of this, which is a multiple of every page size.
const STEP_BYTES: usize = 2 << 20;

/// The bytes of address space that the process may have, if `ulimit -v` is set.
pub fn limit() -> Option<usize> {
    let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
    // SAFETY: it only writes to `limit`.
    unsafe { libc::getrlimit(libc::RLIMIT_AS, &mut limit) };
    (limit.rlim_cur != libc::RLIM_INFINITY).then_some(limit.rlim_cur as usize)
}

/// Zeroed memory that grows without moving. Only the part in use is mapped.
pub struct Region {
    start: NonNull<u8>,
    length: Cell<usize>,
    has_room_to_grow: bool,
}

impl Region {
    pub fn new(capacity: usize) -> io::Result<Region> {
        static NEXT_SLOT: AtomicUsize = AtomicUsize::new(0);
        for _ in 0..SLOT_COUNT {
            let address = FIRST_SLOT + NEXT_SLOT.fetch_add(1, Ordering::Relaxed) % SLOT_COUNT * MAX_REGION_BYTES;
            match map_at(address, STEP_BYTES) {
                Err(error) if error.kind() == io::ErrorKind::AddrInUse => {}
                mapped => {
                    return mapped.map(|start| Region { start, length: Cell::new(STEP_BYTES), has_room_to_grow: true });
                }
            }
        }
        // Every slot is taken, or the processor has no such addresses. So map the whole capacity now, to reserve it.
        Ok(Region { start: map(0, capacity)?, length: Cell::new(capacity), has_room_to_grow: false })
    }

    pub fn start(&self) -> NonNull<u8> {
        self.start
    }

    /// `wanted` must not pass the capacity.
    pub fn grow_to(&self, wanted: usize) -> io::Result<()> {
        let length = self.length.get();
        if wanted > length {
            let grown = wanted.next_multiple_of(STEP_BYTES);
            map_at(self.start.addr().get() + length, grown - length)?;
            self.length.set(grown);
        }
        Ok(())
    }

    /// # Safety
    /// Nothing beyond `wanted` may be used until the region has grown again.
    pub unsafe fn shrink_to(&self, wanted: usize) {
        let kept = wanted.next_multiple_of(STEP_BYTES);
        if self.has_room_to_grow && kept < self.length.get() {
            // SAFETY: this is the region's own end, which the caller has given up.
            unsafe { unmap(self.start.add(kept), self.length.replace(kept) - kept) };
        }
    }
}

impl Drop for Region {
    fn drop(&mut self) {
        // SAFETY: this is all that the region has mapped.
        unsafe { unmap(self.start, self.length.get()) };
    }
}

/// Unlike corosensei's own stack, this may be larger than the machine's memory.
pub struct LargeStack {
    start: NonNull<u8>,
    length: usize,
}

impl LargeStack {
    pub fn new(bytes: usize) -> io::Result<LargeStack> {
        let length = bytes.checked_next_multiple_of(STEP_BYTES).and_then(|bytes| bytes.checked_add(STEP_BYTES));
        let length = length.ok_or(io::ErrorKind::OutOfMemory)?;
        let stack = LargeStack { start: map(0, length)?, length };
        // SAFETY: the guard is the low end of the new mapping.
        let is_guarded = unsafe { libc::mprotect(stack.start.as_ptr().cast(), STEP_BYTES, libc::PROT_NONE) } == 0;
        if is_guarded { Ok(stack) } else { Err(io::Error::last_os_error()) }
    }
}

// SAFETY: both ends are aligned to a page, and the low end is a guard.
unsafe impl Stack for LargeStack {
    fn base(&self) -> StackPointer {
        self.start.addr().saturating_add(self.length)
    }

    fn limit(&self) -> StackPointer {
        self.start.addr()
    }
}

impl Drop for LargeStack {
    fn drop(&mut self) {
        // SAFETY: this is the mapping made by `new`, and nothing runs on it any more.
        unsafe { unmap(self.start, self.length) };
    }
}

fn map_at(address: usize, length: usize) -> io::Result<NonNull<u8>> {
    let start = map(address, length)?;
    if start.addr().get() == address {
        return Ok(start);
    }
    // SAFETY: the mapping is new.
    unsafe { unmap(start, length) };
    Err(io::ErrorKind::AddrInUse.into())
}

fn map(hint: usize, length: usize) -> io::Result<NonNull<u8>> {
    let protection = libc::PROT_READ | libc::PROT_WRITE;
    let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
    // SAFETY: without MAP_FIXED, a mapping replaces no existing memory.
    let address = unsafe { libc::mmap(ptr::without_provenance_mut(hint), length, protection, flags, -1, 0) };
    NonNull::new(address.cast()).filter(|_| address != libc::MAP_FAILED).ok_or_else(io::Error::last_os_error)
}

/// # Safety
/// The range must be mapped by this file, and never be used again.
unsafe fn unmap(start: NonNull<u8>, length: usize) {
    // SAFETY: the caller promised so.
    unsafe { libc::munmap(start.as_ptr().cast(), length) };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_regions_than_slots_all_grow_and_keep_their_contents() {
        let regions = Vec::from_iter((0..SLOT_COUNT + 2).map(|_| Region::new(4 * STEP_BYTES).unwrap()));
        for (number, region) in regions.iter().enumerate().skip(SLOT_COUNT - 2) {
            // SAFETY: each access is within what the region has grown to.
            unsafe {
                region.start().write(number as u8);
                region.grow_to(3 * STEP_BYTES).unwrap();
                region.shrink_to(1);
                region.grow_to(4 * STEP_BYTES).unwrap();
                region.start().add(4 * STEP_BYTES - 1).write(1);
                assert_eq!(region.start().read(), number as u8);
            }
        }
    }
}
