//! Rust's own allocator, with huge pages for vectors that grow large. Page faults are otherwise a third of the cost
//! of a long trace.

use std::alloc::{GlobalAlloc, Layout, System};

/// A huge page wastes up to 2 MB, so smaller vectors go without.
const LARGE: usize = 8 << 20;

pub struct HugePagesForLargeVectors;

// SAFETY: every call goes to `System` as it came, and advice changes no contents.
unsafe impl GlobalAlloc for HugePagesForLargeVectors {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(block, layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        let resized = unsafe { System.realloc(block, layout, size) };
        if size >= LARGE && !resized.is_null() {
            ask_for_huge_pages(resized, size);
        }
        resized
    }
}

#[cfg(target_os = "linux")]
#[cold]
fn ask_for_huge_pages(block: *mut u8, size: usize) {
    // SAFETY: the block is a live one of `malloc`, and advice changes no contents. It covers the block's whole mapping,
    // since one that is split in two can grow only by a copy.
    unsafe {
        let before = block.addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
        let size = size.max(libc::malloc_usable_size(block.cast()));
        libc::madvise(block.wrapping_sub(before).cast(), before + size, libc::MADV_HUGEPAGE);
    }
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages(_: *mut u8, _: usize) {}

#[cfg(test)]
mod tests {
    use super::*;

    #[global_allocator]
    static ALLOCATOR: HugePagesForLargeVectors = HugePagesForLargeVectors;

    #[test]
    fn a_vector_keeps_its_contents_as_it_grows_large() {
        let mut numbers = Vec::new();
        for number in 0..LARGE / 2 {
            numbers.push(number);
        }
        assert!(numbers.into_iter().eq(0..LARGE / 2));
    }
}
