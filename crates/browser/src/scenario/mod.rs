//! A scenario: the input that a page gets, and what its network answers.

pub(crate) mod responses;
mod routes;
pub(crate) mod steps;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use crate::dialogs::Answers;
use crate::scenario::responses::MockResponses;
use crate::scenario::routes::JsonMembers;
use crate::scenario::steps::InputStep;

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
    pub(crate) input: Vec<InputStep>,
    /// Milliseconds, by path or URL.
    #[serde(default)]
    pub(crate) latency: JsonMembers<u32>,
    #[serde(default)]
    pub(crate) responses: JsonMembers<MockResponses>,
    #[serde(default)]
    pub(crate) dialogs: Answers,
}

pub(crate) const LATENCY: &str = "latency";
pub(crate) const RESPONSES: &str = "responses";

/// Each key that a request has matched: the name of its table, and its index there.
pub(crate) type UsedKeys = FxHashSet<(&'static str, usize)>;

#[derive(Deserialize)]
struct FormatOnly {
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
        if let Ok(FormatOnly { format }) = serde_json::from_str(&text)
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

    pub fn viewport(&self) -> (f64, f64) {
        self.viewport.unwrap_or([800, 600]).map(f64::from).into()
    }

    /// A notice for each part that has had no effect on a run.
    pub(crate) fn unused(&self, used: &UsedKeys) -> Vec<String> {
        let latencies = self.latency.0.iter().enumerate().map(|(index, (key, _))| (LATENCY, index, key));
        let responses = self.responses.0.iter().enumerate().map(|(index, (key, _))| (RESPONSES, index, key));
        let unmatched = latencies.chain(responses).filter(|&(table, index, _)| !used.contains(&(table, index)));
        let unmatched = unmatched
            .map(|(table, _, key)| format!("no request has used the key {key:?} of the scenario's {table:?}."));
        let ineffective = self.responses.0.iter().filter_map(|(key, responses)| {
            Some(format!("in the scenario's response to {key:?}, {}.", responses.unused_field()?))
        });
        unmatched.chain(ineffective).collect()
    }

    /// Adds a click after the other steps.
    pub fn click(&mut self, selector: String) {
        self.input.push(InputStep::click(selector));
    }
}
