//! `everytick run`.

use std::io::{Write, stderr, stdout};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use everytick::exploring::{exit_code, fingerprint};
use everytick::subject::{Request, Subject};
use everytick_explore::Token;
use everytick_loop::{Replay, Setup};
use everytick_web::{Ending, Heaps, Run, Sink, Stream};

use super::flags::RunFlags;
use super::say;

pub fn run(flags: RunFlags) -> Result<u8, String> {
    let (subject, mut run) = perform(&flags, flags.request()?, Setup::default(), true)?;
    conclude(&flags, &subject, &mut run)?;
    if !matches!(run.ending, Ending::Exited(_)) {
        say(&run.describe_ending());
    }
    Ok(exit_code(&run.ending))
}

/// Makes the run that `flags` ask for. If it `prints`, its output is passed on as it comes.
pub fn perform(
    flags: &RunFlags,
    mut request: Request,
    mut setup: Setup,
    prints: bool,
) -> Result<(Subject, Run), String> {
    if let Some(Token { bounds, seed, epoch, schedule, .. }) = flags.schedule.clone() {
        request = Request { seed, epoch, ..request };
        setup = Setup { bounds, strategy: Some(Box::new(Replay(schedule))), ..setup };
    }
    let subject = Subject::prepare(request)?;
    let sink: Sink = if flags.real { Arc::new(write_at_once) } else { Arc::new(write) };
    let run = subject.run(&Rc::new(Heaps::always_new()), setup, prints.then_some(sink));
    // An error here was already met, and reported, by the write before it.
    let _ = stdout().flush();
    Ok((subject, run))
}

/// Says what there is to say beside the program's output, and keeps its files if that is wanted.
pub fn conclude(flags: &RunFlags, subject: &Subject, run: &mut Run) -> Result<(), String> {
    run.remarks.unsupported.iter().chain(&run.remarks.notices).for_each(|remark| say(remark));
    flags.schedule.iter().for_each(|token| check_replay(token, subject, run));
    settle_files(run, flags.save_files.as_deref())
}

fn check_replay(token: &Token, subject: &Subject, run: &Run) {
    const ADVICE: &str = "This run may not be the one that was found. Run `everytick explore` again.";
    let has_changed = fingerprint(subject.setting(), &run.files) != token.fingerprint;
    match (has_changed, run.record.schedule == token.schedule) {
        (false, true) => {}
        (true, true) => {
            say(&format!("WARNING: the program or its input has changed since this schedule was made. {ADVICE}"))
        }
        (true, false) => {
            say(&format!("WARNING: the replay diverged, as the program or its input has changed. {ADVICE}"))
        }
        (false, false) => say(&format!("WARNING: the replay diverged from its schedule. {ADVICE}")),
    }
}

fn write(stream: Stream, bytes: &[u8]) -> std::io::Result<()> {
    match stream {
        Stream::Stdout => stdout().write_all(bytes),
        Stream::Stderr => stdout().flush().and_then(|()| stderr().write_all(bytes)),
    }
}

/// A prompt must show before the program waits for its answer.
fn write_at_once(stream: Stream, bytes: &[u8]) -> std::io::Result<()> {
    write(stream, bytes).and_then(|()| stdout().flush())
}

fn settle_files(run: &mut Run, keep_in: Option<&Path>) -> Result<(), String> {
    let Some(files) = run.files.overlay() else { return Ok(()) };
    if let Some(folder) = keep_in {
        let saved = files.save_into(folder);
        return saved.map_err(|error| {
            format!("cannot save files in {}: {error}. Give --save-files another folder.", folder.display())
        });
    }
    if let [first, others @ ..] = &files.written()[..] {
        let more = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
        say(&format!("changes to {}{more} were discarded. Use --save-files DIR to keep them.", first.display()));
    }
    Ok(())
}
