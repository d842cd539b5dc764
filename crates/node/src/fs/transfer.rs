//! The requests that make several system calls. Another request can run between any two, which is how a reader can see
//! a file empty, or cut short.
//!
//! A program cannot observe when a file is closed, so that is done together with the previous call.

use everytick_world::{Errno, Fd, FileKind, Files, OpenFlags, Target};

use super::call::FsResult;

const LONGEST_BLOCKING_READ: u64 = (1 << 31) - 1;

type StepResult = Result<Option<FsResult>, Errno>;

/// Closes the descriptors if `progress` is the end of the request.
fn close_if_done(files: &mut Files, descriptors: &[Fd], progress: StepResult) -> StepResult {
    if !matches!(progress, Ok(None | Some(FsResult::LongFile(..)))) {
        descriptors.iter().try_for_each(|&fd| files.close(fd))?;
    }
    progress
}

/// `open`, `fstat`, and `read` until the size is reached or the file ends.
#[derive(Clone)]
pub(super) struct ReadFile {
    pub path: String,
    pub flags: OpenFlags,
    /// A longer file is handed back open, to be read in pieces.
    longest: u64,
    as_text: bool,
    fd: Option<Fd>,
    wanted: Option<usize>,
    bytes: Vec<u8>,
}

impl ReadFile {
    pub fn new(path: String, flags: OpenFlags, longest: u64, as_text: bool) -> ReadFile {
        ReadFile { path, flags, longest, as_text, fd: None, wanted: None, bytes: Vec::new() }
    }

    pub fn is_open(&self) -> bool {
        self.fd.is_some()
    }

    /// A blocking read names the file only if it could not be opened.
    pub fn path_in_errors(&self) -> Option<&str> {
        (!self.is_open() || self.longest < LONGEST_BLOCKING_READ).then_some(&self.path)
    }

    pub fn step(&mut self, files: &mut Files) -> StepResult {
        let Some(fd) = self.fd else {
            self.fd = Some(files.open(self.path.as_ref(), self.flags, 0o666)?);
            return Ok(None);
        };
        let progress = match self.wanted {
            None => self.measure(files, fd),
            Some(wanted) => self.read(files, fd, wanted),
        };
        close_if_done(files, &[fd], progress)
    }

    fn measure(&mut self, files: &mut Files, fd: Fd) -> StepResult {
        let stat = files.stat_of(Target::Open(fd))?;
        let size = if stat.kind == FileKind::File { stat.size } else { 0 };
        // Files that the system makes up as they are read claim to be empty.
        self.wanted = Some(if size == 0 { usize::MAX } else { size as usize });
        Ok((size > self.longest).then_some(FsResult::LongFile(fd, size)))
    }

    fn read(&mut self, files: &mut Files, fd: Fd, wanted: usize) -> StepResult {
        let chunk = files.read(fd, wanted - self.bytes.len(), None)?;
        self.bytes.extend_from_slice(&chunk);
        if !chunk.is_empty() && self.bytes.len() < wanted {
            return Ok(None);
        }
        let bytes = std::mem::take(&mut self.bytes);
        Ok(Some(if self.as_text {
            FsResult::Text(String::from_utf8_lossy(&bytes).into_owned())
        } else {
            FsResult::Bytes(bytes)
        }))
    }
}

/// `open`, which usually empties the file, and `write`.
#[derive(Clone)]
pub(super) struct WriteFile {
    pub path: String,
    flags: OpenFlags,
    mode: u32,
    data: Vec<u8>,
    fd: Option<Fd>,
}

impl WriteFile {
    pub fn new(path: String, flags: OpenFlags, mode: u32, data: Vec<u8>) -> WriteFile {
        WriteFile { path, flags, mode, data, fd: None }
    }

    pub fn is_open(&self) -> bool {
        self.fd.is_some()
    }

    pub fn step(&mut self, files: &mut Files) -> StepResult {
        let Some(fd) = self.fd else {
            self.fd = Some(files.open(self.path.as_ref(), self.flags, self.mode)?);
            return Ok(None);
        };
        let written = files.write(fd, &self.data, None).map(|()| Some(FsResult::Nothing));
        close_if_done(files, &[fd], written)
    }
}

/// `open` of the source, `open` and `ftruncate` of the destination, and the copying.
#[derive(Clone)]
pub(super) struct CopyFile {
    pub from: String,
    pub to: String,
    exclusive: bool,
    /// The source, and then the destination.
    opened: Vec<Fd>,
}

impl CopyFile {
    pub fn new(from: String, to: String, exclusive: bool) -> CopyFile {
        CopyFile { from, to, exclusive, opened: Vec::new() }
    }

    pub fn step(&mut self, files: &mut Files) -> StepResult {
        let progress = match self.opened[..] {
            [] => files.open(self.from.as_ref(), OpenFlags::READ_ONLY, 0).map(|fd| self.opened.push(fd)).map(|()| None),
            [source] => self.prepare_destination(files, source),
            [source, destination, ..] => copy(files, source, destination),
        };
        close_if_done(files, &self.opened, progress)
    }

    fn prepare_destination(&mut self, files: &mut Files, source: Fd) -> StepResult {
        let original = files.stat_of(Target::Open(source))?;
        if original.kind == FileKind::Directory {
            return Err(Errno::EISDIR);
        }
        let flags = OpenFlags::WRITE_ONLY | OpenFlags::CREATE;
        let flags = if self.exclusive { flags | OpenFlags::EXCLUSIVE } else { flags };
        let destination = files.open(self.to.as_ref(), flags, original.permissions)?;
        self.opened.push(destination);
        let copy = files.stat_of(Target::Open(destination))?;
        if copy.inode == original.inode {
            return Ok(Some(FsResult::Nothing));
        }
        if copy.kind == FileKind::File {
            files.truncate(destination, 0)?;
            files.chmod(Target::Open(destination), original.permissions)?;
        }
        Ok(None)
    }
}

/// The size is fixed first, since the source may be growing.
fn copy(files: &mut Files, source: Fd, destination: Fd) -> StepResult {
    const PIECE: usize = 1 << 20;
    if files.overlay().map_or(Ok(false), |overlay| overlay.clone_file(source, destination))? {
        return Ok(Some(FsResult::Nothing));
    }
    let size = files.stat_of(Target::Open(source))?.size;
    let mut copied = 0;
    loop {
        let bytes = files.read(source, PIECE, None)?;
        files.write(destination, &bytes, None)?;
        copied += bytes.len() as u64;
        if bytes.is_empty() || copied >= size {
            return Ok(Some(FsResult::Nothing));
        }
    }
}
