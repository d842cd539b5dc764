//! Splits Thai into words as ICU does: by its dictionary, looking up to three words ahead.

use super::bytes_trie::TrieCursor;

/// A run no longer than this is one word.
const LONGEST_UNSPLIT: usize = 4;
/// A word shorter than this takes in unknown text after it, unless that text starts like a word for as long.
const SHORT: usize = 3;
const ABBREVIATION_MARK: char = 'ฯ';
const REPETITION_MARK: char = 'ๆ';

struct ThaiText<'text> {
    text: &'text [char],
    trie: &'static [u8],
}

pub(super) fn word_ends(text: &[char]) -> Vec<usize> {
    let (run, mut ends, mut end) = (ThaiText { text, trie: super::dictionary("thaidict") }, Vec::new(), 0);
    while end < text.len() && text.len() > LONGEST_UNSPLIT {
        let start = end;
        end = run.best_word(start).unwrap_or(start);
        if end < text.len() && end - start < SHORT && !run.has_word(end) && (end == start || run.look_up(end).1 < SHORT)
        {
            end = (end + 1..text.len()).find(|&next| run.may_split(next) && run.has_word(next)).unwrap_or(text.len());
        }
        end += text[end..].iter().take_while(|&&character| is_mark(character)).count();
        end = run.after_suffixes(end);
        ends.push(end);
    }
    ends
}

fn is_mark(character: char) -> bool {
    matches!(character, '\u{e31}' | '\u{e34}'..='\u{e3a}' | '\u{e47}'..='\u{e4e}')
}

impl ThaiText<'_> {
    /// The ends of the words that begin at `start`, and how many characters were read to find them.
    fn look_up(&self, start: usize) -> (Vec<usize>, usize) {
        let (mut ends, mut read, mut walk) = (Vec::new(), 0, TrieCursor::new(self.trie));
        for &character in &self.text[start..] {
            read += 1;
            // The trie holds each character's place in the Thai block.
            match walk.next(character as u8) {
                Some(true) => ends.push(start + read),
                Some(false) => {}
                None => break,
            }
        }
        (ends, read)
    }

    fn has_word(&self, start: usize) -> bool {
        !self.look_up(start).0.is_empty()
    }

    /// The end of the longest word that two more words follow. Failing that, of the shortest that one word follows, or
    /// else of the longest word.
    fn best_word(&self, start: usize) -> Option<usize> {
        let ends = self.look_up(start).0;
        let mut best = *ends.last()?;
        for &end in ends.iter().rev().filter(|_| ends.last() != Some(&self.text.len())) {
            let seconds = self.look_up(end).0;
            if !seconds.is_empty() {
                best = end;
            }
            if seconds.iter().any(|&second| second == self.text.len() || self.has_word(second)) {
                break;
            }
        }
        Some(best)
    }

    fn may_split(&self, index: usize) -> bool {
        let is_leading_vowel = |character| ('เ'..='ไ').contains(&character);
        let (before, after) = (self.text[index - 1], self.text[index]);
        before != '\u{e31}' && !is_leading_vowel(before) && (('ก'..='ฮ').contains(&after) || is_leading_vowel(after))
    }

    fn after_suffixes(&self, mut end: usize) -> usize {
        if self.has_word(end) {
            return end;
        }
        if self.text.get(end) == Some(&ABBREVIATION_MARK)
            && !matches!(self.text[end - 1], ABBREVIATION_MARK | REPETITION_MARK)
        {
            end += 1;
        }
        end + usize::from(self.text.get(end) == Some(&REPETITION_MARK) && self.text[end - 1] != REPETITION_MARK)
    }
}
