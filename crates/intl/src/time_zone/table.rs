//! The zones that ICU knows.

use std::sync::LazyLock;

use crate::{Resource, supplemental};

pub(crate) struct ZoneRow {
    pub name: String,
    /// A country, or `001` for a zone such as UTC.
    pub region: String,
    /// The zone whose rules it has. Zones that agree since 1970 are one in ICU, while jiff keeps their earlier years.
    pub link: Option<String>,
    /// False if CLDR has this name only as an alias.
    pub is_canonical: bool,
}

pub(crate) static ZONES: LazyLock<Vec<ZoneRow>> = LazyLock::new(|| {
    let column = |name| supplemental("zoneinfo64", name).expect("the build keeps it");
    let (names, canonical) = (column("Names").strings(), supplemental("timezoneTypes", "typeMap/timezone"));
    let row = |((name, region), rules): ((&String, String), Resource)| ZoneRow {
        name: name.clone(),
        region,
        link: rules.integer().map(|target| names[target as usize].clone()),
        is_canonical: canonical.is_some_and(|all| all.child(&name.replace('/', ":")).is_some()),
    };
    names.iter().zip(column("Regions").strings()).zip(column("Zones").items()).map(row).collect()
});

pub(super) fn row(name: &str) -> Option<&'static ZoneRow> {
    ZONES.iter().find(|row| row.name.eq_ignore_ascii_case(name))
}

pub(super) fn link(name: &str) -> Option<&'static str> {
    row(name)?.link.as_deref()
}
