//! The bytes of a file or link: those of the disk, under the blocks that the run has written.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::Errno;
use crate::disk::DiskEntry;

const BLOCK: u64 = 64 << 10;

/// A clone shares the bytes until either is written to.
#[derive(Clone, Default)]
pub(super) struct Contents {
    base: Base,
    /// How much of the base no truncation has cut off.
    base_size: u64,
    /// By their number. What a block lacks of its full size is zeros, and so is a hole beyond the base.
    blocks: BTreeMap<u64, Arc<Vec<u8>>>,
    size: u64,
}

#[derive(Clone, Default)]
enum Base {
    #[default]
    Empty,
    Whole(Arc<[u8]>),
    /// Read piece by piece, and not kept.
    Large(Arc<DiskEntry>),
}

impl Contents {
    pub fn of_bytes(bytes: Arc<[u8]>) -> Self {
        let size = bytes.len() as u64;
        Self { base: Base::Whole(bytes), base_size: size, blocks: BTreeMap::new(), size }
    }

    pub fn of_large_file(entry: Arc<DiskEntry>) -> Self {
        let size = entry.stat.size;
        Self { base: Base::Large(entry), base_size: size, blocks: BTreeMap::new(), size }
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    pub fn whole(&self) -> Result<Arc<[u8]>, Errno> {
        let is_whole_base = |size: u64| self.blocks.is_empty() && self.size == size && self.base_size == size;
        match &self.base {
            Base::Whole(bytes) if is_whole_base(bytes.len() as u64) => Ok(bytes.clone()),
            Base::Large(entry) if is_whole_base(entry.stat.size) => entry.contents(),
            _ => Ok(self.read(0, usize::MAX)?.into()),
        }
    }

    /// Up to `length` bytes.
    pub fn read(&self, start: u64, length: usize) -> Result<Vec<u8>, Errno> {
        let length = self.size.saturating_sub(start).min(length as u64);
        if length > super::LONGEST_READ {
            return Err(Errno::EFBIG);
        }
        let mut bytes = self.read_base(start, length)?;
        bytes.resize(length as usize, 0);
        for (number, block) in self.blocks.range(start / BLOCK..(start + length).div_ceil(BLOCK)) {
            let from = start.max(number * BLOCK);
            let written = block.get((from % BLOCK) as usize..).unwrap_or_default();
            let target = &mut bytes[(from - start) as usize..];
            let count = written.len().min(target.len());
            target[..count].copy_from_slice(&written[..count]);
        }
        Ok(bytes)
    }

    pub fn write(&mut self, mut start: u64, mut data: &[u8]) -> Result<(), Errno> {
        while !data.is_empty() {
            let (number, offset) = (start / BLOCK, (start % BLOCK) as usize);
            if !self.blocks.contains_key(&number) {
                self.blocks.insert(number, Arc::new(self.read_base(number * BLOCK, BLOCK)?));
            }
            let block = Arc::make_mut(self.blocks.entry(number).or_default());
            let (piece, rest) = data.split_at(data.len().min(BLOCK as usize - offset));
            block.resize(block.len().max(offset + piece.len()), 0);
            block[offset..][..piece.len()].copy_from_slice(piece);
            (start, data) = (start + piece.len() as u64, rest);
            self.size = self.size.max(start);
        }
        Ok(())
    }

    pub fn resize(&mut self, size: u64) {
        (self.size, self.base_size) = (size, self.base_size.min(size));
        self.blocks.split_off(&size.div_ceil(BLOCK));
        if let Some(last) = self.blocks.get_mut(&(size / BLOCK)) {
            Arc::make_mut(last).truncate((size % BLOCK) as usize);
        }
    }

    /// Each block that is no hole, after its position.
    pub fn pieces(&self) -> impl Iterator<Item = Result<(u64, Vec<u8>), Errno>> {
        let in_base = self.base_size.div_ceil(BLOCK);
        let numbers = (0..in_base).chain(self.blocks.range(in_base..).map(|(&number, _)| number));
        numbers.map(|number| Ok((number * BLOCK, self.read(number * BLOCK, BLOCK as usize)?)))
    }

    fn read_base(&self, start: u64, length: u64) -> Result<Vec<u8>, Errno> {
        let length = self.base_size.saturating_sub(start).min(length) as usize;
        match &self.base {
            Base::Whole(bytes) if length > 0 => Ok(bytes[start as usize..][..length].to_vec()),
            Base::Large(entry) if length > 0 => entry.read_at(start, length),
            _ => Ok(Vec::new()),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Near the edges of the first blocks.
    fn position() -> impl Strategy<Value = usize> {
        (0..4usize, 0..7usize).prop_map(|(number, near)| (number * BLOCK as usize + near).saturating_sub(3))
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(64))]
        #[test]
        fn behaves_as_a_vector(size in position(), steps in prop::collection::vec((0..3, position(), position()), 0..8)) {
            let mut model = vec![255; size];
            let mut contents = Contents::of_bytes(model.as_slice().into());
            for (byte, (kind, start, length)) in (1..).zip(steps) {
                if kind == 0 {
                    contents.resize(start as u64);
                    model.resize(start, 0);
                } else if kind == 1 && length > 0 {
                    contents.write(start as u64, &vec![byte; length]).unwrap();
                    model.resize(model.len().max(start + length), 0);
                    model[start..][..length].fill(byte);
                }
                let rest = model.get(length..).unwrap_or_default();
                prop_assert!(contents.read(length as u64, start).unwrap() == rest[..start.min(rest.len())]);
                prop_assert!(*contents.whole().unwrap() == model);
            }
        }
    }
}
