//! Copy-on-write for large heaps. A run writes to few of their pages, and the system can say which.
//!
//! The start of the heap becomes a private mapping of a file in memory. A page that has been written stays written until
//! the next image, so a run pays a page fault only for a page that no earlier run has written.

#![allow(clippy::disallowed_types, reason = "these files are the process's own memory")]

use std::fs::File;
use std::io::Write;
use std::ops::Range;
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::fs::FileExt;
use std::ptr::NonNull;

// The bits of an entry of `pagemap`.
const PRESENT: u64 = 1 << 63;
const SWAPPED: u64 = 1 << 62;
const OF_FILE: u64 = 1 << 61;

pub struct Image {
    start: usize,
    page_size: usize,
    pagemap: File,
    /// One for each page.
    entries: Vec<[u8; 8]>,
}

impl Image {
    /// Gives the memory at `start` the whole pages of `bytes`. None if the system cannot, which leaves that memory undefined.
    ///
    /// # Safety
    /// `start` must be aligned to a page, with as many bytes mapped after it, to which no reference is live.
    pub unsafe fn map(start: NonNull<u8>, bytes: &[u8]) -> Option<Image> {
        // SAFETY: it has no effect.
        let page_size = unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as usize;
        let pages = bytes.len() / page_size;
        let (pagemap, length) = (File::open("/proc/self/pagemap").ok()?, pages * page_size);
        let file = file_of(&bytes[..length])?;
        let map = |flags, fd| {
            let (access, flags) = (libc::PROT_READ | libc::PROT_WRITE, flags | libc::MAP_PRIVATE | libc::MAP_FIXED);
            // SAFETY: the caller gives up this range.
            unsafe {
                libc::mmap(start.as_ptr().cast(), length, access, flags | libc::MAP_NORESERVE, fd, 0)
                    != libc::MAP_FAILED
            }
        };
        if !map(0, file.as_raw_fd()) {
            // A mapping that fails may have removed the old one.
            assert!(map(libc::MAP_ANONYMOUS, -1), "the system has taken away the heap's memory");
            return None;
        }
        let mut image = Image { start: start.addr().get(), page_size, pagemap, entries: vec![[0; 8]; pages] };
        // Some sandboxes give a `pagemap` that says nothing, so it must first report one known write.
        // SAFETY: the first page has just been mapped.
        unsafe { start.write_volatile(bytes[0]) };
        (image.written()?.first() == Some(&(0..page_size))).then_some(image)
    }

    pub fn size(&self) -> usize {
        self.entries.len() * self.page_size
    }

    pub fn page_size(&self) -> usize {
        self.page_size
    }

    /// The offsets of all pages that may differ from the image, in order.
    pub fn written(&mut self) -> Option<Vec<Range<usize>>> {
        self.pagemap.read_exact_at(self.entries.as_flattened_mut(), (self.start / self.page_size * 8) as u64).ok()?;
        let mut ranges: Vec<Range<usize>> = Vec::new();
        for (page, entry) in self.entries.iter().map(|&entry| u64::from_ne_bytes(entry)).enumerate() {
            if entry & (PRESENT | OF_FILE) == PRESENT || entry & SWAPPED != 0 {
                let start = page * self.page_size;
                let joined = ranges.pop_if(|last| last.end == start).map_or(start, |last| last.start);
                ranges.push(joined..start + self.page_size);
            }
        }
        Some(ranges)
    }
}

#[cfg(target_os = "linux")]
fn file_of(bytes: &[u8]) -> Option<File> {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: it only writes to `limit`.
    unsafe { libc::getrlimit(libc::RLIMIT_FSIZE, &mut limit) };
    // To write past `ulimit -f` would kill the process.
    if limit.rlim_cur < bytes.len() as libc::rlim_t {
        return None;
    }
    // SAFETY: the name ends in a zero byte.
    let fd = unsafe { libc::memfd_create(c"heap".as_ptr(), libc::MFD_CLOEXEC) };
    // SAFETY: the descriptor is new, and ours.
    let mut file = (fd >= 0).then(|| unsafe { File::from_raw_fd(fd) })?;
    file.write_all(bytes).ok().map(|()| file)
}

#[cfg(not(target_os = "linux"))]
fn file_of(_: &[u8]) -> Option<File> {
    None
}
