//! The command line.

mod confirm;
mod explore;
mod flags;
mod interrupt;
mod merge;
mod output;
mod play;
mod program_flags;
mod progress;
mod run;
mod settings;
mod stored;
mod test;
mod trace;
mod values;
mod verdicts;
mod watch;
mod watchdog;

use std::io::Write;
use std::process::ExitCode;

use clap::CommandFactory;
use everytick_subject::exploring::COULD_NOT_RUN;
use flags::Command;

const FOUND_FAILURE: u8 = 1;
const NOT_COMPLETE: u8 = 3;

/// The exit code, or why the job could not be done.
type CommandResult = Result<u8, Box<dyn std::error::Error>>;

pub fn main() -> ExitCode {
    let command = flags::parse(std::env::args_os().collect());
    if !matches!(&command, Command::Run(flags) if !flags.writes_files()) {
        everytick_world::reads::start_tracking();
    }
    let result = match command {
        Command::Run(flags) => run::run(flags),
        Command::Trace(flags) => trace::run(flags),
        Command::Play(flags) => play::serve(flags),
        Command::PlayOnce => play::job::run(),
        Command::Explore(flags) => explore::run(flags),
        Command::Test(flags) => test::run(flags),
        Command::TestWorker(flags) => test::work(flags),
        Command::Merge(flags) => merge::run(flags),
        Command::Completions { shell } => print_completions(shell),
    };
    ExitCode::from(result.unwrap_or_else(|problem| {
        say(&problem.to_string());
        COULD_NOT_RUN
    }))
}

fn print_completions(shell: clap_complete::Shell) -> CommandResult {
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

/// Prints a message of ours to standard error, since standard output is the program's.
fn say(text: &str) {
    // If standard error is closed there is nobody left to tell.
    let _ = writeln!(
        std::io::stderr(),
        "everytick: {}",
        text.split('\n').map(everytick_trace::printable).collect::<Vec<_>>().join("\n")
    );
}
