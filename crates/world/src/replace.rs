//! Writing a file of the user's, so that a failure leaves the earlier one whole.

#![expect(clippy::disallowed_methods, clippy::disallowed_types, reason = "these files are for the user")]

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Seek, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Linux follows this many symbolic links in one path.
const MOST_LINKS: usize = 40;

pub type FileWriter<'a> = BufWriter<&'a File>;

/// An earlier file at `path` keeps its mode, its owner and its links.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace_file_with(path, |out| out.write_all(bytes))
}

/// As [`replace_file`], with contents that `write` makes piece by piece.
pub fn replace_file_with(path: &Path, write: impl FnOnce(&mut FileWriter<'_>) -> io::Result<()>) -> io::Result<()> {
    let path = link_target(path)?;
    let earlier = fs::metadata(&path).ok();
    let mut new = temporary_file(&path, earlier.as_ref())?;
    let mut out = BufWriter::new(new.as_file());
    write(&mut out)?;
    out.flush()?;
    drop(out);
    if let Some(earlier) = earlier {
        // Renaming would part the file from its hard links, or from an owner that we cannot give it.
        if earlier.nlink() > 1 || fchown(&new, Some(earlier.uid()), Some(earlier.gid())).is_err() {
            return overwrite(&path, new.as_file_mut());
        }
        new.as_file().set_permissions(earlier.permissions())?;
    }
    Ok(new.persist(path).map(drop)?)
}

/// Fails if [`replace_file`] is bound to, so that a bad path is known before the work is done.
pub fn check_replaceable(path: &Path) -> io::Result<()> {
    temporary_file(&link_target(path)?, None).map(drop)
}

/// Makes other processes that update the file wait until the result is dropped. The lock is on its folder, which
/// outlasts the renaming.
pub fn lock_for_update(path: &Path) -> io::Result<impl Sized + use<>> {
    let folder = File::open(link_target(path)?.parent().unwrap_or(path))?;
    folder.lock().map(|()| folder)
}

/// The path of the file that a write to `path` reaches, which need not exist yet.
pub fn link_target(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
            return Err(io::ErrorKind::IsADirectory.into());
        };
        let folder = fs::canonicalize(folder)?;
        let Ok(target) = fs::read_link(&path) else { return Ok(folder.join(name)) };
        path = folder.join(target);
    }
    Err(rustix::io::Errno::LOOP.into())
}

/// The temporary file is never readable by more users than the earlier file.
fn temporary_file(path: &Path, earlier: Option<&Metadata>) -> io::Result<NamedTempFile> {
    let permissions = PermissionsExt::from_mode(if earlier.is_some() { 0o600 } else { 0o666 });
    tempfile::Builder::new().permissions(permissions).tempfile_in(path.parent().unwrap_or(path))
}

/// Copies in place. The temporary file is complete by now, so the contents are known to fit on the disk.
fn overwrite(path: &Path, contents: &mut File) -> io::Result<()> {
    contents.rewind()?;
    let mut file = File::options().write(true).open(path)?;
    let length = io::copy(contents, &mut file)?;
    file.set_len(length)
}
