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
enum Reckoning {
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
    /// As `Intl` spells it.
    pub name: &'static str,
    /// As ICU's bundles do.
    pub(super) key: &'static str,
    reckoning: Reckoning,
}

const CALENDARS: [(&str, Reckoning); 18] = [
    ("buddhist", Reckoning::Buddhist),
    ("chinese", Reckoning::Other(AnyCalendarKind::Chinese)),
    ("coptic", Reckoning::Other(AnyCalendarKind::Coptic)),
    ("dangi", Reckoning::Other(AnyCalendarKind::Dangi)),
    ("ethioaa", Reckoning::Other(AnyCalendarKind::EthiopianAmeteAlem)),
    ("ethiopic", Reckoning::Other(AnyCalendarKind::Ethiopian)),
    ("gregory", Reckoning::Gregorian),
    ("hebrew", Reckoning::Other(AnyCalendarKind::Hebrew)),
    ("indian", Reckoning::Other(AnyCalendarKind::Indian)),
    ("islamic", Reckoning::Astronomical),
    ("islamic-civil", Reckoning::Other(AnyCalendarKind::HijriTabularTypeIIFriday)),
    ("islamic-rgsa", Reckoning::Astronomical),
    ("islamic-tbla", Reckoning::Other(AnyCalendarKind::HijriTabularTypeIIThursday)),
    ("islamic-umalqura", Reckoning::Other(AnyCalendarKind::HijriUmmAlQura)),
    ("iso8601", Reckoning::Gregorian),
    ("japanese", Reckoning::Japanese),
    ("persian", Reckoning::Other(AnyCalendarKind::Persian)),
    ("roc", Reckoning::Roc),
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
    /// It has the number of the month before it.
    pub is_leap_month: bool,
    pub day: u8,
}

impl Calendar {
    fn all() -> impl Iterator<Item = Calendar> {
        let key = |name| match name {
            "gregory" => "gregorian",
            "ethioaa" => "ethiopic-amete-alem",
            _ => name,
        };
        CALENDARS.into_iter().map(move |(name, reckoning)| Calendar { name, key: key(name), reckoning })
    }

    pub fn named(name: &str) -> Option<Calendar> {
        let name = if name == "islamicc" { "islamic-civil" } else { name };
        Calendar::all().find(|each| each.name == name || each.key == name)
    }

    /// The one that the locale's region prefers.
    pub fn of_locale(locale: &str) -> Calendar {
        let preferred = information::calendars(Some(locale));
        preferred.iter().find_map(|name| Calendar::named(name)).expect("every region prefers a calendar")
    }

    /// `day` counts from 1970.
    pub(super) fn date(self, day: i64) -> CalendarDate {
        let fixed = RataDie::new(UNIX_DAY + day);
        let (year, month, day) = match self.reckoning {
            Reckoning::Other(kind) => return date_in(kind, fixed),
            Reckoning::Astronomical => moon::hijri_date(day),
            // V8 makes only the Gregorian calendar itself proleptic, and not those that borrow its months.
            reckoning if reckoning != Reckoning::Gregorian && day < GREGORIAN_REFORM => {
                numbers(&Date::from_rata_die(fixed, Julian))
            }
            _ => numbers(&Date::from_rata_die(fixed, Iso)),
        };
        let (era, year) = match self.reckoning {
            Reckoning::Gregorian => around_year_one(year),
            Reckoning::Roc => around_year_one(year - 1911),
            Reckoning::Buddhist => (0, year + 543),
            Reckoning::Japanese => japanese_year([year, month.into(), day.into()]),
            _ => (0, year),
        };
        CalendarDate { era, year, month, month_index: month - 1, day, ..CalendarDate::default() }
    }
}

fn numbers<C: icu_calendar::Calendar>(date: &Date<C>) -> (i32, u8, u8) {
    (date.year().extended_year(), date.month().ordinal, date.day_of_month().0)
}

fn around_year_one(year: i32) -> (i32, i32) {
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
    let (year, month, day) = numbers(&date);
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
            let (era, year) = around_year_one(year);
            CalendarDate { era, year, ..usual }
        }
        _ => usual,
    }
}
