//! The operating system, for runs that are not simulated.

#![expect(clippy::disallowed_methods, clippy::disallowed_types, reason = "this is the real world")]

mod files;
mod http;
mod network;
mod pipes;
mod reactor;
mod signals;
mod threads;
mod time_zone;

use std::io::Read;
use std::net::{IpAddr, ToSocketAddrs};
use std::time::{Duration, SystemTime};

pub use files::RealFiles;
pub(crate) use files::stat;
pub use http::exchange;
pub use network::RealNetwork;
pub use pipes::read_pipe;
pub use reactor::{Reactor, Readiness, Waker};
pub use signals::{Signals, kill};
pub use threads::on_the_pool;
pub use time_zone::{SystemTimeZone, time_zone};

use crate::Errno;

/// Milliseconds since 1970.
pub fn date() -> i64 {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64)
}

pub fn pause(length: Duration) {
    std::thread::sleep(length);
}

/// Fit for keys.
pub fn fill_random(bytes: &mut [u8]) {
    getrandom::fill(bytes).expect("the system gives random bytes");
}

pub fn random_bits() -> u64 {
    let mut bytes = [0; 8];
    fill_random(&mut bytes);
    u64::from_le_bytes(bytes)
}

/// Empty if the name is not known.
pub fn look_up(host: &str) -> Vec<IpAddr> {
    (host, 0).to_socket_addrs().into_iter().flatten().map(|address| address.ip()).collect()
}

/// Waits for more of standard input. Empty at its end.
pub fn read_stdin() -> Result<Vec<u8>, Errno> {
    let mut bytes = vec![0; 64 << 10];
    let count = std::io::stdin().read(&mut bytes)?;
    bytes.truncate(count);
    Ok(bytes)
}
