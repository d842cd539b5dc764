//! Words, as ICU finds them: Unicode's rules first, and then a dictionary within each run of a script without spaces.

use icu_properties::props::{Ideographic, LineBreak, Script, WordBreak};
use icu_properties::{CodePointMapData, CodePointSetData};
use icu_segmenter::WordSegmenterBorrowed;

use super::{Segment, chinese_japanese, thai};
use crate::{Result, Unsupported};

#[derive(Clone, Copy, PartialEq)]
enum Class {
    /// Han, Hiragana and Katakana.
    ChineseJapanese,
    /// Syllables, which join only each other.
    Hangul,
    Thai,
    /// A script like Thai, for which ICU has no dictionary.
    Unspaced,
    Other,
}

fn class(character: char) -> Result<Class> {
    let is_unspaced = CodePointMapData::<LineBreak>::new().get(character) == LineBreak::ComplexContext;
    Ok(match CodePointMapData::<Script>::new().get(character) {
        Script::Han | Script::Hiragana | Script::Katakana => Class::ChineseJapanese,
        _ if matches!(character, 'ー' | 'ｰ' | '\u{ff9e}' | '\u{ff9f}') => Class::ChineseJapanese,
        _ if ('가'..='힣').contains(&character) => Class::Hangul,
        _ if !is_unspaced => Class::Other,
        Script::Thai => Class::Thai,
        Script::Khmer | Script::Lao | Script::Myanmar => {
            return Err(Unsupported::new(
                "Finding the words of Burmese, Khmer or Lao text",
                "it has no dictionary for them",
            ));
        }
        _ => Class::Unspaced,
    })
}

fn word_break(character: char) -> WordBreak {
    CodePointMapData::<WordBreak>::new().get(character)
}

fn is_attached(character: char) -> bool {
    matches!(word_break(character), WordBreak::Extend | WordBreak::Format | WordBreak::ZWJ)
}

/// A character that Unicode's rules treat as ICU's treat this one. ICU4X would look for a dictionary of its own.
fn stand_in(character: char, class: Class) -> char {
    match class {
        Class::Other => character,
        _ if is_attached(character) => '\u{300}',
        Class::ChineseJapanese | Class::Hangul => 'ア',
        Class::Thai | Class::Unspaced => 'a',
    }
}

pub(super) fn segment(rules: WordSegmenterBorrowed<'_>, units: &[u16]) -> Result<Vec<Segment>> {
    let text: Vec<_> =
        char::decode_utf16(units.iter().copied()).map(|it| it.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
    let classes = text.iter().map(|&character| class(character)).collect::<Result<Vec<_>>>()?;
    let stand_ins: Vec<_> = text.iter().zip(&classes).map(|(&character, &class)| stand_in(character, class)).collect();
    let joined = String::from_iter(&stand_ins);

    let (mut segments, mut start, mut end_in_units, mut last_byte) = (Vec::new(), 0, 0, 0);
    for byte in rules.segment_str(&joined).filter(|&byte| byte > 0) {
        let first = start;
        let whole = first..first + joined[std::mem::replace(&mut last_byte, byte)..byte].chars().count();
        for end in splits(&text[whole.clone()], &classes[whole]).into_iter().map(|split| first + split) {
            end_in_units += text[start..end].iter().map(|character| character.len_utf16()).sum::<usize>();
            segments.push(Segment { end: end_in_units, is_word_like: is_word_like(&stand_ins[start..end]) });
            start = end;
        }
    }
    Ok(segments)
}

/// Where the words end within what the rules took for one.
fn splits(text: &[char], classes: &[Class]) -> Vec<usize> {
    let (mut ends, mut start) = (vec![text.len()], 0);
    for run in classes.chunk_by(Class::eq) {
        let end = start + run.len();
        let inner = match run[0] {
            Class::ChineseJapanese => chinese_japanese::word_ends(&text[start..end]),
            Class::Thai => thai::word_ends(&text[start..end]),
            Class::Hangul | Class::Unspaced | Class::Other => Vec::new(),
        };
        ends.extend(inner.into_iter().map(|inner| start + inner).filter(|&inner| inner < end));
        // Of these scripts, only Katakana joins an underscore.
        let stands_apart = |index: usize| {
            matches!(classes[index], Class::ChineseJapanese | Class::Hangul)
                && word_break(text[index]) != WordBreak::Katakana
        };
        let base =
            (0..end).rfind(|&index| !is_attached(text[index])).filter(|_| end < text.len() && !is_attached(text[end]));
        if base.is_some_and(|base| stands_apart(base) || stands_apart(end)) {
            ends.push(end);
        }
        start = end;
    }
    ends.sort_unstable();
    ends
}

fn is_word_like(word: &[char]) -> bool {
    let is_letter_or_number = |character| {
        matches!(
            word_break(character),
            WordBreak::ALetter | WordBreak::HebrewLetter | WordBreak::Katakana | WordBreak::Numeric
        ) || CodePointSetData::new::<Ideographic>().contains(character)
    };
    word.iter().copied().any(is_letter_or_number)
        || word.iter().filter(|&&it| word_break(it) == WordBreak::ExtendNumLet).count() > 1
}
