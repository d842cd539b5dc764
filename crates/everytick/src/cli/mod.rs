//! The command line.

mod draft;
mod explore;
mod flags;
mod play;
mod run;
mod trace;
mod values;

use std::io::Write;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use everytick::exploring::{CANNOT, INTERRUPTED};
use flags::Command;
use signal_hook::consts::SIGINT;

pub fn main() -> ExitCode {
    let result = match flags::parse(std::env::args_os().collect()) {
        Command::Run(flags) => run::run(flags),
        Command::Trace(flags) => trace::run(flags),
        Command::Play(flags) => play::serve(flags),
        Command::PlayOnce => play::job::run(),
        Command::Explore(flags) => explore::run(flags),
    };
    ExitCode::from(result.unwrap_or_else(|problem| {
        say(&problem);
        CANNOT
    }))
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

/// A flag that the first Ctrl-C sets. A second one ends the process.
fn on_interrupt() -> Result<Arc<AtomicBool>, String> {
    let interrupted = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register_conditional_shutdown(SIGINT, INTERRUPTED.into(), interrupted.clone())
        .and_then(|_| signal_hook::flag::register(SIGINT, interrupted.clone()))
        .map_err(|error| format!("cannot listen for Ctrl-C: {error}."))?;
    Ok(interrupted)
}
