//! Makes a failure that a search has found happen in real Node or Chromium.
//!
//! Real calls take time that a simulated one does not, so no single script is sure to work. A [`Trial`] has several,
//! from the gentlest on, and keeps the first that gives the same failure.

mod calls;
mod command;
mod failure;
mod page;
mod preload;
mod rules;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

pub use command::NodeCommand;
use command::Ran;
use everytick_explore::{Confirmation, Token};
use everytick_loop::{Id, Replay, Schedule, Setup};
use everytick_runtime::RunResult;
use everytick_subject::{Code, Mode, Request, Subject};
pub use failure::Failure;
pub use page::Mocha;

/// Where the scripts are written, in the current folder.
pub const FOLDER: &str = ".everytick";
/// A script is taken at once if it gives the failure this often in a row.
const RUNS_WITH: u32 = 2;
/// A flake may also show by itself, so one of this many runs without the script must pass.
const RUNS_WITHOUT: u32 = 3;
/// On a busy machine it may show in most runs, so quick ones are repeated for this long.
const TIME_WITHOUT: Duration = Duration::from_secs(4);
const LONGEST_RUN: Duration = Duration::from_secs(300);
/// A run with the script gets this much longer than thrice one without.
const TIME_TO_SPARE: Duration = Duration::from_secs(15);
/// One that has shown the error gets this much longer than one without.
const TIME_TO_EXIT: Duration = Duration::from_secs(5);

/// A failing order of a program or of a test.
pub struct Flake<'a> {
    pub name: &'a str,
    pub subject: &'a Subject,
    pub token: &'a Token,
    /// What it needs, in words.
    pub needs: &'a [String],
    pub failure: Failure,
    pub run: &'a dyn Fn(Setup) -> RunResult,
}

/// The real runs that can confirm a flake.
pub struct Trial {
    folder: PathBuf,
    file: String,
    scripts: Vec<String>,
    /// Lines for a shell.
    with: String,
    without: String,
    /// Other tests run too, and may fail for reasons of their own.
    has_other_tests: bool,
    failure: Failure,
    runtime: &'static str,
}

/// Why no flake of this request can be tried for real, if that is so.
pub fn check_request(request: &Request) -> Result<(), String> {
    match (&request.mode, &request.code) {
        (Mode::Simulated { har: Some(_) }, _) => {
            Err("a real run would reach the hosts that --har stands in for.".to_owned())
        }
        (_, Code::Stdin) => Err("the program came from standard input. Put it in a file.".to_owned()),
        _ => Ok(()),
    }
}

impl Flake<'_> {
    /// `with_earlier` makes the run that has the tests before this one, if the real runner cannot leave those out.
    pub fn in_node(
        self,
        [with, without]: [&NodeCommand; 2],
        with_earlier: Option<&dyn Fn(Setup) -> RunResult>,
    ) -> Trial {
        let calls_of = |run: &RunResult| calls::Calls::of(run, self.subject);
        let usual_calls = |run: &dyn Fn(Setup) -> RunResult| calls_of(&run(self.setup(&Schedule::default())));
        let failing = (self.run)(self.setup(&self.token.schedule));
        let mut calls = calls_of(&failing);
        if let Some(with_earlier) = with_earlier {
            calls.count_from(&usual_calls(with_earlier), &usual_calls(self.run));
        }
        let scripts = preload::scripts(&self.heading(), &calls, &failing.record);
        let (file, cwd) = (self.file(), self.subject.cwd());
        let lines = [with.line(cwd, Some(&file)), without.line(cwd, None)];
        Trial { has_other_tests: without.has_other_tests, ..self.trial(scripts, lines, "Node") }
    }

    pub fn in_chromium(self, mocha: Option<Mocha>) -> Trial {
        let runs = [&Schedule::default(), &self.token.schedule].map(|schedule| (self.run)(self.setup(schedule)));
        let scripts = page::scripts(&self.heading(), self.subject, runs.each_ref().map(|run| &run.record), mocha);
        let line = format!("node {}", self.file());
        self.trial(scripts, [line.clone(), line + " --usual"], "Chromium")
    }

    fn trial(self, mut scripts: Vec<String>, [with, without]: [String; 2], runtime: &'static str) -> Trial {
        let mut seen = rustc_hash::FxHashSet::default();
        scripts.retain(|script| seen.insert(script.clone()));
        let (folder, file) = (self.subject.cwd().to_owned(), self.file());
        Trial { folder, file, scripts, with, without, has_other_tests: false, failure: self.failure, runtime }
    }

    fn setup(&self, schedule: &Schedule) -> Setup {
        let strategy = Some(Box::new(Replay(schedule.clone())) as _);
        Setup { bounds: self.token.bounds, strategy, order: true, ..Setup::default() }
    }

    /// The hash tells apart names that differ only in what is left out.
    fn file(&self) -> String {
        let words = self.name.split(|each: char| !each.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let slug = Vec::from_iter(words).join("-").to_lowercase();
        let hash = Id(0).with_bytes(self.name.as_bytes()).0 as u16;
        format!("{FOLDER}/{}-{hash:04x}.cjs", slug[slug.len().saturating_sub(60)..].trim_start_matches('-'))
    }

    fn heading(&self) -> String {
        let lines = [format!("Makes this fail: {}", self.name)].into_iter();
        let lines = lines.chain(self.needs.iter().map(|need| format!("It needs: {need}")));
        lines
            .map(|line| format!("// {}\n", line.replace(|each: char| each.is_control() || each.is_whitespace(), " ")))
            .collect()
    }
}

