//! A scenario: the input that a page gets, and what its network answers.

use rustc_hash::FxHashSet;
use serde::Deserialize;

use crate::responses::Fixtures;
use crate::routes::Members;
use crate::steps::Step;

const FORMAT: u32 = 1;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with \"input\", \"latency\" or \"responses\"")]
pub struct Scenario {
    #[serde(rename = "format")]
    _format: Option<u32>,
    /// Frames a second.
    #[serde(rename = "refreshRate")]
    pub(crate) refresh_rate: Option<u32>,
    /// In CSS pixels.
    viewport: Option<[u16; 2]>,
    #[serde(default)]
    pub(crate) input: Vec<Step>,
    /// Milliseconds, by path or URL.
    #[serde(default)]
    pub(crate) latency: Members<u32>,
    #[serde(default)]
    pub(crate) responses: Members<Fixtures>,
}

/// Each key that a request has matched, as the name of its table and its place there.
pub(crate) type UsedKeys = FxHashSet<(&'static str, usize)>;

#[derive(Deserialize)]
struct Numbered {
    format: u32,
}

#[derive(Debug, thiserror::Error)]
pub enum ScenarioError {
    #[error("{0}")]
    Malformed(#[from] serde_json::Error),
    #[error("it has format {0}, and this everytick reads format {FORMAT}; upgrade everytick")]
    Newer(u32),
    #[error("its \"refreshRate\" is {0}; give frames a second, from 1 to 1000")]
    RefreshRate(u32),
}

impl Scenario {
    pub fn parse(bytes: &[u8]) -> Result<Scenario, ScenarioError> {
        let text = encoding_rs::UTF_8.decode(bytes).0;
        // A newer one may have fields that this build would refuse.
        if let Ok(Numbered { format }) = serde_json::from_str(&text)
            && format > FORMAT
        {
            return Err(ScenarioError::Newer(format));
        }
        let scenario: Scenario = serde_json::from_str(&text)?;
        if let Some(rate) = scenario.refresh_rate.filter(|rate| !(1..=1000).contains(rate)) {
            return Err(ScenarioError::RefreshRate(rate));
        }
        Ok(scenario)
    }

    pub(crate) fn viewport(&self) -> (f64, f64) {
        self.viewport.unwrap_or([800, 600]).map(f64::from).into()
    }

    /// A notice for each part that has had no effect on a run.
    pub(crate) fn unused(&self, used: &UsedKeys) -> Vec<String> {
        let latencies = self.latency.0.iter().enumerate().map(|(place, (key, _))| ("latency", place, key));
        let responses = self.responses.0.iter().enumerate().map(|(place, (key, _))| ("responses", place, key));
        let unmatched = latencies.chain(responses).filter(|&(table, place, _)| !used.contains(&(table, place)));
        let unmatched = unmatched
            .map(|(table, _, key)| format!("no request has used the key {key:?} of the scenario's {table:?}."));
        let idle = self.responses.0.iter().filter_map(|(key, fixtures)| {
            Some(format!("in the scenario's response to {key:?}, {}.", fixtures.idle_field()?))
        });
        unmatched.chain(idle).collect()
    }

    /// Adds a click after the other steps.
    pub fn click(&mut self, selector: String) {
        self.input.push(Step::click(selector));
    }
}
