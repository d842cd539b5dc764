//! The real disk, read and written.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File, Metadata, Permissions};
use std::io::{Read, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::fs::{self as unix, DirBuilderExt, FileExt, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::SystemTime;

use rustix::fs::{AtFlags, CWD, Mode, OFlags, Timespec, Timestamps};

use crate::disk::kind_of;
use crate::overlay::with_suffix;
use crate::{Access, Errno, Fd, FileKind, OpenFlags, Stat, Target, lock};

/// One read gives no more than this, which spares a buffer of whatever size was asked for.
const LONGEST_READ: usize = 64 << 20;

/// Only what the program has opened can be used or closed: the loop's own descriptors are not among these.
static OPEN: LazyLock<Mutex<BTreeMap<u32, Arc<File>>>> = LazyLock::new(|| {
    let (stdin, stdout, stderr) = (std::io::stdin(), std::io::stdout(), std::io::stderr());
    let standard = (0..).zip([stdin.as_fd(), stdout.as_fd(), stderr.as_fd()]);
    Mutex::new(
        standard.filter_map(|(number, fd)| Some((number, Arc::new(fd.try_clone_to_owned().ok()?.into())))).collect(),
    )
});

fn file(fd: Fd) -> Result<Arc<File>, Errno> {
    lock(&OPEN).get(&fd.0).cloned().ok_or(Errno::EBADF)
}

/// Descriptors, the working directory and the mask belong to the process, so any thread may make its own of these.
#[derive(Clone, Default)]
pub struct RealFiles {
    last_cwd: PathBuf,
}

impl RealFiles {
    /// For a child process.
    pub fn duplicate(fd: Fd) -> Result<std::os::fd::OwnedFd, Errno> {
        Ok(file(fd)?.as_fd().try_clone_to_owned()?)
    }

    /// If the directory has been removed, this is the name that it last had.
    pub fn cwd(&mut self) -> &Path {
        if let Ok(cwd) = std::env::current_dir() {
            self.last_cwd = cwd;
        }
        &self.last_cwd
    }

    pub fn chdir(&self, path: &Path) -> Result<(), Errno> {
        Ok(std::env::set_current_dir(path)?)
    }

    pub fn umask(&self) -> u32 {
        let mask = rustix::process::umask(Mode::from_raw_mode(0o022));
        rustix::process::umask(mask);
        mask.as_raw_mode() as _
    }

    pub fn set_umask(&self, mask: u32) {
        rustix::process::umask(Mode::from_raw_mode((mask & 0o777) as _));
    }

    pub fn identity(&self) -> (u32, u32) {
        (rustix::process::geteuid().as_raw(), rustix::process::getegid().as_raw())
    }

    pub fn read_whole(&self, path: &Path) -> Result<Arc<[u8]>, Errno> {
        crate::reads::track(path);
        Ok(fs::read(path)?.into())
    }

    pub fn open(&self, path: &Path, flags: OpenFlags, permissions: u32) -> Result<Fd, Errno> {
        let meanings = [
            (OpenFlags::WRITE_ONLY, OFlags::WRONLY),
            (OpenFlags::READ_WRITE, OFlags::RDWR),
            (OpenFlags::CREATE, OFlags::CREATE),
            (OpenFlags::EXCLUSIVE, OFlags::EXCL),
            (OpenFlags::TRUNCATE, OFlags::TRUNC),
            (OpenFlags::APPEND, OFlags::APPEND),
            (OpenFlags::NON_BLOCKING, OFlags::NONBLOCK),
            (OpenFlags::SYNCHRONOUS, OFlags::SYNC),
            (OpenFlags::DIRECTORY, OFlags::DIRECTORY),
            (OpenFlags::NO_FOLLOW, OFlags::NOFOLLOW),
        ];
        let native: OFlags =
            meanings.into_iter().filter(|&(flag, _)| flags.has(flag)).map(|(_, native)| native).collect();
        let opened = rustix::fs::open(path, native | OFlags::CLOEXEC, Mode::from_raw_mode(permissions as _))?;
        crate::reads::track(path);
        let number = opened.as_raw_fd() as u32;
        lock(&OPEN).insert(number, Arc::new(opened.into()));
        Ok(Fd(number))
    }

    pub fn close(&self, fd: Fd) -> Result<(), Errno> {
        lock(&OPEN).remove(&fd.0).map(drop).ok_or(Errno::EBADF)
    }

    pub fn read(&self, fd: Fd, length: usize, position: Option<u64>) -> Result<Vec<u8>, Errno> {
        let (file, mut bytes) = (file(fd)?, vec![0; length.min(LONGEST_READ)]);
        let count = match position {
            Some(position) => file.read_at(&mut bytes, position),
            None => (&*file).read(&mut bytes),
        }?;
        bytes.truncate(count);
        bytes.shrink_to_fit();
        Ok(bytes)
    }

    pub fn write(&self, fd: Fd, data: &[u8], position: Option<u64>) -> Result<(), Errno> {
        let file = file(fd)?;
        Ok(position.map_or_else(|| (&*file).write_all(data), |position| file.write_all_at(data, position))?)
    }

    pub fn truncate(&self, fd: Fd, size: u64) -> Result<(), Errno> {
        Ok(file(fd)?.set_len(size)?)
    }

    pub fn sync(&self, fd: Fd) -> Result<(), Errno> {
        Ok(file(fd)?.sync_all()?)
    }

    pub fn stat_of(&self, target: Target<'_>) -> Result<Stat, Errno> {
        Ok(stat(&match target {
            Target::Path(path) => fs::metadata(path),
            Target::Link(path) => fs::symlink_metadata(path),
            Target::Open(fd) => file(fd)?.metadata(),
        }?))
    }

    pub fn access(&self, path: &Path, access: Access) -> Result<(), Errno> {
        Ok(rustix::fs::access(path, rustix::fs::Access::from_bits_truncate(access.0 as _))?)
    }

    pub fn chmod(&self, target: Target<'_>, permissions: u32) -> Result<(), Errno> {
        let permissions = Permissions::from_mode(permissions);
        Ok(match target {
            Target::Path(path) | Target::Link(path) => fs::set_permissions(path, permissions),
            Target::Open(fd) => file(fd)?.set_permissions(permissions),
        }?)
    }

    pub fn chown(&self, target: Target<'_>, owner: Option<u32>, group: Option<u32>) -> Result<(), Errno> {
        Ok(match target {
            Target::Path(path) => unix::chown(path, owner, group),
            Target::Link(path) => unix::lchown(path, owner, group),
            Target::Open(fd) => unix::fchown(file(fd)?, owner, group),
        }?)
    }

    pub fn utimes(&self, target: Target<'_>, accessed: f64, modified: f64) -> Result<(), Errno> {
        let time = |ms: f64| Timespec { tv_sec: ms.div_euclid(1e3) as _, tv_nsec: (ms.rem_euclid(1e3) * 1e6) as _ };
        let times = Timestamps { last_access: time(accessed), last_modification: time(modified) };
        Ok(match target {
            Target::Path(path) => rustix::fs::utimensat(CWD, path, &times, AtFlags::empty()),
            Target::Link(path) => rustix::fs::utimensat(CWD, path, &times, AtFlags::SYMLINK_NOFOLLOW),
            Target::Open(fd) => rustix::fs::futimens(file(fd)?, &times),
        }?)
    }

    pub fn mkdir(&self, path: &Path, permissions: u32) -> Result<(), Errno> {
        Ok(fs::DirBuilder::new().mode(permissions).create(path)?)
    }

    pub fn rmdir(&self, path: &Path) -> Result<(), Errno> {
        Ok(fs::remove_dir(path)?)
    }

    pub fn unlink(&self, path: &Path) -> Result<(), Errno> {
        Ok(fs::remove_file(path)?)
    }

    pub fn rename(&self, from: &Path, to: &Path) -> Result<(), Errno> {
        Ok(fs::rename(from, to)?)
    }

    pub fn link(&self, existing: &Path, path: &Path) -> Result<(), Errno> {
        Ok(fs::hard_link(existing, path)?)
    }

    pub fn symlink(&self, target: &Path, path: &Path) -> Result<(), Errno> {
        Ok(unix::symlink(target, path)?)
    }

    pub fn readlink(&self, path: &Path) -> Result<PathBuf, Errno> {
        Ok(fs::read_link(path)?)
    }

    pub fn realpath(&self, path: &Path) -> Result<PathBuf, Errno> {
        Ok(fs::canonicalize(path)?)
    }

    /// Sorted by name, as libuv has it.
    pub fn readdir(&self, path: &Path) -> Result<Vec<(OsString, FileKind)>, Errno> {
        let describe = |entry: fs::DirEntry| Ok((entry.file_name(), kind_of(entry.file_type()?)));
        let mut listing = fs::read_dir(path)?.map(|entry| describe(entry?)).collect::<Result<Vec<_>, Errno>>()?;
        listing.sort_by(|first, second| first.0.cmp(&second.0));
        Ok(listing)
    }

    pub fn temporary_name(&self, prefix: &Path) -> PathBuf {
        with_suffix(prefix, super::random_bits())
    }
}

pub(crate) fn stat(metadata: &Metadata) -> Stat {
    let time = |seconds: i64, nanoseconds: i64| seconds as f64 * 1e3 + nanoseconds as f64 / 1e6;
    let born = metadata.created().ok().and_then(|born| born.duration_since(SystemTime::UNIX_EPOCH).ok());
    Stat {
        kind: kind_of(metadata.file_type()),
        permissions: metadata.mode() & 0o7777,
        inode: metadata.ino(),
        links: metadata.nlink() as u32,
        owner: metadata.uid(),
        group: metadata.gid(),
        size: metadata.len(),
        accessed: time(metadata.atime(), metadata.atime_nsec()),
        modified: time(metadata.mtime(), metadata.mtime_nsec()),
        changed: time(metadata.ctime(), metadata.ctime_nsec()),
        born: born.map_or(0.0, |born| born.as_secs_f64() * 1e3),
    }
}
