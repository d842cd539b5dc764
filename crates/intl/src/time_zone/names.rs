//! What a locale calls a time zone: <https://unicode.org/reports/tr35/tr35-dates.html#Using_Time_Zone_Names>.

use jiff::civil::DateTime;
use jiff::tz::Offset;

use super::{DAY, FAR_FUTURE, TimeZone, table, timestamp};
use crate::corrections::correction;
use crate::display_names::{self, DisplayNames, NameType};
use crate::locales::information;
use crate::{Resource, Resources, Result, Tree, Width, archive, locales, supplemental};

/// A zone with no daylight saving time this near goes by the name of its standard time.
const HALF_A_YEAR: i64 = 184 * DAY;

const END_OF_METAZONES: i64 = 253_402_300_740_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum NameStyle {
    /// `Eastern Daylight Time`.
    Specific,
    /// `Eastern Time`.
    Generic,
    /// `GMT-04:00`.
    Offset,
}

pub struct ZoneNames {
    locale: String,
    names: Resources,
    digits: [char; 10],
}

impl ZoneNames {
    pub fn new(locale: &str, digits: [char; 10]) -> Result<ZoneNames> {
        Ok(ZoneNames { locale: locale.to_owned(), names: Resources::open(Tree::Zone, locale)?, digits })
    }

    /// For `Date.prototype.toString`, whose form is left to the engine. So a locale without names has offsets.
    pub fn of_date_strings(locale: &str) -> ZoneNames {
        let new = |locale| {
            let digits = locales::digits(&locales::default_numbering_system(locale).ok()?)?;
            ZoneNames::new(locale, digits).ok()
        };
        new(locale).or_else(|| new("und")).expect("the root locale is bundled")
    }

    /// V8 gives the zone's present name, whatever the date.
    pub fn in_date_string(&self, zone: &TimeZone, time: i64) -> String {
        let is_daylight = zone.is_daylight(in_a_similar_year(time));
        let name = self.of_zone_or_metazone(zone, FAR_FUTURE, if is_daylight { "ld" } else { "ls" });
        name.unwrap_or_else(|| self.offset(zone.latest_offset(is_daylight), true))
    }

    pub(crate) fn name(&self, zone: &TimeZone, time: i64, style: NameStyle, is_long: bool) -> Result<String> {
        let key = |kind| format!("{}{kind}", if is_long { 'l' } else { 's' });
        let name = match (style, &zone.id) {
            (NameStyle::Offset, _) | (_, None) => None,
            (NameStyle::Specific, _) => {
                self.of_zone_or_metazone(zone, time, &key(if zone.is_daylight(time) { 'd' } else { 's' }))
            }
            (NameStyle::Generic, Some(id)) => match self.generic(zone, id, time, [&key('g'), &key('s')])? {
                None => self.location(id)?,
                name => name,
            },
        };
        Ok(name.unwrap_or_else(|| self.offset(zone.offset(time), is_long)))
    }

    fn string(&self, path: &str) -> Option<String> {
        correction(&self.locale, path).or_else(|| self.names.string(&format!("zoneStrings/{path}")))
    }

    fn of_zone(&self, id: &str, key: &str) -> Option<String> {
        self.string(&format!("{}/{key}", id.replace('/', ":")))
    }

    fn of_zone_or_metazone(&self, zone: &TimeZone, time: i64, key: &str) -> Option<String> {
        let id = zone.id.as_ref()?;
        self.of_zone(id, key).or_else(|| self.string(&format!("meta:{}/{key}", metazone(id, time)?)))
    }

    fn generic(&self, zone: &TimeZone, id: &str, time: i64, [generic, standard]: [&str; 2]) -> Result<Option<String>> {
        let (None, Some(metazone)) = (self.of_zone(id, generic), metazone(id, time)) else {
            return Ok(self.of_zone(id, generic));
        };
        let shared = self.string(&format!("meta:{metazone}/{generic}"));
        let standard = self.of_zone_or_metazone(zone, time, standard).filter(|name| Some(name) != shared.as_ref());
        if standard.is_some() && !has_daylight_near(zone, time) {
            return Ok(standard);
        }
        let Some(shared) = shared else { return Ok(None) };
        let reference = |region: &str| {
            let zones = supplemental("metaZones", "mapTimezones")?.child(&metazone)?;
            zones.child(region).or(zones.child("001"))?.string()
        };
        let local = time + 1000 * i64::from(zone.offset(time));
        let agrees = |other: TimeZone| {
            other.offset_of_local(local) == zone.offset(time) && other.is_daylight(time) == zone.is_daylight(time)
        };
        let region = information::likely(&self.locale).id.region.map(|region| region.to_string());
        let usual = reference(&region.unwrap_or_default()).filter(|usual| usual != id);
        if usual.and_then(|usual| TimeZone::named(&usual)).is_none_or(agrees) {
            return Ok(Some(shared));
        }
        let country = country(id).filter(|country| reference(country).as_deref() == Some(id));
        let pattern = self.string("fallbackFormat").unwrap_or_default();
        Ok(Some(pattern.replace("{0}", &self.place(id, country)?).replace("{1}", &shared)))
    }

