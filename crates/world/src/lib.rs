//! Everything outside a program, simulated and real. This crate performs effects. The loop decides when each happens.
//!
//! - [`Files`] and [`Network`] are the system calls, on either world.
//! - [`Disk`] is the real disk, read once and never written, and [`Overlay`] is one simulated run's view of it.
//! - [`Loopback`] is the simulated network, whose packets the caller carries.
//! - [`http`] parses HTTP, for the programs' servers and clients and for real exchanges.
//! - [`real`] is the operating system, and [`har`] keeps the HTTP exchanges that a real run had.

mod disk;
mod errno;
pub mod har;
mod hash;
pub mod http;
mod journal;
mod loopback;
mod overlay;
pub mod reads;
pub mod real;
mod replace;
mod socket_options;
mod stat;
mod stopwatch;
mod system_calls;

pub use disk::Disk;
pub use errno::Errno;
pub use journal::Seen;
pub use loopback::{Datagram, Lane, Loopback, OutsideHost, Packet, Received, SocketId};
pub use overlay::{Access, Fd, InotifyId, MAX_FILE_SIZE, OpenFlags, Overlay, Place, Printed, Target};
pub use replace::{FileWriter, check_replaceable, link_target, lock_for_update, replace_file, replace_file_with};
pub use socket_options::{Binding, SocketOption};
pub use stat::{FileKind, Stat};
pub use stopwatch::Stopwatch;
pub use system_calls::{Files, Network};

/// Locks a mutex even if it is poisoned. A panic ends the whole run, so a lock need not spread it.
pub fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
