//! What it takes to bring an outcome about, in plain words.

use everytick_loop::{Deviation, Job, Millis, RaceKind, Record, SlotKind, Variation};
use serde::{Deserialize, Serialize};

use crate::{Inspect, Run};

/// Even an idle machine often loses this much.
const ORDINARY_DELAY: Millis = 2;

/// How hard it is for real timing to give an outcome, easiest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(tag = "timing", content = "pause")]
pub enum Difficulty {
    #[default]
    #[serde(rename = "the default run")]
    Default,
    /// The order of I/O, the phase of frames, the latency of other machines, short pauses.
    #[serde(rename = "ordinary timing")]
    Ordinary,
    /// With the total delay that it needs.
    #[serde(rename = "under load")]
    UnderLoad(Millis),
    /// A browser would have to pick among its queues as Chromium does not.
    #[serde(rename = "allowed by the standard")]
    StandardOnly,
}

impl Difficulty {
    pub(crate) fn of(record: &Record) -> Difficulty {
        let swaps_queues = |each: &Deviation| matches!(each, Deviation::Overtake { kind: RaceKind::Queue, .. });
        match record.total_delay() {
            _ if record.schedule.is_empty() => Difficulty::Default,
            _ if record.deviations.iter().any(swaps_queues) => Difficulty::StandardOnly,
            ..=ORDINARY_DELAY => Difficulty::Ordinary,
            delay => Difficulty::UnderLoad(delay),
        }
    }
}

/// One of two jobs that changed places.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SwappedJob {
    #[serde(rename = "what")]
    pub noun: String,
    /// As in `app.js:4`. Input comes from no line.
    #[serde(rename = "site")]
    pub place: Option<String>,
    #[serde(rename = "source")]
    pub source_line: Option<String>,
}

impl SwappedJob {
    fn of(job: Job, program: &dyn Inspect) -> SwappedJob {
        let source_line = job.site.and_then(|site| program.source_line(site));
        SwappedJob { noun: job.noun.to_owned(), place: job.site.map(|site| program.place(site)), source_line }
    }
}

impl std::fmt::Display for SwappedJob {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "the {}", self.noun)?;
        self.place.iter().try_for_each(|place| write!(f, " at {place}"))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Explanation {
    #[serde(flatten)]
    pub difficulty: Difficulty,
    /// The first job runs ahead of the second. In the default run it comes after it.
    pub swap: Option<[SwappedJob; 2]>,
    pub needs: Vec<String>,
    /// The first that it needs.
    #[serde(skip)]
    pub variation: Option<Variation>,
}

/// Both runs must have kept the order of their tasks.
pub(crate) fn explain(default: &Run, other: &Run) -> Explanation {
    let (record, program) = (&other.record, &*other.program);
    let swap = swapped_calls(record).map(|[winner, loser]| told_apart([(winner, other), (loser, other)]));
    let mut needs: Vec<String> = record.deviations.iter().filter_map(|each| in_words(each, record, program)).collect();
    needs.dedup();
    let variation = record.deviations.iter().find_map(|deviation| match deviation {
        Deviation::Setting { variation, .. } => Some(*variation),
        _ => None,
    });
    let swap = swap.or_else(|| swapped_tasks(default, other));
    Explanation { difficulty: Difficulty::of(record), swap, needs, variation }
}

fn swapped_calls(record: &Record) -> Option<[Job; 2]> {
    record.deviations.iter().find_map(|deviation| match *deviation {
        Deviation::Overtake { kind: RaceKind::SystemCall, winner, loser } => Some([winner, loser]),
        _ => None,
    })
}

/// The first task that lost its place, and the last that got ahead of it.
fn swapped_tasks(default: &Run, other: &Run) -> Option<[SwappedJob; 2]> {
    let (usual, tasks) = (&default.record.order, &other.record.order);
    let first_change = usual.iter().zip(tasks).position(|(usual, task)| usual.id != task.id)?;
    let (displaced, rest) = (usual[first_change], &tasks[first_change..]);
    let ahead = rest.iter().position(|task| task.id == displaced.id).map_or(&rest[..1], |place| &rest[..place]);
    Some(told_apart([(*ahead.last()?, other), (displaced, default)]))
}

