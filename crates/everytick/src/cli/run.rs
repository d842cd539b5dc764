//! `everytick run`.

use std::io::{Write, stderr, stdout};

use super::flags::RunFlags;
use super::{CommandResult, say, watchdog};
use crate::{Error, Outcome, Program, Stream};

pub fn run(flags: RunFlags) -> CommandResult {
    let program = printing(flags.program()?);
    watchdog::start(&program.request);
    let result = flags.schedule.as_ref().map_or_else(|| program.run(), |schedule| program.replay(schedule));
    conclude(&program, result, true)
}

/// Makes the program write to our own standard output and error as it runs.
pub fn printing(program: Program) -> Program {
    // In a real run, a prompt must show before the program waits for its answer.
    let flushes = program.is_real();
    program.on_output(move |stream, bytes| match stream {
        Stream::Stdout => stdout().write_all(bytes).and_then(|()| if flushes { stdout().flush() } else { Ok(()) }),
        Stream::Stderr => stdout().flush().and_then(|()| stderr().write_all(bytes)),
    })
}

/// Prints the run's notes and problems, and gives its exit code.
pub fn conclude(program: &Program, result: Result<Outcome, Error>, reports_limit: bool) -> CommandResult {
    // An error here was already met, and reported, by the write before it.
    let _ = stdout().flush();
    let (outcome, problem) = match result {
        Ok(outcome) => (outcome, None),
        Err(Error::CutOff { message, outcome, .. }) => (*outcome, reports_limit.then_some(message)),
        Err(Error::Failed { message, outcome }) => (*outcome, Some(message)),
        Err(error) => return Err(error.into()),
    };
    for note in outcome.notes.iter().chain(&problem) {
        say(note);
    }
    match (program.request.config.harness.as_ref(), outcome.exit_code) {
        (Some(_), 0) => match outcome.left_out {
            Some(reason) => say(&format!("the test is {reason}.")),
            None => say("the test passes."),
        },
        (Some(_), _) => outcome.errors.iter().for_each(|error| say(&format!("the test fails: {error}"))),
        (None, _) => {}
    }
    Ok(outcome.exit_code as u8)
}
