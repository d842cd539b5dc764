//! Reads ICU's binary resource bundles in place. The format is described in
//! <https://github.com/unicode-org/icu/blob/main/icu4c/source/common/uresdata.h>.

use std::ffi::CStr;

use crate::archive;

// The types of resources.
const STRING: u32 = 0;
const TABLE: u32 = 2;
const ALIAS: u32 = 3;
const TABLE_32: u32 = 4;
const TABLE_16: u32 = 5;
const STRING_16: u32 = 6;
const INTEGER: u32 = 7;
const ARRAY: u32 = 8;
const ARRAY_16: u32 = 9;
const INTEGERS: u32 = 14;

// The words at the start of a bundle.
const ROOT: usize = 0;
const INDEX_LENGTH: usize = 1;
const KEYS_TOP: usize = 2;
const ATTRIBUTES: usize = 6;

const USES_POOL: u32 = 4;

#[derive(Clone, Copy)]
struct BundleFile(&'static [u8]);

impl BundleFile {
    fn word(self, index: usize) -> u32 {
        u32::from_le_bytes(self.0.as_chunks().0[index])
    }

    fn unit(self, index: usize) -> u16 {
        u16::from_le_bytes(self.0.as_chunks().0[index])
    }

    fn keys_start(self) -> usize {
        4 * (1 + (self.word(INDEX_LENGTH) as usize & 0xff))
    }

    fn keys_end(self) -> usize {
        4 * self.word(KEYS_TOP) as usize
    }

    /// Where the area of 16-bit units starts, in units.
    fn units_start(self) -> usize {
        self.keys_end() / 2
    }

    fn key(self, offset: usize) -> &'static str {
        let key = CStr::from_bytes_until_nul(&self.0[offset..]).ok().and_then(|key| key.to_str().ok());
        key.expect("keys are ASCII, and end in a zero")
    }

    fn text(self, start: usize, length: usize) -> String {
        String::from_utf16_lossy(&Vec::from_iter((start..start + length).map(|index| self.unit(index))))
    }

    /// A trail surrogate cannot start a text, so there it stands for the length. Other strings end in a zero.
    fn string_16(self, offset: usize) -> String {
        let start = self.units_start() + offset;
        match self.unit(start) {
            first @ 0xdc00..0xdfef => self.text(start + 1, usize::from(first & 0x3ff)),
            0xdfef => self.text(start + 2, usize::from(self.unit(start + 1))),
            _ => self.text(start, (start..).take_while(|&index| self.unit(index) != 0).count()),
        }
    }
}

/// A string, integer, array or table in a bundle. Asking one for what another type has gives nothing.
#[derive(Clone, Copy)]
pub struct Resource {
    file: BundleFile,
    /// Keys and strings that the bundles of a folder share.
    pool: Option<BundleFile>,
    word: u32,
}

impl Resource {
    /// The table at the top of a bundle. `folder` is empty or ends in a slash.
    pub(crate) fn open(folder: &str, name: &str) -> Option<Self> {
        let file = BundleFile(archive::file(&format!("{folder}{name}.res"))?);
        let uses_pool = file.word(ATTRIBUTES) & USES_POOL != 0;
        let pool = if uses_pool { Some(BundleFile(archive::file(&format!("{folder}pool.res"))?)) } else { None };
        Some(Self { file, pool, word: file.word(ROOT) })
    }

    pub fn string(self) -> Option<String> {
        match (self.kind(), self.pool) {
            (STRING, _) => Some(self.string_32()),
            (STRING_16, Some(pool)) if self.offset() < self.pooled_strings() => Some(pool.string_16(self.offset())),
            (STRING_16, _) => Some(self.file.string_16(self.offset() - self.pooled_strings())),
            _ => None,
        }
    }

    /// The path of the resource that this one stands for.
    pub(crate) fn alias(self) -> Option<String> {
        (self.kind() == ALIAS).then(|| self.string_32())
    }

    pub fn integer(self) -> Option<i32> {
        (self.kind() == INTEGER).then(|| (self.word << 4).cast_signed() >> 4)
    }

