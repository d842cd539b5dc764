//! Fills a pattern with the fields of one moment.

use super::calendar::CalendarDate;
use super::data::CalendarData;
use super::numerals;
use super::pattern::{DatePattern, Item, unquote};
use crate::time_zone::{DAY, NameStyle, TimeZone, ZoneNames};
use crate::{Resource, Result, locales};

/// A time as a zone and a calendar have it.
pub(super) struct ZonedTime<'zone> {
    time: i64,
    zone: &'zone TimeZone,
    pub date: CalendarDate,
    /// From 0 for Sunday.
    weekday: usize,
    /// Milliseconds since midnight.
    pub of_day: i64,
}

impl<'zone> ZonedTime<'zone> {
    pub fn new(data: &CalendarData, zone: &'zone TimeZone, time: i64) -> Self {
        let local = time + 1000 * i64::from(zone.offset(time));
        let (day, of_day) = (local.div_euclid(DAY), local.rem_euclid(DAY));
        ZonedTime { time, zone, date: data.calendar.date(day), weekday: (day + 4).rem_euclid(7) as usize, of_day }
    }

    fn hour(&self) -> i64 {
        self.of_day / 3_600_000
    }
}

/// A field's letter, or none for a literal, and its text.
pub(super) type Piece = (Option<char>, String);

pub(super) struct Writer<'a> {
    pub data: &'a CalendarData,
    pub pattern: &'a DatePattern,
    /// What the pattern has in place of digits.
    pub numbering: Option<&'a str>,
}

impl Writer<'_> {
    pub fn write(&self, moment: &ZonedTime<'_>) -> Result<Vec<Piece>> {
        let piece = |item: &Item| match *item {
            Item::Text(ref text) => Ok((None, unquote(text))),
            Item::Field { letter, width } => Ok((Some(letter), self.field(moment, letter, width)?)),
        };
        self.pattern.0.iter().map(piece).collect()
    }

    fn field(&self, moment: &ZonedTime<'_>, letter: char, width: usize) -> Result<String> {
        let (date, hour) = (&moment.date, moment.hour());
        let number = |number: i64| self.number(letter, number, width);
        let context = if "Lc".contains(letter) { "stand-alone" } else { "format" };
        let length = match width {
            4 => "wide",
            5 => "narrow",
            6 => "short",
            _ => "abbreviated",
        };
        let name = |path: &str, index: usize| self.data.item(path, index).and_then(Resource::string);
        let style = |style| {
            ZoneNames::new(&self.data.locale, self.data.digits)?.name(moment.zone, moment.time, style, width >= 4)
        };
        Ok(match letter {
            'G' if matches!(self.data.calendar.name, "chinese" | "dangi") => self.number(letter, date.era.into(), 1),
            'G' if self.data.calendar.name == "iso8601" => String::new(),
            'G' => self.data.era(length, date.era).unwrap_or_default(),
            'y' | 'Y' if width == 2 => number(i64::from(date.year) % 100),
            'y' | 'Y' | 'u' => number(date.year.into()),
            'r' => number(date.related_year.into()),
            'U' => name("cyclicNameSets/years/format/abbreviated", date.year as usize - 1).unwrap_or_default(),
            'M' | 'L' if width < 3 => self.month(date, "numeric/all", number(date.month.into())),
            'M' | 'L' => {
                let name = name(&format!("monthNames/{context}/{length}"), date.month_index.into());
                self.month(date, &format!("{context}/{length}"), name.unwrap_or_default())
            }
            'd' => number(date.day.into()),
            'E' | 'c' | 'e' => name(&format!("dayNames/{context}/{length}"), moment.weekday).unwrap_or_default(),
            'a' | 'b' | 'B' => {
                let period = self.day_period(moment, letter);
                let markers = ["AmPmMarkersAbbr", "AmPmMarkers", "AmPmMarkersNarrow"][width.clamp(3, 5) - 3];
                let of_length = |length| self.data.string(&format!("dayPeriod/format/{length}/{}", period?));
                let named = of_length(length).or_else(|| of_length("abbreviated"));
                named
                    .or_else(|| name(markers, usize::from(hour >= 12)).map(|it| self.data.corrected(it)))
                    .unwrap_or_default()
            }
            'h' => number((hour + 11) % 12 + 1),
            'K' => number(hour % 12),
            'H' => number(hour),
            'k' => number((hour + 23) % 24 + 1),
            'm' => number(moment.of_day / 60_000 % 60),
            's' => number(moment.of_day / 1000 % 60),
            'S' => number(moment.of_day % 1000 / 10_i64.pow(3 - width.min(3) as u32)),
            'z' => style(NameStyle::Specific)?,
            'v' => style(NameStyle::Generic)?,
            _ => style(NameStyle::Offset)?,
        })
    }

    fn number(&self, letter: char, number: i64, width: usize) -> String {
        // The first year of a Japanese era has a word of its own wherever the year is written with 年.
        let has_year_sign =
            || self.pattern.0.iter().any(|item| matches!(item, Item::Text(text) if text.contains('年')));
        let is_japanese = self.data.calendar.name == "japanese" && self.data.language() == "ja" && has_year_sign();
        let numbering = self.numbering.or(is_japanese.then_some("y=jpanyear"));
        numbering.and_then(|numbering| numerals::spell(numbering, letter, number)).unwrap_or_else(|| {
            let digits = numbering.and_then(locales::digits).unwrap_or(self.data.digits);
            let digits = locales::with_digits(&format!("{:0width$}", number.abs()), &digits);
            if number < 0 { self.data.symbol("minusSign") + &digits } else { digits }
        })
    }

    fn month(&self, date: &CalendarDate, form: &str, text: String) -> String {
        let pattern = date.is_leap_month.then(|| self.data.string(&format!("monthPatterns/{form}/leap"))).flatten();
        pattern.map_or_else(|| text.clone(), |pattern| pattern.replace("{0}", &text))
    }

    /// The key of the day period. A time counts as noon if the pattern shows no minutes or seconds past it.
    fn day_period(&self, moment: &ZonedTime<'_>, letter: char) -> Option<&'static str> {
        let shows = |letter, unit: i64| self.pattern.find(letter).is_some() && moment.of_day / unit % 60 != 0;
        let period =
            (letter != 'a').then(|| self.data.day_period(moment.hour(), !shows("m", 60_000) && !shows("s", 1000)));
        period.flatten().filter(|&period| letter == 'B' || period == "noon")
    }
}
