//! Open files. A descriptor refers to an inode, so it outlives the file's names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::contents::Contents;
use super::inode::{Body, InodeId};
use super::inotify::Change;
use super::lookup::{Follow, Place, Slot};
use super::{Access, MAX_FILE_SIZE, Overlay};
use crate::disk::Device;
use crate::{Errno, FileKind};

const STANDARD_STREAMS: [&str; 3] = ["/dev/stdin", "/dev/stdout", "/dev/stderr"];
/// A real process holds the lower numbers for its own loop.
const FIRST_FREE: usize = 17;
const MAX_OPEN: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fd(pub u32);

/// The flags of `open`, with Linux's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpenFlags(pub u32);

impl OpenFlags {
    pub const READ_ONLY: Self = Self(0);
    pub const WRITE_ONLY: Self = Self(1);
    pub const READ_WRITE: Self = Self(2);
    pub const CREATE: Self = Self(0o100);
    pub const EXCLUSIVE: Self = Self(0o200);
    pub const TRUNCATE: Self = Self(0o1000);
    pub const APPEND: Self = Self(0o2000);
    pub const NON_BLOCKING: Self = Self(0o4000);
    pub const SYNCHRONOUS: Self = Self(0o10_000);
    pub const DIRECTORY: Self = Self(0o200_000);
    pub const NO_FOLLOW: Self = Self(0o400_000);

    pub fn has(self, flags: Self) -> bool {
        self.0 & flags.0 == flags.0
    }

    fn reads(self) -> bool {
        !self.has(Self::WRITE_ONLY)
    }

    pub(super) fn writes(self) -> bool {
        self.0 & 3 != 0
    }
}

impl std::ops::BitOr for OpenFlags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Bytes written to standard output or error, for the host to pass on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Printed {
    /// 1 or 2.
    pub fd: Fd,
    pub bytes: Vec<u8>,
}

#[derive(Clone)]
pub(super) struct OpenFile {
    pub inode: InodeId,
    pub flags: OpenFlags,
    position: u64,
    /// Once a child has inherited it, its position is this one of the tree's.
    shared_position: Option<usize>,
    opened_as: PathBuf,
}

impl Overlay {
    pub fn open(&mut self, path: &Path, flags: OpenFlags, permissions: u32) -> Result<Fd, Errno> {
        self.open_standard_streams()?;
        let free = self.process.descriptors.iter().skip(FIRST_FREE).position(Option::is_none);
        let number = free.map_or(self.process.descriptors.len(), |index| FIRST_FREE + index);
        if number == MAX_OPEN {
            return Err(Errno::EMFILE);
        }
        let file = self.open_path(path, flags, permissions)?;
        match self.process.descriptors.get_mut(number) {
            Some(descriptor) => *descriptor = Some(file),
            None => self.process.descriptors.push(Some(file)),
        }
        Ok(Fd(number as u32))
    }

    pub fn close(&mut self, fd: Fd) -> Result<(), Errno> {
        let id = self.open_file(fd)?.inode;
        self.process.descriptors[fd.0 as usize] = None;
        self.inode_mut(id).opened -= 1;
        self.report_if_gone(id);
        self.inode_mut(id).free_if_unreachable();
        Ok(())
    }

    /// Reads up to `length` bytes: at `position`, or else at the descriptor's own, which then moves.
    pub fn read(&mut self, fd: Fd, length: usize, position: Option<u64>) -> Result<Vec<u8>, Errno> {
        let own_position = *self.position(fd)?;
        let &mut OpenFile { inode: id, flags, .. } = self.open_file(fd)?;
        if !flags.reads() {
            return Err(Errno::EBADF);
        }
        self.load(id)?;
        match &self.inode(id).body {
            Body::Directory(_) => Err(Errno::EISDIR),
            Body::Device(Device::Stdin) => {
                if let Some(input) = &mut self.process.piped_input {
                    return Ok(input.drain(..length.min(input.len())).collect());
                }
                let bytes =
                    Contents::of_bytes(self.tree.disk.stdin()?).read(self.process.stdin_position as u64, length)?;
                self.process.stdin_position += bytes.len();
                Ok(bytes)
            }
            Body::Device(_) | Body::Unread => Ok(Vec::new()),
            Body::Shared(contents) | Body::Own(contents) => {
                let bytes = contents.read(position.unwrap_or(own_position), length)?;
                if position.is_none() {
                    *self.position(fd)? += bytes.len() as u64;
                }
                Ok(bytes)
            }
        }
    }

