//! The command line.

mod explore;
mod flags;
mod run;
mod values;

use std::io::Write;
use std::process::ExitCode;

use everytick::exploring::CANNOT;
use flags::Command;

pub fn main() -> ExitCode {
    let result = match flags::parse(std::env::args_os().collect()) {
        Command::Run(flags) => run::run(flags),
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
    let _ = writeln!(std::io::stderr(), "everytick: {text}");
}
