//! Saving an arena and restoring it, with no more copying than its [`Image`] leaves necessary.

use std::cell::Cell;
use std::ops::Range;

use super::Arena;
use super::image::Image;

/// To copy a smaller heap whole is as cheap as to ask which pages were written.
const SMALLEST_IMAGE: usize = 3 << 20;
/// A new image costs about as much as this many whole copies. It is made once that much was copied in vain.
const COPIES_FOR_IMAGE: usize = 6;

#[derive(Default)]
pub struct Saved {
    pub bytes: Vec<u8>,
    /// The number of an image with which these bytes agree on every page that has not been written.
    image_number: Cell<Option<u64>>,
}

#[derive(Default)]
pub(super) struct Copying {
    image: Option<Image>,
    image_number: u64,
    /// Bytes that the first restore after the image copied, and so what a new image would not spare.
    unavoidable: Option<usize>,
    /// Bytes that restores have copied beyond that.
    avoidable: usize,
    is_refused: bool,
}

impl Copying {
    /// Where the first `size` bytes of the arena may differ from `saved`. None if that is not known.
    fn differences(&mut self, saved: &Saved, size: usize) -> Option<Vec<Range<usize>>> {
        let image = self.image.as_mut().filter(|_| saved.image_number.get() == Some(self.image_number))?;
        let shared = image.size().min(saved.bytes.len()).min(size);
        let written = image.written()?.into_iter().map(|range| range.start..range.end.min(shared));
        Some(written.chain(std::iter::once(shared..size)).filter(|range| !range.is_empty()).collect())
    }

    fn wants_image(&mut self, copied: usize, size: usize) -> bool {
        let unavoidable = if self.image.is_some() { *self.unavoidable.get_or_insert(copied.min(size / 2)) } else { 0 };
        self.avoidable += copied.saturating_sub(unavoidable + unavoidable / 2);
        size >= SMALLEST_IMAGE && self.avoidable > COPIES_FOR_IMAGE * size && !self.is_refused
    }
}

impl Arena {
    /// Overwrites `saved`, which must be new or from this arena.
    pub fn save_to(&self, mut saved: Saved) -> Saved {
        let (size, mut copying) = (self.used_bytes(), self.copying.borrow_mut());
        self.largest_saved.update(|largest| largest.max(size));
        // SAFETY: the prefix is mapped, and nothing writes to it during the copy.
        let live = unsafe { std::slice::from_raw_parts(self.base.as_ptr(), size) };
        let differences = copying.differences(&saved, size.min(saved.bytes.len()));
        saved.bytes.truncate(if differences.is_some() { size } else { 0 });
        for range in differences.into_iter().flatten() {
            saved.bytes[range.clone()].copy_from_slice(&live[range]);
        }
        saved.bytes.extend_from_slice(&live[saved.bytes.len()..]);
        saved.image_number.set(Some(copying.image_number));
        saved
    }

    /// # Safety
    /// `saved` must come from this arena. Only pointers that were valid when it was saved may be used afterwards.
    pub unsafe fn restore(&self, saved: &Saved) {
        let (bytes, mut copying) = (&saved.bytes[..], self.copying.borrow_mut());
        let differences = copying.differences(saved, bytes.len());
        let copied = differences.as_ref().map_or(bytes.len(), |ranges| ranges.iter().map(Range::len).sum());
        let mut ranges = differences;
        if copying.wants_image(copied, bytes.len()) {
            // SAFETY: the bytes were once this arena's prefix, and the caller has given up its contents.
            let image = unsafe { Image::map(self.base, bytes) };
            ranges = Some(std::iter::once(image.as_ref().map_or(0, Image::size)..bytes.len()).collect());
            *copying = Copying {
                is_refused: image.is_none(),
                image,
                image_number: copying.image_number + 1,
                ..Copying::default()
            };
        }
        // SAFETY: as above.
        let live = unsafe { std::slice::from_raw_parts_mut(self.base.as_ptr(), bytes.len()) };
        match (ranges, &copying.image) {
            (Some(ranges), _) => {
                ranges.into_iter().for_each(|range| live[range.clone()].copy_from_slice(&bytes[range]))
            }
            (None, None) => live.copy_from_slice(bytes),
            // A page that is the same already must not come to count as written.
            (None, Some(image)) => {
                let pages = live.chunks_mut(image.page_size()).zip(bytes.chunks(image.page_size()));
                pages.filter(|(live, saved)| live != saved).for_each(|(live, saved)| live.copy_from_slice(saved));
            }
        }
        saved.image_number.set(Some(copying.image_number));
    }
}
