//! The event loops of Node and of browsers, with no engine and no I/O.
//!
//! [`node::NodeLoop`] and [`browser::BrowserLoop`] are the two processing models. Each says what runs next, and
//! takes its time from a [`Timeline`], which makes every choice that timing could affect.

pub mod browser;
mod choice;
mod job;
mod log;
mod moment;
pub mod node;
pub mod pool;
mod queue;
mod reason;
mod schedule;
mod timeline;
pub mod trace;
mod variation;

pub use choice::{Contender, Race, RaceKind, Slot, SlotKind, Strategy};
pub use job::{Aspect, Id, Job, Site, noun};
pub use log::{Ceiling, Decision, Deviation, Log, Mark, MarkKind};
pub use moment::{Micros, Millis, Moment, Order, Point};
pub use queue::Queue;
pub use reason::Reason;
pub use schedule::{Bounds, Replay, Schedule};
pub use timeline::{
    Act, AgentId, Arrival, ArrivalId, Clock, Expected, Horizon, Lane, Positions, Reading, Record, Response, Setup,
    Step, Timeline, Turn,
};
pub use variation::{Variant, Variation};
