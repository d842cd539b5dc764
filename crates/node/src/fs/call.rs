//! What one trip to the thread pool does to the files.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use everytick_world::{Access, Errno, Fd, FileKind, Files, OpenFlags, Stat, Target};

use super::transfer::{CopyFile, ReadFile, WriteFile};

/// The file that a call is on.
#[derive(Clone)]
pub(super) enum File {
    Path(String),
    /// A path whose last link is not followed.
    Link(String),
    Open(Fd),
}

impl File {
    pub fn path(&self) -> Option<&str> {
        match self {
            File::Path(path) | File::Link(path) => Some(path),
            File::Open(_) => None,
        }
    }

    fn target(&self) -> Target<'_> {
        match self {
            File::Path(path) => Target::Path(path.as_ref()),
            File::Link(path) => Target::Link(path.as_ref()),
            File::Open(fd) => Target::Open(*fd),
        }
    }
}

#[derive(Clone)]
pub(super) enum Call {
    Open(String, OpenFlags, u32),
    Close(Fd),
    Read(Fd, usize, Option<u64>),
    Write(Fd, Vec<u8>, Option<u64>),
    Truncate(Fd, u64),
    Sync {
        fd: Fd,
        data_only: bool,
    },
    ReadFile(ReadFile),
    WriteFile(WriteFile),
    CopyFile(CopyFile),
    Access(String, Access),
    Stat(File),
    Chmod(File, u32),
    Chown(File, Option<u32>, Option<u32>),
    Utimes(File, f64, f64),
    Mkdir(String, u32),
    Mkdtemp {
        prefix: String,
        chosen: PathBuf,
    },
    Rmdir(String),
    Unlink(String),
    Rename(String, String),
    Link(String, String),
    Symlink(String, String),
    Readlink(String),
    Realpath(String),
    Opendir(String),
    Readdir {
        path: String,
        recursive: bool,
    },
    /// A trip that touches no file, with what reports call it.
    Nothing(&'static str),
}

#[derive(Clone)]
pub(super) enum Answer {
    Nothing,
    Descriptor(Fd),
    Bytes(Vec<u8>),
    Text(String),
    Stat(Stat),
    Listing(Vec<(String, FileKind)>),
    /// A file that is too long for one trip, left open, and its size.
    LongFile(Fd, u64),
}

impl From<()> for Answer {
    fn from((): ()) -> Answer {
        Answer::Nothing
    }
}

impl From<PathBuf> for Answer {
    fn from(path: PathBuf) -> Answer {
        Answer::Text(path.to_string_lossy().into_owned())
    }
}

impl Call {
    /// Makes the next system call, and gives the answer if no other is left whose timing could be seen.
    pub fn step(&mut self, files: &mut Files) -> Result<Option<Answer>, Errno> {
        Ok(Some(match self {
            Call::ReadFile(transfer) => return transfer.step(files),
            Call::WriteFile(transfer) => return transfer.step(files),
            Call::CopyFile(transfer) => return transfer.step(files),
            Call::Open(path, flags, mode) => Answer::Descriptor(files.open(path.as_ref(), *flags, *mode)?),
            Call::Close(fd) => files.close(*fd)?.into(),
            Call::Read(fd, length, position) => Answer::Bytes(files.read(*fd, *length, *position)?),
            Call::Write(fd, data, position) => files.write(*fd, data, *position)?.into(),
            Call::Truncate(fd, size) => files.truncate(*fd, *size)?.into(),
            Call::Sync { fd, .. } => files.sync(*fd)?.into(),
            Call::Access(path, access) => files.access(path.as_ref(), *access)?.into(),
            Call::Stat(file) => Answer::Stat(files.stat_of(file.target())?),
            Call::Chmod(file, mode) => files.chmod(file.target(), *mode)?.into(),
            Call::Chown(file, owner, group) => files.chown(file.target(), *owner, *group)?.into(),
            Call::Utimes(file, accessed, modified) => files.utimes(file.target(), *accessed, *modified)?.into(),
            Call::Mkdir(path, mode) => files.mkdir(path.as_ref(), *mode)?.into(),
            Call::Mkdtemp { chosen, .. } => files.mkdir(chosen, 0o700).map(|()| chosen.clone())?.into(),
            Call::Rmdir(path) => files.rmdir(path.as_ref())?.into(),
            Call::Unlink(path) => files.unlink(path.as_ref())?.into(),
            Call::Rename(from, to) => files.rename(from.as_ref(), to.as_ref())?.into(),
            Call::Link(existing, path) => files.link(existing.as_ref(), path.as_ref())?.into(),
            Call::Symlink(target, path) => files.symlink(target.as_ref(), path.as_ref())?.into(),
            Call::Readlink(path) => files.readlink(path.as_ref())?.into(),
            Call::Realpath(path) => files.realpath(path.as_ref())?.into(),
            Call::Opendir(path) => {
                files.open(path.as_ref(), OpenFlags::DIRECTORY, 0).and_then(|fd| files.close(fd))?.into()
            }
            Call::Readdir { path, recursive } => Answer::Listing(list(files, path.as_ref(), *recursive)?),
            Call::Nothing(_) => Answer::Nothing,
        }))
    }

