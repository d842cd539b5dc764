//! Everything outside a program: files and sockets. This crate performs effects and decides nothing; when each
//! effect happens is the loop's business.
//!
//! - [`Disk`] is the real disk, read once and never written. All runs of a program share one.
//! - [`Files`] is one run's view of it, with the run's own changes held in memory.
//! - [`Network`] is loopback TCP, whose packets the caller carries.

mod disk;
mod errno;
mod files;
mod hash;
mod network;
mod stat;
mod stopwatch;

pub use disk::Disk;
pub use errno::Errno;
pub use files::{Access, Fd, Files, MAX_FILE_SIZE, OpenFlags, Place, Printed, Target};
pub use network::{Lane, Network, OutsideHost, Packet, Received, SocketId};
pub use stat::{FileKind, Stat};
pub use stopwatch::Stopwatch;
