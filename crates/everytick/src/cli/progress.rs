//! Progress on standard error: a bar for a search, if that is a terminal, and notes for one long run.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use everytick_runtime::Progress;
use indicatif::{HumanCount, ProgressBar, ProgressStyle};

/// Work that ends sooner shows no progress.
const QUIET_SECONDS: f32 = 0.5;

const SECONDS_BETWEEN_NOTES: u64 = 5;

/// Writes whole lines, since the program's own output may come between them.
pub fn of_run(limit: Option<Duration>) -> Arc<dyn Fn(Progress) + Send + Sync> {
    let notes = AtomicU64::new(0);
    Arc::new(move |Progress { real_time, now, tasks }| {
        let due = real_time.as_secs() / SECONDS_BETWEEN_NOTES;
        if due <= notes.load(Ordering::Relaxed) || limit.is_some_and(|limit| real_time >= limit) {
            return;
        }
        notes.store(due, Ordering::Relaxed);
        let of_limit = limit.map(|limit| format!(" of at most {}", limit.as_secs())).unwrap_or_default();
        super::say(&format!(
            "still running after {}{of_limit} s, in task {} at {} ms. Ctrl-C stops and explains what has run.",
            real_time.as_secs(),
            HumanCount(tasks),
            HumanCount(now.unsigned_abs())
        ));
    })
}

pub struct Bar(pub ProgressBar);

impl Bar {
    pub fn new(length: u64) -> Bar {
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {msg} Ctrl-C stops and reports.");
        Bar(ProgressBar::new(length).with_style(style.expect("the template is well formed")))
    }

    pub fn show(&self, position: u64, message: impl FnOnce() -> String) {
        if self.0.elapsed().as_secs_f32() > QUIET_SECONDS {
            self.0.set_message(message());
            self.0.set_position(position);
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
