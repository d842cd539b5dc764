//! `explore --confirm`.

use std::path::Path;
use std::rc::Rc;
use std::sync::atomic::AtomicBool;

use everytick_confirm::{Failure, Flake, NodeCommand, check_request};
use everytick_explore::{Confirmation, Exploration, Options};
use everytick_runtime::Heaps;
use everytick_subject::{Code, Host, Request, Subject};

use super::progress::Status;

/// Each takes up to some dozens of real runs.
const MOST_CONFIRMED: usize = 24;

pub fn confirm(
    request: &Request,
    subject: &Subject,
    options: &Options,
    found: &mut Exploration,
    interrupted: &AtomicBool,
) {
    let (heaps, status) = (Rc::new(Heaps::restored()), Status::new(false));
    let (run, command) = (|setup| subject.run(&heaps, setup, None), command_of(request, subject.cwd()));
    for (index, finding) in found.outcomes.iter_mut().enumerate().filter(|(_, each)| each.failure.is_some()) {
        let name = format!("{}, outcome {}", subject.title(), index + 1);
        status.set(&format!("confirming {name}"));
        let failure = Failure::of_outcome(&finding.outcome, &found.default, options);
        let flake = Flake {
            name: &name,
            subject,
            token: &finding.token,
            needs: &finding.explanation.needs,
            failure,
            run: &run,
        };
        let trial = check_request(request).and_then(|()| match subject.host() {
            _ if index >= MOST_CONFIRMED => Err(format!("only the first {MOST_CONFIRMED} failures are tried.")),
            Host::Browser => Ok(flake.in_chromium(None)),
            _ => Ok(flake.in_node([&command; 2], None)),
        });
        finding.confirmation = Some(trial.map_or_else(Confirmation::refused, |trial| trial.perform(interrupted)));
    }
}

fn command_of(Request { code, config, .. }: &Request, cwd: &Path) -> NodeCommand {
    let program = match code {
        Code::File(path) => vec![cwd.join(path).display().to_string()],
        Code::Text(text) => vec!["-e".to_owned(), text.clone(), "--".to_owned()],
        Code::Stdin => Vec::new(),
    };
    NodeCommand {
        folder: cwd.to_owned(),
        words: [program, config.arguments.clone()].concat(),
        ..NodeCommand::default()
    }
}
