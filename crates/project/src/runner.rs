//! The test runners that we can drive.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Runner {
    Node,
    Mocha,
    Jest,
    Vitest,
    Ava,
    Tape,
    Tap,
    Uvu,
}

impl Runner {
    pub const ALL: [Runner; 8] =
        [Self::Node, Self::Mocha, Self::Jest, Self::Vitest, Self::Ava, Self::Tape, Self::Tap, Self::Uvu];

    /// The name of its package and of its command, which `--runner` takes too.
    pub fn name(self) -> &'static str {
        match self {
            Self::Node => "node",
            Self::Mocha => "mocha",
            Self::Jest => "jest",
            Self::Vitest => "vitest",
            Self::Ava => "ava",
            Self::Tape => "tape",
            Self::Tap => "tap",
            Self::Uvu => "uvu",
        }
    }

    pub(crate) fn packages() -> impl Iterator<Item = Runner> {
        Self::ALL.into_iter().filter(|runner| *runner != Self::Node)
    }
}

impl fmt::Display for Runner {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Node => "node:test",
            Self::Mocha => "Mocha",
            Self::Jest => "Jest",
            Self::Vitest => "Vitest",
            Self::Ava => "AVA",
            Self::Tape | Self::Tap | Self::Uvu => self.name(),
        })
    }
}

impl FromStr for Runner {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_named = |runner: &Runner| text.eq_ignore_ascii_case(runner.name()) || text == runner.to_string();
        let unknown = || format!("the runners are {}", Self::ALL.map(Self::name).join(", "));
        Self::ALL.into_iter().find(is_named).ok_or_else(unknown)
    }
}
