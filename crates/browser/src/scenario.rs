//! A scenario: the input that a page gets, and what its network answers.

use std::collections::BTreeMap;

use serde::Deserialize;

const FORMAT: u32 = 1;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with \"input\", \"latency\" or \"responses\"")]
pub struct Scenario {
    format: Option<u32>,
    /// Frames a second.
    #[serde(rename = "refreshRate")]
    pub(crate) refresh_rate: Option<u32>,
    #[serde(default)]
    pub(crate) input: Vec<Step>,
    /// Milliseconds, by path or URL.
    #[serde(default)]
    pub(crate) latency: BTreeMap<String, u32>,
    #[serde(default)]
    pub(crate) responses: BTreeMap<String, Fixture>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "WrittenStep")]
pub(crate) struct Step {
    pub action: Action,
    /// A console line to wait for.
    pub after: Option<String>,
    pub wait: Option<u32>,
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    Click(String),
    Type(Vec<char>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a step such as {\"click\": \"#go\", \"wait\": 100}")]
struct WrittenStep {
    click: Option<String>,
    #[serde(rename = "type")]
    text: Option<String>,
    resize: Option<[u32; 2]>,
    scroll: Option<[u32; 2]>,
    after: Option<String>,
    wait: Option<u32>,
}

impl TryFrom<WrittenStep> for Step {
    type Error = &'static str;

    fn try_from(WrittenStep { click, text, resize, scroll, after, wait }: WrittenStep) -> Result<Step, &'static str> {
        let action = match (click, text, resize.or(scroll)) {
            (_, _, Some(_)) => {
                return Err("\"resize\" and \"scroll\" need layout, which everytick lacks; remove the step");
            }
            (Some(selector), None, _) => Action::Click(selector),
            (None, Some(text), _) if !text.is_empty() => Action::Type(text.chars().collect()),
            _ => return Err("a step needs either \"click\" with a selector or \"type\" with some text"),
        };
        Ok(Step { action, after, wait })
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a response such as {\"status\": 200, \"body\": \"{}\"}")]
pub(crate) struct Fixture {
    pub status: Option<u16>,
    #[serde(default)]
    pub headers: BTreeMap<String, String>,
    /// Text, or any other JSON, which is then sent as JSON.
    #[serde(default)]
    pub body: serde_json::Value,
}

#[derive(Debug, thiserror::Error)]
pub enum ScenarioError {
    #[error("{0}")]
    Malformed(#[from] serde_json::Error),
    #[error("it has format {0}, and this everytick reads format {FORMAT}; upgrade everytick")]
    Newer(u32),
    #[error("the response for {0} has status {1}; use one from 200 to 599")]
    Status(String, u16),
    #[error("its \"refreshRate\" is {0}; give frames a second, from 1 to 1000")]
    RefreshRate(u32),
}

impl Scenario {
    pub fn parse(bytes: &[u8]) -> Result<Scenario, ScenarioError> {
        let scenario: Scenario = serde_json::from_str(&encoding_rs::UTF_8.decode(bytes).0)?;
        if let Some(format) = scenario.format.filter(|&format| format > FORMAT) {
            return Err(ScenarioError::Newer(format));
        }
        if let Some(rate) = scenario.refresh_rate.filter(|rate| !(1..=1000).contains(rate)) {
            return Err(ScenarioError::RefreshRate(rate));
        }
        for (url, fixture) in &scenario.responses {
            if let Some(status) = fixture.status.filter(|status| !(200..600).contains(status)) {
                return Err(ScenarioError::Status(url.clone(), status));
            }
        }
        Ok(scenario)
    }

    /// Adds a click after the other steps.
    pub fn click(&mut self, selector: String) {
        self.input.push(Step { action: Action::Click(selector), after: None, wait: None });
    }
}
