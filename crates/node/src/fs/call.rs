//! The file operation of one request to the thread pool.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use everytick_world::{Access, Errno, Fd, FileKind, Files, OpenFlags, Stat, Target};

use super::transfer::{CopyFile, ReadFile, WriteFile};

/// The file that a call is on.
#[derive(Clone)]
pub(super) enum PathOrFd {
    Path(String),
    /// A path whose last link is not followed.
    Link(String),
    Open(Fd),
}

impl PathOrFd {
    pub fn path(&self) -> Option<&str> {
        match self {
            PathOrFd::Path(path) | PathOrFd::Link(path) => Some(path),
            PathOrFd::Open(_) => None,
        }
    }

    fn target(&self) -> Target<'_> {
        match self {
            PathOrFd::Path(path) => Target::Path(path.as_ref()),
            PathOrFd::Link(path) => Target::Link(path.as_ref()),
            PathOrFd::Open(fd) => Target::Open(*fd),
        }
    }
}

#[derive(Clone)]
pub(super) enum FsCall {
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
    Stat(PathOrFd),
    Chmod(PathOrFd, u32),
    Chown(PathOrFd, Option<u32>, Option<u32>),
    Utimes(PathOrFd, f64, f64),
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
    /// Makes the file of a simulated Unix socket.
    Mknod(String),
    Readlink(String),
    Realpath(String),
    Opendir(String),
    Readdir {
        path: String,
        recursive: bool,
    },
    /// A request that touches no file, with what reports call it.
    Nothing(&'static str),
}

#[derive(Clone)]
pub(super) enum FsResult {
    Nothing,
    Descriptor(Fd),
    Bytes(Vec<u8>),
    Text(String),
    Stat(Stat),
    Listing(Vec<(String, FileKind)>),
    /// A file that is too long for one request, left open, and its size.
    LongFile(Fd, u64),
}

impl From<()> for FsResult {
    fn from((): ()) -> FsResult {
        FsResult::Nothing
    }
}

impl From<PathBuf> for FsResult {
    fn from(path: PathBuf) -> FsResult {
        FsResult::Text(path.to_string_lossy().into_owned())
    }
}

impl FsCall {
    /// Makes the next system call. Gives the result once no call is left whose timing could be observed.
    pub fn step(&mut self, files: &mut Files) -> Result<Option<FsResult>, Errno> {
        Ok(Some(match self {
            FsCall::ReadFile(transfer) => return transfer.step(files),
            FsCall::WriteFile(transfer) => return transfer.step(files),
            FsCall::CopyFile(transfer) => return transfer.step(files),
            FsCall::Open(path, flags, mode) => FsResult::Descriptor(files.open(path.as_ref(), *flags, *mode)?),
            FsCall::Close(fd) => files.close(*fd)?.into(),
            FsCall::Read(fd, length, position) => FsResult::Bytes(files.read(*fd, *length, *position)?),
            FsCall::Write(fd, data, position) => files.write(*fd, data, *position)?.into(),
            FsCall::Truncate(fd, size) => files.truncate(*fd, *size)?.into(),
            FsCall::Sync { fd, .. } => files.sync(*fd)?.into(),
            FsCall::Access(path, access) => files.access(path.as_ref(), *access)?.into(),
            FsCall::Stat(file) => {
                files.overlay().into_iter().for_each(|overlay| overlay.note_stat(file.target()));
                FsResult::Stat(files.stat_of(file.target())?)
            }
            FsCall::Chmod(file, mode) => files.chmod(file.target(), *mode)?.into(),
            FsCall::Chown(file, owner, group) => files.chown(file.target(), *owner, *group)?.into(),
            FsCall::Utimes(file, accessed, modified) => files.utimes(file.target(), *accessed, *modified)?.into(),
            FsCall::Mkdir(path, mode) => files.mkdir(path.as_ref(), *mode)?.into(),
            FsCall::Mkdtemp { chosen, .. } => files.mkdir(chosen, 0o700).map(|()| chosen.clone())?.into(),
            FsCall::Rmdir(path) => files.rmdir(path.as_ref())?.into(),
            FsCall::Unlink(path) => files.unlink(path.as_ref())?.into(),
            FsCall::Rename(from, to) => files.rename(from.as_ref(), to.as_ref())?.into(),
            FsCall::Link(existing, path) => files.link(existing.as_ref(), path.as_ref())?.into(),
            FsCall::Symlink(target, path) => files.symlink(target.as_ref(), path.as_ref())?.into(),
            FsCall::Mknod(path) => files.overlay().ok_or(Errno::ENOSYS)?.mknod(path.as_ref())?.into(),
            FsCall::Readlink(path) => files.readlink(path.as_ref())?.into(),
            FsCall::Realpath(path) => files.realpath(path.as_ref())?.into(),
            FsCall::Opendir(path) => {
                files.open(path.as_ref(), OpenFlags::DIRECTORY, 0).and_then(|fd| files.close(fd))?.into()
            }
            FsCall::Readdir { path, recursive } => FsResult::Listing(list(files, path.as_ref(), *recursive)?),
            FsCall::Nothing(_) => FsResult::Nothing,
        }))
    }

