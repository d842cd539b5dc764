//! What `everytick test` takes from the project: its own part of `package.json`, and the little of Mocha's that applies.

use std::path::{Path, PathBuf};
use std::time::Duration;

use everytick_testing::reporters::Style;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::stored::Stored;
use super::values;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Settings {
    pub files: Vec<PathBuf>,
    pub require: Vec<PathBuf>,
    pub runs: Option<u64>,
    pub lag: Option<Time>,
    pub disk_latency: Option<Time>,
    pub network_latency: Option<Time>,
    pub timeout: Option<Time>,
    pub reporter: Option<Style>,
    pub output: Option<PathBuf>,
    pub schedules: Option<PathBuf>,
}

/// Milliseconds, or a text as for a flag.
#[derive(Clone, Copy)]
pub struct Time(pub Duration);

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Time, D::Error> {
        let given = Value::deserialize(deserializer)?;
        let text = given.as_str().map_or_else(|| given.to_string(), str::to_owned);
        let unit = if text.bytes().all(|byte| byte.is_ascii_digit()) { "ms" } else { "" };
        values::duration(&(text + unit)).map(Time).map_err(serde::de::Error::custom)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Package {
    everytick: Settings,
    mocha: Value,
}

impl Settings {
    /// Of the current folder.
    pub fn read() -> Result<Settings, String> {
        let stored = |name| Some(Path::new(name)).filter(|path| path.exists()).map(Stored::read).transpose();
        let package =
            stored("package.json")?.map(|file| file.parse("right in its \"everytick\" settings")).transpose()?;
        let Package { everytick: mut settings, mocha } = package.unwrap_or_default();
        // Mocha allows comments in this file, and then it is left to Mocha.
        let mocha = stored(".mocharc.json").ok().flatten().and_then(|file| file.parse("JSON").ok()).unwrap_or(mocha);
        if settings.require.is_empty() {
            let given = &mocha["require"];
            let modules = given.as_array().map_or(std::slice::from_ref(given), Vec::as_slice);
            settings.require = modules.iter().filter_map(Value::as_str).map(PathBuf::from).collect();
        }
        settings.timeout = settings.timeout.or(Time::deserialize(&mocha["timeout"]).ok());
        Ok(settings)
    }
}