    /// Writes all of `data`. A file opened for appending ignores `position`.
    pub fn write(&mut self, fd: Fd, data: &[u8], position: Option<u64>) -> Result<(), Errno> {
        let own_position = *self.position(fd)?;
        let &mut OpenFile { inode: id, flags, .. } = self.open_file(fd)?;
        if !flags.writes() {
            return Err(Errno::EBADF);
        }
        match self.inode(id).body {
            _ if data.is_empty() => {}
            Body::Device(Device::Stdout) => self.process.printed.push(Printed { fd: Fd(1), bytes: data.to_vec() }),
            Body::Device(Device::Stderr) => self.process.printed.push(Printed { fd: Fd(2), bytes: data.to_vec() }),
            Body::Device(_) => {}
            _ => {
                self.load(id)?;
                let size = self.inode(id).contents().map_or(0, Contents::size);
                let start = if flags.has(OpenFlags::APPEND) { size } else { position.unwrap_or(own_position) };
                let end =
                    start.checked_add(data.len() as u64).filter(|&end| end <= MAX_FILE_SIZE).ok_or(Errno::EFBIG)?;
                Arc::make_mut(&mut self.tree.inodes[id.0])
                    .edit(self.tree.now, |contents| contents.write(start, data))?;
                self.report_change(id, Change::Modify);
                if position.is_none() {
                    *self.position(fd)? = end;
                }
            }
        }
        Ok(())
    }

    /// Lets an empty file share the bytes of another, as `FICLONE` does. False if either is not such a file.
    pub fn clone_file(&mut self, source: Fd, destination: Fd) -> Result<bool, Errno> {
        let (source, destination) = (self.open_file(source)?.inode, self.open_file(destination)?.inode);
        self.load(source)?;
        let is_empty = matches!(&self.inode(destination).body, Body::Own(contents) if contents.size() == 0);
        let Some(copy) = self.inode(source).contents().filter(|_| is_empty).cloned() else { return Ok(false) };
        Arc::make_mut(&mut self.tree.inodes[destination.0]).edit(self.tree.now, |contents| *contents = copy);
        self.report_change(destination, Change::Modify);
        Ok(true)
    }

    /// What was written to standard output and error since the last call.
    pub fn take_printed(&mut self) -> Vec<Printed> {
        std::mem::take(&mut self.process.printed)
    }

    /// The place of an open file.
    pub fn place_of(&mut self, fd: Fd) -> Option<Place> {
        let file = self.open_file(fd).ok()?;
        Some(Place { path: file.opened_as.clone(), inode: Some(file.inode) })
    }

    pub(super) fn open_file(&mut self, fd: Fd) -> Result<&mut OpenFile, Errno> {
        self.open_standard_streams()?;
        self.process.descriptors.get_mut(fd.0 as usize).and_then(Option::as_mut).ok_or(Errno::EBADF)
    }

    fn position(&mut self, fd: Fd) -> Result<&mut u64, Errno> {
        match self.open_file(fd)?.shared_position {
            Some(index) => Ok(&mut self.tree.positions[index]),
            None => Ok(&mut self.open_file(fd)?.position),
        }
    }

