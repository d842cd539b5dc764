//! Signals that ask a command to stop and to report what it has found.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::{CommandResult, FOUND_FAILURE};

/// A shell reports a command that a signal has ended as this plus the signal's number.
const ENDED_BY_SIGNAL: i32 = 128;

#[derive(Default)]
pub struct Interrupt {
    pub is_set: Arc<AtomicBool>,
    exit_code: Arc<AtomicUsize>,
}

impl Interrupt {
    /// The first Ctrl-C or SIGTERM sets it. A second Ctrl-C ends the process. SIGTERM never does, since `timeout` and
    /// package managers can pass one on twice.
    pub fn listen() -> Result<Interrupt, String> {
        let interrupt = Interrupt::default();
        let register = || {
            flag::register_conditional_shutdown(SIGINT, ENDED_BY_SIGNAL + SIGINT, interrupt.is_set.clone())?;
            [SIGINT, SIGTERM].into_iter().try_for_each(|signal| {
                flag::register_usize(signal, interrupt.exit_code.clone(), (ENDED_BY_SIGNAL + signal) as usize)?;
                flag::register(signal, interrupt.is_set.clone()).map(drop)
            })
        };
        register().map_err(|error| format!("cannot listen for Ctrl-C: {error}."))?;
        Ok(interrupt)
    }

    /// A job that was interrupted is no pass, whatever it has found so far.
    pub fn conclude(&self, verdict: CommandResult) -> CommandResult {
        match self.exit_code.load(Ordering::SeqCst) {
            0 => verdict,
            code => verdict.map(|own| if own == FOUND_FAILURE { own } else { code as u8 }),
        }
    }
}
