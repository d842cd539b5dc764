//! The viewer: one page that needs no other file.

mod data;
mod printed;

use std::io::{Result, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
pub use data::TraceData;
pub use printed::Printed;
use serde::Serialize;

const FORMAT: u32 = 1;
const STYLE: &str = concat!(
    include_str!("../viewer/theme.css"),
    include_str!("../viewer/layout.css"),
    include_str!("../viewer/panels.css"),
    include_str!("../viewer/races.css")
);

macro_rules! modules {
    ($($name:literal),*) => { &[$((concat!("viewer/", $name), include_str!(concat!("../viewer/", $name)))),*] };
}

const MODULES: &[(&str, &str)] = modules!(
    "causes.js",
    "console.js",
    "content.js",
    "controls.js",
    "cycle.js",
    "elements.js",
    "findings.js",
    "main.js",
    "narration.js",
    "markup.js",
    "page.js",
    "problems.js",
    "queues.js",
    "races.js",
    "run.js",
    "source.js",
    "stack.js",
    "stops.js",
    "suite.js",
    "timeline.js",
    "viewer.js"
);

/// What the viewer shows. `viewer/types.d.ts` has the same.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Content {
    Trace(Box<TraceData>),
    Races(Box<Races>),
    Suite(Suite),
}

#[derive(Serialize)]
pub struct Suite {
    pub summary: String,
    pub causes: Vec<Cause>,
}

#[derive(Serialize)]
pub struct Cause {
    pub verdict: Verdict,
    pub heading: String,
    pub details: Vec<String>,
    /// Of a flake, if the page had room for it.
    pub races: Option<Races>,
}

#[derive(Serialize)]
pub struct Races {
    /// The last line of the report.
    pub verdict: String,
    pub usual: TraceData,
    pub outcomes: Vec<Outcome>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    pub verdict: Verdict,
    /// Its trace is [`Races::usual`].
    pub is_default: bool,
    pub heading: String,
    pub printed: Printed,
    /// What swapped, and what that takes.
    pub details: Vec<String>,
    pub command: String,
    /// With the events at which the default run and this one first differ. None if the page had no room for it.
    pub trace: Option<(TraceData, [usize; 2])>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Passes,
    Fails,
    None,
}

/// A page that is built on the viewer's modules.
pub struct Page<'a> {
    /// Further modules, by name, and the name of the one to run.
    pub modules: &'a [(&'a str, &'a str)],
    pub main: &'a str,
    /// Classic scripts, which run first.
    pub scripts: &'a [&'a str],
    pub styles: &'a [&'a str],
    pub may_ask_its_server: bool,
}

/// Whether a file is one that [`Page::write`] wrote.
pub fn is_page(bytes: &[u8]) -> bool {
    String::from_utf8_lossy(&bytes[..bytes.len().min(300)]).contains(r#"<meta name="everytick-format""#)
}

impl Content {
    pub fn write_page(&self, out: &mut impl Write) -> Result<()> {
        Page::VIEWER.write(out, self)
    }
}

impl Page<'_> {
    /// The viewer alone. Its data is a [`Content`].
    pub const VIEWER: Page<'static> =
        Page { modules: &[], main: "viewer/main.js", scripts: &[], styles: &[], may_ask_its_server: false };

    /// The modules find `data` in the element `#data`. It is the only part that holds the user's text.
    pub fn write(&self, out: &mut impl Write, data: &impl Serialize) -> Result<()> {
        let url = |code: &str| format!("data:text/javascript;charset=utf-8;base64,{}", STANDARD.encode(code));
        let imports = MODULES.iter().chain(self.modules).map(|(name, code)| (*name, url(code)));
        let imports = serde_json::json!({ "imports": serde_json::Value::from_iter(imports) });
        let connections = if self.may_ask_its_server { "; connect-src 'self'" } else { "" };
        write!(
            out,
            r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="everytick-format" content="{FORMAT}">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'{connections}">
<link rel="icon" href="data:,">
<title>everytick</title>
<style>{STYLE}{}</style>
<script type="importmap">{imports}</script>
<body>
<script type="application/json" id="data">"#,
            self.styles.concat()
        )?;
        // Outside a string JSON has no `<`, and inside one its escape means the same.
        out.write_all(serde_json::to_string(data)?.replace('<', "\\u003c").as_bytes())?;
        writeln!(out, "</script>")?;
        self.scripts.iter().try_for_each(|code| writeln!(out, r#"<script src="{}"></script>"#, url(code)))?;
        writeln!(out, r#"<script type="module">import '{}';</script>"#, self.main)
    }
}
