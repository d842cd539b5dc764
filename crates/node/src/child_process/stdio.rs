//! The descriptors that a simulated child is started with. A pipe is a pair of sockets, as in libuv.

use std::path::Path;

use everytick_engine::{Context, FromJs, Result, Value};
use everytick_runtime::Stream;
use everytick_runtime::agent::turns;
use everytick_world::{Errno, Fd, Files, Overlay, Received, SocketId};

use crate::net::{self, Sockets, Watcher};

const READ_SIZE: usize = 64 << 10;

/// What a parent asks one of its child's descriptors to be.
#[derive(Clone, Copy)]
pub(super) enum Stdio {
    Ignore,
    Descriptor(Fd),
    /// A new pair of sockets, of which this handle gets the other.
    Pipe(Watcher),
    /// The socket of this handle.
    Handle(Watcher),
}

#[derive(Clone, Copy)]
enum Descriptor {
    Null,
    /// A standard stream of the run's first process.
    Standard(Fd),
    Socket(SocketId),
    /// The file tree has it, under the same number.
    File,
}

/// By number. The first process has none here.
#[derive(Clone, Default)]
pub(crate) struct Descriptors(Vec<Descriptor>);

impl Descriptors {
    fn get(&self, fd: Fd) -> Descriptor {
        let otherwise = if fd.0 < 3 { Descriptor::Standard(fd) } else { Descriptor::File };
        self.0.get(fd.0 as usize).copied().unwrap_or(otherwise)
    }

    /// Reports point to where `handle` was opened.
    pub(super) fn close(self, cx: Context<'_>, handle: Watcher) {
        for descriptor in self.0 {
            if let Descriptor::Socket(socket) = descriptor {
                net::release(cx, handle, socket);
            }
        }
    }
}

/// Adds a child to the file tree, and opens what it asks for.
pub(super) fn add_process(
    cx: Context<'_>,
    number: u32,
    cwd: &Path,
    stdio: &[Stdio],
) -> std::result::Result<Descriptors, Errno> {
    let own = |fd| cx.state::<Descriptors>().get(fd);
    let is_file = |(childs, stdio): (u32, &Stdio)| match *stdio {
        Stdio::Descriptor(fd) if matches!(own(fd), Descriptor::File) => Some((Fd(childs), fd)),
        _ => None,
    };
    let files: Vec<_> = (0..).zip(stdio).filter_map(is_file).collect();
    let shares_input =
        matches!(stdio.first(), Some(&Stdio::Descriptor(fd)) if matches!(own(fd), Descriptor::Standard(_)));
    cx.state::<Files>().overlay().ok_or(Errno::ENOTSUP)?.add_process(number, cwd, &files, !shares_input)?;
    let sockets = &mut cx.state::<Sockets>();
    let open = |stdio: &Stdio| {
        let inherited = match *stdio {
            Stdio::Ignore => Descriptor::Null,
            Stdio::Pipe(handle) => return sockets.pair(handle).map_or(Descriptor::Null, Descriptor::Socket),
            Stdio::Descriptor(fd) => own(fd),
            Stdio::Handle(handle) => sockets.socket_of(handle).map_or(Descriptor::Null, Descriptor::Socket),
        };
        if let Descriptor::Socket(socket) = inherited {
            sockets.duplicate(socket);
        }
        inherited
    };
    Ok(Descriptors(stdio.iter().map(open).collect()))
}

/// All that a page's server prints goes to the run's standard error, which leaves standard output to the page.
pub(super) fn add_server(cx: Context<'_>, number: u32, cwd: &Path) -> std::result::Result<Descriptors, Errno> {
    cx.state::<Files>().overlay().ok_or(Errno::ENOTSUP)?.add_process(number, cwd, &[], true)?;
    Ok(Descriptors(vec![Descriptor::Null, Descriptor::Standard(Fd(2)), Descriptor::Standard(Fd(2))]))
}

pub(crate) fn socket_of(cx: Context<'_>, fd: u32) -> Option<SocketId> {
    if let Descriptor::Socket(socket) = cx.state::<Descriptors>().get(Fd(fd)) { Some(socket) } else { None }
}

/// Gives `handle` the socket that the process was started with as `fd`. A standard stream stays open when the handle closes.
pub(super) fn open_descriptor(cx: Context<'_>, handle: Watcher, fd: u32) -> Result<bool> {
    turns::yield_to_agents(cx)?;
    let Some(socket) = socket_of(cx, fd) else { return Ok(false) };
    cx.state::<Sockets>().attach(handle, socket);
    if fd < 3 {
        cx.state::<Sockets>().duplicate(socket);
    } else {
        cx.state::<Descriptors>().0[fd as usize] = Descriptor::Null;
    }
    Ok(true)
}

/// Writes what a child prints. Gives the stream of the run that it goes to instead, if it goes to one.
pub(crate) fn redirect(cx: Context<'_>, stream: Stream, bytes: &[u8]) -> Option<Stream> {
    let fd = Fd(if stream == Stream::Stdout { 1 } else { 2 });
    let descriptor = cx.state::<Descriptors>().get(fd);
    match descriptor {
        Descriptor::Standard(Fd(2)) => return Some(Stream::Stderr),
        Descriptor::Standard(_) => return Some(Stream::Stdout),
        Descriptor::Null => {}
        Descriptor::Socket(socket) => net::write_all(cx, socket, bytes),
        Descriptor::File => {
            // As for a console, a write that fails is lost.
            cx.state::<Files>().write(fd, bytes, None).ok();
            crate::fs::watch::wake_watchers(cx, None);
        }
    }
    None
}

/// Blocks until a child's standard input has something for a read of `fs`, or with `is_whole` until it has ended.
pub(crate) fn await_input(cx: Context<'_>, is_whole: bool) -> Result<()> {
    let Some(socket) = socket_of(cx, 0) else { return Ok(()) };
    loop {
        turns::yield_to_agents(cx)?;
        let received = net::read_directly(cx, socket, READ_SIZE);
        let mut files = cx.state::<Files>();
        let Some(input) = files.overlay().and_then(Overlay::piped_input) else { return Ok(()) };
        match received {
            Received::Data(bytes) => input.extend(bytes),
            Received::NothingYet if is_whole || input.is_empty() => {
                drop(files);
                turns::block_until_woken(cx, None, "its standard input")?;
            }
            _ => return Ok(()),
        }
    }
}

impl<'js> FromJs<'js> for Stdio {
    fn from_js(value: &Value<'js>) -> Result<Stdio> {
        let target = value.get("target")?;
        Ok(match &*value.get("kind")?.to::<String>()? {
            "descriptor" => Stdio::Descriptor(Fd(target.to()?)),
            "pipe" => Stdio::Pipe(target.to()?),
            "handle" => Stdio::Handle(target.to()?),
            _ => Stdio::Ignore,
        })
    }
}
