//! The values of flags.

use std::time::UNIX_EPOCH;

use everytick_explore::Regex;
use everytick_loop::Millis;
use everytick_web::Until;

/// About 139 years. Sums of such times still fit in microseconds.
const LONGEST: Millis = 1 << 42;

pub fn duration(text: &str) -> Result<Millis, String> {
    let advice = "use a number with a unit, such as 25ms, 1.5s or 10m";
    let parsed = humantime::parse_duration(text).map_err(|_| format!("this is not a duration; {advice}"))?;
    if parsed.subsec_nanos() % 1_000_000 != 0 {
        return Err(format!("virtual time counts whole milliseconds; {advice}"));
    }
    Millis::try_from(parsed.as_millis()).ok().filter(|&ms| ms <= LONGEST).ok_or("use less than 100 years".to_owned())
}

pub fn pattern(text: &str) -> Result<Regex, String> {
    Regex::new(text)
        .map_err(|error| format!("this is not a regular expression: {error}; put \\ before a special character"))
}

pub fn until(text: &str) -> Result<Until, String> {
    if text == "never" {
        Ok(Until::Never)
    } else {
        duration(text).map(Until::Time).map_err(|error| error + ", or never")
    }
}

pub fn date(text: &str) -> Result<Millis, String> {
    let parsed =
        humantime::parse_rfc3339_weak(text).or_else(|_| humantime::parse_rfc3339_weak(&format!("{text}T00:00:00")));
    let since_1970 = parsed.ok().and_then(|date| date.duration_since(UNIX_EPOCH).ok());
    let advice = "use a date in UTC from 1970 on, such as 2030-01-31 or 2030-01-31T12:00:00Z";
    since_1970.map(|since| since.as_millis() as Millis).ok_or(advice.to_owned())
}
