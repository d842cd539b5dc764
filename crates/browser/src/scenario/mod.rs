//! A scenario, as it is read from its file.

mod expectations;
mod locators;
pub(crate) mod responses;
pub(crate) mod routes;
#[cfg(test)]
mod schema;
mod sequence;
mod server;
pub(crate) mod sockets;
pub(crate) mod steps;

use everytick_loop::Millis;
use rustc_hash::FxHashSet;
use serde::Deserialize;

use self::expectations::Expectation;
use self::responses::MockResponse;
use self::routes::Routes;
use self::sequence::Sequence;
pub use self::server::ServerProgram;
use self::sockets::MockSocket;
use self::steps::{InputCall, InputStep};
use crate::dialogs::Answers;

const FORMAT: u32 = 2;
const USUAL_TIMEOUT: Millis = 30_000;

/// What a page's user does, how its network answers, and what must hold.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object with \"input\", \"responses\" or \"finally\"")]
pub struct Scenario {
    #[serde(rename = "$schema")]
    _schema: Option<String>,
    #[serde(rename = "format")]
    _format: Option<u32>,
    /// The built folder or the page, from the scenario's folder. With it, the scenario can be named in their place.
    pub app: Option<std::path::PathBuf>,
    /// The route at which the app is opened, such as "/users/2".
    pub url: Option<String>,
    /// Frames a second.
    #[serde(rename = "refreshRate")]
    pub(crate) refresh_rate: Option<u32>,
    /// The width and height, in CSS pixels.
    viewport: Option<[u16; 2]>,
    /// The steps, which begin once the page has loaded.
    #[serde(default)]
    pub(crate) input: Vec<InputStep>,
    /// What must hold at the end.
    #[serde(default)]
    finally: Vec<Expectation>,
    /// The milliseconds that a step may wait, and that the page gets after the last one. By default 30000.
    timeout: Option<u32>,
    /// Milliseconds, by path, URL or pattern.
    #[serde(default)]
    #[cfg_attr(test, schemars(with = "std::collections::BTreeMap<String, u32>"))]
    pub(crate) latency: Routes<u32>,
    /// By path, URL or pattern, optionally after a method. A list has a response for each request in turn.
    #[serde(default)]
    #[cfg_attr(test, schemars(with = "schema::Table<MockResponse>"))]
    pub(crate) responses: Routes<Sequence<MockResponse>>,
    /// The other ends of WebSockets, by path, URL or pattern. A list has one for each connection in turn.
    #[serde(default)]
    #[cfg_attr(test, schemars(with = "schema::Table<MockSocket>"))]
    pub(crate) sockets: Routes<Sequence<MockSocket>>,
    /// The answers to confirm() and prompt(): true, false or a text. A list has one for each dialog in turn.
    #[serde(default)]
    #[cfg_attr(test, schemars(with = "schema::OneOrMore<schema::Either<bool, String>>"))]
    pub(crate) dialogs: Answers,
    /// A Node program that answers what neither "responses" nor the served folder does.
    #[serde(default, deserialize_with = "server::file_or_program")]
    #[cfg_attr(test, schemars(with = "Option<schema::Either<String, ServerProgram>>"))]
    pub server: Option<ServerProgram>,
}

pub(crate) const LATENCY: &str = "latency";
pub(crate) const RESPONSES: &str = "responses";
pub(crate) const SOCKETS: &str = "sockets";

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
    #[error("in its \"finally\", {0}")]
    Finally(String),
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
        for expectation in &scenario.finally {
            expectation.check().map_err(ScenarioError::Finally)?;
            expectation
                .to_json()
                .ok_or(ScenarioError::Finally("each entry needs \"expect\" or \"expectUrl\"".into()))?;
        }
        Ok(scenario)
    }

    /// No response is so slow that the usual timeout cuts it off.
    pub(crate) fn timeout(&self) -> Millis {
        let slowest = self.latency.iter().map(|(_, latency)| Millis::from(*latency)).max();
        self.timeout.map_or(USUAL_TIMEOUT + slowest.unwrap_or(0), Millis::from)
    }

    pub(crate) fn final_checks(&self) -> impl Iterator<Item = InputCall> {
        self.finally.iter().filter_map(steps::check)
    }

    /// Whether it is about an app, which need not ever run out of things to do.
    pub(crate) fn gives_an_end(&self) -> bool {
        let has_checks = !self.finally.is_empty() || self.input.iter().any(InputStep::is_check);
        has_checks || self.server.is_some() || self.timeout.is_some()
    }

    pub fn dialogs(&self) -> serde_json::Value {
        self.dialogs.to_json()
    }

    pub fn viewport(&self) -> (f64, f64) {
        self.viewport.unwrap_or([800, 600]).map(f64::from).into()
    }

    /// A notice for each part that has had no effect on a run.
    pub(crate) fn unused(&self, used: &UsedKeys) -> Vec<String> {
        let latencies = self.latency.iter().enumerate().map(|(index, (key, _))| (LATENCY, index, key));
        let responses = self.responses.iter().enumerate().map(|(index, (key, _))| (RESPONSES, index, key));
        let sockets = self.sockets.iter().enumerate().map(|(index, (key, _))| (SOCKETS, index, key));
        let unmatched = (latencies.chain(responses).chain(sockets))
            .filter(|&(table, index, _)| !used.contains(&(table, index)))
            .map(|(table, _, key)| format!("no request has used the key {key:?} of the scenario's {table:?}."));
        let ineffective = self.responses.iter().filter_map(|(key, responses)| {
            let field = responses.0.iter().find_map(MockResponse::unused_field)?;
            Some(format!("in the scenario's response to {key:?}, {field}."))
        });
        unmatched.chain(ineffective).collect()
    }

    /// Adds a click after the other steps.
    pub fn click(&mut self, selector: String) {
        self.input.push(InputStep::click(selector));
    }
}