    /// A copy of an open file, for a child, that moves with the original.
    pub(super) fn share_open_file(&mut self, fd: Fd) -> Result<OpenFile, Errno> {
        let next = self.tree.positions.len();
        let file = self.open_file(fd)?;
        let is_first = *file.shared_position.get_or_insert(next) == next;
        let file = file.clone();
        self.tree.positions.extend(is_first.then_some(file.position));
        Ok(file)
    }

    /// Puts an inherited file in the place of whatever has this number.
    pub(super) fn install(&mut self, fd: Fd, file: OpenFile) -> Result<(), Errno> {
        self.open_standard_streams()?;
        self.inode_mut(file.inode).opened += 1;
        let (descriptors, number) = (&mut self.process.descriptors, fd.0 as usize);
        descriptors.resize(descriptors.len().max(number + 1), None);
        descriptors[number] = Some(file);
        Ok(())
    }

    /// Put off until a descriptor is first used, which most runs never do.
    fn open_standard_streams(&mut self) -> Result<(), Errno> {
        if self.process.descriptors.is_empty() {
            self.process.descriptors.resize_with(FIRST_FREE, || None);
            for (number, path) in STANDARD_STREAMS.into_iter().enumerate() {
                self.process.descriptors[number] = Some(self.open_path(Path::new(path), OpenFlags::READ_WRITE, 0)?);
            }
        }
        Ok(())
    }

    fn open_path(&mut self, path: &Path, flags: OpenFlags, permissions: u32) -> Result<OpenFile, Errno> {
        let exclusive = flags.has(OpenFlags::CREATE | OpenFlags::EXCLUSIVE);
        let stops_at_link = match path.as_os_str().as_encoded_bytes() {
            [.., b'/'] => flags.has(OpenFlags::CREATE),
            _ => exclusive || flags.has(OpenFlags::NO_FOLLOW),
        };
        let follow = if stops_at_link { Follow::No } else { Follow::Yes };
        let slot = self.locate(path, follow)?;
        let inode = match slot.inode {
            _ if slot.trailing_slash && flags.has(OpenFlags::CREATE) => return Err(Errno::EISDIR),
            Some(_) if exclusive => return Err(Errno::EEXIST),
            None if flags.has(OpenFlags::CREATE) => self.create(
                &slot,
                FileKind::File,
                permissions & !self.process.umask & 0o7777,
                Body::Own(Contents::default()),
            )?,
            _ => self.open_existing(&slot, flags)?,
        };
        let input = self.process.descriptors.first().and_then(Option::as_ref).map(|input| input.inode);
        let inode = input.filter(|_| matches!(self.inode(inode).body, Body::Device(Device::Stdin))).unwrap_or(inode);
        self.inode_mut(inode).opened += 1;
        Ok(OpenFile { inode, flags, position: 0, shared_position: None, opened_as: slot.path })
    }

    fn open_existing(&mut self, slot: &Slot, flags: OpenFlags) -> Result<InodeId, Errno> {
        let id = self.occupant(slot)?;
        let kind = self.inode(id).stat.kind;
        let changes = flags.writes() || flags.has(OpenFlags::TRUNCATE);
        match kind {
            FileKind::Directory if changes || flags.has(OpenFlags::CREATE) => return Err(Errno::EISDIR),
            FileKind::Directory => {}
            _ if flags.has(OpenFlags::DIRECTORY) => return Err(Errno::ENOTDIR),
            FileKind::Symlink => return Err(Errno::ELOOP),
            FileKind::File => {}
            FileKind::Socket => return Err(Errno::ENXIO),
            _ if matches!(self.inode(id).body, Body::Device(_)) => {}
            _ => return Err(Errno::ENOTSUP),
        }
        if flags.reads() {
            self.permit(id, Access::READ)?;
        }
        if changes {
            self.permit(id, Access::WRITE)?;
        }
        if flags.has(OpenFlags::TRUNCATE) && kind == FileKind::File {
            self.resize(id, 0)?;
        }
        Ok(id)
    }
}