    fn location(&self, id: &str) -> Result<Option<String>> {
        let Some(country) = country(id) else { return Ok(None) };
        let primary = supplemental("metaZones", "primaryZones").and_then(|zones| zones.child(&country)?.string());
        let is_primary = primary.as_deref() == Some(id) || information::time_zones(Some(&country)).len() == 1;
        let place = self.place(id, is_primary.then_some(country))?;
        Ok(self.string("regionFormat").map(|pattern| pattern.replace("{0}", &place)))
    }

    /// The name of the country if one is given, and otherwise of the zone's city.
    fn place(&self, id: &str, country: Option<String>) -> Result<String> {
        if let Some(country) = country {
            let options = display_names::Options {
                locale: self.locale.clone(),
                kind: NameType::Region,
                style: Width::Long,
                ..Default::default()
            };
            return Ok(DisplayNames::new(&options)?.of(&country)?.unwrap_or(country));
        }
        Ok(self.city(id).unwrap_or_else(|| id.rsplit('/').next().unwrap_or(id).replace('_', " ")))
    }

    fn city(&self, id: &str) -> Option<String> {
        let short = supplemental("timezoneTypes", "typeMap/timezone")?.child(&id.replace('/', ":"))?.string()?;
        let own = self.locale.replace('-', "_");
        let locales = std::iter::successors(Some(&*own), |name| Some(name.rsplit_once('_')?.0)).chain(["root"]);
        let lists = locales.filter_map(|locale| str::from_utf8(archive::file(&format!("cities/{locale}"))?).ok());
        lists.flat_map(str::lines).find_map(|line| line.strip_prefix(&short)?.strip_prefix(' ')).map(str::to_owned)
    }

    fn offset(&self, offset: i32, is_long: bool) -> String {
        let patterns = self.string("hourFormat").unwrap_or_default();
        let pattern = patterns.split(';').nth(usize::from(offset < 0)).unwrap_or_default();
        let (before, rest) = pattern.split_once('H').unwrap_or_default();
        let (separator, after) = rest.trim_start_matches('H').split_once("mm").unwrap_or_default();
        let [hours, minutes, seconds] = [offset.abs() / 3600, offset.abs() / 60 % 60, offset.abs() % 60];
        let text = match () {
            () if seconds != 0 => format!("{separator}{minutes:02}{separator}{seconds:02}{after}"),
            () if minutes != 0 || is_long => format!("{separator}{minutes:02}{after}"),
            () => String::new(),
        };
        let text = format!("{before}{hours:0width$}{text}", width = 1 + usize::from(is_long));
        self.string("gmtFormat").unwrap_or_default().replace("{0}", &locales::with_digits(&text, &self.digits))
    }
}

/// The group of zones that share their names at that time. CLDR has them for the years 1970 to 9999.
fn metazone(id: &str, time: i64) -> Option<String> {
    let periods = supplemental("metaZones", "metazoneInfo")?.child(&id.replace('/', ":"))?;
    let date = Offset::UTC.to_datetime(timestamp(time));
    let has_begun = |start: &String| start.parse().is_ok_and(|start: DateTime| start <= date);
    let mut periods = periods.items().map(Resource::strings);
    let period = periods.find(|period| period.get(1).is_none_or(has_begun) && !period.get(2).is_some_and(has_begun))?;
    period.into_iter().next().filter(|_| (0..END_OF_METAZONES).contains(&time))
}

fn has_daylight_near(zone: &TimeZone, time: i64) -> bool {
    let before = zone.rules.preceding(timestamp(time + 1000)).next().map(|change| change.timestamp());
    let after = zone.rules.following(timestamp(time)).next().map(|change| change.timestamp());
    let now = timestamp(time).as_millisecond();
    let around = [before.map(|change| change.as_millisecond() - 1), after.map(|change| change.as_millisecond())];
    around.into_iter().flatten().chain([now]).any(|near| (near - now).abs() < HALF_A_YEAR && zone.is_daylight(near))
}

fn country(id: &str) -> Option<String> {
    Some(table::row(id)?.region.clone()).filter(|region| region != "001")
}

/// Outside the years 1970 to 2037, V8 chooses the name as in a year from 2008 on that has the same calendar.
fn in_a_similar_year(time: i64) -> i64 {
    if (0..=i64::from(i32::MAX) * 1000).contains(&time) {
        return time;
    }
    let date = Offset::UTC.to_datetime(timestamp(time.rem_euclid(super::CYCLE)));
    let weekday = i16::from(date.first_of_year().weekday().to_sunday_zero_offset());
    let year = 2008 + (if date.in_leap_year() { 1956 } else { 1967 } + weekday * 12 - 2008i16).rem_euclid(28);
    let similar = date.with().year(year).build().and_then(|date| Offset::UTC.to_timestamp(date));
    similar.map_or(time, |similar| similar.as_millisecond())
}
