//! An exploration as text for a person, and as JSON for a program.

mod difference;
mod json;
mod text;

use std::sync::LazyLock;

pub use difference::{escaped, printable};
use everytick_loop::Millis;
pub use json::{BoundsJson, Report};
pub use text::{
    bounds_in_words, causes, count, delays_in_words, heading, nearest, text, timing, varied_in_words, verdict,
};

use crate::{Bound, Difficulty, End, Gap, Outcome, Regex, Token};

/// What a report needs to know about how the program was started.
pub struct Setting<'a> {
    /// Such as "Node 26".
    pub runtime: &'a str,
    /// A page has no disk.
    pub has_disk: bool,
    /// The shell command that replays a token.
    pub replay: &'a dyn Fn(&Token) -> String,
}

/// The file and the line of an error's innermost frame outside packages.
pub fn users_frame(error: &str) -> Option<(&str, &str)> {
    static FRAME: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^\s+at (?:.*\(|async )?(?:file://)?(.+):(\d+):\d+\)?$").expect("it is valid"));
    let own = error.lines().filter(|line| !line.contains("node_modules/") && !line.contains("node:"));
    own.filter_map(|line| FRAME.captures(line)).map(|frame| frame.extract().1).map(|[file, line]| (file, line)).next()
}

pub(crate) fn reason(outcome: &Outcome) -> &str {
    match &outcome.end {
        End::Exited => "",
        End::Starved(reason) | End::CutOff { reason, .. } | End::Unable(reason) => reason,
    }
}

impl Difficulty {
    fn name(self) -> &'static str {
        match self {
            Difficulty::Default => "the default run",
            Difficulty::Ordinary => "ordinary timing",
            Difficulty::UnderLoad(_) => "under load",
            Difficulty::StandardOnly => "allowed by the standard",
        }
    }
}

impl Bound {
    fn flag(self) -> &'static str {
        match self {
            Bound::Lag => "--lag",
            Bound::Disk => "--disk-latency",
            Bound::Network => "--network-latency",
            Bound::Total => "--total-delay",
        }
    }
}

impl Gap {
    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Gap::Interrupted => "The search was interrupted.",
            Gap::CutOff => "Some runs were cut off.",
            Gap::TooManyLimits => "The search stopped early, since its runs kept reaching a limit.",
            Gap::Spin => "In a loop that spins, only some turns were varied.",
            Gap::LongRun => "In runs this long, only the first part was varied.",
            Gap::Departed => {
                "Some runs took another course than was planned for them, as the clock steers the program."
            }
            Gap::Unrepeatable => "An outcome did not replay and is left out. That is a fault of everytick.",
            Gap::TooManyOutcomes => "There were too many outcomes to keep them all.",
            Gap::Variants => "Not every variation beside timing was tried.",
        }
    }
}

/// `space` goes between the number and the unit.
fn duration(ms: Millis, space: &str) -> String {
    if ms > 0 && ms % 1000 == 0 { format!("{}{space}s", ms / 1000) } else { format!("{ms}{space}ms") }
}
