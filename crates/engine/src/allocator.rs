//! Rust's own allocator, for the command line: it says why memory ran out, and gives huge pages to vectors that grow
//! large. Page faults are otherwise a third of the cost of a long trace.

use std::alloc::{GlobalAlloc, Layout, System};

/// A huge page wastes up to 2 MB, so smaller vectors go without.
const LARGE: usize = 8 << 20;

pub struct Allocator;

impl Allocator {
    /// To be called before any thread starts. glibc maps 64 MiB for each thread that allocates, so many threads would
    /// use up what `ulimit -v` allows.
    pub fn fit_address_space() {
        #[cfg(target_env = "gnu")]
        if let Some(limit) = crate::address_space::limit() {
            let arenas = (limit / 16 / (64 << 20)).clamp(1, 256);
            // SAFETY: it only changes a setting of malloc.
            unsafe { libc::mallopt(libc::M_ARENA_MAX, arenas as libc::c_int) };
        }
    }
}

// SAFETY: every call goes to `System` as it came, and advice changes no contents.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        checked(unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        checked(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(block, layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        let resized = checked(unsafe { System.realloc(block, layout, size) });
        if size >= LARGE && !resized.is_null() {
            ask_for_huge_pages(resized, size);
        }
        resized
    }
}

#[inline]
fn checked(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        explain_abort();
    }
    block
}

/// Rust aborts when an allocation fails, unless the caller can do without it. So the explanation waits for the abort.
#[cold]
fn explain_abort() {
    extern "C" fn explain(_: libc::c_int) {
        const TEXT: &str = concat!("everytick: ", crate::memory_refused!(), "\n");
        // SAFETY: both calls are allowed in a signal handler.
        unsafe {
            libc::write(libc::STDERR_FILENO, TEXT.as_ptr().cast(), TEXT.len());
            libc::_exit(2);
        }
    }
    // SAFETY: the handler touches none of the process's state.
    unsafe { libc::signal(libc::SIGABRT, explain as extern "C" fn(libc::c_int) as libc::sighandler_t) };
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
    static ALLOCATOR: Allocator = Allocator;

    #[test]
    fn a_vector_keeps_its_contents_as_it_grows_large() {
        let mut numbers = Vec::new();
        for number in 0..LARGE / 2 {
            numbers.push(number);
        }
        assert!(numbers.into_iter().eq(0..LARGE / 2));
    }
}
