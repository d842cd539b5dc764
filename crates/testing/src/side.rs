//! The side process: the project's own Node, which resolves its runner's config and transforms its files. It runs no test.
//!
//! A question is one line of JSON, `["jest.transform", ...arguments]`, and calls that export of a file in `side/`. Its
//! answer is one line too: `{"value": ...}`, `{"error": ...}` for what the export threw, or `{"fatal": "..."}`.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use everytick_project::{Installed, Runner, TestCommand};
use everytick_world::lock;
use include_dir::{Dir, include_dir};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use tempfile::TempDir;

static SCRIPTS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/side");
/// Comes before each answer, since a config may print too.
const MARK: &str = "\u{1}everytick ";
/// A global set-up may build the project or start containers.
const LONGEST_WAIT: Duration = Duration::from_secs(300);
const MOST_LINES_KEPT: usize = 20;

/// Asks each question once, so that every run gets the same answer.
pub struct Side {
    answers: Mutex<FxHashMap<String, Arc<str>>>,
    source: Mutex<Box<dyn Source>>,
}

pub(crate) trait Source: Send {
    fn answer(&mut self, question: &str) -> Result<String, String>;
    fn close(&mut self) {}
}

impl Side {
    pub(crate) fn new(source: impl Source + 'static) -> Arc<Side> {
        Arc::new(Side { answers: Mutex::default(), source: Mutex::new(Box::new(source)) })
    }

    /// The process starts with the first question.
    pub(crate) fn of(command: &TestCommand, package: Option<&Installed>) -> Arc<Side> {
        Side::new(SideProcess { command: command.clone(), package: package.cloned(), running: None })
    }

    pub(crate) fn ask(&self, question: &str) -> Arc<str> {
        if let Some(answer) = lock(&self.answers).get(question) {
            return answer.clone();
        }
        let answer = lock(&self.source).answer(question).unwrap_or_else(|why| json!({ "fatal": why }).to_string());
        lock(&self.answers).entry(question.to_owned()).or_insert(answer.into()).clone()
    }

    /// `on_error` words what the export has thrown.
    pub(crate) fn call<T: DeserializeOwned>(
        &self,
        question: &serde_json::Value,
        on_error: impl FnOnce(&str) -> String,
    ) -> Result<T, String> {
        #[derive(Deserialize)]
        #[serde(rename_all = "lowercase")]
        enum Answer<T> {
            Value(T),
            Error { summary: String },
            Fatal(String),
        }
        match serde_json::from_str(&self.ask(&question.to_string())) {
            Ok(Answer::Value(value)) => Ok(value),
            Ok(Answer::Error { summary }) => Err(on_error(&summary)),
            Ok(Answer::Fatal(why)) => Err(why),
            Err(error) => Err(on_error(&error.to_string())),
        }
    }

    /// Runs the project's global teardown, unless the process is still busy with a question.
    pub fn close(&self) {
        if let Ok(mut source) = self.source.try_lock() {
            source.close();
        }
    }
}

struct SideProcess {
    command: TestCommand,
    package: Option<Installed>,
    running: Option<Result<Running, String>>,
}

struct Running {
    child: Child,
    lines: Receiver<Vec<u8>>,
    /// The last of what it has printed beside its answers.
    printed: Vec<String>,
    _scripts: TempDir,
}

impl SideProcess {
    fn start(&self) -> Result<Running, String> {
        let TestCommand { runner, folder, environment, node_flags, arguments, launcher } = &self.command;
        let no_room = |error| format!("cannot write to the folder for temporary files: {error}. Set TMPDIR.");
        let scripts = tempfile::Builder::new().prefix("everytick-").tempdir().map_err(no_room)?;
        SCRIPTS.extract(&scripts).map_err(no_room)?;
        let mut command = Command::new("node");
        command.current_dir(folder).envs(environment.iter().cloned());
        // With other runners, these flags load the tests' own set-up.
        if matches!(runner, Runner::Jest | Runner::Vitest) {
            command.args(node_flags);
        } else {
            command.env_remove("NODE_OPTIONS");
        }
        let project = json!({
            "runner": runner, "arguments": arguments, "launcher": launcher, "package": self.package,
            "nodeFlags": node_flags, "environment": environment,
        });
        command.arg(scripts.path().join("main.js")).arg(project.to_string());
        let (output, writer) = std::io::pipe().map_err(|error| format!("cannot start node: {error}."))?;
        let errors = writer.try_clone().map_err(|error| format!("cannot start node: {error}."))?;
        // It kills its whole group once its input ends, and with that whatever a transform has started.
        let child = command.stdin(Stdio::piped()).stdout(writer).stderr(errors).process_group(0).spawn();
        let child = child.map_err(|error| match error.kind() {
            std::io::ErrorKind::NotFound => format!(
                "there is no `node` on the PATH. These tests need it to read the config of {runner} and to transform \
                 files. Install Node.js."
            ),
            _ => format!("cannot start node: {error}. Check that `node --version` works."),
        })?;
        let (sender, lines) = channel();
        let forward =
            move || BufReader::new(output).split(b'\n').map_while(Result::ok).try_for_each(|line| sender.send(line));
        std::thread::Builder::new().spawn(forward).map_err(|error| format!("cannot start a thread: {error}."))?;
        Ok(Running { child, lines, printed: Vec::new(), _scripts: scripts })
    }
}

impl Running {
    fn answer(&mut self, question: &str, runner: Runner) -> Result<String, String> {
        // If it has gone, the end of its output says so.
        let _ = self.child.stdin.as_mut().map(|input| input.write_all(format!("{question}\n").as_bytes()));
        let stopwatch = everytick_world::Stopwatch::start();
        let what = loop {
            match self.lines.recv_timeout(LONGEST_WAIT.saturating_sub(stopwatch.elapsed())) {
                Ok(line) => {
                    let line = String::from_utf8_lossy(&line);
                    if let Some(answer) = line.strip_prefix(MARK) {
                        return Ok(answer.to_owned());
                    }
                    self.printed.extend((!line.trim().is_empty()).then(|| line.into_owned()));
                    self.printed.drain(..self.printed.len().saturating_sub(MOST_LINES_KEPT));
                }
                Err(RecvTimeoutError::Timeout) => break "gave no answer for 5 minutes",
                Err(RecvTimeoutError::Disconnected) => break "ended",
            }
        };
        let printed: String = self.printed.iter().map(|line| format!("\n  {line}")).collect();
        Err(format!(
            "node {what} while it ran the config or a transform of {runner}. Check that `npm test` works.{printed}"
        ))
    }
}

impl Source for SideProcess {
    fn answer(&mut self, question: &str) -> Result<String, String> {
        let mut running = self.running.take().unwrap_or_else(|| self.start());
        let answer = match &mut running {
            Ok(running) => running.answer(question, self.command.runner),
            Err(why) => Err(why.clone()),
        };
        self.running = Some(answer.as_ref().err().cloned().map_or(running, Err));
        answer
    }

    fn close(&mut self) {
        if let Some(Ok(mut running)) = self.running.replace(Err("the side process has been closed.".to_owned())) {
            // The verdicts stand, however the teardown goes.
            let _ = running.answer(r#"["project.tearDown"]"#, self.command.runner);
        }
    }
}

impl Drop for SideProcess {
    fn drop(&mut self) {
        self.close();
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // `wait` closes its input first. It fails only if the process has been waited for.
        let _ = self.child.wait();
    }
}
