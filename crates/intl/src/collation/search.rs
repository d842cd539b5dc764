//! CLDR's order for searching, of which ICU4X has no data. Text is respelled, so that the order for sorting gives it.

use icu_normalizer::DecomposingNormalizerBorrowed;

use crate::{Result, Unsupported};

/// It has no weight, and keeps the characters around it from counting as one letter.
const SEPARATOR: char = '\u{34f}';

/// Pairs of a character and its spelling. Variants of Arabic letters, and some marks, count as accents. A Korean
/// consonant is the same at either end of a syllable, and a compound letter is its parts.
const SPELLINGS: &str = "ىي\u{34f}\u{655} ةه\u{34f}\u{653} ـ\u{327} \u{e3a}\u{328} \
    ᄁᄀᄀ ᄄᄃᄃ ᄈᄇᄇ ᄊᄉᄉ ᄍᄌᄌ ᆨᄀ ᆩᄀᄀ ᆪᄀᄉ ᆫᄂ ᆬᄂᄌ ᆭᄂᄒ ᆮᄃ ᆯᄅ ᆰᄅᄀ ᆱᄅᄆ ᆲᄅᄇ ᆳᄅᄉ ᆴᄅᄐ ᆵᄅᄑ ᆶᄅᄒ ᆷᄆ ᆸᄇ ᆹᄇᄉ ᆺᄉ ᆻᄉᄉ \
    ᆼᄋ ᆽᄌ ᆾᄎ ᆿᄏ ᇀᄐ ᇁᄑ ᇂᄒ ᅢᅡᅵ ᅤᅣᅵ ᅦᅥᅵ ᅨᅧᅵ ᅪᅩᅡ ᅫᅩᅡᅵ ᅬᅩᅵ ᅯᅮᅴ ᅰᅮᅴᅵ ᅱᅮᅵ";

pub(super) fn respell(text: &[u16]) -> Result<Vec<u16>> {
    if text.iter().any(|unit| (0xfe80..=0xfefc).contains(unit)) {
        let what = "A collator with `usage: 'search'`, on Arabic presentation forms,";
        return Err(Unsupported::new(what, "call `normalize('NFKC')` on the text first"));
    }
    let characters = char::decode_utf16(text.iter().copied()).map(|it| it.unwrap_or(char::REPLACEMENT_CHARACTER));
    let mut spelled = String::new();
    for character in DecomposingNormalizerBorrowed::new_nfd().normalize_iter(characters) {
        match character {
            // `≠` is no kind of `=`.
            '\u{338}' if spelled.ends_with('=') => spelled.push(char::REPLACEMENT_CHARACTER),
            _ if character < '\u{590}' => spelled.push(character),
            '\u{653}'..='\u{655}' => spelled.extend([SEPARATOR, character]),
            // These vowels are written first, and only sorting moves them behind their consonant.
            'เ'..='ไ' | 'ເ'..='ໄ' => spelled.extend([character, SEPARATOR]),
            _ => match SPELLINGS.split(' ').find_map(|pair| pair.strip_prefix(character)) {
                Some(spelling) => spelled += spelling,
                None => spelled.push(character),
            },
        }
    }
    Ok(spelled.encode_utf16().collect())
}
