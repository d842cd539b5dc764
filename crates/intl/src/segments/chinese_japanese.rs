//! Splits Chinese and Japanese into the words whose costs in ICU's dictionary have the least sum.

use icu_collections::char16trie::{Char16TrieIterator, TrieResult};
use icu_normalizer::ComposingNormalizerBorrowed;
use zerovec::ZeroSlice;

const LONGEST_WORD: usize = 20;
/// The cost of a character that is not a word by itself.
const UNKNOWN_COST: u64 = 255;
/// A run of Katakana is likely a word, whether or not the dictionary has it. By length.
const KATAKANA_COSTS: [u64; 9] = [8192, 984, 408, 240, 204, 252, 300, 372, 480];

fn is_katakana(character: char) -> bool {
    ('\u{30a1}'..='\u{30fe}').contains(&character) && character != '・'
}

pub(super) fn word_ends(original: &[char]) -> Vec<usize> {
    // The dictionary is in NFKC. A half-width voicing mark composes with the character before it.
    let (mut text, mut origins, mut origin) = (Vec::new(), Vec::new(), 0);
    for piece in original.chunk_by(|_, next| matches!(next, '\u{ff9e}' | '\u{ff9f}')) {
        text.extend(ComposingNormalizerBorrowed::new_nfkc().normalize_iter(piece.iter().copied()));
        origins.resize(text.len(), origin);
        origin += piece.len();
    }
    origins.push(origin);

    // For each position, the least cost of the text up to it, and where the last word then starts.
    let mut best = vec![(u64::MAX, 0); text.len() + 1];
    best[0].0 = 0;
    let trie = super::dictionary("cjdict");
    let trie = ZeroSlice::parse_bytes(&trie[..trie.len() & !1]).expect("any two bytes are a unit");
    for start in 0..text.len() {
        for (length, cost) in candidates(trie, &text, start) {
            let total = best[start].0 + cost;
            if total < best[start + length].0 {
                best[start + length] = (total, start);
            }
        }
    }
    let ends = std::iter::successors(Some(text.len()), |&end| Some(best[end].1)).take_while(|&end| end > 0);
    let mut ends: Vec<_> = ends.map(|end| origins[end]).filter(|&end| end > 0).collect();
    ends.dedup();
    ends
}

/// The length and the cost of each word that may begin at `start`. One of them is a single character.
fn candidates(trie: &ZeroSlice<u16>, text: &[char], start: usize) -> Vec<(usize, u64)> {
    let (mut found, mut walk) = (Vec::new(), Char16TrieIterator::new(trie));
    for (length, &character) in (1..=LONGEST_WORD).zip(&text[start..]) {
        match walk.next(character) {
            TrieResult::NoMatch => break,
            TrieResult::NoValue => {}
            TrieResult::Intermediate(cost) | TrieResult::FinalValue(cost) => {
                found.push((length, cost.unsigned_abs().into()))
            }
        }
    }
    if found.first().is_none_or(|&(length, _)| length != 1) {
        found.push((1, UNKNOWN_COST));
    }
    let run = text[start..].iter().take(LONGEST_WORD).take_while(|&&character| is_katakana(character)).count();
    if (1..LONGEST_WORD).contains(&run) && (start == 0 || !is_katakana(text[start - 1])) {
        found.push((run, *KATAKANA_COSTS.get(run).unwrap_or(&KATAKANA_COSTS[0])));
    }
    found
}
