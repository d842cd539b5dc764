//! Which line a trace shows for a job that a package has asked for.

use everytick_loop::trace::{Event, What};
use everytick_loop::{Job, Site};
use everytick_runtime::Sources;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy)]
enum Conduct {
    Silent,
    Printed,
    /// The first of the user's statements that it ran.
    Ran(Site),
}

/// A job that ran none of the user's code is left to its package, so that the account can fold it. One that ran some,
/// and has no line of theirs to blame, is shown at its first statement.
pub(crate) fn fit_to_conduct(events: &mut [Event], sources: &Sources) {
    let conducts = conducts(events);
    for event in events {
        let What::Enqueue { job: Job { serial, site: Some(site), .. }, .. } = &mut event.what else { continue };
        match conducts.get(serial) {
            Some(Conduct::Silent) => site.blamed = 0,
            Some(Conduct::Ran(first)) if site.blamed == 0 && sources.is_in_package(*site) => *site = *first,
            _ => {}
        }
    }
}

/// Of each job that has started.
fn conducts(events: &[Event]) -> FxHashMap<u64, Conduct> {
    let (mut conducts, mut running, mut stacks) =
        (FxHashMap::default(), FxHashMap::<_, Vec<u64>>::default(), Vec::new());
    for Event { agent, what, .. } in events {
        let running = running.entry(agent.0).or_default();
        let conduct = running.last().and_then(|job| conducts.get_mut(job));
        match (what, conduct) {
            (What::Start { job, .. }, _) => {
                running.push(*job);
                conducts.insert(*job, Conduct::Silent);
            }
            (What::End { .. }, _) => _ = running.pop(),
            (What::Stack { site, .. }, _) => stacks.push(*site),
            (What::Statement(stack), Some(conduct @ (Conduct::Silent | Conduct::Printed))) => {
                *conduct = Conduct::Ran(stacks[*stack as usize]);
            }
            (What::Stdout(_) | What::Stderr(_), Some(conduct @ Conduct::Silent)) => *conduct = Conduct::Printed,
            _ => {}
        }
    }
    conducts
}
