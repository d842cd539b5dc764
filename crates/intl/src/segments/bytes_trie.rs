//! Walks ICU's `BytesTrie`, as a set of words. The format is described in
//! <https://github.com/unicode-org/icu/blob/main/icu4c/source/common/unicode/bytestrie.h>.

// A node's first byte says what it is. Below these are the branches.
const FIRST_LINEAR_MATCH: u8 = 0x10;
const FIRST_VALUE: u8 = 0x20;

const IS_FINAL: u8 = 1;
/// A branch with more ways than this is split in halves.
const LONGEST_LIST: usize = 5;

pub(super) struct TrieCursor {
    rest: &'static [u8],
    /// How many bytes of a linear match are left.
    matching: u8,
}

impl TrieCursor {
    pub fn new(trie: &'static [u8]) -> Self {
        Self { rest: trie, matching: 0 }
    }

    /// Whether the bytes so far are a word. None if no word starts with them.
    pub fn next(&mut self, wanted: u8) -> Option<bool> {
        while self.matching == 0 {
            match self.byte() {
                lead @ ..FIRST_LINEAR_MATCH => return self.branch(lead, wanted).then(|| self.is_at_value()),
                lead @ FIRST_LINEAR_MATCH..FIRST_VALUE => self.matching = lead - FIRST_LINEAR_MATCH + 1,
                lead if lead & IS_FINAL != 0 => return None,
                lead => _ = self.value(lead),
            }
        }
        self.matching -= 1;
        (self.byte() == wanted).then(|| self.matching == 0 && self.is_at_value())
    }

    fn is_at_value(&self) -> bool {
        self.rest[0] >= FIRST_VALUE
    }

    fn branch(&mut self, lead: u8, wanted: u8) -> bool {
        let mut ways = usize::from(if lead == 0 { self.byte() } else { lead }) + 1;
        while ways > LONGEST_LIST {
            let (is_below, jump) = (wanted < self.byte(), self.jump());
            (ways, self.rest) = if is_below { (ways / 2, &self.rest[jump..]) } else { (ways - ways / 2, self.rest) };
        }
        // Each way but the last has a final value, or the distance to its node.
        for _ in 1..ways {
            let is_wanted = self.byte() == wanted;
            if is_wanted && self.rest[0] & IS_FINAL != 0 {
                return true;
            }
            let lead = self.byte();
            let distance = self.value(lead);
            if is_wanted {
                self.rest = &self.rest[distance..];
                return true;
            }
        }
        self.byte() == wanted
    }

    fn value(&mut self, lead: u8) -> usize {
        match lead >> 1 {
            lead @ ..0x51 => self.number(lead - 0x10, 0),
            lead @ 0x51..0x6c => self.number(lead - 0x51, 1),
            lead @ 0x6c..0x7e => self.number(lead - 0x6c, 2),
            lead => self.number(0, 3 + (lead & 1)),
        }
    }

    fn jump(&mut self) -> usize {
        match self.byte() {
            lead @ ..0xc0 => self.number(lead, 0),
            lead @ 0xc0..0xf0 => self.number(lead - 0xc0, 1),
            lead @ 0xf0..0xfe => self.number(lead - 0xf0, 2),
            lead => self.number(0, 3 + (lead & 1)),
        }
    }

    fn number(&mut self, highest: u8, more_bytes: u8) -> usize {
        (0..more_bytes).fold(highest.into(), |number, _| number << 8 | usize::from(self.byte()))
    }

    fn byte(&mut self) -> u8 {
        *self.rest.split_off_first().expect("a trie ends in a final value")
    }
}
