//! The Node program that a scenario names as its app's server.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Deserializer};
use serde_untagged::UntaggedEnumVisitor;
use url::Url;

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Server"))]
#[serde(deny_unknown_fields)]
pub struct ServerProgram {
    /// Its main file, from the scenario's folder.
    pub file: PathBuf,
    #[serde(default)]
    pub args: Vec<String>,
    /// Variables to add to its environment.
    #[serde(default)]
    pub env: BTreeMap<String, String>,
    /// Its working folder, from the scenario's. By default, the current one.
    pub cwd: Option<PathBuf>,
    /// The port that gets the page's requests. By default, the first that it listens on.
    pub port: Option<u16>,
    /// Other origins that it answers for, such as "https://api.example.com".
    #[serde(default)]
    #[cfg_attr(test, schemars(with = "Vec<String>"))]
    pub(crate) origins: Vec<Url>,
}

pub(super) fn file_or_program<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<ServerProgram>, D::Error> {
    UntaggedEnumVisitor::new()
        .expecting("the server's file, or an object such as {\"file\": \"server.js\", \"port\": 3000}")
        .string(|file| Ok(ServerProgram { file: file.into(), ..ServerProgram::default() }))
        .map(|map| map.deserialize())
        .deserialize(deserializer)
        .map(Some)
}
