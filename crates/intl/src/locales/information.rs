//! What a locale prefers, for the methods of `Intl.Locale`, and the lists of `Intl.supportedValuesOf`.
//! Each `tag` is canonical.

use icu_locale::extensions::unicode::key;
use icu_locale::{LanguageIdentifier, Locale, LocaleDirectionality};

use super::{Service, best_available, default_numbering_system, digits, maximize};
use crate::time_zone::table::{ZONES, ZoneRow};
use crate::{Resource, Result, supplemental};

const WORLD: &str = "001";

pub(crate) fn likely(tag: &str) -> Locale {
    maximize(tag).and_then(|tag| tag.parse().ok()).unwrap_or(Locale::UNKNOWN)
}

/// The row of a table in `supplementalData` for the region whose customs apply.
pub(crate) fn regional(table: &str, tag: &str) -> Option<Resource> {
    let (stated, likely) = (tag.parse().unwrap_or(Locale::UNKNOWN), likely(tag).id);
    // A subdivision, such as `gbsct`, starts with its region.
    let of_key = |key| Some(stated.extensions.unicode.keywords.get(&key)?.to_string().get(..2)?.to_ascii_uppercase());
    let of_id = |id: &LanguageIdentifier| id.region.map(|region| region.to_string());
    let region = of_key(key!("rg")).or(of_id(&stated.id)).or(of_key(key!("sd"))).or(of_id(&likely)).unwrap_or_default();
    let table = supplemental("supplementalData", table)?;
    table.child(&format!("{}_{region}", likely.language)).or(table.child(&region)).or(table.child(WORLD))
}

/// All calendars, or those of a locale with the preferred one first.
pub fn calendars(tag: Option<&str>) -> Vec<String> {
    let all = supplemental("keyTypeData", "typeMap/calendar");
    let modern =
        |old: &str| all.and_then(|all| all.child(old)?.string()).filter(|it| !it.is_empty()).unwrap_or(old.to_owned());
    let Some(tag) = tag else {
        let mut names: Vec<_> = all.into_iter().flat_map(Resource::entries).map(|(old, _)| modern(old)).collect();
        names.sort_unstable();
        return names;
    };
    regional("calendarPreferenceData", tag).into_iter().flat_map(Resource::strings).map(|old| modern(&old)).collect()
}

pub fn hour_cycle(tag: &str) -> &'static str {
    match regional("timeData", tag).and_then(|row| row.child("preferred")?.string()).as_deref() {
        Some("K") => "h11",
        Some("h") => "h12",
        Some("k") => "h24",
        _ => "h23",
    }
}

pub fn numbering_system(tag: &str) -> Result<String> {
    best_available(Service::Others, tag).map_or_else(|| Ok("latn".to_owned()), default_numbering_system)
}

pub fn numbering_systems() -> Vec<&'static str> {
    let all = supplemental("numberingSystems", "numberingSystems").into_iter().flat_map(Resource::entries);
    all.map(|(name, _)| name).filter(|name| digits(name).is_some()).collect()
}

/// The canonical zones of a region, or of all regions.
pub fn time_zones(region: Option<&str>) -> Vec<String> {
    let is_wanted =
        |row: &&ZoneRow| row.is_canonical && region.map_or(row.region != WORLD, |region| region == row.region);
    ZONES.iter().filter(is_wanted).map(|row| row.name.clone()).collect()
}

pub fn is_right_to_left(tag: &str) -> bool {
    LocaleDirectionality::new_extended().is_right_to_left(&likely(tag).id)
}

/// The first day of the week, and the first and last of the weekend. Monday is 1 and Sunday is 7.
pub fn week(tag: &str) -> [i32; 3] {
    let row = regional("weekData", tag).expect("the world has a week").integers();
    [row[0], row[2], row[4]].map(|from_sunday| (from_sunday + 5) % 7 + 1)
}
