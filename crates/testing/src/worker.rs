//! A child process that lists files and explores tests. Each task and each answer is one line of JSON.

use std::io::{BufRead, Write};
use std::sync::mpsc::channel;

use serde::{Deserialize, Serialize};

use crate::judge::{Judge, TestToJudge};
use crate::{Job, TestFile, listing};

#[derive(Serialize, Deserialize)]
pub(crate) enum Task {
    List { file: TestFile, runs_tests: bool },
    Judge(Box<TestToJudge>),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Answer<T> {
    pub result: Result<T, String>,
    /// The worker exits after this answer.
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

/// Answers the tasks on standard input.
pub fn serve(job: &Job, after_task: &dyn Fn() -> Next) -> std::io::Result<()> {
    let (sender, tasks) = channel();
    std::thread::Builder::new().spawn(move || {
        let _ = std::io::stdin().lock().lines().map_while(Result::ok).try_for_each(|line| sender.send(line));
        // The parent has gone, so even a task that is under way is of no use.
        std::process::exit(0)
    })?;
    let mut judge = Judge::new(job);
    for line in tasks {
        let retires = match serde_json::from_str(&line)? {
            Task::List { file, runs_tests } => answer(job, listing::list(job, &file, runs_tests), after_task())?,
            Task::Judge(test) => answer(job, Ok(judge.judge(*test)), after_task())?,
        };
        if retires {
            break;
        }
    }
    Ok(())
}

/// True if the worker is to exit.
fn answer(job: &Job, result: Result<impl Serialize, String>, next: Next) -> std::io::Result<bool> {
    let retires = matches!(next, Next::Retire);
    let result = if let Next::Fail(problem) = next { Err(problem) } else { result };
    let slowdown = job.request.config.snapshots.slowdown();
    let line = serde_json::to_string(&Answer { result, retires, slowdown })? + "\n";
    std::io::stdout().write_all(line.as_bytes()).map(|()| retires)
}
