//! The era, year, month and day of a date in each calendar, numbered as ICU's names are.

use icu_calendar::cal::Julian;
use icu_calendar::types::RataDie;
use icu_calendar::{AnyCalendar, AnyCalendarKind, Date, Iso};

use super::moon;
use crate::locales::information;
use crate::{Resource, supplemental};

/// 1970-01-01.
const UNIX_DAY: i64 = 719_163;
/// 1582-10-15, in days since 1970.
const GREGORIAN_REFORM: i64 = -141_427;

#[derive(Clone, Copy, PartialEq, Eq)]
enum CalendarKind {
    Gregorian,
    Buddhist,
    Japanese,
    Roc,
    /// Months start with the moon's conjunction.
    Astronomical,
    Other(AnyCalendarKind),
}

#[derive(Clone, Copy)]
pub struct Calendar {
    /// The name as `Intl` spells it.
    pub name: &'static str,
    /// The name as ICU's bundles spell it.
    pub(super) key: &'static str,
    kind: CalendarKind,
}

const CALENDARS: [(&str, CalendarKind); 18] = [
    ("buddhist", CalendarKind::Buddhist),
    ("chinese", CalendarKind::Other(AnyCalendarKind::Chinese)),
    ("coptic", CalendarKind::Other(AnyCalendarKind::Coptic)),
    ("dangi", CalendarKind::Other(AnyCalendarKind::Dangi)),
    ("ethioaa", CalendarKind::Other(AnyCalendarKind::EthiopianAmeteAlem)),
    ("ethiopic", CalendarKind::Other(AnyCalendarKind::Ethiopian)),
    ("gregory", CalendarKind::Gregorian),
    ("hebrew", CalendarKind::Other(AnyCalendarKind::Hebrew)),
    ("indian", CalendarKind::Other(AnyCalendarKind::Indian)),
    ("islamic", CalendarKind::Astronomical),
    ("islamic-civil", CalendarKind::Other(AnyCalendarKind::HijriTabularTypeIIFriday)),
    ("islamic-rgsa", CalendarKind::Astronomical),
    ("islamic-tbla", CalendarKind::Other(AnyCalendarKind::HijriTabularTypeIIThursday)),
    ("islamic-umalqura", CalendarKind::Other(AnyCalendarKind::HijriUmmAlQura)),
    ("iso8601", CalendarKind::Gregorian),
    ("japanese", CalendarKind::Japanese),
    ("persian", CalendarKind::Other(AnyCalendarKind::Persian)),
    ("roc", CalendarKind::Roc),
];

#[derive(Default)]
pub(super) struct CalendarDate {
    pub era: i32,
    /// Within the era, or within the cycle of sixty.
    pub year: i32,
    /// The Gregorian year in which a year of the cycle begins.
    pub related_year: i32,
    pub month: u8,
    /// Where its name is in the list of months.
    pub month_index: u8,
    /// A leap month has the number of the month before it.
    pub is_leap_month: bool,
    pub day: u8,
}

impl Calendar {
    fn all() -> impl Iterator<Item = Calendar> {
        CALENDARS.into_iter().map(move |(name, kind)| Calendar { name, key: Calendar::key_of(name), kind })
    }

    /// How ICU's bundles spell a calendar's name.
    pub(crate) fn key_of(name: &str) -> &str {
        match name {
            "gregory" => "gregorian",
            "ethioaa" => "ethiopic-amete-alem",
            _ => name,
        }
    }

    pub fn named(name: &str) -> Option<Calendar> {
        let name = if name == "islamicc" { "islamic-civil" } else { name };
        Calendar::all().find(|each| each.name == name || each.key == name)
    }

    /// The calendar that the locale's region prefers.
    pub fn of_locale(locale: &str) -> Calendar {
        let preferred = information::calendars(Some(locale));
        preferred.iter().find_map(|name| Calendar::named(name)).expect("every region prefers a calendar")
    }

    /// `day` counts from 1970.
    pub(super) fn date(self, day: i64) -> CalendarDate {
        let fixed = RataDie::new(UNIX_DAY + day);
        let (year, month, day) = match self.kind {
            CalendarKind::Other(kind) => return date_in(kind, fixed),
            CalendarKind::Astronomical => moon::hijri_date(day),
            // V8 makes only the Gregorian calendar itself proleptic, and not those that borrow its months.
            kind if kind != CalendarKind::Gregorian && day < GREGORIAN_REFORM => {
                year_month_day(&Date::from_rata_die(fixed, Julian))
            }
            _ => year_month_day(&Date::from_rata_die(fixed, Iso)),
        };
        let (era, year) = match self.kind {
            CalendarKind::Gregorian => era_and_year(year),
            CalendarKind::Roc => era_and_year(year - 1911),
            CalendarKind::Buddhist => (0, year + 543),
            CalendarKind::Japanese => japanese_year([year, month.into(), day.into()]),
            _ => (0, year),
        };
        CalendarDate { era, year, month, month_index: month - 1, day, ..CalendarDate::default() }
    }
}

fn year_month_day<C: icu_calendar::Calendar>(date: &Date<C>) -> (i32, u8, u8) {
    (date.year().extended_year(), date.month().ordinal, date.day_of_month().0)
}

fn era_and_year(year: i32) -> (i32, i32) {
    if year > 0 { (1, year) } else { (0, 1 - year) }
}

fn japanese_year(date: [i32; 3]) -> (i32, i32) {
    let eras = supplemental("supplementalData", "calendarData/japanese/eras").into_iter().flat_map(Resource::entries);
    let starts = eras.filter_map(|(era, rules)| Some((era.parse().ok()?, rules.child("start")?.integers())));
    let latest = starts.filter(|(era, start)| *era == 0 || start[..] <= date[..]).max();
    latest.map_or((0, date[0]), |(era, start)| (era, date[0] - start[0] + 1))
}

fn date_in(kind: AnyCalendarKind, fixed: RataDie) -> CalendarDate {
    let date = Date::from_rata_die(fixed, AnyCalendar::new(kind));
    let (year, month, day) = year_month_day(&date);
    let usual = CalendarDate { year, month, month_index: month - 1, day, ..CalendarDate::default() };
    match (kind, date.year().cyclic()) {
        (_, Some(cyclic)) => CalendarDate {
            era: (cyclic.related_iso + 2696).div_euclid(60),
            year: cyclic.year.into(),
            related_year: cyclic.related_iso,
            month: date.month().number(),
            month_index: date.month().number() - 1,
            is_leap_month: date.month().to_input().is_leap(),
            ..usual
        },
        // The list has Adar I as its sixth month, and Adar II at its end.
        (AnyCalendarKind::Hebrew, _) if date.is_in_leap_year() && month == 7 => {
            CalendarDate { month_index: 13, ..usual }
        }
        (AnyCalendarKind::Hebrew, _) if !date.is_in_leap_year() && month > 5 => {
            CalendarDate { month_index: month, ..usual }
        }
        (AnyCalendarKind::Ethiopian, _) if year <= 0 => CalendarDate { year: year + 5500, ..usual },
        (AnyCalendarKind::Ethiopian | AnyCalendarKind::Coptic, _) => {
            let (era, year) = era_and_year(year);
            CalendarDate { era, year, ..usual }
        }
        _ => usual,
    }
}
