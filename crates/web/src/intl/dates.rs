//! Dates and spans of time, for `js/intl/date-time-format.js`, `relative-time-format.js` and `duration-format.js`.

use everytick_engine::{Context, NativeModule, Result, natives};
use everytick_intl::Parts;
use everytick_intl::dates::{self, Calendar, DateTimeFormat};
use everytick_intl::relative_time::RelativeTimeFormat;
use everytick_intl::time_zone::TimeZone;

use super::{cached, formatter, pairs, throw_unsupported};
use everytick_runtime::local_time;

pub const NATIVES: NativeModule = natives!("web/intl/dates.native", {
    "localZone" => local_zone,
    "canonicalZone" => canonical_zone,
    "isCalendar" => |_, name: String| Ok(Calendar::named(&name).is_some()),
    "resolve" => resolve,
    "format" => format,
    "formatToParts" => format_to_parts,
    "formatRangeToParts" => format_range_to_parts,
    "formatRelativeToParts" => format_relative_to_parts,
    "timeSeparator" => time_separator,
});

fn local_zone(cx: Context<'_>) -> Result<(String, Option<String>)> {
    Ok((local_time::key(cx), local_time::zone(cx).name().map(str::to_owned)))
}

fn canonical_zone(_: Context<'_>, name: String) -> Result<Option<String>> {
    struct Canonical(Option<String>);
    let find = || Ok(Canonical(TimeZone::named(&name).and_then(|zone| zone.name().map(str::to_owned))));
    Ok(cached(&name, find)?.0.clone())
}

fn resolve(cx: Context<'_>, key: String) -> Result<(&'static str, String, String)> {
    let format = formatter(cx, &key, DateTimeFormat::new)?;
    Ok((format.calendar(), format.hour().to_string(), format.pattern()))
}

fn parts(cx: Context<'_>, key: &str, zone: Option<String>, time: f64) -> Result<Parts> {
    let zone = zone.map_or_else(|| local_time::zone(cx), |key| local_time::zone_of_key(&key));
    formatter(cx, key, DateTimeFormat::new)?
        .format_to_parts(&zone, time as i64)
        .map_err(|unsupported| throw_unsupported(cx, unsupported))
}

fn format(cx: Context<'_>, key: String, zone: Option<String>, time: f64) -> Result<String> {
    Ok(parts(cx, &key, zone, time)?.text())
}

fn format_to_parts(cx: Context<'_>, key: String, zone: String, time: f64) -> Result<Vec<(&'static str, String)>> {
    parts(cx, &key, Some(zone), time).map(pairs)
}

fn format_range_to_parts(
    cx: Context<'_>,
    key: String,
    zone: String,
    start: f64,
    end: f64,
) -> Result<Vec<(&'static str, String, &'static str)>> {
    let (format, zone) = (formatter(cx, &key, DateTimeFormat::new)?, local_time::zone_of_key(&zone));
    let sections = format
        .format_range(&zone, start as i64, end as i64)
        .map_err(|unsupported| throw_unsupported(cx, unsupported))?
        .into_iter();
    Ok(sections.flat_map(|(source, parts)| parts.0.into_iter().map(move |it| (it.kind, it.text, source))).collect())
}

fn format_relative_to_parts(
    cx: Context<'_>,
    key: String,
    value: f64,
    unit: String,
) -> Result<Vec<(&'static str, String)>> {
    Ok(pairs(formatter(cx, &key, RelativeTimeFormat::new)?.format_to_parts(value, &unit)))
}

fn time_separator(cx: Context<'_>, locale: String, numbering_system: String) -> Result<String> {
    dates::time_separator(&locale, &numbering_system).map_err(|unsupported| throw_unsupported(cx, unsupported))
}
