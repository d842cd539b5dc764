//! The time zone, the locale and the version of Node that a program runs in, as tokens and reports keep them.

use everytick_loop::node::NodeVersion;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LocalSettings {
    /// The system's zone: a name of the IANA database, or an offset.
    pub time_zone: String,
    /// The variable `TZ`, which overrides it. A program can read and delete `TZ`, so a replay needs both.
    pub tz: Option<String>,
    /// A canonical language tag.
    pub locale: String,
    #[serde(default)]
    pub node: NodeVersion,
}

impl Default for LocalSettings {
    fn default() -> LocalSettings {
        LocalSettings { time_zone: "UTC".to_owned(), tz: None, locale: "en-US".to_owned(), node: NodeVersion::V26 }
    }
}

impl LocalSettings {
    /// What the shards of one job must agree in.
    pub fn shared_settings(&self) -> [(&'static str, String); 3] {
        let zone = self.tz.as_ref().unwrap_or(&self.time_zone);
        // Systems spell UTC both ways.
        let zone = if zone == "Etc/UTC" { "UTC" } else { zone };
        [
            ("time zone (--time-zone)", zone.to_owned()),
            ("locale (--locale)", self.locale.clone()),
            ("version of Node (--node)", self.node.to_string()),
        ]
    }
}
