//! A work request for the thread pool that only computes.

use everytick_engine::{Context, Result, Value};
use everytick_loop::Millis;

/// Turns what was computed into a value, back on the loop's thread.
type IntoValue = Box<dyn for<'js> FnOnce(Context<'js>) -> Result<Value<'js>> + Send>;

pub(crate) struct Computation {
    pub noun: &'static str,
    /// Its duration on an ideal machine.
    pub takes: Millis,
    work: Option<Box<dyn FnOnce() -> IntoValue + Send>>,
    into_value: Option<IntoValue>,
}

impl Computation {
    pub fn new<T>(noun: &'static str, takes: Millis, work: impl FnOnce() -> T + Send + 'static) -> Computation
    where
        T: for<'js> everytick_engine::IntoJs<'js> + Send + 'static,
    {
        let work = move || -> IntoValue {
            let result = work();
            Box::new(move |cx| cx.value(result))
        };
        Computation { noun, takes, work: Some(Box::new(work)), into_value: None }
    }

    /// Needs no engine, so any thread may do it.
    pub fn perform(&mut self) {
        if let Some(work) = self.work.take() {
            self.into_value = Some(work());
        }
    }

    pub fn conclude(self, cx: Context<'_>) -> Result<Value<'_>> {
        self.into_value.map_or_else(|| Ok(cx.undefined()), |into_value| into_value(cx))
    }
}
