//! One search on many machines, with no coordinator: all make the same first runs, and then each takes its
//! share of the branches that are left.

use std::fmt;
use std::str::FromStr;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::{Exploration, Finding};

const MOST_SHARDS: u32 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// From 0.
    pub index: u32,
    pub count: u32,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 0, count: 1 };

    /// Whether the item with this number is this shard's. Shards take items in turn.
    pub fn has(self, number: usize) -> bool {
        number % self.count as usize == self.index as usize
    }

    fn is_valid(self) -> bool {
        self.index < self.count && self.count <= MOST_SHARDS
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        let parse =
            |(index, count): (&str, &str)| Some(Shard { index: index.parse().ok()?, count: count.parse().ok()? });
        let advice = format!("use I/N with I from 0 to N-1, such as 0/4 to 3/4, and at most {MOST_SHARDS} shards");
        text.split_once('/').and_then(parse).filter(|shard| shard.is_valid()).ok_or(advice)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Split {
    /// How many runs every shard has made.
    pub common_runs: u64,
    /// A hash of the branches that were then divided.
    pub frontier: u32,
}

/// What one shard has written.
pub struct ShardReport<T> {
    pub file: String,
    pub shard: Shard,
    /// What all shards of one job agree in, each under the name that an error gives it.
    pub shared_settings: Vec<(&'static str, String)>,
    pub content: T,
}

/// The contents in the order of their shards, if they belong together and each is there once.
pub fn assemble<T>(mut parts: Vec<ShardReport<T>>) -> Result<Vec<T>, String> {
    parts.sort_by_key(|part| part.shard.index);
    let first = parts.first().ok_or("there is no report to merge.")?;
    for ShardReport { file, shard, shared_settings, .. } in &parts {
        if !shard.is_valid() || shard.count != first.shard.count {
            let (other, its_shard) = (&first.file, first.shard);
            return Err(format!(
                "{file} is shard {shard}, and {other} is shard {its_shard}. Give each the same N in --shard I/N."
            ));
        }
        if let Some(((what, own), (_, other))) =
            shared_settings.iter().zip(&first.shared_settings).find(|(own, other)| own != other)
        {
            return Err(format!(
                "{file} and {} differ in the {what}: `{own}` and `{other}`. Run every shard alike, from one checkout.",
                first.file
            ));
        }
    }
    if let Some([one, other]) = parts.array_windows().find(|[one, other]| one.shard == other.shard) {
        return Err(format!("{} and {} are both shard {}. Leave one out.", one.file, other.file, one.shard));
    }
    let (count, present) = (first.shard.count, FxHashSet::from_iter(parts.iter().map(|part| part.shard.index)));
    let missing: Vec<_> =
        (0..count).filter(|index| !present.contains(index)).map(|index| format!("{index}/{count}")).collect();
    match missing.len() {
        0 => Ok(parts.into_iter().map(|part| part.content).collect()),
        1 => Err(format!("shard {} is missing. Run it, and name its report too.", missing[0])),
        _ => Err(format!("shards {} are missing. Run them, and name their reports too.", missing.join(", "))),
    }
}

/// The whole search. It claims only the depth that every shard has finished.
pub fn merge(parts: Vec<ShardReport<Exploration>>) -> Result<Exploration, String> {
    let whole = assemble(parts)?.into_iter().reduce(|mut whole, part| {
        let (all, own) = (&mut whole.coverage, part.coverage);
        all.runs += own.runs.saturating_sub(own.split.map_or(own.runs, |split| split.common_runs));
        all.random_runs += own.random_runs;
        all.untried_depth = all.untried_depth.into_iter().chain(own.untried_depth).min();
        all.gaps.extend(own.gaps);
        all.read_clock |= own.read_clock;
        whole.outcomes.extend(part.outcomes);
        whole.cut_off.extend(part.cut_off);
        // An order is left out only if no shard found it.
        whole.left_out = whole.left_out.filter(|nearest| part.left_out.as_ref() == Some(nearest));
        whole
    });
    let mut whole = whole.expect("there is a shard");
    keep_simplest(&mut whole.outcomes);
    keep_simplest(&mut whole.cut_off);
    Ok(whole)
}

fn keep_simplest(findings: &mut Vec<Finding>) {
    findings.sort_by_key(|finding| (finding.rank(), finding.token.schedule.len()));
    let mut seen = FxHashSet::default();
    findings.retain(|Finding { outcome, .. }| seen.insert(outcome.identity().unwrap_or_else(|| outcome.clone())));
}
