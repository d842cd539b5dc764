//! Finds a locale's pattern for any set of fields:
//! <https://unicode.org/reports/tr35/tr35-dates.html#Matching_Skeletons>. Where that leaves a choice, this follows ICU.

use std::cmp::Reverse;

use super::Style;
use super::data::CalendarData;
use super::pattern::{DatePattern, Item};
use super::skeleton::{DAY_PERIOD, FRACTION, Field, HOUR, KINDS, MINUTE, MONTH, SECOND, Skeleton, WEEKDAY, YEAR};
use crate::Resource;

/// For each kind of field, its keys in `appendItems` and in `fields`.
const APPENDED: [(&str, &str); KINDS] = [
    ("Era", "era"),
    ("Year", "year"),
    ("Month", "month"),
    ("Day-Of-Week", "weekday"),
    ("Day", "day"),
    ("", "dayperiod"),
    ("Hour", "hour"),
    ("Minute", "minute"),
    ("Second", "second"),
    ("", ""),
    ("Timezone", "zone"),
];
const DATE_FIELDS: u32 = (1 << DAY_PERIOD) - 1;

struct Candidate {
    skeleton: Skeleton,
    pattern: DatePattern,
    /// The locale gives this pattern for this skeleton, so any difference in their widths is deliberate.
    is_from_locale: bool,
}

pub(super) struct Generator {
    data: CalendarData,
    /// Among equally near candidates, the first wins.
    candidates: Vec<Candidate>,
}

/// The fields that a pattern is wanted for.
struct WantedFields {
    skeleton: Skeleton,
    keeps_hour_width: bool,
}

impl Generator {
    pub fn new(data: &CalendarData) -> Generator {
        let mut candidates: Vec<Candidate> = Vec::new();
        let singles = "GyMEdaHmsSv".chars().map(|letter| DatePattern::parse(&letter.to_string()));
        let styles = (0..4).flat_map(|style| [data.date_style(style).0, data.time_style(style)]);
        for pattern in singles.chain(styles) {
            let Some(skeleton) = Skeleton::of(&pattern) else { continue };
            if !candidates.iter().any(|known| known.skeleton.base() == skeleton.base()) {
                candidates.push(Candidate { skeleton, pattern, is_from_locale: false });
            }
        }
        for (key, value) in data.all("availableFormats").into_iter().flat_map(Resource::entries) {
            let (Some(skeleton), Some(text)) = (Skeleton::of(&DatePattern::parse(key)), value.string()) else {
                continue;
            };
            let stated =
                Candidate { skeleton, pattern: DatePattern::parse(&data.corrected(text)), is_from_locale: true };
            match candidates.iter_mut().find(|known| known.skeleton == stated.skeleton) {
                Some(known) if known.is_from_locale => {}
                Some(known) => *known = stated,
                None => candidates.push(stated),
            }
        }
        candidates.sort_by_key(|each| each.skeleton.0.iter().flatten().next().map(|field| field.letter));
        Generator { data: data.clone(), candidates }
    }

    /// The hour has as many digits as is usual in the locale.
    pub fn pattern(&self, skeleton: &str) -> DatePattern {
        self.find(skeleton, false)
    }

    pub fn pattern_with_hour_width(&self, skeleton: &str) -> DatePattern {
        self.find(skeleton, true)
    }

    fn find(&self, skeleton: &str, keeps_hour_width: bool) -> DatePattern {
        let request = WantedFields {
            skeleton: Skeleton::of(&DatePattern::parse(skeleton)).unwrap_or_default(),
            keeps_hour_width,
        };
        let all = request.skeleton.mask();
        let nearest = self.nearest(&request, all);
        if nearest.skeleton.mask() == all {
            return request.adjust(&nearest.pattern, nearest);
        }
        let [date, time] = [all & DATE_FIELDS, all & !DATE_FIELDS].map(|mask| self.appending(&request, mask));
        let style = match request.skeleton.0[MONTH].map(|month| month.width) {
            _ if date.0.is_empty() => return time,
            _ if time.0.is_empty() => return date,
            Some(4) if request.skeleton.0[WEEKDAY].is_some() => Style::Full,
            Some(4) => Style::Long,
            Some(3) => Style::Medium,
            _ => Style::Short,
        };
        DatePattern::join(&self.data.date_at_time(style as usize), &[&time, &date])
    }

