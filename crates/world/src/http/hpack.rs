//! The header blocks of HTTP/2 (RFC 7541).

use httlib_hpack::{Decoder, Encoder};

/// A name, a value, and whether no table may hold them.
pub type Field = (Vec<u8>, Vec<u8>, bool);

/// A short block can name a long entry of the table many times. A larger list is an error.
const LONGEST_LIST: usize = 16 << 20;
/// The most that a peer may make its table, whatever the settings allow it.
const LARGEST_TABLE: u32 = 16 << 20;

/// Uses the static table alone, and so needs no state.
pub fn encode(fields: Vec<Field>) -> Vec<u8> {
    // An update of the table's size to 0, which suits any setting of the peer's.
    let mut block = vec![0x20];
    let mut encoder = Encoder::with_dynamic_size(0);
    for (name, value, is_sensitive) in fields {
        let flags = if is_sensitive { Encoder::NEVER_INDEXED } else { Encoder::BEST_FORMAT };
        encoder.encode((name, value, flags), &mut block).expect("a literal can be encoded");
    }
    block
}

pub struct BlockDecoder(Decoder<'static>);

impl Default for BlockDecoder {
    fn default() -> Self {
        let mut decoder = Decoder::default();
        decoder.set_max_dynamic_size(LARGEST_TABLE);
        BlockDecoder(decoder)
    }
}

impl BlockDecoder {
    /// None if the block is malformed.
    pub fn decode(&mut self, mut block: &[u8]) -> Option<Vec<Field>> {
        let (mut fields, mut size) = (Vec::new(), 0);
        while !block.is_empty() {
            // The library reads past the end of a representation that is cut short, so it gets only whole ones.
            let rest = after_representation(block)?;
            let mut decoded = Vec::with_capacity(1);
            self.0.decode(&mut block[..block.len() - rest.len()].to_vec(), &mut decoded).ok()?;
            for (name, value, flags) in decoded {
                size = Some(size + name.len() + value.len()).filter(|&size| size <= LONGEST_LIST)?;
                fields.push((name, value, flags == Decoder::NEVER_INDEXED));
            }
            block = rest;
        }
        Some(fields)
    }
}

fn after_representation(bytes: &[u8]) -> Option<&[u8]> {
    let (bits, is_literal) = match bytes.first()?.leading_zeros() {
        0 => (7, false),
        1 => (6, true),
        2 => (5, false),
        _ => (4, true),
    };
    match integer(bytes, bits)? {
        (0, _) if bits == 7 => None,
        (_, rest) if !is_literal => Some(rest),
        (0, rest) => after_string(after_string(rest)?),
        (_, rest) => after_string(rest),
    }
}

fn after_string(bytes: &[u8]) -> Option<&[u8]> {
    let (length, rest) = integer(bytes, 7)?;
    rest.get(length..)
}

/// The value, which starts in the low `bits` of the first byte, and what follows it.
fn integer(bytes: &[u8], bits: u8) -> Option<(usize, &[u8])> {
    let (first, rest) = bytes.split_first()?;
    let prefix = usize::from(first & ((1 << bits) - 1));
    if prefix < (1 << bits) - 1 {
        return Some((prefix, rest));
    }
    let (groups, rest) = rest.split_at(rest.iter().take(4).position(|byte| byte & 0x80 == 0)? + 1);
    Some((prefix + groups.iter().rev().fold(0, |sum, byte| sum << 7 | usize::from(byte & 0x7f)), rest))
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(7541), ..Default::default() })]

        #[test]
        fn fields_come_back(fields in vec((vec(any::<u8>(), 1..9), vec(any::<u8>(), 0..300), any::<bool>()), 0..9)) {
            prop_assert_eq!(BlockDecoder::default().decode(&encode(fields.clone())), Some(fields));
        }

        #[test]
        fn no_block_makes_it_panic(blocks in vec(vec(prop_oneof![any::<u8>(), 0..4u8, 0x80..0x84u8], 0..12), 200)) {
            let mut decoder = BlockDecoder::default();
            for block in blocks {
                decoder.decode(&block);
            }
        }
    }
}
