//! The fields of a pattern without their order and punctuation, and how far one such set is from another.

use super::pattern::DatePattern;

// The kinds of fields, from the largest unit down. A set of them is a mask with these bits.
pub(super) const YEAR: usize = 1;
pub(super) const MONTH: usize = 2;
pub(super) const WEEKDAY: usize = 3;
pub(super) const DAY_PERIOD: usize = 5;
pub(super) const HOUR: usize = 6;
pub(super) const MINUTE: usize = 7;
pub(super) const SECOND: usize = 8;
pub(super) const FRACTION: usize = 9;
/// The letters of each kind. Quarters and weeks have none, since `Intl` cannot ask for them.
const LETTERS: [&str; 11] = ["G", "yYurU", "ML", "Ece", "d", "abB", "hHkK", "m", "s", "S", "vzO"];
pub(super) const KINDS: usize = LETTERS.len();

const EXTRA_FIELD: i32 = 0x10000;
const MISSING_FIELD: i32 = 0x1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Field {
    pub letter: char,
    pub width: usize,
}

impl Field {
    pub fn kind(self) -> Option<usize> {
        LETTERS.iter().position(|letters| letters.contains(self.letter))
    }

    pub fn is_numeric(self) -> bool {
        match self.letter {
            'M' | 'L' | 'c' | 'e' => self.width < 3,
            letter => "yYurdhHkKmsS".contains(letter),
        }
    }

    /// ICU's number for a field. Widths differ least in it, then letters, and text differs most from digits.
    fn rank(self) -> i32 {
        let variant = 0x10
            * match self.letter {
                'Y' | 'L' | 'e' | 'b' | 'K' | 'O' => 1,
                'u' | 'c' | 'v' => 2,
                'r' | 'B' => 3,
                'H' => 10,
                'k' => 11,
                _ => 0,
            };
        match self.width {
            width if self.is_numeric() => 0x100 + variant + width as i32,
            4 => -0x104 - variant,
            5 => -0x101 - variant,
            6 => -0x102 - variant,
            _ => -0x103 - variant,
        }
    }

    /// The least width that means the same, but for padding.
    fn base(self) -> Field {
        let is_least = self.is_numeric() || self.width <= 3 && !"MLce".contains(self.letter);
        Field { width: if is_least { 1 } else { self.width }, ..self }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Skeleton(pub [Option<Field>; KINDS]);

impl Skeleton {
    /// None if the pattern has a field that `Intl` cannot ask for.
    pub fn of(pattern: &DatePattern) -> Option<Skeleton> {
        let mut fields = [None; KINDS];
        for (letter, width) in pattern.fields() {
            let field = Field { letter, width };
            fields[field.kind()?] = Some(field);
        }
        let single = |letter| Some(Field { letter, width: 1 });
        if fields[MINUTE].is_some() && fields[FRACTION].is_some() {
            fields[SECOND] = fields[SECOND].or(single('s'));
        }
        if let Some(hour) = fields[HOUR] {
            fields[DAY_PERIOD] = fields[DAY_PERIOD].or(single('a')).filter(|_| "hK".contains(hour.letter));
        }
        Some(Skeleton(fields))
    }

    pub fn base(&self) -> Skeleton {
        Skeleton(self.0.map(|field| field.map(Field::base)))
    }

    pub fn mask(&self) -> u32 {
        (0..KINDS).filter(|&kind| self.0[kind].is_some()).map(|kind| 1 << kind).sum()
    }

    /// How far `other` is from those fields of this skeleton that are in `mask`.
    pub fn distance(&self, mask: u32, other: &Skeleton) -> i32 {
        let of_kind = |kind: usize| match (self.0[kind].filter(|_| mask >> kind & 1 == 1), other.0[kind]) {
            (None, None) => 0,
            (None, Some(_)) => EXTRA_FIELD,
            (Some(_), None) => MISSING_FIELD,
            (Some(own), Some(other)) => (own.rank() - other.rank()).abs(),
        };
        (0..KINDS).map(of_kind).sum()
    }

    /// Its letters, in the order of their kinds.
    pub fn text(&self) -> String {
        self.0.iter().flatten().flat_map(|field| std::iter::repeat_n(field.letter, field.width)).collect()
    }
}