    /// The system call that an error names. For a trip of several, it is the one that has been reached.
    pub fn syscall(&self) -> &'static str {
        let by_file = |file: &File, [on_path, on_link, on_descriptor]: [&'static str; 3]| match file {
            File::Path(_) => on_path,
            File::Link(_) => on_link,
            File::Open(_) => on_descriptor,
        };
        match self {
            Call::ReadFile(transfer) if transfer.is_open() => "read",
            Call::WriteFile(transfer) if transfer.is_open() => "write",
            Call::Open(..) | Call::ReadFile(_) | Call::WriteFile(_) => "open",
            Call::Close(_) => "close",
            Call::Read(..) => "read",
            Call::Write(..) => "write",
            Call::Truncate(..) => "ftruncate",
            Call::Sync { data_only: true, .. } => "fdatasync",
            Call::Sync { data_only: false, .. } => "fsync",
            Call::CopyFile(_) => "copyfile",
            Call::Access(..) => "access",
            Call::Stat(file) => by_file(file, ["stat", "lstat", "fstat"]),
            Call::Chmod(file, _) => by_file(file, ["chmod", "lchmod", "fchmod"]),
            Call::Chown(file, ..) => by_file(file, ["chown", "lchown", "fchown"]),
            Call::Utimes(file, ..) => by_file(file, ["utime", "lutime", "futime"]),
            Call::Mkdir(..) => "mkdir",
            Call::Mkdtemp { .. } => "mkdtemp",
            Call::Rmdir(_) => "rmdir",
            Call::Unlink(_) => "unlink",
            Call::Rename(..) => "rename",
            Call::Link(..) => "link",
            Call::Symlink(..) => "symlink",
            Call::Readlink(_) => "readlink",
            Call::Realpath(_) => "realpath",
            Call::Opendir(_) => "opendir",
            Call::Readdir { .. } => "scandir",
            Call::Nothing(noun) => noun,
        }
    }

    /// What a report calls the trip.
    pub fn noun(&self) -> &'static str {
        match self {
            Call::ReadFile(_) => "read",
            Call::WriteFile(_) => "write",
            Call::CopyFile(_) => "copy",
            Call::Readdir { .. } => "readdir",
            _ => self.syscall(),
        }
    }

    /// The `path` and the `dest` of an error.
    pub fn paths(&self) -> (Option<String>, Option<&str>) {
        let (path, destination) = match self {
            Call::Mkdtemp { prefix, .. } => return (Some(format!("{prefix}XXXXXX")), None),
            Call::Open(path, ..)
            | Call::Access(path, _)
            | Call::Mkdir(path, _)
            | Call::Rmdir(path)
            | Call::Unlink(path)
            | Call::Readlink(path)
            | Call::Realpath(path)
            | Call::Opendir(path)
            | Call::Readdir { path, .. }
            | Call::WriteFile(WriteFile { path, .. }) => (Some(path.as_str()), None),
            Call::ReadFile(transfer) => (transfer.path_in_errors(), None),
            Call::Rename(from, to)
            | Call::Link(from, to)
            | Call::Symlink(from, to)
            | Call::CopyFile(CopyFile { from, to, .. }) => (Some(from.as_str()), Some(to.as_str())),
            Call::Stat(file) | Call::Chmod(file, _) | Call::Chown(file, ..) | Call::Utimes(file, ..) => {
                (file.path(), None)
            }
            Call::Close(_)
            | Call::Read(..)
            | Call::Write(..)
            | Call::Truncate(..)
            | Call::Sync { .. }
            | Call::Nothing(_) => (None, None),
        };
        (path.map(str::to_owned), destination)
    }
}

/// Level by level. Links to directories are not entered.
fn list(files: &mut Files, root: &Path, recursive: bool) -> Result<Vec<(String, FileKind)>, Errno> {
    let mut listing = Vec::new();
    let mut unlisted = VecDeque::from([(root.to_owned(), PathBuf::new())]);
    while let Some((directory, prefix)) = unlisted.pop_front() {
        for (name, kind) in files.readdir(&directory)? {
            let relative = prefix.join(&name);
            listing.push((relative.to_string_lossy().into_owned(), kind));
            if recursive && kind == FileKind::Directory {
                unlisted.push_back((directory.join(name), relative));
            }
        }
    }
    Ok(listing)
}
