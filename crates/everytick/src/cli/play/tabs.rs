//! The job that each tab of the playground has under way. A job has a process of its own, which can be killed whatever
//! it is doing.

use std::collections::BTreeMap;
use std::io::{Read, Result, Write};
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use everytick_playground::PlayRequest;
use everytick_world::{Stopwatch, lock};

/// Longer than a job that keeps to its own limits can take.
const KILLED_AFTER: Duration = Duration::from_secs(45);

/// A tab numbers its requests, since they can overtake each other.
#[derive(Clone, Copy)]
pub struct Ticket {
    pub tab: u64,
    pub number: u64,
}

pub enum Answer {
    /// The viewer's content, as JSON.
    Content(Vec<u8>),
    /// Why the program could not be run.
    Problem(Vec<u8>),
    OverLimits,
    /// A later request of the tab has ended it.
    Ended,
}

enum Event {
    Stop,
    Kill,
    Output(Vec<u8>),
}

/// The number of a tab's latest request, and its latest job.
type Tab = (u64, Option<Sender<Event>>);

#[derive(Default)]
pub struct Tabs(Mutex<BTreeMap<u64, Tab>>);

impl Tabs {
    /// Kills the tab's earlier job.
    pub fn run(&self, ticket: Ticket, play: &PlayRequest) -> Result<Answer> {
        let (sender, events) = channel();
        if self.tell(ticket, Event::Kill, Some(sender.clone())) {
            supervise(play, sender, &events)
        } else {
            Ok(Answer::Ended)
        }
    }

    /// The tab's job answers with what it has.
    pub fn stop(&self, ticket: Ticket) {
        self.tell(ticket, Event::Stop, None);
    }

    /// False if a later request has come first.
    fn tell(&self, ticket: Ticket, event: Event, successor: Option<Sender<Event>>) -> bool {
        let mut tabs = lock(&self.0);
        let (latest, job) = tabs.entry(ticket.tab).or_default();
        if ticket.number < *latest {
            return false;
        }
        if let Some(job) = job {
            // A job that has ended no longer listens.
            let _ = job.send(event);
        }
        (*latest, *job) = (ticket.number, successor.or(job.take()));
        true
    }
}

fn supervise(play: &PlayRequest, sender: Sender<Event>, events: &Receiver<Event>) -> Result<Answer> {
    let mut command = Command::new(std::env::current_exe()?);
    let mut child =
        command.arg("play-once").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let (mut stdin, stdout, stopwatch) = (child.stdin.take(), child.stdout.take(), Stopwatch::start());
    let request = serde_json::to_string(play)? + "\n";
    stdin.as_mut().map(|stdin| stdin.write_all(request.as_bytes())).transpose()?;
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        stdout.map(|mut stdout| stdout.read_to_end(&mut bytes));
        sender.send(Event::Output(bytes)).is_ok()
    });
    let answer = loop {
        match events.recv_timeout(KILLED_AFTER.saturating_sub(stopwatch.elapsed())) {
            Ok(Event::Stop) => drop(stdin.take()),
            Ok(Event::Kill) => break Answer::Ended,
            Ok(Event::Output(bytes)) if !bytes.is_empty() => {
                return Ok(if child.wait()?.success() { Answer::Content(bytes) } else { Answer::Problem(bytes) });
            }
            Ok(Event::Output(_)) | Err(_) => break Answer::OverLimits,
        }
    };
    child.kill().and_then(|()| child.wait()).map(|_| answer)
}