    fn nearest(&self, request: &WantedFields, mask: u32) -> &Candidate {
        let order = |each: &&Candidate| {
            (request.skeleton.distance(mask, &each.skeleton), Reverse(mask & !each.skeleton.mask()))
        };
        self.candidates.iter().min_by_key(order).expect("each field has a pattern by itself")
    }

    /// The nearest pattern, with what it lacks of `mask` added. ICU adds one piece, and drops what is missing even then.
    fn appending(&self, request: &WantedFields, mask: u32) -> DatePattern {
        if mask == 0 {
            return DatePattern::default();
        }
        let nearest = self.nearest(request, mask);
        let (mut pattern, mut missing) = (request.adjust(&nearest.pattern, nearest), mask & !nearest.skeleton.mask());
        if missing & 1 << FRACTION != 0 && mask & !missing & 1 << SECOND != 0 {
            pattern = self.with_fraction(request, &pattern);
            missing &= !(1 << FRACTION);
        }
        let addition = self.nearest(request, missing);
        let Some(kind) = (missing & addition.skeleton.mask()).checked_ilog2() else { return pattern };
        self.append(&pattern, &request.adjust(&addition.pattern, addition), kind as usize)
    }

    fn append(&self, pattern: &DatePattern, addition: &DatePattern, kind: usize) -> DatePattern {
        let (item, field) = APPENDED[kind];
        let glue = self.data.string(&format!("appendItems/{item}")).unwrap_or_else(|| "{0} ├{2}: {1}┤".to_owned());
        // ICU has no name for the fraction but its number among the fields.
        let name = self.data.resources.string(&format!("fields/{field}/dn")).unwrap_or_else(|| "F14".to_owned());
        DatePattern::join(&glue, &[pattern, addition, &format!("'{name}'")])
    }

    fn with_fraction(&self, request: &WantedFields, pattern: &DatePattern) -> DatePattern {
        let mut items = pattern.0.clone();
        let seconds = items.iter().position(|item| matches!(item, Item::Field { letter: 's', .. }));
        if let (Some(index), Some(Field { letter, width })) = (seconds, request.skeleton.0[FRACTION]) {
            items
                .splice(index + 1..index + 1, [Item::Text(self.data.symbol("decimal")), Item::Field { letter, width }]);
        }
        DatePattern(items)
    }
}

impl WantedFields {
    /// Gives the fields of a pattern the widths that were asked for.
    fn adjust(&self, pattern: &DatePattern, source: &Candidate) -> DatePattern {
        pattern.map_fields(|letter, width| {
            let own = Field { letter, width };
            let Some((kind, mut wanted)) = own.kind().and_then(|kind| Some((kind, self.skeleton.0[kind]?))) else {
                return (letter, width);
            };
            wanted.width = wanted.width.max(if wanted.letter == 'E' { 3 } else { 1 });
            let stated = source.skeleton.0[kind];
            let is_stated_numeric = stated.is_some_and(Field::is_numeric);
            let is_deliberate = stated
                .is_some_and(|it| it.width == wanted.width && is_stated_numeric == wanted.is_numeric())
                || own.is_numeric() != is_stated_numeric;
            let keeps_width = matches!(kind, MINUTE | SECOND)
                || kind == HOUR && !self.keeps_hour_width
                || source.is_from_locale && is_deliberate && !"ce".contains(wanted.letter);
            let keeps_letter = matches!(kind, YEAR | MONTH | WEEKDAY | HOUR);
            (if keeps_letter { letter } else { wanted.letter }, if keeps_width { width } else { wanted.width })
        })
    }
}
