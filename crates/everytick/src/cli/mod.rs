//! The command line.

mod draft;
mod explore;
mod flags;
mod merge;
mod play;
mod program_flags;
mod progress;
mod run;
mod settings;
mod stored;
mod test;
mod trace;
mod values;
mod watchdog;

use std::io::Write;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::CommandFactory;
use everytick_subject::exploring::{CANNOT, INTERRUPTED};
use flags::Command;
use signal_hook::consts::SIGINT;

const FOUND_FAILURE: u8 = 1;
const NOT_COMPLETE: u8 = 3;

/// The exit code, or why the job could not be done.
type Done = Result<u8, Box<dyn std::error::Error>>;

pub fn main() -> ExitCode {
    let result = match flags::parse(std::env::args_os().collect()) {
        Command::Run(flags) => run::run(flags),
        Command::Trace(flags) => trace::run(flags),
        Command::Play(flags) => play::serve(flags),
        Command::PlayOnce => play::job::run(),
        Command::Explore(flags) => explore::run(flags),
        Command::Test(flags) => test::run(flags),
        Command::Merge(flags) => merge::run(flags),
        Command::Completions { shell } => print_completions(shell),
    };
    ExitCode::from(result.unwrap_or_else(|problem| {
        say(&problem.to_string());
        CANNOT
    }))
}

fn print_completions(shell: clap_complete::Shell) -> Done {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "everytick", &mut script);
    print(|out| out.write_all(&script)).map(|()| 0)
}

/// A reader that has seen enough, such as `head`, is no reason to lose a report file or the verdict.
fn print(write: impl FnOnce(&mut dyn Write) -> std::io::Result<()>) -> Result<(), Box<dyn std::error::Error>> {
    let mut out = std::io::stdout().lock();
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(format!("standard output cannot be written: {error}. Send it elsewhere.").into())
        }
        _ => Ok(()),
    }
}

/// Our own words go to standard error, since standard output is the program's.
fn say(text: &str) {
    // If standard error is closed there is nobody left to tell.
    let _ = writeln!(
        std::io::stderr(),
        "everytick: {}",
        text.split('\n').map(everytick_trace::printable).collect::<Vec<_>>().join("\n")
    );
}

/// A search that was interrupted is no pass, whatever it has found so far.
fn unless_interrupted(verdict: Done, interrupted: &AtomicBool) -> Done {
    let has_failed = matches!(verdict, Ok(FOUND_FAILURE));
    if interrupted.load(Ordering::Relaxed) && !has_failed { verdict.map(|_| INTERRUPTED) } else { verdict }
}

/// A flag that the first Ctrl-C sets. A second one ends the process.
fn on_interrupt() -> Result<Arc<AtomicBool>, String> {
    let interrupted = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register_conditional_shutdown(SIGINT, INTERRUPTED.into(), interrupted.clone())
        .and_then(|_| signal_hook::flag::register(SIGINT, interrupted.clone()))
        .map_err(|error| format!("cannot listen for Ctrl-C: {error}."))?;
    Ok(interrupted)
}
