//! Runs the flakes of a finished job again, to confirm them for real or to trace them for the viewer.

use std::sync::LazyLock;

use everytick_confirm::{Failure, Flake, Mocha, NodeCommand, Trial};
use everytick_explore::{Regex, Token};
use everytick_loop::Schedule;
use everytick_project::Runner;
use everytick_subject::Host;
use everytick_subject::exploring::for_search;
use everytick_subject::races::TracedRun;
use everytick_trace::viewer::Races;
use serde_json::json;

use crate::groups::{FileGroup, Found, absolute};
use crate::inputs::Journal;
use crate::judge::replaying;
use crate::listing::SEPARATOR;
use crate::loaded::LoadedGroup;
use crate::plan::{Mode, Selection, TestId, WHOLE_FILE};
use crate::report::{TestResult, Witness};
use crate::{Job, cure};

pub(crate) struct LoadedFlake<'a> {
    loaded: LoadedGroup<'a>,
    found: &'a Found,
    id: &'a TestId,
    test: &'a TestResult,
    witness: &'a Witness,
}

/// Matches the whole name of a test, whether its runner joins the parts with a space or as we do.
fn pattern_of(name: &str) -> String {
    static NAMESAKE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"( \\?#\d+)$").expect("it is valid"));
    let escape = |part: &str| {
        part.chars()
            .flat_map(|each| [r"\^$.*+?()[]{}|/".contains(each).then_some('\\'), Some(each)])
            .flatten()
            .collect()
    };
    let parts: Vec<String> = name.split(SEPARATOR).map(escape).collect();
    format!("^{}$", NAMESAKE.replace(&parts.join(" (> )?"), "($1)?"))
}

impl<'a> LoadedFlake<'a> {
    pub fn new(
        job: &'a Job,
        found: &'a Found,
        (test, group, id): &'a (TestResult, usize, TestId),
    ) -> Result<LoadedFlake<'a>, String> {
        let (group, witness) = (&found.groups[*group], test.witness.as_ref().ok_or("it has no failing order.")?);
        let loaded = LoadedGroup::new(job, group, &found.sides[group.side], &Journal::new(None), None)?;
        Ok(LoadedFlake { loaded, found, id, test, witness })
    }

    fn runner(&self, mode: Mode) -> impl Fn(everytick_loop::Setup) -> everytick_runtime::RunResult + use<> {
        let selection = self.loaded.select(mode, Some(self.id).filter(|_| mode != Mode::Everything));
        self.loaded.runner(Selection { is_replay: true, ..selection })
    }

    /// Also gives how many events they have.
    pub fn races(&self) -> (Races, usize) {
        let (run, token) = (self.runner(self.witness.mode), &self.witness.schedule);
        let trace = |schedule| TracedRun::of(&self.loaded.subject, &run, token.bounds, schedule);
        let default = Schedule::default();
        let (usual, failing) = (trace(&default), (!token.schedule.is_empty()).then(|| trace(&token.schedule)));
        let heading = format!("({}): {}", self.test.name, self.test.message.lines().next().unwrap_or_default());
        let events = usual.events() + failing.as_ref().map_or(0, TracedRun::events);
        (usual.with_failure(failing.as_ref(), heading, self.witness.trace.clone()), events)
    }

    pub fn trial(&self) -> Result<Trial, String> {
        let (Witness { mode, schedule: token, explanation, .. }, group) = (self.witness, self.loaded.group());
        everytick_confirm::check_request(&self.loaded.job.request)?;
        let (name, run) = (format!("{}: {}", self.test.file, self.test.name), self.runner(*mode));
        let needs = if self.witness.fails_by_default { &[] } else { &*explanation.needs };
        let (subject, options) = (&self.loaded.subject, &self.loaded.job.options);
        let outcome_of = |token: &Token| for_search(subject, run(replaying(token))).outcome;
        let failure = match options.fail_on.is_some() || options.expect_one {
            true => Failure::of_outcome(
                &outcome_of(token),
                &outcome_of(&Token { schedule: Schedule::default(), ..token.clone() }),
                options,
            ),
            false => Failure::of_test(&self.test.message),
        };
        let flake = Flake { name: &name, subject, token, needs, failure, run: &run };
        if subject.host() == Host::Browser {
            let grep = if *mode == Mode::Alone { pattern_of(&self.id.name) } else { String::new() };
            let installed = group.package.as_ref().filter(|_| *self.id.name != *WHOLE_FILE);
            return Ok(
                flake.in_chromium(installed.map(|package| Mocha { file: package.folder.join("mocha.js"), grep }))
            );
        }
        let is_alone = *mode == Mode::Alone;
        let with = self.command(is_alone)?;
        let without = self.command(is_alone != (self.witness.cure.as_deref() == Some(cure::SHUFFLED)))?;
        let with_earlier = (is_alone && with.has_other_tests).then(|| self.runner(Mode::WithEarlier));
        Ok(flake.in_node([&with, &without], with_earlier.as_ref().map(|run| run as _)))
    }

    /// The project's own runner, on this test alone if it is able to.
    fn command(&self, is_alone: bool) -> Result<NodeCommand, String> {
        let (FileGroup { files, command, side, .. }, job) = (self.loaded.group(), self.loaded.job);
        let cwd = &job.request.config.cwd;
        let (file, pattern) = (absolute(cwd, &files[self.id.file]), is_alone.then(|| pattern_of(&self.id.name)));
        let preloads = job.settings.preloads.iter().map(|module| {
            let path = Some(absolute(cwd, module)).filter(|path| path.exists());
            format!("--require={}", path.as_ref().unwrap_or(module).display())
        });
        let own: RealCommand = if command.runner == Runner::Node {
            let is_kept = |word: &&String| word.starts_with("--test-") && !word.starts_with("--test-name-pattern");
            let switches =
                [(job.settings.honours_only, "--test-only"), (job.settings.forces_exit, "--test-force-exit")];
            // The output of a plain script must come as it is.
            let runner = (*self.id.name != *WHOLE_FILE).then(|| "--test".to_owned());
            let mut words = Vec::from_iter(command.node_flags.iter().cloned().chain(runner));
            words.extend(command.arguments.iter().filter(is_kept).cloned());
            words.extend(switches.into_iter().filter(|(is_on, _)| *is_on).map(|(_, switch)| switch.to_owned()));
            words.extend(pattern.iter().map(|pattern| format!("--test-name-pattern={pattern}")));
            words.push(file.display().to_string());
            RealCommand { words, environment: command.environment.clone(), is_filtered: is_alone }
        } else {
            let test = pattern.map(|pattern| json!({ "name": self.id.name, "pattern": pattern }));
            let question = json!([format!("{}.commandFor", command.runner.name()), file, test]);
            self.found.sides[*side].call(&question, str::to_owned)?
        };
        // The package manager sets these, and a line with them all could not be read.
        let is_shown = |(name, _): &(String, String)| {
            !name.starts_with("npm_") && !["PATH", "PWD", "INIT_CWD", "NODE_OPTIONS"].contains(&name.as_str())
        };
        Ok(NodeCommand {
            folder: command.folder.clone(),
            environment: own.environment.into_iter().filter(is_shown).collect(),
            words: preloads.chain(own.words).collect(),
            has_other_tests: !own.is_filtered,
        })
    }
}

/// As `side/project.js` describes it.
#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
struct RealCommand {
    words: Vec<String>,
    environment: Vec<(String, String)>,
    is_filtered: bool,
}
