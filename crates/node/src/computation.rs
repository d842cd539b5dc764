//! A trip through the thread pool that only computes.

use everytick_engine::{Context, Result, Value};
use everytick_loop::Millis;

/// Turns what was computed into a value, back on the loop's thread.
type Conclusion = Box<dyn for<'js> FnOnce(Context<'js>) -> Result<Value<'js>> + Send>;

pub(crate) struct Computation {
    pub noun: &'static str,
    /// On an ideal machine.
    pub takes: Millis,
    work: Option<Box<dyn FnOnce() -> Conclusion + Send>>,
    conclusion: Option<Conclusion>,
}

impl Computation {
    pub fn new<T>(noun: &'static str, takes: Millis, work: impl FnOnce() -> T + Send + 'static) -> Computation
    where
        T: for<'js> everytick_engine::IntoJs<'js> + Send + 'static,
    {
        let work = move || -> Conclusion {
            let result = work();
            Box::new(move |cx| cx.value(result))
        };
        Computation { noun, takes, work: Some(Box::new(work)), conclusion: None }
    }

    /// Needs no engine, so any thread may do it.
    pub fn perform(&mut self) {
        if let Some(work) = self.work.take() {
            self.conclusion = Some(work());
        }
    }

    pub fn conclude(self, cx: Context<'_>) -> Result<Value<'_>> {
        self.conclusion.map_or_else(|| Ok(cx.undefined()), |conclusion| conclusion(cx))
    }
}