/// Two jobs from one line, such as that of a helper, are named by the nearest calls that differ.
fn told_apart(jobs: [(Job, &Run); 2]) -> [SwappedJob; 2] {
    let own = jobs.map(|(job, run)| SwappedJob::of(job, &*run.program));
    let [first, second] = jobs.map(|(job, run)| {
        let stack = run.record.stacks.get(&job.serial).into_iter().flatten();
        stack.map(move |&site| SwappedJob::of(Job { site: Some(site), ..job }, &*run.program))
    });
    let callers = first.zip(second).find(|(first, second)| first.place != second.place);
    callers.filter(|_| own[0].place == own[1].place).map_or(own, <[_; 2]>::from)
}

fn in_words(deviation: &Deviation, record: &Record, program: &dyn Inspect) -> Option<String> {
    let name = |job| SwappedJob::of(job, program).to_string();
    let is_timed =
        |own: Job| record.deviations.iter().any(|each| matches!(each, Deviation::Late { job, .. } if job.id == own.id));
    Some(match *deviation {
        Deviation::Pause { job, ms, .. } if ms < 0 => {
            format!("{} is over before the clock's next millisecond", name(job))
        }
        Deviation::Pause { site: Some(site), ms, .. } => format!("a {ms} ms pause before {}", program.place(site)),
        Deviation::Pause { job, ms, .. } if job.is_loop() => format!("a {ms} ms pause at the start"),
        Deviation::Pause { job, ms, .. } => format!("a {ms} ms pause after {}", name(job)),
        Deviation::Late { job, kind, ms, .. } => {
            let verb = if kind == SlotKind::Disk { "finishes" } else { "comes" };
            format!("{} {verb} {} ms {}", name(job), ms.abs(), if ms < 0 { "early" } else { "late" })
        }
        Deviation::Setting { variation, site, value } => setting_in_words(
            variation,
            &site.map(|site| format!(" at {}", program.place(site))).unwrap_or_default(),
            value,
        ),
        Deviation::Overtake { kind, winner, loser } => match kind {
            RaceKind::Arrival if is_timed(winner) || is_timed(loser) => return None,
            RaceKind::Arrival if winner.is_loop() && loser.is_loop() => "another thread gets ahead".to_owned(),
            RaceKind::Arrival if loser.is_loop() => format!("{} is there a turn of the loop sooner", name(winner)),
            RaceKind::Arrival | RaceKind::Timer => format!("{} takes a little longer", name(loser)),
            RaceKind::Queue => format!("the browser runs {} ahead of {}", name(winner), name(loser)),
            RaceKind::SystemCall => format!("a system call of {} lands before one of {}", name(winner), name(loser)),
            RaceKind::Segmentation => format!("{} comes in two parts", name(winner)),
            RaceKind::SpuriousWakeup => "one of Node's own tasks comes in another turn of the loop".to_owned(),
            RaceKind::BrowserProfile => "timers behave as in Firefox".to_owned(),
        },
    })
}

fn setting_in_words(variation: Variation, at: &str, value: Millis) -> String {
    match variation {
        Variation::Phase | Variation::LatePhase => {
            format!("a second of the date ends {} ms after the start", 1000 - value % 1000)
        }
        Variation::Tick => format!("a millisecond ends just before the clock is read{at}"),
        Variation::EarlyTimer => format!("a timer fires up to 1 ms early by the clock that is read{at}"),
        Variation::FileTimes => format!("the file system's coarse clock is {value} ms behind{at}"),
        Variation::FolderOrder => format!("the folder that is read{at} has its entries in another order"),
        Variation::Cut => format!("the write{at} comes in two parts, cut within a character after {value} bytes"),
        Variation::Seed => format!("other random numbers, from the one that is drawn{at} on"),
        Variation::Collection => "garbage is collected".to_owned(),
        Variation::PortInUse => format!("port {value} is in use{at}"),
    }
}
