//! The patterns for a range of dates: <https://unicode.org/reports/tr35/tr35-dates.html#intervalFormats>.
//! Where that leaves a choice, this follows ICU.

use std::collections::BTreeSet;

use super::data::CalendarData;
use super::generator::Generator;
use super::is_twelve_hour;
use super::pattern::DatePattern;
use crate::Resource;

/// The largest field in which two moments differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Difference {
    Era,
    Year,
    Month,
    Day,
    HalfDay,
    Hour,
    Minute,
    Second,
    Millisecond,
}

impl Difference {
    /// The pattern letters that show this difference. The first is the one to add to a skeleton.
    fn letters(self) -> &'static str {
        ["G", "yYuUr", "ML", "dEce", "aB", "hHkK", "m", "s", "S"][self as usize]
    }

    /// Whether a pattern has this field or a smaller one.
    pub fn shows_in(self, pattern: &DatePattern) -> bool {
        let smaller = ["yYuUrMLdEce", "MLdEce", "dEce", "", "", "", "", "", ""][self as usize];
        let of_time = &"ahHkKmsS"[[0, 0, 0, 0, 0, 1, 5, 6, 7][self as usize]..];
        [self.letters().trim_end_matches('B'), smaller, of_time].iter().any(|letters| pattern.find(letters).is_some())
    }
}

#[derive(Clone)]
pub(super) enum RangePattern {
    /// One pattern for both ends, in which the fields that differ come twice.
    Whole(DatePattern),
    /// A pattern that is written once for each end.
    EachEnd(DatePattern),
}

pub(super) struct IntervalPatterns {
    /// The pattern of one date, used where no other applies.
    pub single: DatePattern,
    /// The patterns of the date and of the time, if the skeleton has both.
    pub date_and_time: Option<(DatePattern, DatePattern)>,
    by_difference: [Option<RangePattern>; 9],
}

/// A skeleton, and the nearest one that the locale has intervals for.
#[derive(Clone)]
struct Match {
    wanted: String,
    found: String,
    is_exact: bool,
}

impl IntervalPatterns {
    /// `hour` is the letter of the format's hour cycle.
    pub fn new(data: &CalendarData, skeleton: &str, hour: char) -> IntervalPatterns {
        let generator = Generator::new(data);
        let in_cycle = |pattern: DatePattern| {
            pattern.map_fields(|letter, width| {
                (
                    if "hHkK".contains(letter) && is_twelve_hour(letter) == is_twelve_hour(hour) {
                        hour
                    } else {
                        letter
                    },
                    width,
                )
            })
        };
        let best = |skeleton: &str| in_cycle(generator.pattern(skeleton));
        let (date, time): (String, String) =
            with_day_period(skeleton, &best).chars().partition(|&it| "GyUrMLEced".contains(it));
        let time = time.replace('O', "");
        let (plain_date, plain_time) = (simplify(&date), simplify(&time));
        let date_and_time = (!date.is_empty() && !time.is_empty()).then(|| (best(&plain_date), best(&plain_time)));
        let mut patterns =
            IntervalPatterns { single: best(skeleton), date_and_time, by_difference: Default::default() };
        let nearest = nearest(data, if time.is_empty() { &plain_date } else { &plain_time });
        if time.is_empty() {
            if let Some(nearest) = nearest {
                patterns.add_dates(data, nearest);
            }
            return patterns;
        }
        for difference in [Difference::HalfDay, Difference::Hour, Difference::Minute] {
            let Some(nearest) = &nearest else { break };
            let of_hour =
                || locale_pattern(data, &nearest.found, Difference::Hour).filter(|_| difference == Difference::HalfDay);
            let pattern =
                locale_pattern(data, &nearest.found, difference).or_else(of_hour).map(|it| nearest.adjust(&it));
            let with_date = |times| match date.is_empty() {
                true => times,
                false => DatePattern::join(&data.date_with_times(), &[&times, &best(&date)]),
            };
            patterns.by_difference[difference as usize] = pattern.map(with_date).map(RangePattern::Whole);
        }
        // Times on different days get as much of the date as tells them apart.
        let mut extended = if date.is_empty() { format!("yMd{time}") } else { skeleton.to_owned() };
        for difference in [Difference::Day, Difference::Month, Difference::Year, Difference::Era] {
            let letter = &difference.letters()[..1];
            if date.is_empty() || nearest.is_some() && !date.contains(letter) {
                extended.insert_str(0, if extended.contains(letter) { "" } else { letter });
                patterns.by_difference[difference as usize] = Some(RangePattern::EachEnd(best(&extended)));
            }
        }
        patterns
    }

    pub fn get(&self, difference: Difference) -> Option<&RangePattern> {
        self.by_difference[difference as usize].as_ref()
    }

