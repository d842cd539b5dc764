//! The natives of `node:fs`. Each makes one [`FsCall`]: at once, or on the thread pool if it is given a callback.

mod call;
mod footprint;
pub(crate) mod glob;
mod request;
pub(crate) mod times;
mod transfer;
pub(crate) mod watch;

use call::{FsCall, PathOrFd};
use everytick_engine::{Bytes, Callback, Context, FromJs, NativeModule, Result, Value, natives};
use everytick_loop::{Timeline, Variation};
use everytick_runtime::Run;
use everytick_runtime::agent::{self, turns};
use everytick_world::{Access, Fd, Files, OpenFlags};
pub(crate) use request::FsRequest;
use transfer::{CopyFile, ReadFile, WriteFile};

use crate::child_process::stdio;
use crate::driver::Loop;
use crate::{pool, ticks};

/// Defines natives that take a callback after their own arguments, and the module that lists them.
macro_rules! calls {
    ($($name:literal => fn $function:ident($($argument:ident: $type:ty),*) $call:block)*) => {
        $(fn $function(cx: Context<'_>, $($argument: $type,)* done: Option<Callback>) -> Result<Value<'_>> {
            submit(cx, $call, done)
        })*

        pub(crate) const NATIVES: NativeModule =
            natives!("node/fs.native", {
                "beginRemoval" => begin_removal,
                "endRemoval" => end_removal,
                "identity" => identity,
                "isListedInReverse" => is_listed_in_reverse,
                "mkdtemp" => mkdtemp,
                $($name => $function),*
            });
    };
}

calls! {
    "open" => fn open(path: String, flags: u32, mode: u32) { FsCall::Open(path, OpenFlags(flags), mode) }
    "close" => fn close(fd: u32) { FsCall::Close(Fd(fd)) }
    "read" => fn read(fd: u32, length: usize, at: i64) { FsCall::Read(Fd(fd), length, at.try_into().ok()) }
    "write" => fn write(fd: u32, data: Data, at: i64) { FsCall::Write(Fd(fd), data.0, at.try_into().ok()) }
    "truncate" => fn truncate(fd: u32, size: u64) { FsCall::Truncate(Fd(fd), size) }
    "sync" => fn sync(fd: u32, data_only: bool) { FsCall::Sync { fd: Fd(fd), data_only } }

    "readFile" => fn read_file(path: String, flags: u32, longest: f64, as_text: bool) {
        FsCall::ReadFile(ReadFile::new(path, OpenFlags(flags), longest as u64, as_text))
    }
    "writeFile" => fn write_file(path: String, flags: u32, mode: u32, data: Data) {
        FsCall::WriteFile(WriteFile::new(path, OpenFlags(flags), mode, data.0))
    }
    "copyFile" => fn copy_file(from: String, to: String, exclusive: bool) {
        FsCall::CopyFile(CopyFile::new(from, to, exclusive))
    }

    "access" => fn access(path: String, mode: u32) { FsCall::Access(path, Access(mode)) }
    "stat" => fn stat(file: PathOrFd, follow: bool) { FsCall::Stat(with_follow(file, follow)) }
    "chmod" => fn chmod(file: PathOrFd, mode: u32) { FsCall::Chmod(file, mode) }
    "chown" => fn chown(file: PathOrFd, follow: bool, owner: u32, group: u32) {
        FsCall::Chown(with_follow(file, follow), id_unless_unchanged(owner), id_unless_unchanged(group))
    }
    "utimes" => fn utimes(file: PathOrFd, follow: bool, accessed: f64, modified: f64) {
        FsCall::Utimes(with_follow(file, follow), accessed, modified)
    }

    "mkdir" => fn mkdir(path: String, mode: u32) { FsCall::Mkdir(path, mode) }
    "rmdir" => fn rmdir(path: String) { FsCall::Rmdir(path) }
    "unlink" => fn unlink(path: String) { FsCall::Unlink(path) }
    "rename" => fn rename(from: String, to: String) { FsCall::Rename(from, to) }
    "link" => fn link(existing: String, path: String) { FsCall::Link(existing, path) }
    "symlink" => fn symlink(target: String, path: String) { FsCall::Symlink(target, path) }
    "mknod" => fn mknod(path: String) { FsCall::Mknod(path) }
    "readlink" => fn readlink(path: String) { FsCall::Readlink(path) }
    "realpath" => fn realpath(path: String) { FsCall::Realpath(path) }
    "opendir" => fn opendir(path: String) { FsCall::Opendir(path) }
    "readdir" => fn readdir(path: String, recursive: bool) { FsCall::Readdir { path, recursive } }

    "queueEmptyWork" => fn queue_empty_work(noun: String) {
        FsCall::Nothing(if noun == "readdir" { "readdir" } else { "closedir" })
    }
}

/// The name is chosen now, so that it does not depend on the order in which requests run.
fn mkdtemp(cx: Context<'_>, prefix: String, done: Option<Callback>) -> Result<Value<'_>> {
    let chosen = cx.state::<Files>().temporary_name(prefix.as_ref());
    submit(cx, FsCall::Mkdtemp { prefix, chosen }, done)
}

fn begin_removal(cx: Context<'_>) -> Result<bool> {
    let is_alone = !ticks::is_any_queued(cx)? && cx.state::<Loop>().has_nothing_queued();
    Ok(is_alone && cx.state::<Timeline>().begin_confluence())
}

fn end_removal(cx: Context<'_>, has_succeeded: bool) -> Result<()> {
    cx.state::<Timeline>().end_confluence(has_succeeded);
    Ok(())
}

fn is_listed_in_reverse(cx: Context<'_>) -> Result<bool> {
    let site = agent::site(cx).or(cx.state::<Timeline>().task().site);
    Ok(cx.state::<Timeline>().vary_by(Variation::FolderOrder, site, &[1]) != 0)
}

fn identity(cx: Context<'_>) -> Result<(u32, u32)> {
    Ok(cx.state::<Files>().identity())
}

/// The file tree knows nothing of a child's pipes.
fn use_pipes(cx: Context<'_>, call: FsCall) -> Result<FsCall> {
    match &call {
        FsCall::Read(Fd(0), ..) => stdio::await_input(cx, false)?,
        FsCall::Open(path, ..) | FsCall::ReadFile(ReadFile { path, .. }) if path == "/dev/stdin" => {
            stdio::await_input(cx, true)?
        }
        FsCall::Write(Fd(fd @ 3..), bytes, _) => {
            if let Some(socket) = stdio::socket_of(cx, *fd) {
                crate::net::write_all(cx, socket, bytes);
                return Ok(FsCall::Nothing("write"));
            }
        }
        _ => {}
    }
    Ok(call)
}

fn submit(cx: Context<'_>, call: FsCall, done: Option<Callback>) -> Result<Value<'_>> {
    turns::yield_to_agents(cx)?;
    let call = use_pipes(cx, call)?;
    let is_denied = Run::of(cx).config.denied.disk;
    let request = FsRequest::new(call, is_denied, &mut cx.state::<Files>());
    if request.changes_files() {
        times::note_change(cx);
    }
    if let Some(done) = done {
        pool::submit(cx, request, done);
        return Ok(cx.undefined());
    }
    pool::perform_blocking(cx, request)?.map_err(|error| cx.throw(error))
}

fn with_follow(file: PathOrFd, follow: bool) -> PathOrFd {
    match file {
        PathOrFd::Path(path) if !follow => PathOrFd::Link(path),
        file => file,
    }
}

/// An id of -1 leaves the old one.
fn id_unless_unchanged(id: u32) -> Option<u32> {
    (id != u32::MAX).then_some(id)
}

impl<'js> FromJs<'js> for PathOrFd {
    fn from_js(value: &Value<'js>) -> Result<PathOrFd> {
        if value.is_number() { value.to().map(Fd).map(PathOrFd::Open) } else { value.to().map(PathOrFd::Path) }
    }
}

/// The bytes of a Uint8Array, or a string as UTF-8.
struct Data(Vec<u8>);

impl<'js> FromJs<'js> for Data {
    fn from_js(value: &Value<'js>) -> Result<Data> {
        Ok(Data(if value.is_string() { value.to::<String>()?.into_bytes() } else { value.to::<Bytes>()?.0 }))
    }
}
