//! The settings of `everytick test` in `package.json`.

use std::collections::BTreeSet;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::time::Duration;

use everytick_explore::{Kind, Options};
use everytick_testing::groups::paths_at;
use everytick_testing::reporters::Style;
use everytick_testing::{Budget, Override, Runner};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::flags::{ReportingFlags, TestFlags};
use super::stored::JsonFile;
use super::values;
use crate::search::parse_pattern;
use crate::{NodeVersion, Search};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Settings {
    files: Vec<PathBuf>,
    exclude: Vec<String>,
    overrides: Vec<OverrideSettings>,
    time: Option<Time>,
    baseline: Option<PathBuf>,
    runner: Option<Runner>,
    #[serde(deserialize_with = "node_version")]
    node: Option<NodeVersion>,
    require: Vec<PathBuf>,
    runs: Option<NonZeroU64>,
    lag: Option<Time>,
    disk_latency: Option<Time>,
    network_latency: Option<Time>,
    total_delay: Option<Time>,
    vary: Option<BTreeSet<Kind>>,
    timeout: Option<Time>,
    reporter: Option<Style>,
    output: Option<PathBuf>,
    schedules: Option<PathBuf>,
    test_only: bool,
    test_force_exit: bool,
}

/// The bounds and the budget of some tests.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct OverrideSettings {
    files: Option<Vec<String>>,
    name: Option<String>,
    runs: Option<NonZeroU64>,
    lag: Option<Time>,
    disk_latency: Option<Time>,
    network_latency: Option<Time>,
    total_delay: Option<Time>,
}

impl OverrideSettings {
    pub fn apply_to(&self, usual: &Options, cwd: &Path) -> Result<Override, String> {
        let mut search = self.runs.map(NonZeroU64::get).into_iter().fold(Search(usual.clone()), Search::runs);
        let time = |setting: Option<Time>| setting.map(|time| time.0).into_iter();
        search = time(self.lag).fold(search, Search::lag);
        search = time(self.disk_latency).fold(search, Search::disk_latency);
        search = time(self.network_latency).fold(search, Search::network_latency);
        search = time(self.total_delay).fold(search, Search::total_delay);
        let name = self.name.as_deref().map(parse_pattern).transpose();
        Ok(Override {
            files: self.files.as_ref().map(|patterns| patterns.iter().flat_map(|each| paths_at(cwd, each)).collect()),
            name: name.map_err(|problem| format!("in a \"name\" of the \"overrides\" in package.json, {problem}."))?,
            budget: Budget::of(&search.0),
        })
    }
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

fn node_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<NodeVersion>, D::Error> {
    Value::deserialize(deserializer)?.to_string().trim_matches('"').parse().map(Some).map_err(serde::de::Error::custom)
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Package {
    everytick: Settings,
}

impl Settings {
    /// Reads the settings of the project in the current folder.
    pub fn read() -> Result<Settings, String> {
        let file = Some(Path::new("package.json")).filter(|path| path.exists()).map(JsonFile::read).transpose()?;
        let package: Option<Package> =
            file.map(|file| file.parse("right in its \"everytick\" settings")).transpose()?;
        Ok(package.unwrap_or_default().everytick)
    }

    /// Uses each setting whose flag was not given, and gives those that have no flag.
    pub fn fill_in(self, flags: &mut TestFlags) -> Vec<OverrideSettings> {
        self.fill_in_reporting(&mut flags.reporting);
        flags.environment.node = flags.environment.node.or(self.node);
        let TestFlags { search, runner, paths, vary, exclude, time, .. } = flags;
        exclude.extend(self.exclude);
        *vary = vary.take().or(self.vary);
        search.runs = search.runs.or(self.runs.map(NonZeroU64::get));
        let times = [
            (&mut search.lag, self.lag),
            (&mut search.disk_latency, self.disk_latency),
            (&mut search.network_latency, self.network_latency),
            (&mut search.total_delay, self.total_delay),
            (&mut runner.timeout, self.timeout),
            (time, self.time),
        ];
        for (flag, setting) in times {
            *flag = flag.or(setting.map(|time| time.0));
        }
        runner.runner = runner.runner.or(self.runner);
        runner.require.splice(0..0, self.require);
        runner.test_only |= self.test_only;
        runner.test_force_exit |= self.test_force_exit;
        if paths.is_empty() {
            *paths = self.files;
        }
        self.overrides
    }

    pub fn fill_in_reporting(&self, flags: &mut ReportingFlags) {
        if flags.reporter.is_none() {
            (flags.reporter, flags.output) = (self.reporter, flags.output.take().or(self.output.clone()));
        }
        flags.schedules = flags.schedules.take().or(self.schedules.clone());
        flags.baseline = flags.baseline.take().or(self.baseline.clone());
    }
}
