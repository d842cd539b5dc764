//! The versions of Node that a run can behave as.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A major version of Node.js. They differ in the order of some callbacks.
// Tokens hold the position of a variant, so a new one goes last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum NodeVersion {
    /// Node 22.22.
    V22,
    /// Node 24.16.
    V24,
    /// Node 26.10.
    #[default]
    V26,
}

impl NodeVersion {
    const ALL: [NodeVersion; 3] = [NodeVersion::V22, NodeVersion::V24, NodeVersion::V26];

    /// Its number, such as 22.
    pub fn major(self) -> u32 {
        match self {
            NodeVersion::V22 => 22,
            NodeVersion::V24 => 24,
            NodeVersion::V26 => 26,
        }
    }

    /// The nearest to a major version. Between two it is the later, which grew out of the odd one.
    pub fn nearest(major: u32) -> NodeVersion {
        NodeVersion::ALL.into_iter().find(|version| version.major() >= major).unwrap_or_default()
    }
}

impl fmt::Display for NodeVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Node {}", self.major())
    }
}

impl FromStr for NodeVersion {
    type Err = String;

    fn from_str(text: &str) -> Result<NodeVersion, String> {
        let found = NodeVersion::ALL.into_iter().find(|version| version.major().to_string() == text);
        found.ok_or_else(|| "everytick can behave as Node 22, 24 or 26. Give one of those numbers".to_owned())
    }
}
