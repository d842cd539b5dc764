//! A child process that lists files and explores tests. Each task and each reply is one line of JSON.

use std::io::{BufRead, Write};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};

use everytick_world::lock;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::Job;
use crate::groups::FileGroup;
use crate::inputs::{Input, Journal};
use crate::judge::{self, Judged, TestToJudge};
use crate::listing::{self, Listing};
use crate::loaded::LoadedGroup;
use crate::side::{Side, Source};

/// The parent owns the side processes. A worker's question to one starts with this and its number.
pub(crate) const QUESTION: char = '?';
pub(crate) const ANSWER: char = '=';

#[derive(Serialize, Deserialize)]
pub(crate) struct Task {
    pub group: Arc<FileGroup>,
    pub work: Work,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Work {
    /// Runs the whole group once.
    List,
    /// Only declares its tests, since running them gave no answer, for this reason.
    Declare(String),
    /// Only declares its tests, since few of them are wanted.
    Load,
    Judge(Box<TestToJudge>),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Done {
    Listed(Listing),
    Judged(Box<Judged>),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Reply {
    pub result: Result<Done, String>,
    pub inputs: Vec<Input>,
    /// The worker exits after this reply.
    pub retires: bool,
    /// Why its runs so far were slower than they could be.
    pub slowdown: Option<String>,
}

/// What a worker does once a task is done.
pub enum Next {
    Continue,
    /// It leaves the other tasks to a new process, as when it holds much memory that it cannot give back.
    Retire,
    /// The whole job ends with this error.
    Fail(String),
}

struct ParentsSide {
    number: usize,
    answers: Arc<Mutex<Receiver<String>>>,
}

impl Source for ParentsSide {
    fn answer(&mut self, question: &str) -> Result<String, String> {
        let answers = lock(&self.answers);
        let line = format!("{QUESTION}{} {question}\n", self.number);
        std::io::stdout().write_all(line.as_bytes()).map_err(|error| error.to_string())?;
        answers.recv().map_err(|error| error.to_string())
    }
}

/// Does the tasks on standard input.
pub fn serve(job: &Job, after_task: &dyn Fn() -> Next) -> std::io::Result<()> {
    let ((task_sender, tasks), (answer_sender, answers)) = (channel(), channel());
    std::thread::Builder::new().spawn(move || {
        let _ = std::io::stdin().lock().lines().map_while(Result::ok).try_for_each(|line| {
            match line.strip_prefix(ANSWER) {
                Some(answer) => answer_sender.send(answer.to_owned()),
                None => task_sender.send(line),
            }
        });
        // The parent has gone, so even a task that is under way is of no use.
        std::process::exit(0)
    })?;
    let (answers, mut sides, mut latest) = (Arc::new(Mutex::new(answers)), FxHashMap::default(), None);
    let journal = Journal::new(job.request.disk.clone());
    for line in tasks {
        let Task { group, work } = serde_json::from_str(&line)?;
        let new_side = || Side::new(ParentsSide { number: group.side, answers: answers.clone() });
        let side = sides.entry(group.side).or_insert_with(new_side);
        let result = LoadedGroup::new(job, &group, side, &journal, latest.take()).map(|loaded| match work {
            Work::List => Done::Listed(listing::list(latest.insert(loaded), true)),
            Work::Declare(_) | Work::Load => Done::Listed(listing::list(latest.insert(loaded), false)),
            Work::Judge(test) => Done::Judged(Box::new(judge::judge(latest.insert(loaded), *test))),
        });
        let next = after_task();
        let retires = matches!(next, Next::Retire);
        let result = if let Next::Fail(problem) = next { Err(problem) } else { result };
        let slowdown = job.request.config.snapshots.slowdown();
        let line = serde_json::to_string(&Reply { result, inputs: journal.take(side), retires, slowdown })? + "\n";
        std::io::stdout().write_all(line.as_bytes())?;
        if retires {
            break;
        }
    }
    Ok(())
}
