//! The files that flags name for output. None replaces an input, and none is touched until it is whole.

use std::io::Write;
use std::path::{Path, PathBuf};

use everytick_world::{FileWriter, check_replaceable, link_target, reads, replace_file_with};

/// The output files of one command.
#[derive(Default)]
pub struct OutputFiles(Vec<OutputFile>);

#[derive(Clone)]
pub struct OutputFile {
    pub path: PathBuf,
    flag: &'static str,
}

impl OutputFiles {
    /// Checks a path before the work starts, so that a bad one does not waste it. `flag` is the flag that gave it.
    pub fn add(&mut self, path: Option<&Path>, flag: &'static str) -> Result<Option<OutputFile>, String> {
        let Some(path) = path else { return Ok(None) };
        // Renaming onto a folder fails too late, and onto a device or a script it destroys that.
        let is_script = path.extension().is_some_and(|end| {
            ["js", "mjs", "cjs", "ts", "mts", "cts"].iter().any(|each| end.eq_ignore_ascii_case(each))
        });
        if is_script || path.exists() && !path.is_file() {
            return Err(format!("{} is not a file that {flag} may replace. Give it another path.", path.display()));
        }
        let file = OutputFile { path: path.into(), flag };
        check_replaceable(path).map_err(|error| file.cannot_write(&error))?;
        self.check_distinct(Some(path), flag)?;
        self.0.push(file.clone());
        self.check_not_inputs().map(|()| Some(file))
    }

    /// A file that the command reads, and that no other flag may name. It need be writable only if it `is_written`.
    pub fn add_kept(&mut self, path: &Path, flag: &'static str, is_written: bool) -> Result<OutputFile, String> {
        let file = OutputFile { path: path.into(), flag };
        match is_written {
            true => drop(self.add(Some(path), flag)?),
            false => self.check_distinct(Some(path), flag).map(|()| self.0.push(file.clone()))?,
        }
        Ok(file)
    }

    /// Fails if one of them is the file that another `flag` names.
    pub fn check_distinct(&self, path: Option<&Path>, flag: &str) -> Result<(), String> {
        let Some(path) = path else { return Ok(()) };
        let is_same = |other: &&OutputFile| {
            reads::is_same_file(&other.path, path) || link_target(&other.path).ok() == link_target(path).ok()
        };
        let clash = |other: &OutputFile| {
            format!("{} and {flag} both name {}. Give one another path.", other.flag, path.display())
        };
        self.0.iter().find(is_same).map(clash).map_or(Ok(()), Err)
    }

    /// As `add`, for a page of the viewer, which must not replace one of the user's own.
    pub fn add_page(&mut self, path: Option<&Path>) -> Result<Option<OutputFile>, String> {
        let file = self.add(path, "--html")?;
        let is_the_users = |path: &&Path| {
            reads::read_earlier_output(path)
                .is_ok_and(|bytes| !bytes.is_empty() && !everytick_trace::viewer::is_page(&bytes))
        };
        match path.filter(is_the_users) {
            Some(path) => {
                Err(format!("{} exists, and everytick did not write it. Give --html another name.", path.display()))
            }
            None => Ok(file),
        }
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.0.iter().filter_map(|file| link_target(&file.path).ok()).collect()
    }

    /// Fails if the command or its program has read one of them so far.
    pub fn check_not_inputs(&self) -> Result<(), String> {
        self.0.iter().try_for_each(OutputFile::check_not_inputs)
    }
}

impl OutputFile {
    pub fn write_json(&self, value: &impl serde::Serialize) -> Result<(), String> {
        self.write(|out| {
            serde_json::to_writer_pretty(&mut *out, value).map_err(Into::into).and_then(|()| writeln!(out))
        })
    }

    pub fn write(&self, write: impl FnOnce(&mut FileWriter<'_>) -> std::io::Result<()>) -> Result<(), String> {
        self.check_not_inputs()?;
        replace_file_with(&self.path, write).map_err(|error| self.cannot_write(&error))
    }

    fn check_not_inputs(&self) -> Result<(), String> {
        let (path, flag) = (self.path.display(), self.flag);
        match reads::was_read(&self.path) {
            true => {
                Err(format!("{path} is an input of this command, so {flag} may not replace it. Give it another path."))
            }
            false => Ok(()),
        }
    }

    fn cannot_write(&self, error: &std::io::Error) -> String {
        format!("cannot write {}: {}. Give {} another path.", self.path.display(), error.kind(), self.flag)
    }
}
