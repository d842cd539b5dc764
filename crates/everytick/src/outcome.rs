//! The result of a run.

use std::path::Path;

use everytick_explore::Token;
use everytick_runtime::{Ending, RunResult};
use everytick_subject::Subject;
use everytick_subject::exploring::{exit_code, fingerprint};

use crate::{Error, Event, Limit, event};

/// A finished run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Empty if the output went to [`Program::on_output`](crate::Program::on_output).
    pub stdout: String,
    /// As `stdout`.
    pub stderr: String,
    /// The program's own. For a page, 1 after an uncaught error.
    pub exit_code: i32,
    /// Each uncaught error, in a line.
    pub errors: Vec<String>,
    /// What everytick has to say, such as that writes were discarded, an API was missing, or a replay diverged.
    pub notes: Vec<String>,
    /// Of a [traced](crate::Program::trace) run, the events that have not been taken.
    pub events: Vec<Event>,
    /// Why the chosen test does not count.
    pub(crate) left_out: Option<&'static str>,
}

/// `replayed` is the schedule that the run was to follow.
pub(crate) fn conclude(
    subject: &Subject,
    mut run: RunResult,
    replayed: Option<&Token>,
    save_to: Option<&Path>,
) -> Result<Outcome, Error> {
    let mut notes =
        [std::mem::take(&mut run.diagnostics.unsupported), std::mem::take(&mut run.diagnostics.notices)].concat();
    notes.extend(replayed.and_then(|token| check_replay(token, subject, &run)));
    match save_or_discard_files(&mut run, save_to) {
        Ok(note) => notes.extend(note),
        Err(problem) => run.ending = Ending::Failed(problem),
    }
    let (message, text) = (run.describe_ending(), |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned());
    let outcome = Outcome {
        stdout: text(&run.stdout),
        stderr: text(&run.stderr),
        exit_code: exit_code(&run.ending).into(),
        errors: run.diagnostics.errors,
        notes,
        left_out: run.diagnostics.left_out,
        events: event::convert(run.record.trace, &run.sources),
    };
    match (Limit::of(&run.ending), run.ending) {
        (Some(limit), _) => Err(Error::CutOff { limit, message, outcome: Box::new(outcome) }),
        (_, Ending::Failed(_)) => Err(Error::Failed { message, outcome: Box::new(outcome) }),
        _ => Ok(outcome),
    }
}

fn check_replay(token: &Token, subject: &Subject, run: &RunResult) -> Option<String> {
    let has_changed = fingerprint(subject.input_hash(), &run.files) != token.fingerprint;
    let problem = match (has_changed, run.record.schedule == token.schedule) {
        (false, true) => return None,
        (true, true) => "the program or its input has changed since this schedule was made",
        (true, false) => "the replay diverged, as the program or its input has changed",
        (false, false) => "the replay diverged from its schedule",
    };
    Some(format!("WARNING: {problem}. This run may not be the one that was found. Run `everytick explore` again."))
}

/// Gives a note if writes were discarded.
fn save_or_discard_files(run: &mut RunResult, save_to: Option<&Path>) -> Result<Option<String>, String> {
    let Some(files) = run.files.overlay() else { return Ok(None) };
    if let Some(folder) = save_to {
        return files.save_into(folder).map(|()| None).map_err(|error| {
            format!("cannot save files in {}: {error}. Give --save-files another folder.", folder.display())
        });
    }
    let [first, others @ ..] = &files.written()[..] else { return Ok(None) };
    let more = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
    Ok(Some(format!("changes to {}{more} were discarded. Use --save-files DIR to keep them.", first.display())))
}
