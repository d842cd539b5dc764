//! `everytick run`.

use std::io::{Write, stderr, stdout};
use std::path::Path;
use std::rc::Rc;

use everytick::subject::Subject;
use everytick_loop::Setup;
use everytick_web::{Ending, Heaps, Run, Stream};

use super::flags::RunFlags;
use super::say;

/// As for a command that `timeout` has ended.
const CUT_OFF: u8 = 124;

pub fn run(flags: RunFlags) -> Result<u8, String> {
    let subject = Subject::prepare(flags.program.request()?)?;
    let mut run = subject.run(&Rc::new(Heaps::always_new()), Setup::default(), Some(Box::new(write)));
    // An error here was already met, and reported, by the write before it.
    let _ = stdout().flush();
    run.remarks.unsupported.iter().chain(&run.remarks.notices).for_each(|remark| say(remark));
    settle_files(&mut run, flags.save_files.as_deref())?;
    match (&run.ending, run.describe_ending()) {
        (Ending::Exited(code), _) => Ok(*code as u8),
        (Ending::Failed(_), problem) => Err(problem),
        (_, verdict) => {
            say(&verdict);
            Ok(CUT_OFF)
        }
    }
}

fn write(stream: Stream, bytes: &[u8]) -> std::io::Result<()> {
    match stream {
        Stream::Stdout => stdout().write_all(bytes),
        Stream::Stderr => stdout().flush().and_then(|()| stderr().write_all(bytes)),
    }
}

fn settle_files(run: &mut Run, keep_in: Option<&Path>) -> Result<(), String> {
    if let Some(folder) = keep_in {
        let saved = run.files.save_into(folder);
        return saved.map_err(|error| {
            format!("cannot save files in {}: {error}. Give --save-files another folder.", folder.display())
        });
    }
    if let [first, others @ ..] = &run.files.written()[..] {
        let more = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
        say(&format!("changes to {}{more} were discarded. Use --save-files DIR to keep them.", first.display()));
    }
    Ok(())
}
