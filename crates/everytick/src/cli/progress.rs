//! A progress bar on standard error, if that is a terminal.

use indicatif::{ProgressBar, ProgressStyle};

/// Work that ends sooner shows no progress.
const QUIET_SECONDS: f32 = 0.5;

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
