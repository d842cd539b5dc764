//! The time zone that an agent's dates are in.

use std::convert::Infallible;
use std::rc::Rc;

use everytick_engine::{Context, Result};
use everytick_intl::cached;
use everytick_intl::time_zone::{TimeZone, ZoneNames};

use crate::Run;

/// The value of `TZ` that the agent goes by. A worker starts with its parent's, whatever its own variables say.
#[derive(Clone)]
pub(crate) struct ZoneVariable(pub Option<String>);

/// The zone that follows from it, once a date has needed that.
#[derive(Clone, Default)]
pub(crate) struct LocalZone(Option<Rc<TimeZone>>);

/// The program has assigned to `TZ`, or has deleted it.
pub fn set_zone_variable(cx: Context<'_>, value: Option<String>) -> Result<()> {
    (cx.state::<ZoneVariable>().0, cx.state::<LocalZone>().0) = (value, None);
    Ok(())
}

/// A text that `zone_of_key` takes. It stands for the agent's present zone, even after the agent has changed that.
pub fn key(cx: Context<'_>) -> String {
    let system = &Run::of(cx).config.time_zone;
    cx.state::<ZoneVariable>().0.as_ref().map_or_else(|| system.clone(), |variable| format!("{system}={variable}"))
}

/// A zone's name is a key too.
pub fn zone_of_key(key: &str) -> Rc<TimeZone> {
    let (system, variable) = key.split_once('=').map_or((key, None), |(system, variable)| (system, Some(variable)));
    let Ok(zone) = cached::<_, Infallible>(key, || Ok(TimeZone::of_process(variable, system)));
    zone
}

pub fn zone(cx: Context<'_>) -> Rc<TimeZone> {
    cx.state::<LocalZone>().0.get_or_insert_with(|| zone_of_key(&key(cx))).clone()
}

/// In milliseconds.
pub(crate) fn offset(cx: Context<'_>, time: i64, is_local: bool) -> i32 {
    1000 * if is_local { zone(cx).offset_of_local(time) } else { zone(cx).offset(time) }
}

pub(crate) fn zone_name(cx: Context<'_>, time: i64) -> String {
    let locale = &Run::of(cx).config.locale;
    let Ok(names) = cached::<_, Infallible>(locale, || Ok(ZoneNames::of_date_strings(locale)));
    names.in_date_string(&zone(cx), time)
}
