//! CLDR's number patterns, such as `¤#,##0.00;(¤#,##0.00)`. Only the affixes and the sizes of groups count: the options
//! decide the digits. See <https://unicode.org/reports/tr35/tr35-numbers.html#Number_Format_Patterns>.

use super::affixes::Affixes;
use super::symbols::Symbols;
use crate::Parts;

#[derive(Clone, PartialEq)]
enum AffixToken {
    Text(String),
    Sign,
    Percent,
    Currency,
}

#[derive(Default)]
struct Subpattern {
    prefix: Vec<AffixToken>,
    body: String,
    suffix: Vec<AffixToken>,
}

pub(super) struct NumberPattern {
    positive: Subpattern,
    negative: Option<Subpattern>,
}

/// What is shown where a pattern has its minus sign.
#[derive(Clone, Copy)]
pub(super) struct Signs {
    pub is_approximate: bool,
    pub is_minus: bool,
    pub is_plus: bool,
}

impl NumberPattern {
    pub fn parse(text: &str) -> Self {
        let (mut positive, mut negative, mut is_quoted) = (Subpattern::default(), None, false);
        let mut characters = text.chars().peekable();
        while let Some(character) = characters.next() {
            let current = negative.as_mut().unwrap_or(&mut positive);
            match character {
                '\'' if characters.next_if_eq(&'\'').is_none() => is_quoted = !is_quoted,
                _ if is_quoted => current.push(AffixToken::Text(character.into())),
                ';' => negative = Some(Subpattern::default()),
                '#' | '0' | ',' | '.' if current.suffix.is_empty() => current.body.push(character),
                '-' => current.push(AffixToken::Sign),
                '%' => current.push(AffixToken::Percent),
                '¤' => current.push(AffixToken::Currency),
                _ => current.push(AffixToken::Text(character.into())),
            }
        }
        Self { positive, negative }
    }

    pub fn zeros(&self) -> i16 {
        self.positive.body.matches('0').count() as i16
    }

    /// The size of the group just before the decimal point, and the size of the others.
    pub fn group_sizes(&self) -> Option<(i16, i16)> {
        let integer = self.positive.body.split('.').next()?;
        let mut sizes = integer.split_once(',')?.1.rsplit(',').map(|group| group.len() as i16);
        sizes.next().map(|first| (first, sizes.next().unwrap_or(first)))
    }

    /// `text_kind` is the type of the parts that the pattern spells out.
    pub fn affixes(&self, signs: Signs, symbols: &Symbols, text_kind: &'static str) -> Affixes {
        let has_signs = signs.is_minus || signs.is_plus || signs.is_approximate;
        let has_place =
            |it: &Subpattern| it.prefix.contains(&AffixToken::Sign) || it.suffix.contains(&AffixToken::Sign);
        let negative = self.negative.as_ref().filter(|negative| signs.is_minus || has_signs && has_place(negative));
        let subpattern = negative.unwrap_or(&self.positive);
        let leading = (negative.is_none() && has_signs).then_some(&AffixToken::Sign);
        let expand = |tokens: &mut dyn Iterator<Item = &AffixToken>| {
            let mut parts = Parts::default();
            for token in tokens {
                match token {
                    AffixToken::Text(text) => parts.push(text_kind, text),
                    AffixToken::Sign => signs.write(symbols, &mut parts),
                    AffixToken::Percent => parts.push(symbols.percent_kind, &symbols.percent),
                    AffixToken::Currency => parts.push("currency", &symbols.currency),
                }
            }
            parts
        };
        Affixes {
            prefix: expand(&mut leading.into_iter().chain(&subpattern.prefix)),
            suffix: expand(&mut subpattern.suffix.iter()),
            hides_number: self.positive.body.is_empty(),
        }
    }
}

impl Subpattern {
    fn push(&mut self, token: AffixToken) {
        let affix = if self.body.is_empty() { &mut self.prefix } else { &mut self.suffix };
        match (affix.last_mut(), token) {
            (Some(AffixToken::Text(text)), AffixToken::Text(more)) => *text += &more,
            (_, token) => affix.push(token),
        }
    }
}

impl Signs {
    fn write(self, symbols: &Symbols, parts: &mut Parts) {
        if self.is_approximate {
            parts.push("approximatelySign", &symbols.approximately);
        }
        if self.is_plus {
            parts.push("plusSign", &symbols.plus);
        } else if self.is_minus || !self.is_approximate {
            parts.push("minusSign", &symbols.minus);
        }
    }
}
