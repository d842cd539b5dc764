//! The operating system, for runs that are not simulated.

#![expect(clippy::disallowed_methods, clippy::disallowed_types, reason = "this is the real world")]

mod accept_burst;
mod connection;
mod files;
mod http;
mod lookup;
mod network;
mod pipes;
mod processes;
mod reactor;
mod signals;
mod threads;
mod time_zone;
mod tls;
mod tls_connection;
mod watcher;

use std::io::Read;
use std::time::{Duration, SystemTime};

pub use connection::AbortHandle;
pub use files::RealFiles;
pub(crate) use files::stat;
pub use http::exchange;
pub use lookup::look_up;
pub use network::RealNetwork;
pub use pipes::read_pipe;
pub use processes::{ExitStatus, Launch, spawn};
pub use reactor::{Reactor, Readiness, Waker};
pub use signals::{Signals, kill};
pub use threads::on_the_pool;
pub use time_zone::{SystemTimeZone, time_zone};
pub use tls::{bundled_roots, check_chain};
pub use tls_connection::{TlsConnection, TlsEvent, TlsSettings};
pub use watcher::FileWatcher;

use crate::Errno;

/// Milliseconds since 1970.
pub fn date() -> i64 {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64)
}

pub fn pause(length: Duration) {
    std::thread::sleep(length);
}

/// The bytes are cryptographically secure.
pub fn fill_random(bytes: &mut [u8]) {
    getrandom::fill(bytes).expect("the system gives random bytes");
}

pub fn random_bits() -> u64 {
    let mut bytes = [0; 8];
    fill_random(&mut bytes);
    u64::from_le_bytes(bytes)
}

/// As Node does when it starts.
pub fn raise_limit_on_open_files() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let Rlimit { current: Some(current), maximum } = getrlimit(Resource::Nofile) else { return };
    // Where there is no hard limit, the system still refuses a number that is too high.
    let wanted = std::iter::successors(Some(maximum.unwrap_or(1 << 20)), |limit| Some(limit / 2));
    let mut higher = wanted.take_while(|&limit| limit > current);
    higher.any(|limit| setrlimit(Resource::Nofile, Rlimit { current: Some(limit), maximum }).is_ok());
}

/// Waits for more of standard input. Empty at its end.
pub fn read_stdin() -> Result<Vec<u8>, Errno> {
    let mut bytes = vec![0; 64 << 10];
    let count = std::io::stdin().read(&mut bytes)?;
    bytes.truncate(count);
    Ok(bytes)
}