impl Trial {
    /// Runs the user's code for real. Only a script that has worked is left on the disk.
    pub fn perform(&self, interrupted: &AtomicBool) -> Confirmation {
        let path = self.folder.join(&self.file);
        let confirmation = self.try_scripts(&path, interrupted).unwrap_or_else(Confirmation::refused);
        if !confirmation.confirmed {
            // Neither need exist, and the folder stays if it has other scripts.
            let _ = std::fs::remove_file(&path).and_then(|()| std::fs::remove_dir(self.folder.join(FOLDER)));
        }
        confirmation
    }

    fn try_scripts(&self, path: &Path, interrupted: &AtomicBool) -> Result<Confirmation, String> {
        let write = |script: &str| {
            let written = std::fs::create_dir_all(self.folder.join(FOLDER))
                .and_then(|()| everytick_world::replace_file(path, script.as_bytes()));
            written.map_err(|error| format!("cannot write {}: {}. Make that folder writable.", self.file, error.kind()))
        };
        let run = |line: &str, is_enough: &dyn Fn(&Ran) -> bool| match command::run(
            line,
            &self.folder,
            is_enough,
            interrupted,
        ) {
            _ if interrupted.load(Ordering::Relaxed) => Err("everytick was interrupted.".to_owned()),
            ran => ran,
        };
        write(&self.scripts[0])?;
        let usual = self.pass_without(&|| run(&self.without, &|ran| ran.took >= LONGEST_RUN))?.took;
        // A test that fails skips its own cleaning up, which may keep its runner alive for good.
        let has_failed = |ran: &Ran| ran.took >= usual + TIME_TO_EXIT && self.failure.is_error_in(ran);
        let is_enough = |ran: &Ran| ran.took >= usual * 3 + TIME_TO_SPARE || has_failed(ran);
        let (mut best, mut other_failure) = (None, None);
        for script in &self.scripts {
            write(script)?;
            let mut failures = 0;
            while failures < RUNS_WITH {
                let ran = run(&self.with, &is_enough)?;
                if !self.failure.shows_in(&ran) {
                    other_failure = other_failure.or(Some(ran).filter(|ran| !self.passes(ran)));
                    break;
                }
                failures += 1;
            }
            if failures == RUNS_WITH {
                return Ok(self.confirmed("fails in the same way"));
            }
            best = best.or((failures > 0).then_some(script));
        }
        match (best, other_failure) {
            (Some(script), _) => write(script).map(|()| self.confirmed("often fails in the same way")),
            (None, Some(ran)) => Err(format!("in real {} it failed in another way: {}", self.runtime, ran.excerpt())),
            (None, None) => Err(format!("it passed in real {}, with each way of forcing that order.", self.runtime)),
        }
    }

    fn pass_without(&self, run: &dyn Fn() -> Result<Ran, String>) -> Result<Ran, String> {
        let (mut ran, mut spent) = (run()?, Duration::ZERO);
        for runs in 1.. {
            spent += ran.took;
            let is_worth_another = runs < RUNS_WITHOUT || self.failure.shows_in(&ran) && spent < TIME_WITHOUT;
            if self.passes(&ran) || ran.exit.is_none() || !is_worth_another {
                break;
            }
            ran = run()?;
        }
        match self.passes(&ran) {
            true => Ok(ran),
            false => Err(format!("`{}` fails with nothing forced: {}", self.without, ran.excerpt())),
        }
    }

    fn passes(&self, ran: &Ran) -> bool {
        self.failure.is_pass(ran) || self.has_other_tests && ran.exit.is_some() && !self.failure.shows_in(ran)
    }

    fn confirmed(&self, how: &str) -> Confirmation {
        let note = format!("in real {} it {how} with {}, and passes without.", self.runtime, self.file);
        Confirmation { confirmed: true, confirm_command: Some(self.with.clone()), confirm_note: note }
    }
}
