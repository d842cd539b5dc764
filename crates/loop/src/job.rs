//! Jobs: the callbacks of a run, each with an identity that is the same in every run.

/// A stable identity: a hash of causal parent, call site and occurrence.
///
/// Schedule tokens store these, so the mixing below is part of their format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u64);

impl Id {
    #[must_use]
    pub fn with(self, part: u64) -> Id {
        // The finalizer of SplitMix64.
        let mut bits = (self.0.rotate_left(23) ^ part).wrapping_add(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Id(bits ^ (bits >> 31))
    }

    #[must_use]
    pub fn with_bytes(self, bytes: &[u8]) -> Id {
        let words = bytes.chunks(8).map(|chunk| chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        words.fold(self.with(bytes.len() as u64), Id::with)
    }
}

/// A place in the user's code. `file` indexes a list that the host keeps for the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    pub file: u32,
    pub line: u32,
    pub column: u32,
    /// For a site in a package, the host's number for the user's line that led there, or else 0. It is only shown, so
    /// no identity and no choice may depend on it.
    pub blamed: u32,
}

impl Site {
    pub fn new(file: u32, line: u32, column: u32) -> Site {
        Site { file, line, column, blamed: 0 }
    }
}

/// One future or running callback.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Job {
    /// Counts up through one run; traces use it.
    pub serial: u64,
    pub id: Id,
    /// The causal chain. A job continues its parent's chain if it is the first that the parent asks for.
    pub chain: Id,
    /// What reports call it: "timeout", "read".
    pub noun: &'static str,
    pub site: Option<Site>,
}

impl Job {
    /// Stands for the loop itself, before any job has run.
    pub(crate) const LOOP: Job = Job { serial: 0, id: Id(0), chain: Id(0), noun: noun::LOOP, site: None };

    /// Whether this stands for an agent's loop rather than for a callback.
    pub fn is_loop(&self) -> bool {
        self.noun == noun::LOOP
    }

    /// The same job under another identity, for one more choice that concerns it.
    #[must_use]
    pub fn aspect(self, aspect: Aspect) -> Job {
        Job { id: self.id.with(aspect.number()), ..self }
    }
}

/// Tells apart the choices that concern one job. Those with a number count from 0.
#[derive(Clone, Copy)]
pub enum Aspect {
    Nth(u64),
    Successor,
    NewAgent,
    Resumption,
    ArrivalTime,
    SystemCall,
    MouseRelease,
    QueueHead,
    IdlePeriod,
    BrowserProfile,
    ClockReading,
    SpuriousWakeup,
    FrameAlarm(u64),
    SecondSegment,
    Reply(u64),
    Setting,
}

impl Aspect {
    /// Stored tokens depend on these. So a number never changes, even where two aspects share it.
    fn number(self) -> u64 {
        match self {
            Aspect::Nth(index) => index,
            Aspect::Successor => 0,
            Aspect::NewAgent => 1,
            Aspect::Resumption => 3,
            Aspect::ArrivalTime => 4,
            Aspect::SystemCall | Aspect::MouseRelease => 5,
            Aspect::QueueHead => 6,
            Aspect::IdlePeriod => 7,
            Aspect::BrowserProfile => 8,
            Aspect::ClockReading => 9,
            Aspect::SpuriousWakeup => 10,
            Aspect::FrameAlarm(index) => 10 + index,
            Aspect::SecondSegment => 16,
            Aspect::Reply(index) => 17 + index,
            Aspect::Setting => u64::MAX,
        }
    }
}

/// The values of [`Job::noun`] that code tests for. The others are only shown.
pub mod noun {
    pub const LOOP: &str = "loop";
    pub const TIMEOUT: &str = "timeout";
    pub const INTERVAL: &str = "interval";
    pub const FRAME: &str = "frame";
    pub const CLICK: &str = "click";
}