    /// The system call that an error names. In a request that makes several, it is the current one.
    pub fn syscall(&self) -> &'static str {
        let by_file = |file: &PathOrFd, [on_path, on_link, on_descriptor]: [&'static str; 3]| match file {
            PathOrFd::Path(_) => on_path,
            PathOrFd::Link(_) => on_link,
            PathOrFd::Open(_) => on_descriptor,
        };
        match self {
            FsCall::ReadFile(transfer) if transfer.is_open() => "read",
            FsCall::WriteFile(transfer) if transfer.is_open() => "write",
            FsCall::Open(..) | FsCall::ReadFile(_) | FsCall::WriteFile(_) => "open",
            FsCall::Close(_) => "close",
            FsCall::Read(..) => "read",
            FsCall::Write(..) => "write",
            FsCall::Truncate(..) => "ftruncate",
            FsCall::Sync { data_only: true, .. } => "fdatasync",
            FsCall::Sync { data_only: false, .. } => "fsync",
            FsCall::CopyFile(_) => "copyfile",
            FsCall::Access(..) => "access",
            FsCall::Stat(file) => by_file(file, ["stat", "lstat", "fstat"]),
            FsCall::Chmod(file, _) => by_file(file, ["chmod", "lchmod", "fchmod"]),
            FsCall::Chown(file, ..) => by_file(file, ["chown", "lchown", "fchown"]),
            FsCall::Utimes(file, ..) => by_file(file, ["utime", "lutime", "futime"]),
            FsCall::Mkdir(..) => "mkdir",
            FsCall::Mkdtemp { .. } => "mkdtemp",
            FsCall::Rmdir(_) => "rmdir",
            FsCall::Unlink(_) => "unlink",
            FsCall::Rename(..) => "rename",
            FsCall::Link(..) => "link",
            FsCall::Symlink(..) => "symlink",
            FsCall::Mknod(_) => "bind",
            FsCall::Readlink(_) => "readlink",
            FsCall::Realpath(_) => "realpath",
            FsCall::Opendir(_) => "opendir",
            FsCall::Readdir { .. } => "scandir",
            FsCall::Nothing(noun) => noun,
        }
    }

    /// What a report calls the request.
    pub fn noun(&self) -> &'static str {
        match self {
            FsCall::ReadFile(_) => "read",
            FsCall::WriteFile(_) => "write",
            FsCall::CopyFile(_) => "copy",
            FsCall::Readdir { .. } => "readdir",
            _ => self.syscall(),
        }
    }

    /// The `path` and the `dest` of an error.
    pub fn paths(&self) -> (Option<String>, Option<&str>) {
        let (path, destination) = match self {
            FsCall::Mkdtemp { prefix, .. } => return (Some(format!("{prefix}XXXXXX")), None),
            FsCall::Open(path, ..)
            | FsCall::Access(path, _)
            | FsCall::Mkdir(path, _)
            | FsCall::Rmdir(path)
            | FsCall::Unlink(path)
            | FsCall::Mknod(path)
            | FsCall::Readlink(path)
            | FsCall::Realpath(path)
            | FsCall::Opendir(path)
            | FsCall::Readdir { path, .. }
            | FsCall::WriteFile(WriteFile { path, .. }) => (Some(path.as_str()), None),
            FsCall::ReadFile(transfer) => (transfer.path_in_errors(), None),
            FsCall::Rename(from, to)
            | FsCall::Link(from, to)
            | FsCall::Symlink(from, to)
            | FsCall::CopyFile(CopyFile { from, to, .. }) => (Some(from.as_str()), Some(to.as_str())),
            FsCall::Stat(file) | FsCall::Chmod(file, _) | FsCall::Chown(file, ..) | FsCall::Utimes(file, ..) => {
                (file.path(), None)
            }
            FsCall::Close(_)
            | FsCall::Read(..)
            | FsCall::Write(..)
            | FsCall::Truncate(..)
            | FsCall::Sync { .. }
            | FsCall::Nothing(_) => (None, None),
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
