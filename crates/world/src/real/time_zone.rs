//! The time zone that the machine is set to.

use std::fs;

const LOCAL_TIME: &str = "/etc/localtime";

pub enum SystemTimeZone {
    Named(String),
    /// A TZif file. Container images often hold a copy of one in place of a link.
    Rules(Vec<u8>),
}

pub fn time_zone() -> Option<SystemTimeZone> {
    let name = |path: std::path::PathBuf| {
        let name = path.to_str()?.rsplit_once("zoneinfo/")?.1;
        Some(SystemTimeZone::Named(name.trim_start_matches("posix/").trim_start_matches("right/").to_owned()))
    };
    let linked = fs::read_link(LOCAL_TIME).ok().and_then(name);
    linked
        .or_else(|| name(fs::canonicalize(LOCAL_TIME).ok()?))
        .or_else(|| fs::read(LOCAL_TIME).ok().map(SystemTimeZone::Rules))
}
