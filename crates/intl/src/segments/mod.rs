//! `Intl.Segmenter`. Text is UTF-16, and positions count its units.

mod bytes_trie;
mod chinese_japanese;
mod thai;
mod words;

use icu_locale::LanguageIdentifier;
use icu_segmenter::options::{SentenceBreakOptions, WordBreakOptions};
use icu_segmenter::{GraphemeClusterSegmenter, SentenceSegmenter, WordSegmenter};
use serde::Deserialize;

use crate::{Result, archive};

choices! {
    Granularity { Grapheme, Word, Sentence }
}

#[derive(Deserialize)]
pub struct Options {
    pub locale: String,
    pub granularity: Granularity,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Segment {
    pub end: usize,
    pub is_word_like: bool,
}

pub enum Segmenter {
    Graphemes,
    Words(Box<WordSegmenter>),
    Sentences(Box<SentenceSegmenter>),
}

impl Segmenter {
    pub fn new(options: &Options) -> Result<Self> {
        let locale = options.locale.parse().unwrap_or(LanguageIdentifier::UNKNOWN);
        let (mut words, mut sentences) = (WordBreakOptions::default(), SentenceBreakOptions::default());
        (words.content_locale, sentences.content_locale) = (Some(&locale), Some(&locale));
        Ok(match options.granularity {
            Granularity::Grapheme => Self::Graphemes,
            Granularity::Word => {
                Self::Words(WordSegmenter::try_new_for_non_complex_scripts(words).expect(BUILT_IN).into())
            }
            Granularity::Sentence => Self::Sentences(SentenceSegmenter::try_new(sentences).expect(BUILT_IN).into()),
        })
    }

    pub fn segment(&self, text: &[u16]) -> Result<Vec<Segment>> {
        let ends: Vec<_> = match self {
            Self::Graphemes => GraphemeClusterSegmenter::new().segment_utf16(text).collect(),
            Self::Words(segmenter) => return words::segment(segmenter.as_borrowed(), text),
            Self::Sentences(segmenter) => segmenter.as_borrowed().segment_utf16(text).collect(),
        };
        Ok(ends.into_iter().filter(|&end| end > 0).map(|end| Segment { end, is_word_like: false }).collect())
    }
}

const BUILT_IN: &str = "the data is built in";

/// The trie of one of ICU's dictionaries. The file's first word says where it starts.
fn dictionary(name: &str) -> &'static [u8] {
    let file = archive::file(&format!("brkitr/{name}.dict")).expect(BUILT_IN);
    &file[u32::from_le_bytes(file.as_chunks().0[0]) as usize..]
}
