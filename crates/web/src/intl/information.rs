//! What `js/intl/locale.js` does to a tag, and learns of one.

use everytick_engine::{Context, NativeModule, Result, natives};
use everytick_intl::locales::{self, information};

use super::throw_unsupported;

pub const NATIVES: NativeModule = natives!("web/intl/information.native", {
    "withOptions" => with_options,
    "maximize" => maximize,
    "minimize" => minimize,
    "calendars" => calendars,
    "hourCycle" => hour_cycle,
    "numberingSystem" => numbering_system,
    "numberingSystems" => numbering_systems,
    "timeZones" => time_zones,
    "isRightToLeft" => is_right_to_left,
    "week" => week,
});

fn with_options(
    _: Context<'_>,
    tag: String,
    (language, script, region): (Option<String>, Option<String>, Option<String>),
    keywords: Vec<(String, String)>,
) -> Result<Option<String>> {
    Ok(locales::with_options(&tag, [&language, &script, &region].map(Option::as_deref), &keywords))
}

fn maximize(_: Context<'_>, tag: String) -> Result<String> {
    Ok(locales::maximize(&tag).unwrap_or(tag))
}

fn minimize(_: Context<'_>, tag: String) -> Result<String> {
    Ok(locales::minimize(&tag).unwrap_or(tag))
}

fn calendars(_: Context<'_>, tag: Option<String>) -> Result<Vec<String>> {
    Ok(information::calendars(tag.as_deref()))
}

fn hour_cycle(_: Context<'_>, tag: String) -> Result<&'static str> {
    Ok(information::hour_cycle(&tag))
}

fn numbering_system(cx: Context<'_>, tag: String) -> Result<String> {
    information::numbering_system(&tag).map_err(|unsupported| throw_unsupported(cx, unsupported))
}

fn numbering_systems(_: Context<'_>) -> Result<Vec<&'static str>> {
    Ok(information::numbering_systems())
}

fn time_zones(_: Context<'_>, region: Option<String>) -> Result<Vec<String>> {
    Ok(information::time_zones(region.as_deref()))
}

fn is_right_to_left(_: Context<'_>, tag: String) -> Result<bool> {
    Ok(information::is_right_to_left(&tag))
}

fn week(_: Context<'_>, tag: String) -> Result<Vec<i32>> {
    Ok(information::week(&tag).into())
}
