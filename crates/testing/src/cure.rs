//! The usual cure for each pattern of flake.

use everytick_explore::Explanation;
use everytick_loop::{Variation, noun};

pub(crate) const LEFTOVER: &str = "Have the earlier test await or cancel what it starts.";
pub(crate) const SHUFFLED: &str = "Set up what the test needs in a hook of its own, and undo what other tests change.";

pub(crate) fn of_variation(variation: Variation) -> &'static str {
    match variation {
        Variation::Phase | Variation::LatePhase | Variation::Tick => {
            "Two readings of the clock can differ. Read it once, freeze it with fake timers, or accept the next unit too."
        }
        Variation::EarlyTimer => "A timer can fire 1 ms early by the clock. Allow for that, or use fake timers.",
        Variation::FileTimes => "File times are coarse. Set them with `utimes`, or compare contents.",
        Variation::FolderOrder => "A folder has no order. Sort its entries.",
        Variation::Cut => "Data comes in any pieces. Call `setEncoding`, or join the chunks before you decode them.",
        Variation::Seed => "Seed or mock the random numbers, or assert only what holds for all of them.",
        Variation::Collection => "Keep a reference for as long as the object is needed, and close what you open.",
        Variation::PortInUse => "Listen on port 0, and ask the server which port it got.",
    }
}

pub(crate) fn of(explanation: &Explanation) -> &'static str {
    let is_timer = |what: &str| what == noun::TIMEOUT || what == noun::INTERVAL;
    let nouns = explanation.swap.as_ref().map(|jobs| jobs.each_ref().map(|job| job.noun.as_str()));
    match (explanation.variation, nouns) {
        (Some(variation), _) => of_variation(variation),
        (_, None) => {
            "The test measures real time, which a busy machine stretches. Use fake timers, or drop the upper bound."
        }
        (_, Some([first, second])) => match (is_timer(first), is_timer(second)) {
            (true, true) => {
                "Two timers race. Use fake timers, or start the later one from the callback of the earlier."
            }
            (true, false) | (false, true) if first == "immediate" || second == "immediate" => {
                "A timer and an immediate have no fixed order. Use one kind for both, or await the one that must be first."
            }
            (true, false) | (false, true) => {
                "A sleep stands in for a wait. Await the operation or its event, or poll for its result."
            }
            (false, false) => {
                "Two operations run at once and can end in either order. Await the first, or accept both orders."
            }
        },
    }
}
