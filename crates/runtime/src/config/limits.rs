//! The limits at which a run is cut off, and their messages.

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
    /// For each run as a whole, where someone waits for it.
    pub real_time: Option<Duration>,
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
pub(crate) struct TaskProgress {
    pub computed: Millis,
    pub elapsed: Millis,
    pub real_time: Duration,
}

impl Limits {
    pub const USUAL: Limits = Limits {
        until: Until::Endless,
        real_time: None,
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

    pub(crate) fn within_task(&self, now: Millis, task: &TaskProgress) -> Option<Limit> {
        match self.until {
            Until::Endless if task.computed >= LONGEST_COMPUTATION => {
                Some(Limit::Callback("2 billion calls and loop iterations"))
            }
            Until::Endless if task.elapsed >= USUAL_TIME => Some(Limit::Callback("10 virtual minutes")),
            Until::Endless if task.real_time >= LONGEST_REAL_TIME => Some(Limit::Callback("45 real seconds")),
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
    /// With how long the callback has run, in words.
    Callback(&'static str),
    RealTime(Duration),
    Memory(usize),
    Output(usize),
    Workers(usize),
    Interrupted,
}

impl Limit {
    /// What has happened, as the middle of a sentence.
    pub fn cause(self) -> String {
        match self {
            Limit::Endless => "the program looks endless: 10 virtual minutes and 10,000 tasks have passed".to_owned(),
            Limit::Tasks => "the program looks endless: it has run 50 million tasks, or for 45 real seconds".to_owned(),
            Limit::Until(until) => {
                format!("the program was still running after {until} ms, the time that --until gave it")
            }
            Limit::Interrupted => "the run was interrupted".to_owned(),
            Limit::Callback(length) => format!("a callback looks endless: it has blocked the loop for {length}"),
            Limit::RealTime(most) => format!("the run has reached its limit of {} real seconds", most.as_secs_f32()),
            Limit::Memory(bytes) => format!("the heap has passed {} MiB", bytes >> 20),
            Limit::Output(bytes) => format!("the program has printed more than {} MiB, too much to keep", bytes >> 20),
            Limit::Workers(count) => format!("the program has more than {count} workers at once"),
        }
    }

    /// Which flag raises it.
    pub fn advice(self) -> Option<&'static str> {
        match self {
            Limit::Endless | Limit::Tasks | Limit::Callback(_) | Limit::RealTime(_) => {
                Some("Use --until 1h or --until never to let it run on.")
            }
            Limit::Memory(_) => Some("Use --max-memory to allow more."),
            Limit::Output(_) => Some("Use --max-output to allow more."),
            Limit::Workers(_) => Some("Use --max-workers to allow more."),
            Limit::Until(_) | Limit::Interrupted => None,
        }
    }
}
