//! All that can go wrong.

use everytick_runtime::{Ending, Limit as ReachedLimit};

use crate::Outcome;

/// Why a program could not be run, or a script has no value. Each message names the cause and the fix.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file, a setting or a schedule cannot be used.
    #[error("{0}")]
    Input(String),
    /// The run reached a limit.
    #[error("{message}")]
    #[non_exhaustive]
    CutOff {
        /// Which one.
        limit: Limit,
        /// It names the flag that raises the limit. [`Program`](crate::Program) has a method of that name.
        message: String,
        /// What the program had done by then.
        outcome: Box<Outcome>,
    },
    /// The run could not go on, as when its output cannot be written.
    #[error("{message}")]
    #[non_exhaustive]
    Failed {
        /// Why not.
        message: String,
        /// What the program had done by then.
        outcome: Box<Outcome>,
    },
    /// The program of a [`Runtime`](crate::Runtime) has exited, or died of an uncaught error.
    #[error("the program has ended with exit code {}{}", .0.exit_code, .0.errors.first().map_or(String::new(), |error| format!(": {error}")))]
    Ended(Box<Outcome>),
    /// A script threw this, or its promise was rejected with it. The runtime goes on.
    #[error("{0}")]
    Thrown(String),
    /// A script's value is not of the type that was asked for.
    #[error("the script's value has another type: {0}")]
    Value(String),
    /// A script's promise is pending, and nothing is left that could settle it.
    #[error("the script's promise is pending, and nothing is left that could settle it")]
    Unsettled,
}

/// What has cut a run off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The program or one callback looks endless, or has passed the time that it was given.
    Time,
    /// Ticks or microtasks keep the loop from going on.
    Microtasks,
    /// A heap has grown too large.
    Memory,
    /// It has printed more than can be kept.
    Output,
    /// It has too many workers at once.
    Workers,
    /// The main thread waits for a notification that nothing can send.
    Deadlock,
    /// It was told to stop.
    Interrupted,
}

impl Limit {
    pub(crate) fn of(ending: &Ending) -> Option<Limit> {
        Some(match ending {
            Ending::Exited(_) | Ending::Failed(_) => return None,
            Ending::Starved(_) => Limit::Microtasks,
            Ending::Deadlocked(_) => Limit::Deadlock,
            Ending::CutOff(ReachedLimit::Memory(_), _) => Limit::Memory,
            Ending::CutOff(ReachedLimit::Output(_), _) => Limit::Output,
            Ending::CutOff(ReachedLimit::Workers(_), _) => Limit::Workers,
            Ending::CutOff(ReachedLimit::Interrupted, _) => Limit::Interrupted,
            Ending::CutOff(..) => Limit::Time,
        })
    }
}
