//! The last resort, for what no run can notice by itself: one built-in call that takes for ever, and memory outside
//! the heaps, such as that of files, messages and nodes. It ends the process, since nothing else can stop those.

use std::sync::atomic::Ordering;
use std::time::Duration;

use everytick_runtime::agent::gate::PULSE;
use everytick_runtime::{Until, snapshot};
use everytick_subject::exploring::CUT_OFF;
use everytick_subject::{Mode, Request};
use everytick_world::Stopwatch;
use rustix::time::{ClockId, clock_gettime};

use super::say;

const INTERVAL: Duration = Duration::from_millis(100);
/// Longer than a run gives a callback, so that the run gets to name it if it can.
const LONGEST_CALLBACK: Duration = Duration::from_secs(52);
/// A process that computes less than this part of the time is waiting, perhaps for its input or its reader.
const BUSY_SHARE: u32 = 20;
/// Room for everytick itself, on top of twice the heap's limit.
const SPARE_BYTES: usize = 512 << 20;

fn most_bytes(request: &Request) -> usize {
    request.config.limits.memory.saturating_mul(2).saturating_add(SPARE_BYTES)
}

fn resident_bytes() -> usize {
    memory_stats::memory_stats().map_or(0, |usage| usage.physical_mem)
}

/// Whether memory left from earlier runs could make a later one reach the limit.
pub fn holds_much_memory(request: &Request) -> bool {
    resident_bytes() > most_bytes(request) / 4
}

pub fn start(request: &Request) {
    let most_bytes = most_bytes(request);
    let limits_time = request.config.limits.until == Until::Endless && matches!(request.mode, Mode::Simulated { .. });
    // Without the thread, the limits that a run keeps still hold.
    let _ = std::thread::Builder::new().spawn(move || {
        say(&format!("cut off: {}", wait_for_trouble(most_bytes, limits_time)));
        std::process::exit(CUT_OFF.into())
    });
}

fn wait_for_trouble(most_bytes: usize, limits_time: bool) -> String {
    let (mut stuck_for, mut computed) = (Duration::ZERO, Duration::ZERO);
    loop {
        let stopwatch = Stopwatch::start();
        everytick_world::real::pause(INTERVAL);
        // Snapshots have a limit of their own, and must not change how a search ends.
        if resident_bytes().saturating_sub(snapshot::reserved_bytes()) > most_bytes {
            return format!("all memory together has passed {} MiB. Use --max-memory to allow more.", most_bytes >> 20);
        }
        let before =
            std::mem::replace(&mut computed, clock_gettime(ClockId::ProcessCPUTime).try_into().unwrap_or_default());
        if PULSE.swap(false, Ordering::Relaxed) {
            stuck_for = Duration::ZERO;
        } else if computed.saturating_sub(before) > stopwatch.elapsed() / BUSY_SHARE {
            stuck_for += stopwatch.elapsed();
        }
        if limits_time && stuck_for > LONGEST_CALLBACK {
            let seconds = LONGEST_CALLBACK.as_secs();
            return format!(
                "a callback has been in a built-in function past its {seconds} s. Use --until never to let it run on."
            );
        }
    }
}
