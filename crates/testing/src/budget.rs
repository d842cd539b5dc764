//! How far the search of one test may go.

use std::path::PathBuf;

use everytick_explore::report::BoundsJson;
use everytick_explore::{Options, Regex};
use everytick_loop::Bounds;
use serde::{Deserialize, Serialize};

/// Most flakes show within the first of these numbers of runs.
const FIRST_ROUNDS: [u64; 2] = [8, 50];
/// After its usual budget, a test gets this many times as much in each round.
const GROWTH: u64 = 4;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Budget {
    #[serde(with = "BoundsJson")]
    pub bounds: Bounds,
    pub runs: u64,
    /// None if the user has set `runs`.
    pub enough_runs: Option<u64>,
}

/// For the tests that match both its files and its name, where it has them.
pub struct Override {
    pub files: Option<Vec<PathBuf>>,
    pub name: Option<Regex>,
    pub budget: Budget,
}

impl Budget {
    pub fn of(options: &Options) -> Budget {
        Budget { bounds: options.bounds, runs: options.runs, enough_runs: options.enough_runs }
    }

    /// Under `--time`, each round searches anew with more runs. None once the user's own limit has had its round.
    pub(crate) fn in_round(self, round: usize) -> Option<Budget> {
        let first = Vec::from_iter(FIRST_ROUNDS.into_iter().filter(|&runs| runs < self.runs));
        match round.checked_sub(first.len()) {
            None => Some(Budget { runs: first[round], ..self }),
            Some(0) => Some(self),
            Some(later) => {
                let runs = self.enough_runs.and(GROWTH.checked_pow(later as u32))?.checked_mul(self.runs)?;
                Some(Budget { runs, enough_runs: None, ..self })
            }
        }
    }
}
