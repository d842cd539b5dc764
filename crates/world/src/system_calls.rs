//! The calls that the simulated world and the real one both answer.

use std::ffi::OsString;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::real::{RealFiles, RealNetwork};
use crate::{
    Access, Binding, Datagram, Disk, Errno, Fd, FileKind, Loopback, OpenFlags, OutsideHost, Overlay, Received,
    SocketId, SocketOption, Stat, Target,
};

macro_rules! in_either_world {
    ($world:ident: $(fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {
        impl $world {
            $(pub fn $name(&mut self, $($argument: $type),*) $(-> $result)? {
                match self {
                    $world::Simulated(simulated) => simulated.$name($($argument),*),
                    $world::Real(real) => real.$name($($argument),*),
                }
            })*
        }
    };
}

#[derive(Clone)]
pub enum Files {
    Simulated(Box<Overlay>),
    Real(RealFiles),
}

impl Files {
    /// `cwd` must be absolute.
    pub fn simulated(disk: Disk, cwd: PathBuf) -> Files {
        Files::Simulated(Box::new(Overlay::new(disk, cwd)))
    }

    pub fn overlay(&mut self) -> Option<&mut Overlay> {
        if let Files::Simulated(overlay) = self { Some(overlay) } else { None }
    }

    /// Each file that a simulated run has read from the disk, with a hash of its contents.
    pub fn inputs(&self) -> Vec<(PathBuf, u64)> {
        if let Files::Simulated(overlay) = self { overlay.inputs() } else { Vec::new() }
    }

    pub fn stat(&mut self, path: &Path) -> Result<Stat, Errno> {
        self.stat_of(Target::Path(path))
    }

    pub fn lstat(&mut self, path: &Path) -> Result<Stat, Errno> {
        self.stat_of(Target::Link(path))
    }
}

in_either_world! { Files:
    fn cwd() -> &Path;
    fn chdir(path: &Path) -> Result<(), Errno>;
    fn umask() -> u32;
    fn set_umask(mask: u32);
    fn identity() -> (u32, u32);
    fn read_whole(path: &Path) -> Result<Arc<[u8]>, Errno>;
    fn open(path: &Path, flags: OpenFlags, permissions: u32) -> Result<Fd, Errno>;
    fn close(fd: Fd) -> Result<(), Errno>;
    fn read(fd: Fd, length: usize, position: Option<u64>) -> Result<Vec<u8>, Errno>;
    fn write(fd: Fd, data: &[u8], position: Option<u64>) -> Result<(), Errno>;
    fn truncate(fd: Fd, size: u64) -> Result<(), Errno>;
    fn sync(fd: Fd) -> Result<(), Errno>;
    fn stat_of(target: Target<'_>) -> Result<Stat, Errno>;
    fn access(path: &Path, access: Access) -> Result<(), Errno>;
    fn chmod(target: Target<'_>, permissions: u32) -> Result<(), Errno>;
    fn chown(target: Target<'_>, owner: Option<u32>, group: Option<u32>) -> Result<(), Errno>;
    fn utimes(target: Target<'_>, accessed: f64, modified: f64) -> Result<(), Errno>;
    fn mkdir(path: &Path, permissions: u32) -> Result<(), Errno>;
    fn rmdir(path: &Path) -> Result<(), Errno>;
    fn unlink(path: &Path) -> Result<(), Errno>;
    fn rename(from: &Path, to: &Path) -> Result<(), Errno>;
    fn link(existing: &Path, path: &Path) -> Result<(), Errno>;
    fn symlink(target: &Path, path: &Path) -> Result<(), Errno>;
    fn readlink(path: &Path) -> Result<PathBuf, Errno>;
    fn realpath(path: &Path) -> Result<PathBuf, Errno>;
    fn readdir(path: &Path) -> Result<Vec<(OsString, FileKind)>, Errno>;
    fn temporary_name(prefix: &Path) -> PathBuf;
}

pub enum Network {
    Simulated(Loopback),
    Real(RealNetwork),
}

impl Network {
    pub fn loopback(&mut self) -> Option<&mut Loopback> {
        if let Network::Simulated(loopback) = self { Some(loopback) } else { None }
    }
}

in_either_world! { Network:
    fn listen(address: SocketAddr, binding: Binding) -> Result<SocketId, Errno>;
    fn connect(address: SocketAddr, from: Option<SocketAddr>) -> Result<Result<SocketId, Errno>, OutsideHost>;
    fn listen_unix(name: &str) -> Result<SocketId, Errno>;
    fn connect_unix(name: &str) -> Result<SocketId, Errno>;
    fn bind_datagrams(address: SocketAddr, binding: Binding) -> Result<SocketId, Errno>;
    fn set_datagram_peer(socket: SocketId, peer: Option<SocketAddr>) -> Result<(), Errno>;
    fn send_datagram(socket: SocketId, bytes: &[u8], to: Option<SocketAddr>) -> Result<Result<(), Errno>, OutsideHost>;
    fn receive_datagram(socket: SocketId) -> Result<Option<Datagram>, Errno>;
    fn set_option(socket: SocketId, option: SocketOption) -> Result<(), Errno>;
    fn connect_result(socket: SocketId) -> Option<Result<(), Errno>>;
    fn accept(listener: SocketId) -> Option<SocketId>;
    fn read(socket: SocketId, limit: usize) -> Result<Received, Errno>;
    fn write(socket: SocketId, bytes: &[u8]) -> Result<usize, Errno>;
    fn shutdown(socket: SocketId) -> Result<(), Errno>;
    fn close(socket: SocketId);
    fn reset(socket: SocketId);
    fn is_readable(socket: SocketId) -> bool;
    fn is_writable(socket: SocketId) -> bool;
    fn is_broken(socket: SocketId) -> bool;
    fn local_address(socket: SocketId) -> Option<SocketAddr>;
    fn remote_address(socket: SocketId) -> Option<SocketAddr>;
    fn is_listening_on(port: u16) -> bool;
}
