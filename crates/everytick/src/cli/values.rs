//! The values of flags.

use std::collections::BTreeSet;
use std::time::{Duration, SystemTime};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use everytick_explore::Kind;
use everytick_testing::reporters::Style;

use crate::Host;
use crate::program::LONGEST;

pub fn duration(text: &str) -> Result<Duration, String> {
    let advice = "use a number with a unit, such as 25ms, 1.5s or 10m";
    let parsed = humantime::parse_duration(text).map_err(|_| format!("this is not a duration; {advice}"))?;
    if parsed.subsec_nanos() % 1_000_000 != 0 {
        return Err(format!("virtual time counts whole milliseconds; {advice}"));
    }
    if parsed.as_millis() <= LONGEST as u128 { Ok(parsed) } else { Err("use less than 100 years".to_owned()) }
}

/// None stands for never.
#[derive(Clone, Copy)]
pub struct Until(pub Option<Duration>);

pub fn until(text: &str) -> Result<Until, String> {
    (text != "never").then(|| duration(text)).transpose().map(Until).map_err(|error| error + ", or never")
}

pub fn date(text: &str) -> Result<SystemTime, String> {
    let parsed =
        humantime::parse_rfc3339_weak(text).or_else(|_| humantime::parse_rfc3339_weak(&format!("{text}T00:00:00")));
    parsed.map_err(|_| "use a date in UTC from 1970 on, such as 2030-01-31 or 2030-01-31T12:00:00Z".to_owned())
}

pub fn host() -> impl TypedValueParser<Value = Host> {
    PossibleValuesParser::new(["browser", "node"]).map(|name| if name == "node" { Host::Node } else { Host::Browser })
}

pub fn style() -> impl TypedValueParser<Value = Style> {
    PossibleValuesParser::new(["spec", "quiet", "tap", "junit", "github"])
        .try_map(|name| serde_json::from_value(name.into()))
}

pub fn kinds(text: &str) -> Result<BTreeSet<Kind>, String> {
    let find = |name: &str| Kind::ALL.into_iter().find(|kind| kind.name() == name.trim());
    let advice = || format!("use none, or some of {} with commas between them", Kind::ALL.map(Kind::name).join(", "));
    if text == "none" {
        Ok(BTreeSet::new())
    } else {
        text.split(',').map(find).collect::<Option<_>>().ok_or_else(advice)
    }
}
