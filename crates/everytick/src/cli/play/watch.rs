//! Holds a job of the playground to its memory and its time for a search, and hears its Stop button.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use everytick_subject::exploring::COULD_NOT_RUN;
use everytick_world::{Stopwatch, lock};

/// After this a search reports what it has. Tracing its outcomes gets as long again.
pub const SEARCH_TIME: Duration = Duration::from_secs(5);
/// A search that has been stopped still makes a few runs, to explain and trace what it found.
const RUN_TIME_AFTER_STOP: Duration = Duration::from_secs(1);
/// The memory limit for all heaps, simulated files and the trace together.
const MOST_RESIDENT_BYTES: usize = 1 << 30;

#[derive(Default)]
pub struct Watch {
    pub run_is_over: Arc<AtomicBool>,
    search_is_over: AtomicBool,
    is_stopped: AtomicBool,
    run: Mutex<Option<Stopwatch>>,
    search: OnceLock<Stopwatch>,
}

impl Watch {
    /// It ends the process if that grows too large.
    pub fn start() -> Arc<Watch> {
        let watch = Arc::new(Watch::default());
        let (listener, timer) = (watch.clone(), watch.clone());
        std::thread::spawn(move || {
            std::io::stdin().lines().map_while(Result::ok).for_each(drop);
            listener.is_stopped.store(true, Ordering::Relaxed);
        });
        std::thread::spawn(move || {
            while memory_stats::memory_stats().is_none_or(|memory| memory.physical_mem < MOST_RESIDENT_BYTES) {
                timer.set_flags();
                everytick_world::real::pause(Duration::from_millis(20));
            }
            std::process::exit(COULD_NOT_RUN.into());
        });
        watch
    }

    pub fn begin_run(&self) {
        let mut run = lock(&self.run);
        *run = Some(Stopwatch::start());
        self.run_is_over.store(false, Ordering::Relaxed);
    }

    /// Gives the flag that ends the search.
    pub fn begin_search(&self) -> &AtomicBool {
        self.search.get_or_init(Stopwatch::start);
        &self.search_is_over
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::Relaxed)
    }

    fn set_flags(&self) {
        let is_stopped = self.is_stopped();
        let is_late = self.search.get().is_some_and(|search| search.elapsed() >= SEARCH_TIME);
        self.search_is_over.store(is_stopped || is_late, Ordering::Relaxed);
        let run = lock(&self.run);
        let is_over = is_stopped && run.is_some_and(|run| run.elapsed() >= RUN_TIME_AFTER_STOP);
        self.run_is_over.store(is_over, Ordering::Relaxed);
    }
}
