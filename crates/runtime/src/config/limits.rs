//! The limits at which a run is cut off, and their messages.

use std::fmt;
use std::time::Duration;

use everytick_engine::fiber::JAVASCRIPT_STACK_BYTES;
use everytick_loop::Millis;

const USUAL_TIME: Millis = 10 * 60 * 1000;
/// Long waits are free, so time alone does not make a program endless.
pub(crate) const USUAL_TASKS: u64 = 10_000;
const MOST_TASKS: u64 = 50_000_000;
/// In virtual time: two billion calls and turns of loops.
const LONGEST_COMPUTATION: Millis = 20_000;
/// Catches what the virtual limits miss: loops and tasks that are each slow in real time.
pub(crate) const LONGEST_REAL_TIME: Duration = Duration::from_secs(45);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Until {
    /// Cut off a program that looks endless.
    #[default]
    Endless,
    Time(Millis),
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub until: Until,
    /// Ticks and microtasks in a row, with no task between them.
    pub microtasks: u64,
    /// Bytes in the heap of each agent.
    pub memory: usize,
    /// Bytes of stack for the JavaScript of each agent.
    pub stack: usize,
    /// Bytes of output that are kept when there is no sink.
    pub output: usize,
    /// Workers at once.
    pub workers: usize,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits::USUAL
    }
}

/// How far the running callback has come.
pub(crate) struct Progress {
    pub computed: Millis,
    pub elapsed: Millis,
    pub real_time: Duration,
}

impl Limits {
    pub const USUAL: Limits = Limits {
        until: Until::Endless,
        microtasks: 10_000_000,
        memory: 4 << 30,
        stack: JAVASCRIPT_STACK_BYTES,
        output: 64 << 20,
        workers: 256,
    };

    /// Only what has passed `since` a time and a number of tasks makes a program look endless.
    pub(crate) fn between_tasks(
        &self,
        now: Millis,
        tasks: u64,
        since: (Millis, u64),
        real_time: Duration,
    ) -> Option<Limit> {
        let tasks = tasks - since.1;
        match self.until {
            Until::Endless if now - since.0 >= USUAL_TIME && tasks >= USUAL_TASKS => Some(Limit::Endless),
            Until::Endless if tasks >= MOST_TASKS || real_time >= LONGEST_REAL_TIME => Some(Limit::Tasks),
            Until::Time(until) if now > until => Some(Limit::Until(until)),
            _ => None,
        }
    }

    pub(crate) fn within_task(&self, now: Millis, task: &Progress) -> Option<Limit> {
        let is_endless =
            task.computed >= LONGEST_COMPUTATION || task.elapsed >= USUAL_TIME || task.real_time >= LONGEST_REAL_TIME;
        match self.until {
            Until::Endless if is_endless => Some(Limit::Callback),
            Until::Time(until) if now > until => Some(Limit::Until(until)),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Limit {
    Endless,
    Tasks,
    Until(Millis),
    Callback,
    Memory(usize),
    Output(usize),
    Workers(usize),
    Interrupted,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const ADVICE: &str = "Use --until 1h or --until never to let it run on.";
        match self {
            Limit::Endless => {
                write!(f, "the program looks endless: 10 virtual minutes and 10,000 tasks have passed. {ADVICE}")
            }
            Limit::Tasks => {
                write!(f, "the program looks endless: it has run 50 million tasks, or for 45 real seconds. {ADVICE}")
            }
            Limit::Until(until) => {
                write!(f, "the program was still running after {until} ms, the time that --until gave it.")
            }
            Limit::Interrupted => write!(f, "the run was interrupted."),
            Limit::Callback => write!(f, "a callback looks endless: it has blocked the loop for too long. {ADVICE}"),
            Limit::Memory(bytes) => {
                write!(f, "the heap has passed {} MiB. Use --max-memory to allow more.", bytes >> 20)
            }
            Limit::Output(bytes) => {
                write!(
                    f,
                    "the program has printed more than {} MiB, too much to keep. Use --max-output to allow more.",
                    bytes >> 20
                )
            }
            Limit::Workers(count) => {
                write!(f, "the program has more than {count} workers at once. Use --max-workers to allow more.")
            }
        }
    }
}
