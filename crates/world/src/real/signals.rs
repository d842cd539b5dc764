//! Sending and receiving signals.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rustix::process::{Pid, Signal};
use signal_hook::iterator::Handle;

use crate::Errno;

/// The signals that a program listens for. Any other does what it would have done anyway.
pub struct Signals {
    handle: Handle,
    /// One bit for each number.
    watched: Arc<AtomicU64>,
}

impl Signals {
    /// `deliver` is called on another thread.
    pub fn new(deliver: impl Fn(i32) + Send + 'static) -> Result<Signals, Errno> {
        let mut incoming = signal_hook::iterator::Signals::new::<_, i32>([])?;
        let signals = Signals { handle: incoming.handle(), watched: Arc::default() };
        let watched = signals.watched.clone();
        std::thread::Builder::new().spawn(move || {
            for number in &mut incoming {
                if watched.load(Ordering::SeqCst) & 1 << number != 0 {
                    deliver(number);
                } else {
                    // A handler cannot be removed, so it does the default action. That fails only if the default is
                    // unknown.
                    let _ = signal_hook::low_level::emulate_default_handler(number);
                }
            }
        })?;
        Ok(signals)
    }

    pub fn set_watched(&self, number: i32, is_watched: bool) -> Result<(), Errno> {
        if !(1..32).contains(&number) || signal_hook::consts::FORBIDDEN.contains(&number) {
            return Err(Errno::EINVAL);
        }
        if is_watched {
            self.watched.fetch_or(1 << number, Ordering::SeqCst);
            self.handle.add_signal(number)?;
        } else {
            self.watched.fetch_and(!(1 << number), Ordering::SeqCst);
        }
        Ok(())
    }
}

/// Signal 0 only asks whether the process exists. A negative id names a group.
pub fn kill(process: i32, number: i32) -> Result<(), Errno> {
    let id = Pid::from_raw(process.saturating_abs()).ok_or(Errno::EINVAL)?;
    Ok(match (number, process < 0) {
        (0, false) => rustix::process::test_kill_process(id),
        (0, true) => rustix::process::test_kill_process_group(id),
        (_, is_group) => {
            let signal = Signal::from_named_raw(number).ok_or(Errno::EINVAL)?;
            if is_group {
                rustix::process::kill_process_group(id, signal)
            } else {
                rustix::process::kill_process(id, signal)
            }
        }
    }?)
}
