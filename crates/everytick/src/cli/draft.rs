//! A file that takes the place of an earlier one only once it is whole.

use std::io::{BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

pub struct Draft {
    file: NamedTempFile,
    path: PathBuf,
    flag: &'static str,
}

impl Draft {
    /// To be made before the work, so that a bad path does not cost all of it. `flag` is the one that gave the path.
    pub fn start(path: Option<&Path>, flag: &'static str) -> Result<Option<Draft>, String> {
        let Some(path) = path else { return Ok(None) };
        // Renaming onto a folder fails too late, and onto a device or a program it destroys that.
        let is_program = path.extension().is_some_and(|end| {
            ["js", "mjs", "cjs", "ts", "mts", "cts"].iter().any(|each| end.eq_ignore_ascii_case(each))
        });
        if is_program || path.exists() && !path.is_file() {
            return Err(format!("{} is not a file that {flag} may replace. Give it another path.", path.display()));
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let file = tempfile::Builder::new().permissions(PermissionsExt::from_mode(0o666)).tempfile_in(folder);
        Ok(Some(Draft { file: file.map_err(|error| cannot_write(path, flag, &error))?, path: path.into(), flag }))
    }

    /// As `start`, for a page of the viewer, which must not replace one of the user's own.
    pub fn start_page(path: Option<&Path>) -> Result<Option<Draft>, String> {
        let is_the_users = |path: &&Path| {
            everytick_world::Disk::new()
                .read(path)
                .is_ok_and(|bytes| !bytes.is_empty() && !everytick_trace::viewer::is_page(&bytes))
        };
        match path.filter(is_the_users) {
            Some(path) => {
                Err(format!("{} exists, and everytick did not write it. Give --html another name.", path.display()))
            }
            None => Draft::start(path, "--html"),
        }
    }

    pub fn finish_json(self, value: &impl serde::Serialize) -> Result<(), String> {
        self.finish(|out| {
            serde_json::to_writer_pretty(&mut *out, value).map_err(Into::into).and_then(|()| writeln!(out))
        })
    }

    pub fn finish(
        self,
        write: impl FnOnce(&mut BufWriter<&NamedTempFile>) -> std::io::Result<()>,
    ) -> Result<(), String> {
        let Draft { file, path, flag } = self;
        let mut out = BufWriter::new(&file);
        let written = write(&mut out).and_then(|()| out.flush());
        drop(out);
        written.and_then(|()| Ok(file.persist(&path).map(drop)?)).map_err(|error| cannot_write(&path, flag, &error))
    }
}

fn cannot_write(path: &Path, flag: &str, error: &std::io::Error) -> String {
    format!("cannot write {}: {}. Give {flag} another path.", path.display(), error.kind())
}
