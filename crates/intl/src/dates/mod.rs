//! `Intl.DateTimeFormat`.

mod calendar;
mod data;
mod generator;
mod interval_patterns;
mod moon;
mod numerals;
mod pattern;
mod range;
mod skeleton;
mod writer;

use std::cell::OnceCell;

pub use calendar::Calendar;
use data::CalendarData;
use generator::Generator;
use interval_patterns::IntervalPatterns;
use pattern::{DatePattern, Item};
use serde::Deserialize;
use skeleton::Skeleton;
use writer::{Piece, Writer, ZonedTime};

use crate::time_zone::TimeZone;
use crate::{Parts, Result};

choices! {
    Style { Full, Long, Medium, Short }
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Options {
    /// The negotiated locale, without extensions.
    pub locale: String,
    pub calendar: Option<String>,
    pub numbering_system: String,
    /// The letter of the hour cycle that was asked for.
    pub hour: Option<char>,
    /// The letter of the hour cycle that the locale's tag asks for.
    pub hour_in_tag: Option<char>,
    pub hour12: Option<bool>,
    /// The fields as pattern letters, with `j` for the hour. It counts only without a style.
    pub skeleton: String,
    /// Whether the caller asked for an hour. If not, any hour in the skeleton is a default.
    pub has_hour: bool,
    pub date_style: Option<Style>,
    pub time_style: Option<Style>,
}

pub struct DateTimeFormat {
    data: CalendarData,
    pattern: DatePattern,
    numbering: Option<String>,
    hour: char,
    intervals: OnceCell<IntervalPatterns>,
}

impl DateTimeFormat {
    pub fn new(options: &Options) -> Result<Self> {
        let calendar = options.calendar.as_deref().and_then(Calendar::named);
        let calendar = calendar.unwrap_or_else(|| Calendar::of_locale(&options.locale));
        let data = CalendarData::new(&options.locale, calendar, &options.numbering_system)?;
        let hour = hour_letter(options, &data);
        let skeleton = options.skeleton.replace('j', &hour.to_string());
        let generate = |skeleton: &str| in_hour_cycle(&Generator::new(&data).pattern_with_hour_width(skeleton), hour);
        let date = options.date_style.map(|style| (data.date_style(style as usize), data.date_at_time(style as usize)));
        let time = options.time_style.map(|style| time_style(&data, style, options.hour_in_tag));
        let (pattern, numbering) = match (date, time) {
            (None, None) if options.has_hour => (generate(&skeleton), None),
            // In V8, the locale decides whether such a default hour counts from 0 or from 1.
            (None, None) => {
                let (usual, pattern) =
                    (usual_hour(options, &data), Generator::new(&data).pattern_with_hour_width(&skeleton));
                (
                    if is_twelve_hour(usual) == is_twelve_hour(hour) {
                        in_hour_cycle(&pattern, usual)
                    } else {
                        pattern
                    },
                    None,
                )
            }
            (Some((date, _)), None) => date,
            (None, Some(time)) => (time, None),
            (Some(((date, numbering), glue)), Some(time)) => (DatePattern::join(&glue, &[&time, &date]), numbering),
        };
        // A style has the locale's own hour cycle. For another, V8 looks up a pattern with the same fields.
        let (pattern, numbering) = match pattern.find("hHkK").filter(|&own| options.has_hour && own != hour) {
            None => (pattern, numbering),
            Some(own) => {
                let fields = Skeleton::of(&pattern).unwrap_or_default().text();
                (generate(&fields.replace(['a', 'b', 'B'], "").replace(own, &hour.to_string())), None)
            }
        };
        Ok(Self { data, pattern, numbering, hour, intervals: OnceCell::new() })
    }

    pub fn calendar(&self) -> &'static str {
        self.data.calendar.name
    }

    /// The letter of its hour cycle.
    pub fn hour(&self) -> char {
        self.hour
    }

    pub fn pattern(&self) -> String {
        self.pattern.to_string()
    }

    pub fn format_to_parts(&self, zone: &TimeZone, time: i64) -> Result<Parts> {
        let writer = Writer { data: &self.data, pattern: &self.pattern, numbering: self.numbering.as_deref() };
        Ok(to_parts(&writer.write(&ZonedTime::new(&self.data, zone, time))?))
    }
}

/// What stands between the hours and the minutes of a duration.
pub fn time_separator(locale: &str, numbering_system: &str) -> Result<String> {
    Ok(CalendarData::new(locale, Calendar::of_locale(locale), numbering_system)?.symbol("timeSeparator"))
}

fn is_twelve_hour(hour: char) -> bool {
    matches!(hour, 'h' | 'K')
}

fn usual_hour(options: &Options, data: &CalendarData) -> char {
    options.hour_in_tag.unwrap_or_else(|| data.usual_hour())
}

fn hour_letter(options: &Options, data: &CalendarData) -> char {
    let usual = usual_hour(options, data);
    match options.hour12 {
        None => options.hour.unwrap_or(usual),
        Some(wanted) if wanted == is_twelve_hour(usual) => usual,
        Some(true) if data.locale.contains("-JP") => 'K',
        Some(true) => 'h',
        Some(false) => 'H',
    }
}

fn time_style(data: &CalendarData, style: Style, hour_in_tag: Option<char>) -> DatePattern {
    let Some(hour) = hour_in_tag else { return data.time_style(style as usize) };
    let rest = ["mmsszzzz", "mmssz", "mmss", "mm"][style as usize];
    in_hour_cycle(&Generator::new(data).pattern(&format!("{hour}{rest}")), hour)
}

fn in_hour_cycle(pattern: &DatePattern, hour: char) -> DatePattern {
    let mut items = pattern.map_fields(|letter, width| (if "hHkK".contains(letter) { hour } else { letter }, width)).0;
    // Some locales put a time right after a date, which would join the digits of the day and the hour.
    let is = |item: &Item, wanted| matches!(*item, Item::Field { letter, .. } if letter == wanted);
    if let Some(day) = items.array_windows().position(|[one, next]| is(one, 'd') && is(next, hour)) {
        items.insert(day + 1, Item::Text(" ".to_owned()));
    }
    DatePattern(items)
}

fn to_parts<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> Parts {
    let mut parts = Parts::default();
    for (letter, text) in pieces {
        let kind = match letter {
            None => "literal",
            Some('G') => "era",
            Some('y' | 'Y' | 'u') => "year",
            Some('U') => "yearName",
            Some('r') => "relatedYear",
            Some('M' | 'L') => "month",
            Some('d') => "day",
            Some('E' | 'c' | 'e') => "weekday",
            Some('a' | 'b' | 'B') => "dayPeriod",
            Some('h' | 'H' | 'k' | 'K') => "hour",
            Some('m') => "minute",
            Some('s') => "second",
            Some('S') => "fractionalSecond",
            Some(_) => "timeZoneName",
        };
        // CLDR has a narrow no-break space before AM and PM. That broke programs, so V8 puts back a plain one.
        parts.push(kind, &text.replace('\u{202f}', " "));
    }
    parts
}
