//! Runs the command in a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// The project is the inner folder. The outer one has Mocha installed.
pub struct Folder(TempDir, PathBuf);

#[derive(Debug, PartialEq, Eq)]
pub struct Ran {
    pub stdout: String,
    pub stderr: String,
    pub code: i32,
}

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap()
}

pub fn command_in(folder: &Path, words: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_everytick"));
    command.current_dir(folder).args(words).env("NO_COLOR", "1").stdin(Stdio::null());
    let path = format!("{}/tests/cli/bin:{}", env!("CARGO_MANIFEST_DIR"), std::env::var("PATH").unwrap());
    command.env("TZ", "UTC").env("LC_ALL", "C").env("PATH", path);
    command.env("EVERYTICK_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"));
    command
}

/// In what it prints, `folder` is shown as `FOLDER`.
pub fn run_in(folder: &Path, words: &[&str]) -> Ran {
    let Ran { stdout, stderr, code } = Ran::of(&mut command_in(folder, words));
    let name = folder.canonicalize().unwrap().display().to_string();
    Ran { stdout: stdout.replace(&name, "FOLDER"), stderr: stderr.replace(&name, "FOLDER"), code }
}

pub fn run(words: &[&str]) -> Ran {
    Folder::with(&[]).run(words)
}

pub fn run_example(words: &[&str]) -> Ran {
    run_in(&repository().join("examples"), words)
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Folder {
        let outer = tempfile::tempdir().unwrap();
        let (project, modules) = (outer.path().join("project"), outer.path().join("node_modules"));
        fs::create_dir(&project).and_then(|()| fs::create_dir(&modules)).unwrap();
        std::os::unix::fs::symlink(repository().join("node_modules/mocha"), modules.join("mocha")).unwrap();
        let folder = Folder(outer, project);
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn copy_of(source: &Path) -> Folder {
        let folder = Folder::with(&[]);
        assert!(Command::new("cp").arg("-r").arg(source.join(".")).arg(folder.path()).status().unwrap().success());
        folder
    }

    /// Runs a command that everytick has printed.
    pub fn run_line(&self, line: &str) -> Ran {
        let words = shlex::split(line).unwrap();
        self.run(&words[1..].iter().map(String::as_str).collect::<Vec<_>>())
    }

    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn path(&self) -> &Path {
        &self.1
    }

    pub fn without_mocha(self) -> Folder {
        fs::remove_dir_all(self.0.path().join("node_modules")).unwrap();
        self
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    pub fn run(&self, words: &[&str]) -> Ran {
        run_in(self.path(), words)
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Ran {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let code = output.status.code().unwrap_or_else(|| panic!("{command:?} ended with {}", output.status));
        Ran { stdout: text(&output.stdout), stderr: text(&output.stderr), code }
    }

    #[track_caller]
    pub fn prints(&self, stdout: &str) {
        assert_eq!((self.stdout.as_str(), self.code), (stdout, 0), "{}", self.stderr);
    }

    /// Its standard error must hold each of `parts`.
    #[track_caller]
    pub fn ends_with(&self, code: i32, parts: &[&str]) {
        assert!(self.code == code && parts.iter().all(|part| self.stderr.contains(part)), "{self:#?}");
    }
}
