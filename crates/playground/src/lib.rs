//! The playground's page: an editor and a course beside the viewer.

use std::collections::BTreeMap;
use std::io::{Result, Write};

use everytick_trace::viewer::Page;
use serde::{Deserialize, Serialize};

const EDITOR: &str = include_str!(concat!(env!("OUT_DIR"), "/editor.js"));
const EDITOR_STYLE: &str = include_str!(concat!(env!("OUT_DIR"), "/editor.css"));
/// The files of `lessons/`, by name, without their recordings.
const LESSON_FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/lessons.rs"));

macro_rules! modules {
    ($($name:literal),*) => { &[$((concat!("playground/", $name), include_str!(concat!("../page/", $name)))),*] };
}

const MODULES: &[(&str, &str)] = modules!(
    "advice.js",
    "course.js",
    "editor.js",
    "lesson.js",
    "link.js",
    "main.js",
    "menu.js",
    "programs.js",
    "questions.js",
    "result.js",
    "scenario.js",
    "server.js",
    "share.js",
    "storage.js"
);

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

/// The files that lessons load.
pub fn resources() -> impl Iterator<Item = (&'static str, &'static str)> {
    LESSON_FILES.iter().copied().filter(|(name, _)| name.starts_with("res/"))
}

pub fn has_editor() -> bool {
    !EDITOR.is_empty()
}

pub fn write_page(out: &mut impl Write) -> Result<()> {
    let page = Page {
        modules: MODULES,
        main: "playground/main.js",
        scripts: &[EDITOR],
        styles: &[EDITOR_STYLE, include_str!("../page/playground.css"), include_str!("../page/editor.css")],
        may_ask_its_server: true,
    };
    page.write(out, &BTreeMap::from_iter(LESSON_FILES.iter().copied()))
}

/// The viewer with no content. The page fills it in, for a download.
pub fn write_empty_viewer(out: &mut impl Write) -> Result<()> {
    Page::VIEWER.write(out, &())
}
