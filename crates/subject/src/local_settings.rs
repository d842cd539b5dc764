//! A program's time zone and locale: what the machine says of them, and what may be asked for.

use everytick_explore::LocalSettings;
use everytick_intl::locales;
use everytick_intl::time_zone::TimeZone;
use everytick_world::real::{self, SystemTimeZone};

/// The name of the zone that this machine is set to, apart from `TZ`.
pub fn system_time_zone() -> String {
    let name = match real::time_zone() {
        Some(SystemTimeZone::Named(name)) => Some(name),
        Some(SystemTimeZone::Rules(bytes)) => TimeZone::name_of_file(&bytes).map(str::to_owned),
        None => None,
    };
    name.filter(|name| name != "Etc/UTC" && TimeZone::is_known(name)).unwrap_or_else(|| "UTC".to_owned())
}

/// Sets the time zone and the locale from environment variables, as Node does.
pub fn follow_environment(settings: &mut LocalSettings, variables: &[(String, String)]) {
    let find = |wanted: &str| variables.iter().rfind(|(name, _)| name == wanted).map(|(_, value)| value);
    settings.tz = find("TZ").cloned().or(settings.tz.take());
    if let Some(locale) = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(find) {
        settings.locale = locales::from_posix(locale);
    }
}

/// Checks what was asked for, and makes the locale canonical.
pub(crate) fn validate(settings: LocalSettings) -> Result<LocalSettings, String> {
    let LocalSettings { time_zone, locale, .. } = &settings;
    if !TimeZone::is_known(time_zone) {
        return Err(format!(
            "`{time_zone}` is no time zone. Give --time-zone one such as UTC, Europe/Berlin or +05:30."
        ));
    }
    let canonical = if locale == "en-US" { Some(locale.clone()) } else { locales::canonicalize(locale) };
    let locale = canonical.ok_or_else(|| format!("`{locale}` is no language tag. Give --locale one such as de-DE."))?;
    Ok(LocalSettings { locale, ..settings })
}

/// Makes `TZ` agree with the settings, since a program may save and restore it.
pub(crate) fn with_tz(mut variables: Vec<(String, String)>, tz: Option<&String>) -> Vec<(String, String)> {
    let place = variables.iter().position(|(name, _)| name == "TZ").unwrap_or(variables.len());
    variables.retain(|(name, _)| name != "TZ");
    variables.splice(place..place, tz.map(|value| ("TZ".to_owned(), value.clone())));
    variables
}
