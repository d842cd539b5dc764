//! Writes a script that plays a page's responses and input in Chromium, in the order of a run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use everytick_loop::{Act, AgentId, Millis, Record, SlotKind, noun};
use everytick_subject::{SCENARIO_SCRIPTS, Subject};
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::json;

use crate::preload::functions_of;

/// The real time between two steps, and what else is forced. In the order in which they are tried.
const WAYS: [(Millis, Way); 6] = [
    (40, Way::ByHeads),
    (40, Way::ByEnds),
    (40, Way::WithFrames),
    (0, Way::ByHeads),
    (150, Way::ByHeads),
    (10, Way::WithFrames),
];
/// How long a page gets after its last step, beyond the virtual time that it took.
const TIME_TO_SPARE: Millis = 400;
/// A simulated run also waits for timers that a test has left over.
const LONGEST_REST: Millis = 10_000;
const MOST_FRAMES: usize = 100;
const SERVER_NOUNS: [&str; 5] =
    ["request", "end of the connection", "socket's opening", "socket message", "socket's closing"];

/// For a page that gets the project's Mocha.
pub struct Mocha {
    pub file: PathBuf,
    pub grep: String,
}

/// A response is given whole, when its head arrives or when its last part does.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    ByHeads,
    ByEnds,
    /// By heads, and frames are held back too.
    WithFrames,
}

#[derive(Serialize)]
struct Step {
    at: Millis,
    #[serde(flatten)]
    action: Action,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Action {
    Answer { answer: String, nth: usize },
    Input { input: Vec<String> },
    Frame { frame: bool },
}

fn steps_of(record: &Record, way: Way) -> Vec<Step> {
    let (mut counts, mut latest) = (FxHashMap::<_, usize>::default(), FxHashMap::default());
    let (mut causes, mut requests, mut steps) =
        (FxHashMap::<u64, (String, usize)>::default(), FxHashMap::default(), Vec::<Step>::new());
    for everytick_loop::Step { agent, at, act, .. } in &record.steps {
        // A later part of a response is asked for by a task that follows from an earlier part.
        match act {
            Act::Ask { job, .. } => causes.extend(latest.get(agent).cloned().map(|request| (job.serial, request))),
            Act::Start(job) => latest.extend(causes.remove(&job.serial).map(|request| (*agent, request))),
            _ => {}
        }
        let action = match act {
            Act::Request { method, url, .. } => {
                let key = format!("{method} {url}");
                let nth = counts.entry(key.clone()).and_modify(|count| *count += 1).or_insert(1);
                latest.insert(*agent, (key, *nth));
                continue;
            }
            // The script passes on each request to the scenario's server, and each answer, in a step of its own.
            Act::Expect { job, .. } if SERVER_NOUNS.contains(&job.noun) => continue,
            Act::Expect { job, kind, .. } if *kind == SlotKind::Network || job.noun == "worker's script" => {
                requests.extend(latest.get(agent).map(|request| (job.serial, request.clone())));
                continue;
            }
            Act::Start(job) if let Some((key, number)) = requests.remove(&job.serial) => {
                let is_own = |step: &Step| matches!(&step.action, Action::Answer { answer, nth } if (answer, *nth) == (&key, number));
                match steps.iter().position(is_own) {
                    Some(head) if way == Way::ByEnds => drop(steps.remove(head)),
                    Some(_) => continue,
                    None => {}
                }
                Action::Answer { answer: key, nth: number }
            }
            Act::Start(job) if job.noun == noun::FRAME && way == Way::WithFrames && steps.len() < MOST_FRAMES => {
                Action::Frame { frame: true }
            }
            Act::Input(words) => Action::Input { input: words.clone() },
            _ => continue,
        };
        steps.push(Step { at: *at.max(&steps.last().map_or(0, |step| step.at)), action });
    }
    steps
}

pub(crate) fn scripts(
    heading: &str,
    subject: &Subject,
    [usual, failing]: [&Record; 2],
    mocha: Option<Mocha>,
) -> Vec<String> {
    let mut responses = BTreeMap::<String, Vec<_>>::new();
    let mut requests = Vec::new();
    for (index, record) in [failing, usual].into_iter().enumerate() {
        let known = Vec::from_iter(responses.keys().cloned());
        for step in &record.steps {
            let Act::Request { method, url, response } = &step.act else { continue };
            let key = format!("{method} {url}");
            requests.extend((index == 0 && step.agent == AgentId::MAIN).then_some(url));
            if let Some((status, headers, body)) = response.as_ref().filter(|_| !known.contains(&key)) {
                responses.entry(key).or_default().push(json!({ "status": status, "headers": headers, "body": body }));
            }
        }
    }
    let relative = |path: &Path| pathdiff::diff_paths(path, subject.cwd()).unwrap_or_else(|| path.to_owned());
    let page = subject.page().expect("only a page is played in Chromium");
    let rest = |record: &Record| {
        let last = steps_of(record, Way::ByHeads).last().map_or(0, |step| step.at);
        record.steps.last().map_or(0, |step| step.at - last).clamp(0, LONGEST_REST) + TIME_TO_SPARE
    };
    let settings = json!({
        "url": requests.first().map_or(page.scenario.url.as_ref(), |url| Some(*url)),
        "root": relative(&page.root).to_string_lossy(),
        "viewport": page.scenario.viewport(),
        "rest": rest(usual).max(rest(failing)),
        "mocha": mocha.map(|Mocha { file, grep }| json!({ "file": relative(&file).to_string_lossy(), "grep": grep })),
        "responses": responses,
        "dialogs": page.scenario.dialogs(),
        "server": page.scenario.server.as_ref().map(|server| json!({
            "file": relative(&server.file).to_string_lossy(),
            "cwd": server.cwd.as_deref().map(relative).unwrap_or_default().to_string_lossy(),
            "args": server.args,
            "env": server.env,
            "port": server.port,
        })),
    });
    let settings: String =
        settings.as_object().into_iter().flatten().map(|(key, value)| format!("  {key}: {value},\n")).collect();
    let list = |record, way| -> String {
        steps_of(record, way).iter().map(|step| format!("    {},\n", json!(step))).collect()
    };
    let (functions, name) = functions_of(include_str!("../preload/chromium.js"));
    let (input, input_name) = functions_of(include_str!("../preload/input.js"));
    // Each file gets the exports of those before it.
    let modules = SCENARIO_SCRIPTS.map(|file| {
        format!("((module, require) => {{\n{file}Object.assign(all, module.exports);\n}})({{}}, () => all);\n")
    });
    let finders = format!(
        "\n/** It runs in the page. */\nfunction scenarioFunctions() {{\nconst all = {{}};\n{}return all;\n}}\n",
        modules.concat()
    );
    let script = |(gap, way)| {
        let (failing, usual) = (list(failing, way), list(usual, Way::ByHeads));
        format!(
            "{heading}'use strict';\n\n{name}({{\n  failing: [\n{failing}  ],\n  usual: [\n{usual}  ],\n  gap: {gap},\n{settings}}}, (send) => {input_name}(send, scenarioFunctions));{functions}{input}{finders}"
        )
    };
    WAYS.map(script).into()
}