    /// A difference in a field that the skeleton lacks adds that field.
    fn add_dates(&mut self, data: &CalendarData, mut nearest_so_far: Match) {
        let (mut has_extended, mut keeps_extensions) = (false, false);
        for difference in [Difference::Day, Difference::Month, Difference::Year, Difference::Era] {
            let (mut used, mut pattern) =
                (nearest_so_far.clone(), locale_pattern(data, &nearest_so_far.found, difference));
            let mut extended = nearest_so_far.clone();
            if pattern.is_none() && difference.shows_in(&DatePattern::parse(&used.found)) {
                for skeleton in [&mut extended.wanted, &mut extended.found] {
                    skeleton.insert_str(0, &difference.letters()[..1]);
                }
                has_extended = true;
                if keeps_extensions {
                    (used, nearest_so_far) = (extended.clone(), extended.clone());
                }
                pattern = locale_pattern(data, &extended.found, difference);
                if let Some(other) =
                    (pattern.is_none() && used.is_exact).then(|| nearest(data, &extended.found)).flatten()
                {
                    pattern = locale_pattern(data, &other.found, difference);
                    used = Match { wanted: used.wanted, ..other };
                }
            }
            if difference == Difference::Month && has_extended && pattern.is_some() {
                (keeps_extensions, nearest_so_far) = (true, extended);
            }
            self.by_difference[difference as usize] = pattern.map(|it| RangePattern::Whole(used.adjust(&it)));
        }
    }
}

impl Match {
    /// Widens the fields of the locale's pattern, and gives them the letters that were asked for.
    fn adjust(&self, pattern: &DatePattern) -> DatePattern {
        pattern.map_fields(|letter, width| {
            let variant =
                [('v', 'z'), ('h', 'K'), ('H', 'k'), ('a', 'b')].into_iter().find(|&(usual, _)| usual == letter);
            let letter = variant.map(|(_, other)| other).filter(|&other| self.wanted.contains(other)).unwrap_or(letter);
            let count = |skeleton: &str| skeleton.matches(if letter == 'L' { 'M' } else { letter }).count();
            let is_widened = !self.is_exact && count(&self.found) == width;
            (letter, if is_widened { width.max(count(&self.wanted)) } else { width })
        })
    }
}

/// Gives the hour one letter, and a day period if it counts to twelve.
fn with_day_period(skeleton: &str, best: &impl Fn(&str) -> DatePattern) -> String {
    let Some(hour) = skeleton.chars().find(|&letter| "hHkK".contains(letter)) else { return skeleton.to_owned() };
    let usual = best(&hour.to_string());
    let (periods, rest): (String, String) =
        skeleton.chars().filter(|&it| it != hour).partition(|&it| "abB".contains(it));
    let period = periods.chars().next().or(usual.find("bB")).unwrap_or('a').to_string();
    let hour = usual.find("hHkK").unwrap_or('H');
    format!(
        "{rest}{hour}{}",
        period.repeat(if "Hk".contains(hour) { 0 } else { [1, 1, 1, 3, 3, 5][periods.len().min(5)] })
    )
}

/// The skeleton without the widths that intervals do not tell apart.
fn simplify(skeleton: &str) -> String {
    let simple = DatePattern::parse(skeleton).map_fields(|letter, width| match (letter, width) {
        ('M', ..3) | ('E', ..4) | ('d' | 'm' | 'z' | 'v', _) => (letter, 1),
        _ => (letter, width),
    });
    simple.to_string()
}

fn locale_pattern(data: &CalendarData, skeleton: &str, difference: Difference) -> Option<DatePattern> {
    let entries = data.all(&format!("intervalFormats/{skeleton}")).into_iter().flat_map(Resource::entries);
    let mut fitting = entries.filter(|(letter, _)| difference.letters().contains(letter));
    fitting.next()?.1.string().map(|text| DatePattern::parse(&data.corrected(text)))
}

/// None unless the locale has a skeleton with just the same fields.
fn nearest(data: &CalendarData, wanted: &str) -> Option<Match> {
    let plain = wanted.replace('z', "v").replace('k', "H").replace('K', "h").replace(['a', 'b'], "");
    let distance = |other: &str| {
        let of_letter = |letter: char| match (plain.matches(letter).count(), other.matches(letter).count()) {
            (0, _) | (_, 0) => None,
            (own, other) if letter == 'M' && (own < 3) != (other < 3) => Some(0x100),
            (own, other) => Some(own.abs_diff(other)),
        };
        BTreeSet::from_iter(plain.chars().chain(other.chars())).into_iter().map(of_letter).sum::<Option<usize>>()
    };
    let skeletons = data.all("intervalFormats").into_iter().flat_map(Resource::entries);
    let (distance, found) = skeletons.filter_map(|(skeleton, _)| Some((distance(skeleton)?, skeleton))).min()?;
    Some(Match { wanted: wanted.to_owned(), found: found.to_owned(), is_exact: distance == 0 && plain == wanted })
}
