//! The natives of `node:fs`. Each makes one [`Call`]: at once, or on the thread pool if it is given a callback.

mod call;
mod footprint;
mod request;
mod transfer;

use call::{Call, File};
use everytick_engine::{Bytes, Callback, Context, FromJs, NativeModule, Result, Value, natives};
use everytick_runtime::Run;
use everytick_runtime::agent::turns;
use everytick_world::{Access, Fd, Files, OpenFlags};
pub(crate) use request::FileTrip;
use transfer::{CopyFile, ReadFile, WriteFile};

use crate::pool;

/// Defines natives that take a callback after their own arguments, and the module that lists them.
macro_rules! calls {
    ($($name:literal => fn $function:ident($($argument:ident: $type:ty),*) $call:block)*) => {
        $(fn $function(cx: Context<'_>, $($argument: $type,)* done: Option<Callback>) -> Result<Value<'_>> {
            make(cx, $call, done)
        })*

        pub(crate) const NATIVES: NativeModule =
            natives!("node/fs.native", { "identity" => identity, "mkdtemp" => mkdtemp, $($name => $function),* });
    };
}

calls! {
    "open" => fn open(path: String, flags: u32, mode: u32) { Call::Open(path, OpenFlags(flags), mode) }
    "close" => fn close(fd: u32) { Call::Close(Fd(fd)) }
    "read" => fn read(fd: u32, length: usize, at: i64) { Call::Read(Fd(fd), length, at.try_into().ok()) }
    "write" => fn write(fd: u32, data: Data, at: i64) { Call::Write(Fd(fd), data.0, at.try_into().ok()) }
    "truncate" => fn truncate(fd: u32, size: u64) { Call::Truncate(Fd(fd), size) }
    "sync" => fn sync(fd: u32, data_only: bool) { Call::Sync { fd: Fd(fd), data_only } }

    "readFile" => fn read_file(path: String, flags: u32, longest: f64, as_text: bool) {
        Call::ReadFile(ReadFile::new(path, OpenFlags(flags), longest as u64, as_text))
    }
    "writeFile" => fn write_file(path: String, flags: u32, mode: u32, data: Data) {
        Call::WriteFile(WriteFile::new(path, OpenFlags(flags), mode, data.0))
    }
    "copyFile" => fn copy_file(from: String, to: String, exclusive: bool) {
        Call::CopyFile(CopyFile::new(from, to, exclusive))
    }

    "access" => fn access(path: String, mode: u32) { Call::Access(path, Access(mode)) }
    "stat" => fn stat(file: File, follow: bool) { Call::Stat(following(file, follow)) }
    "chmod" => fn chmod(file: File, mode: u32) { Call::Chmod(file, mode) }
    "chown" => fn chown(file: File, follow: bool, owner: u32, group: u32) {
        Call::Chown(following(file, follow), new_id(owner), new_id(group))
    }
    "utimes" => fn utimes(file: File, follow: bool, accessed: f64, modified: f64) {
        Call::Utimes(following(file, follow), accessed, modified)
    }

    "mkdir" => fn mkdir(path: String, mode: u32) { Call::Mkdir(path, mode) }
    "rmdir" => fn rmdir(path: String) { Call::Rmdir(path) }
    "unlink" => fn unlink(path: String) { Call::Unlink(path) }
    "rename" => fn rename(from: String, to: String) { Call::Rename(from, to) }
    "link" => fn link(existing: String, path: String) { Call::Link(existing, path) }
    "symlink" => fn symlink(target: String, path: String) { Call::Symlink(target, path) }
    "readlink" => fn readlink(path: String) { Call::Readlink(path) }
    "realpath" => fn realpath(path: String) { Call::Realpath(path) }
    "opendir" => fn opendir(path: String) { Call::Opendir(path) }
    "readdir" => fn readdir(path: String, recursive: bool) { Call::Readdir { path, recursive } }

    "queueEmptyWork" => fn queue_empty_work(noun: String) {
        Call::Nothing(if noun == "readdir" { "readdir" } else { "closedir" })
    }
}

/// The name is chosen now, so that it does not depend on the order in which trips run.
fn mkdtemp(cx: Context<'_>, prefix: String, done: Option<Callback>) -> Result<Value<'_>> {
    let chosen = cx.state::<Files>().temporary_name(prefix.as_ref());
    make(cx, Call::Mkdtemp { prefix, chosen }, done)
}

fn identity(cx: Context<'_>) -> Result<(u32, u32)> {
    Ok(cx.state::<Files>().identity())
}

fn make(cx: Context<'_>, call: Call, done: Option<Callback>) -> Result<Value<'_>> {
    turns::yield_to_agents(cx)?;
    let is_denied = Run::of(cx).config.denied.disk;
    let trip = FileTrip::new(call, is_denied, &mut cx.state::<Files>());
    if let Some(done) = done {
        pool::submit(cx, trip, done);
        return Ok(cx.undefined());
    }
    pool::perform_blocking(cx, trip)?.map_err(|error| cx.throw(error))
}

fn following(file: File, follow: bool) -> File {
    match file {
        File::Path(path) if !follow => File::Link(path),
        file => file,
    }
}

/// An id of -1 leaves the old one.
fn new_id(id: u32) -> Option<u32> {
    (id != u32::MAX).then_some(id)
}

impl<'js> FromJs<'js> for File {
    fn from_js(value: &Value<'js>) -> Result<File> {
        if value.is_number() { value.to().map(Fd).map(File::Open) } else { value.to().map(File::Path) }
    }
}

/// The bytes of a Uint8Array, or a string as UTF-8.
struct Data(Vec<u8>);

impl<'js> FromJs<'js> for Data {
    fn from_js(value: &Value<'js>) -> Result<Data> {
        Ok(Data(if value.is_string() { value.to::<String>()?.into_bytes() } else { value.to::<Bytes>()?.0 }))
    }
}
