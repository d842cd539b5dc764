//! The playground's page: an editor and lessons beside the viewer.

use std::io::{Result, Write};

use everytick_trace::viewer::Page;
use serde::{Deserialize, Serialize};

const EDITOR: &str = include_str!(concat!(env!("OUT_DIR"), "/editor.js"));
const EDITOR_STYLE: &str = include_str!(concat!(env!("OUT_DIR"), "/editor.css"));

/// What the page asks of its server.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PlayRequest {
    pub code: String,
    pub is_page: bool,
    /// JSON, or empty.
    pub scenario: String,
    pub explores: bool,
}

macro_rules! example {
    ($($part:literal),*) => { include_str!(concat!("../../../examples/", $($part),*)) };
}

macro_rules! lesson {
    ($title:literal, script $name:literal) => {
        ($title, example!($name, ".js"), None)
    };
    ($title:literal, page $name:literal) => {
        ($title, example!($name, ".html"), Some(example!($name, ".scenario.json")))
    };
}

/// A title, the code, and for a page its scenario.
const LESSONS: &[(&str, &str, Option<&str>)] = &[
    lesson!("Script, microtask, timer", script "script-microtask-timer"),
    lesson!("What await costs", script "await-ticks"),
    lesson!("An interval among timeouts", script "interval-among-timeouts"),
    lesson!("Node's phases", script "node-phases"),
    lesson!("Timeout or immediate?", script "timeout-or-immediate"),
    lesson!("The same, inside I/O", script "timeout-or-immediate-in-io"),
    lesson!("A flaky program", script "flaky"),
    lesson!("The same, fixed", script "flaky-fixed"),
    lesson!("Behind a long task", page "behind-a-long-task"),
    lesson!("Progress that blocks frames", page "progress-blocking"),
    lesson!("Progress split by timeouts", page "progress-timeouts"),
    lesson!("Progress split by microtasks", page "progress-microtasks"),
    lesson!("A worker computes", page "worker"),
];

/// The files that lessons load.
pub const RESOURCES: &[(&str, &str)] = &[
    ("res/answer.json", example!("res/answer.json")),
    ("res/count-primes.js", example!("res/count-primes.js")),
    ("res/settings.json", example!("res/settings.json")),
];

pub fn has_editor() -> bool {
    !EDITOR.is_empty()
}

pub fn write_page(out: &mut impl Write) -> Result<()> {
    let page = Page {
        modules: &[("playground", include_str!("../page/playground.js"))],
        main: "playground",
        scripts: &[EDITOR],
        styles: &[EDITOR_STYLE, include_str!("../page/playground.css")],
        may_ask_its_server: true,
    };
    page.write(out, &LESSONS)
}
