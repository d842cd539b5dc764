//! Virtual time. Each moment records the point that it counts from, so that the solver can move the two together.

use std::ops::Add;

/// Whole milliseconds: the unit in which loops compare times.
pub type Millis = i64;
/// The unit of work, and of the clocks that a program reads.
pub type Micros = i64;

/// An instant that timing could move: a timer being armed, the loop waking, a read finishing.
/// Points are numbered in the order in which a run makes them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point(pub u32);

impl Point {
    /// The start of the run, which never moves.
    pub const ORIGIN: Point = Point(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A fixed distance from a point, with the value that this has in the present run.
///
/// It has no `Ord` on purpose: a comparison that steers a run must go through the timeline, which logs it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moment {
    pub point: Point,
    pub offset: Millis,
    pub ms: Millis,
}

impl Moment {
    pub const ORIGIN: Moment = Moment { point: Point::ORIGIN, offset: 0, ms: 0 };
}

impl Add<Millis> for Moment {
    type Output = Moment;

    fn add(self, delay: Millis) -> Moment {
        Moment { point: self.point, offset: self.offset + delay, ms: self.ms + delay }
    }
}

/// A difference constraint: `earlier <= later`.
#[derive(Clone, Copy, Debug)]
pub struct Order {
    pub earlier: Moment,
    pub later: Moment,
}

impl Order {
    pub fn holds(&self) -> bool {
        self.earlier.ms <= self.later.ms
    }
}
