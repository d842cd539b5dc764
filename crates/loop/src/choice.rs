//! The two kinds of choice: which contender wins a race, and at what time a [`Point`] comes.
//!
//! Every decision of a loop is a race. A contender can win if its earliest time is not after any other's latest.
//! That one rule covers "is this timer due", "which completion is first" and "which queue goes next".

use crate::{Id, Job, Millis, Moment, Order, Point};

/// Makes the choices of a run. An answer outside the bounds is corrected, so any strategy gives a possible run.
pub trait Strategy {
    /// The index of the winner.
    fn pick(&mut self, race: &Race<'_>) -> usize;

    /// The time of a new point.
    fn place(&mut self, slot: &Slot) -> Millis;

    /// Whether the run failed to go where the strategy expected.
    fn departed(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RaceKind {
    /// What happens next: something arrives, a sleeper's timer falls due, or an agent goes on.
    Arrival,
    /// Which timer is due, if any.
    Timer,
    /// Which task queue goes next.
    Queue,
    /// Which of two conflicting system calls takes effect first.
    SystemCall,
    /// Whether data arrives in one segment or in two.
    Segmentation,
    /// Whether timers behave as in Chromium or as in Firefox.
    BrowserProfile,
    /// Whether one of V8's own tasks wakes Node from poll.
    SpuriousWakeup,
}

#[derive(Clone, Copy, Debug)]
pub struct Contender {
    pub job: Job,
    pub earliest: Moment,
    /// None if it can wait for ever.
    pub latest: Option<Moment>,
    /// When it comes on an ideal machine.
    pub usual: Millis,
    /// Set if it comes at one exact moment, as a timer does. When two of those tie, the lower rank always wins.
    pub rank: Option<u64>,
    /// It was overtaken earlier, and now loses whenever it can.
    pub held: bool,
    /// It stands for timers that run nothing of the program's if they come early, such as a runner's timeout.
    pub is_inert: bool,
    /// It is the end of a work request.
    pub is_request: bool,
}

impl Contender {
    /// The rank of the present moment, in a race with the timers that may be due by then.
    pub const RANK_OF_NOW: u64 = u64::MAX;

    /// Identifies the contender in every run. Its index would not, since timers are listed in order of their times.
    pub fn tag(&self) -> u32 {
        self.job.id.0 as u32
    }

    pub fn exactly(job: Job, at: Moment, rank: u64) -> Contender {
        Contender { rank: Some(rank), ..Contender::between(job, at, at, at.ms) }
    }

    pub fn between(job: Job, earliest: Moment, latest: Moment, usual: Millis) -> Contender {
        Contender { job, earliest, latest: Some(latest), usual, ..Contender::untimed(job) }
    }

    /// A contender that can win at any time. Of several, the first is the usual winner.
    pub fn untimed(job: Job) -> Contender {
        Contender {
            job,
            earliest: Moment::ORIGIN,
            latest: None,
            usual: 0,
            rank: None,
            held: false,
            is_inert: false,
            is_request: false,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Race<'a> {
    pub id: Id,
    pub kind: RaceKind,
    pub contenders: &'a [Contender],
    /// The present. Only a contender with an exact moment can be earlier.
    pub floor: Moment,
    /// The winner unless a strategy says otherwise.
    pub usual: usize,
}

impl Race<'_> {
    /// What must be true of the times for `winner` to win.
    pub fn guard(&self, winner: usize) -> impl Iterator<Item = Order> {
        let (first, floor) = (&self.contenders[winner], self.floor);
        let others = self.contenders.iter().enumerate().filter(move |(index, _)| *index != winner);
        others.flat_map(move |(_, other)| {
            let loses_tie = matches!((first.rank, other.rank), (Some(own), Some(theirs)) if own > theirs);
            let in_time = other.latest.map(|later| Order { earlier: first.earliest + Millis::from(loses_tie), later });
            // An overdue timer beats any arrival. An arrival is never overdue: its latest time capped every point.
            let not_overdue = (first.rank.is_none() && other.rank.is_some())
                .then_some(Order { earlier: floor, later: other.earliest });
            in_time.into_iter().chain(not_overdue)
        })
    }

    pub fn find(&self, tag: u32) -> Option<usize> {
        self.contenders.iter().position(|each| each.tag() == tag)
    }

    pub fn can_win(&self, contender: usize) -> bool {
        contender < self.contenders.len() && self.guard(contender).all(|order| order.holds())
    }

    /// Sorts contenders from the most to the least usual.
    pub fn preference(&self, contender: usize) -> impl Ord + use<> {
        let Contender { held, usual, rank, .. } = self.contenders[contender];
        (held, usual, rank, contender)
    }

    /// The contenders that `winner` overtakes, and that are held back if it wins.
    pub fn overtaken_by(&self, winner: usize) -> impl Iterator<Item = &Contender> {
        let overtaken = move |(index, other): &(usize, &Contender)| {
            !other.held && other.rank.is_none() && self.preference(*index) < self.preference(winner)
        };
        let releases = self.contenders[winner].held;
        self.contenders.iter().enumerate().filter(move |each| !releases && overtaken(each)).map(|(_, other)| other)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlotKind {
    /// An agent stops for a while, within a callback or between two.
    Pause,
    /// The thread pool finishes a work request.
    Disk,
    /// Something comes from another machine.
    Network,
    /// A packet comes from another socket of this machine.
    Loopback,
    /// Anything else arrives: a frame, input, a message.
    Delivery,
    /// A mouse button comes up. Usually nothing comes between that and its press.
    Release,
    /// No time, but the value of a [variation](crate::Variation).
    Setting,
}

/// The times that a new point may have.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub id: Id,
    pub point: Point,
    pub kind: SlotKind,
    pub earliest: Millis,
    pub usual: Millis,
    pub latest: Millis,
}
