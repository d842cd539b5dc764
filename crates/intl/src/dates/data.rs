//! What a locale has for one calendar: patterns, names and digits.

use super::calendar::Calendar;
use super::pattern::DatePattern;
use crate::corrections::correction;
use crate::locales::information;
use crate::{Resource, Resources, Result, Tree, locales, supplemental};

// Positions in ICU's `DateTimePatterns`. The four time styles come first, and each group goes from `full` to `short`.
const DATE_STYLES: usize = 4;
const DATE_WITH_TIMES: usize = 8;
const DATE_AT_TIME_STYLES: usize = 9;

#[derive(Clone)]
pub(super) struct CalendarData {
    pub locale: String,
    pub resources: Resources,
    pub calendar: Calendar,
    pub digits: [char; 10],
    numbering_system: String,
}

impl CalendarData {
    pub fn new(locale: &str, calendar: Calendar, numbering_system: &str) -> Result<CalendarData> {
        Ok(CalendarData {
            locale: locale.to_owned(),
            resources: Resources::open(Tree::Main, locale)?,
            calendar,
            digits: locales::digits(numbering_system).unwrap_or(['0', '1', '2', '3', '4', '5', '6', '7', '8', '9']),
            numbering_system: numbering_system.to_owned(),
        })
    }

    /// What each bundle has at `path`, the most specific first. What no bundle has is the Gregorian calendar's.
    pub fn all(&self, path: &str) -> Vec<Resource> {
        let own = self.resources.all(&format!("calendar/{}/{path}", self.calendar.key));
        if own.is_empty() { self.resources.all(&format!("calendar/gregorian/{path}")) } else { own }
    }

    pub fn string(&self, path: &str) -> Option<String> {
        self.all(path).first()?.string()
    }

    /// Node's text for a pattern or a name.
    pub fn corrected(&self, text: String) -> String {
        correction(&self.locale, &text).unwrap_or(text)
    }

    /// The name of an era. Unlike other names, it never falls back to the Gregorian calendar's.
    pub fn era(&self, length: &str, era: i32) -> Option<String> {
        self.resources.string(&format!("calendar/{}/eras/{length}/{era}", self.calendar.key))
    }

    /// An element of the array at `path`.
    pub fn item(&self, path: &str, index: usize) -> Option<Resource> {
        self.all(path).first()?.items().nth(index)
    }

    pub fn symbol(&self, name: &str) -> String {
        let of_system = |system: &str| self.resources.string(&format!("NumberElements/{system}/symbols/{name}"));
        of_system(&self.numbering_system).or_else(|| of_system("latn")).unwrap_or_default()
    }

    /// Styles count from 0 for `full` to 3 for `short`.
    pub fn time_style(&self, style: usize) -> DatePattern {
        DatePattern::parse(&self.style_item(style).swap_remove(0))
    }

    /// The pattern of a date style, and the numbering that it asks for, such as `hebr` or `d=hanidays`.
    pub fn date_style(&self, style: usize) -> (DatePattern, Option<String>) {
        let mut strings = self.style_item(DATE_STYLES + style).into_iter();
        (DatePattern::parse(&strings.next().unwrap_or_default()), strings.next())
    }

    /// Joins a time, `{0}`, to a date of that style.
    pub fn date_at_time(&self, style: usize) -> String {
        let at_time = self.item("DateTimePatterns%atTime", style).and_then(Resource::string);
        at_time.unwrap_or_else(|| self.style_item(DATE_AT_TIME_STYLES + style).swap_remove(0))
    }

    /// Joins a range of times, `{0}`, to a date.
    pub fn date_with_times(&self) -> String {
        let patterns = self.resources.get("calendar/gregorian/DateTimePatterns");
        patterns
            .and_then(|patterns| patterns.items().nth(DATE_WITH_TIMES)?.string())
            .expect("the root locale has every pattern")
    }

    fn style_item(&self, index: usize) -> Vec<String> {
        self.item("DateTimePatterns", index).expect("the root locale has every pattern").strings()
    }

    /// The letter of the hour that the locale's region prefers.
    pub fn usual_hour(&self) -> char {
        let preferred =
            information::regional("timeData", &self.locale).and_then(|row| row.child("preferred")?.string());
        preferred.and_then(|letter| letter.chars().next()).unwrap_or('H')
    }

    /// The key of the name of a part of the day, such as `evening1`.
    pub fn day_period(&self, hour: i64, is_on_the_hour: bool) -> Option<&'static str> {
        let name = self.locale.replace('-', "_");
        let mut names = std::iter::successors(Some(&*name), |name| Some(name.rsplit_once('_')?.0));
        let set = names.find_map(|name| supplemental("dayPeriods", "locales")?.child(name)?.string())?;
        let rules = supplemental("dayPeriods", "rules")?.child(&set)?;
        if hour == 12 && is_on_the_hour && rules.child("noon").is_some() {
            return Some("noon");
        }
        let hours = |rule: Resource, key| {
            let times = rule.child(key).into_iter().flat_map(Resource::strings);
            times.filter_map(|time| time.split(':').next()?.parse::<i64>().ok())
        };
        let holds = |(from, before): (i64, i64)| (hour - from).rem_euclid(24) <= (before - 1 - from).rem_euclid(24);
        rules.entries().find(|&(_, rule)| hours(rule, "from").zip(hours(rule, "before")).any(holds)).map(|(key, _)| key)
    }

    pub fn language(&self) -> &str {
        self.locale.split('-').next().unwrap_or(&self.locale)
    }
}
