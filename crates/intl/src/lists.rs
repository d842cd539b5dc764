//! `Intl.ListFormat`.

use icu_properties::CodePointMapData;
use icu_properties::props::Script;
use serde::Deserialize;

use crate::{Resources, Result, Tree, Width};

choices! {
    ListType { Conjunction, Disjunction, Unit }
}

#[derive(Deserialize)]
pub struct Options {
    pub locale: String,
    #[serde(rename = "type")]
    pub kind: ListType,
    pub style: Width,
}

/// The text before, between and after the two halves of a pattern such as `{0}, and {1}`.
type ListPattern = [String; 3];

pub struct ListFormat {
    language: String,
    pair: ListPattern,
    start: ListPattern,
    middle: ListPattern,
    end: ListPattern,
}

impl ListFormat {
    pub fn new(Options { locale, kind, style }: &Options) -> Result<Self> {
        let resources = Resources::open(Tree::Main, locale)?;
        let kind = match kind {
            ListType::Conjunction => "standard",
            ListType::Disjunction => "or",
            ListType::Unit => "unit",
        };
        let [pair, start, middle, end] = ["2", "start", "middle", "end"].map(|place| {
            let pattern = resources.string(&format!("listPattern/{kind}{}/{place}", style.suffix()));
            split(&pattern.expect("the root locale has every pattern")).expect("a list pattern has its halves in order")
        });
        Ok(Self { language: locale.split('-').next().unwrap_or(locale).to_owned(), pair, start, middle, end })
    }

    /// The text before each element, and then the text after the last. Of the elements, only the last affects it.
    pub fn literals(&self, count: usize, last: &str) -> Vec<String> {
        let mut literals = vec![String::new(); count + 1];
        // Each pattern joins the list so far to the next element, so its own text goes around all of those.
        for index in 1..count {
            let [before, between, after] = match index {
                _ if count == 2 => &self.pair,
                1 => &self.start,
                _ if index + 1 < count => &self.middle,
                _ => &self.end,
            };
            literals[0].insert_str(0, before);
            literals[index] += &if index + 1 == count { self.agree(between, last) } else { between.clone() };
            literals[index + 1] += after;
        }
        literals
    }

    /// Spanish and Hebrew spell a conjunction by how the next word starts.
    fn agree(&self, between: &str, next: &str) -> String {
        let lower = next.chars().take(3).collect::<String>().to_ascii_lowercase();
        let starts = |starts: &[&str]| starts.iter().any(|start| lower.starts_with(start));
        let is_foreign = |first: char| CodePointMapData::<Script>::new().get(first) != Script::Hebrew;
        match (self.language.as_str(), between) {
            ("es", " y ") if starts(&["i", "hi"]) && !starts(&["hia", "hie"]) => " e ",
            ("es", " o ") if starts(&["o", "ho", "8", "11 "]) || lower == "11" => " u ",
            ("he", " ו") if next.starts_with(is_foreign) => " ו-",
            _ => between,
        }
        .to_owned()
    }
}

fn split(pattern: &str) -> Option<ListPattern> {
    let (before, rest) = pattern.split_once("{0}")?;
    let (between, after) = rest.split_once("{1}")?;
    Some([before, between, after].map(str::to_owned))
}
