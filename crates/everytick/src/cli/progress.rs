//! Progress on standard error: a bar if that is a terminal, and otherwise a line now and then.

use std::io::IsTerminal;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;

use everytick_explore::report::printable;
use everytick_runtime::Progress;
use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Work that ends sooner shows no progress.
const QUIET_SECONDS: f32 = 0.5;

const SECONDS_BETWEEN_NOTES: u64 = 5;
const FIRST_STATUS: Duration = Duration::from_secs(1);
const BETWEEN_TICKS: Duration = Duration::from_millis(250);
const BETWEEN_LINES: Duration = Duration::from_secs(10);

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

/// What a job is busy with. It shows from the first second on.
pub struct Status {
    pub bar: Bar,
    /// Dropping it ends the thread that shows the status.
    _ticker: Sender<()>,
}

impl Status {
    pub fn new(is_quiet: bool) -> Status {
        let (bar, (ticker, dropped)) = (Bar(ProgressBar::hidden()), channel());
        let style = ProgressStyle::with_template("{elapsed:>4} {bar:20} {pos}/{len} {wide_msg}");
        bar.0.set_style(style.expect("the template is well formed"));
        bar.0.set_length(0);
        let shown = bar.0.clone();
        let show = move || {
            let mut wait = FIRST_STATUS;
            while !is_quiet && dropped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                if shown.is_hidden() && !std::io::stderr().is_terminal() {
                    let (seconds, done, all) =
                        (shown.elapsed().as_secs(), shown.position(), shown.length().unwrap_or(0));
                    let counts = if all > 0 { format!(", {done} of {all} searches done") } else { String::new() };
                    super::say(&format!("{seconds} s{counts}: {}", shown.message()));
                    wait = BETWEEN_LINES;
                } else if std::mem::replace(&mut wait, BETWEEN_TICKS) == FIRST_STATUS {
                    shown.set_draw_target(ProgressDrawTarget::stderr());
                }
                shown.tick();
            }
        };
        // Without the thread, the job only shows no progress.
        let _ = std::thread::Builder::new().spawn(show);
        Status { bar, _ticker: ticker }
    }

    pub fn set(&self, words: &str) {
        self.bar.0.set_message(printable(words));
    }
}
