//! A command of real Node: its line for a shell, and one run of that line.

#![expect(clippy::disallowed_types, reason = "the run is a real one")]

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use everytick_world::Stopwatch;
use rustix::process::{Pid, Signal, kill_process_group};

const POLL_INTERVAL: Duration = Duration::from_millis(5);
const MOST_BYTES_READ: u64 = 64 << 20;
const LONGEST_EXCERPT: usize = 200;

#[derive(Clone, Default)]
pub struct NodeCommand {
    pub folder: PathBuf,
    pub environment: Vec<(String, String)>,
    /// What follows `node`.
    pub words: Vec<String>,
    pub has_other_tests: bool,
}

/// A pattern stays in one pair of quotes, where `shlex` would cut it in two.
fn quote(word: &str) -> String {
    let is_plain =
        !word.is_empty() && word.chars().all(|each| each.is_ascii_alphanumeric() || "-_./=:@,+".contains(each));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

impl NodeCommand {
    /// To be run in `cwd`. The preload goes through the environment, which reaches a runner's own processes.
    pub(crate) fn line(&self, cwd: &Path, preload: Option<&str>) -> String {
        let relative = |path: &Path, from: &Path| pathdiff::diff_paths(path, from).unwrap_or_else(|| path.to_owned());
        let preload = preload.map(|file| {
            let path = format!("$PWD/{}", relative(&cwd.join(file), &self.folder).display());
            let path = if self.folder.to_string_lossy().contains(' ') { format!("\\\"{path}\\\"") } else { path };
            let own = if std::env::var_os("NODE_OPTIONS").is_some() { "$NODE_OPTIONS " } else { "" };
            format!("NODE_OPTIONS=\"{own}--require {path}\"")
        });
        let variables = self.environment.iter().map(|(name, value)| format!("{name}={}", quote(value)));
        let inside = format!("{}/", self.folder.display());
        let words = self.words.iter().map(|word| quote(word.strip_prefix(&inside).unwrap_or(word)));
        let line = Vec::from_iter(variables.chain(preload).chain(["node".to_owned()]).chain(words)).join(" ");
        match self.folder == cwd {
            true => line,
            false => format!("(cd {} && {line})", quote(&relative(&self.folder, cwd).to_string_lossy())),
        }
    }
}

pub(crate) struct Ran {
    /// None if it had to be stopped.
    pub exit: Option<i32>,
    pub stdout: String,
    pub stderr: String,
    pub took: Duration,
}

impl Ran {
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.stdout.lines().chain(self.stderr.lines()).map(str::trim).filter(|line| !line.is_empty())
    }

    /// The line that is likeliest to say what went wrong.
    pub fn excerpt(&self) -> String {
        let error =
            self.lines().find(|line| line.contains("Error:") || line.contains("Error [") || line.starts_with("not ok"));
        let line = self.exit.map_or(Some("it did not end."), |_| error.or_else(|| self.lines().next_back()));
        line.unwrap_or("it printed nothing.").chars().take(LONGEST_EXCERPT).collect()
    }
}

/// It leaves the offset alone, which the command shares.
fn text_of(file: &File) -> std::io::Result<String> {
    let mut bytes = vec![0; file.metadata()?.len().min(MOST_BYTES_READ) as usize];
    file.read_exact_at(&mut bytes, 0)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Whatever the line has started ends with it. Once a second, `is_enough` sees what it has printed, and may stop it.
pub(crate) fn run(
    line: &str,
    folder: &Path,
    is_enough: &dyn Fn(&Ran) -> bool,
    interrupted: &AtomicBool,
) -> Result<Ran, String> {
    let run = || {
        let files = [tempfile::tempfile()?, tempfile::tempfile()?];
        let mut command = Command::new("sh");
        command.args(["-c", line]).current_dir(folder).env("PWD", folder).env("NO_COLOR", "1").process_group(0);
        // Under this variable, `node --test` takes itself for a child of another and runs nothing.
        command.env_remove("NODE_TEST_CONTEXT").env_remove("FORCE_COLOR");
        let mut child =
            command.stdin(Stdio::null()).stdout(files[0].try_clone()?).stderr(files[1].try_clone()?).spawn()?;
        let stopwatch = Stopwatch::start();
        let ran = |exit, took| {
            std::io::Result::Ok(Ran { exit, stdout: text_of(&files[0])?, stderr: text_of(&files[1])?, took })
        };
        let mut seconds = 0;
        while child.try_wait()?.is_none() && !interrupted.load(Ordering::Relaxed) {
            let took = stopwatch.elapsed();
            let is_new_second = std::mem::replace(&mut seconds, took.as_secs()) < took.as_secs();
            if is_new_second && ran(None, took).as_ref().map_or(true, is_enough) {
                break;
            }
            everytick_world::real::pause(POLL_INTERVAL);
        }
        let (exit, took) = (child.try_wait()?.map(|status| status.code().unwrap_or(-1)), stopwatch.elapsed());
        // It fails if nothing is left of the group.
        let _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
        child.wait()?;
        ran(exit, took)
    };
    run().map_err(|error| format!("cannot run `{line}`: {error}."))
}