    pub fn integers(self) -> Vec<i32> {
        let count = if self.kind() == INTEGERS { self.file.word(self.offset()) as usize } else { 0 };
        (1..=count).map(|index| self.file.word(self.offset() + index).cast_signed()).collect()
    }

    /// The strings of an array, or a string by itself.
    pub fn strings(self) -> Vec<String> {
        self.string().into_iter().chain(self.items().filter_map(Self::string)).collect()
    }

    /// The values of an array or a table.
    pub fn items(self) -> impl Iterator<Item = Self> {
        (0..self.count()).map(move |index| self.item(index))
    }

    /// The keys of a table, in order, with their values.
    pub fn entries(self) -> impl Iterator<Item = (&'static str, Self)> {
        (0..self.key_count()).map(move |index| (self.key(index), self.item(index)))
    }

    /// What is at a path of keys, such as `weekData/US`. It follows no alias.
    pub fn get(self, path: &str) -> Option<Self> {
        path.split('/').try_fold(self, Self::child)
    }

    pub(crate) fn child(self, key: &str) -> Option<Self> {
        let (mut low, mut high) = (0, self.key_count());
        while low < high {
            let middle = low.midpoint(high);
            match self.key(middle).cmp(key) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Greater => high = middle,
                std::cmp::Ordering::Equal => return Some(self.item(middle)),
            }
        }
        None
    }

    fn kind(self) -> u32 {
        self.word >> 28
    }

    fn offset(self) -> usize {
        self.word as usize & 0x0fff_ffff
    }

    /// Offsets below this are those of strings in the pool.
    fn pooled_strings(self) -> usize {
        (self.file.word(INDEX_LENGTH) >> 8 | (self.file.word(ATTRIBUTES) & 0xf000) << 12) as usize
    }

    fn string_32(self) -> String {
        let length = if self.offset() == 0 { 0 } else { self.file.word(self.offset()) as usize };
        self.file.text(2 * (self.offset() + 1), length)
    }

    /// The 16-bit unit at `index` of a container that starts with such units: its count, and then its keys.
    fn unit(self, index: usize) -> usize {
        let start = if self.kind() == TABLE { 2 * self.offset() } else { self.file.units_start() + self.offset() };
        self.file.unit(start + index).into()
    }

    fn count(self) -> usize {
        match self.kind() {
            TABLE | TABLE_32 | ARRAY if self.offset() == 0 => 0,
            TABLE | TABLE_16 | ARRAY_16 => self.unit(0),
            TABLE_32 | ARRAY => self.file.word(self.offset()) as usize,
            _ => 0,
        }
    }

    fn key_count(self) -> usize {
        if matches!(self.kind(), TABLE | TABLE_16 | TABLE_32) { self.count() } else { 0 }
    }

    fn key(self, index: usize) -> &'static str {
        let own_keys = if self.file.keys_end() > self.file.keys_start() { self.file.keys_end() } else { 0 };
        let (offset, first_pooled) = match self.kind() {
            TABLE_32 => (self.file.word(self.offset() + 1 + index) as usize, 1 << 31),
            _ => (self.unit(1 + index), own_keys),
        };
        match self.pool {
            Some(pool) if offset >= first_pooled => pool.key(pool.keys_start() + offset - first_pooled),
            _ => self.file.key(offset),
        }
    }

    fn item(self, index: usize) -> Self {
        let word = match self.kind() {
            TABLE => self.file.word(self.offset() + (self.count() + 2) / 2 + index),
            TABLE_32 => self.file.word(self.offset() + 1 + self.count() + index),
            ARRAY => self.file.word(self.offset() + 1 + index),
            _ => {
                let offset = self.unit(1 + self.key_count() + index);
                let pooled = self.file.word(ATTRIBUTES) as usize >> 16;
                STRING_16 << 28
                    | (if offset < pooled { offset } else { offset - pooled + self.pooled_strings() }) as u32
            }
        };
        Self { word, ..self }
    }
}
