//! The names of the cities that time zones are called after. Chromium's bundles leave them out, and ICU4X has them.

use std::collections::BTreeMap;
use std::error::Error;

use icu_datetime::provider::Baked;
use icu_datetime::provider::time_zones::{
    TimezoneNamesCitiesOverrideV1, TimezoneNamesCitiesRootV1, TimezoneNamesLocationsOverrideV1,
    TimezoneNamesLocationsRootV1,
};
use icu_provider::prelude::*;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A line for each zone whose city has another name than in the locale without its last subtag: the zone's short
/// identifier, a space and the name.
pub fn own_names(locale: &str) -> Result<String> {
    let shorter = locale.rsplit_once('_').map_or("root", |(start, _)| start);
    let inherited = if locale == "root" { BTreeMap::new() } else { names(shorter)? };
    let own = names(locale)?.into_iter().filter(|(zone, name)| inherited.get(zone) != Some(name));
    Ok(own.map(|(zone, name)| format!("{zone} {name}\n")).collect())
}

/// A location is a city unless the zone stands for its country, and then the city is listed apart.
fn names(locale: &str) -> Result<BTreeMap<String, String>> {
    let locale = DataLocale::try_from_str(&locale.replace("root", "und").replace('_', "-"))?;
    let request = DataRequest { id: DataIdentifierBorrowed::for_locale(&locale), ..DataRequest::default() };
    let tables = [
        &load::<TimezoneNamesLocationsRootV1>(request)?.locations,
        &load::<TimezoneNamesLocationsOverrideV1>(request)?.locations,
        &load::<TimezoneNamesCitiesRootV1>(request)?.exemplars,
        &load::<TimezoneNamesCitiesOverrideV1>(request)?.exemplars,
    ];
    Ok(tables
        .iter()
        .flat_map(|table| table.iter())
        .map(|(zone, name)| (zone.as_str().to_owned(), name.to_owned()))
        .collect())
}

fn load<Marker: DataMarker>(
    request: DataRequest<'_>,
) -> Result<&'static <Marker::DataStruct as yoke::Yokeable<'static>>::Output>
where
    Baked: DataProvider<Marker>,
{
    Ok(Baked.load(request)?.payload.get_static().ok_or("compiled data is static")?)
}
