//! Work for the thread pool that only computes.

use std::sync::{Arc, OnceLock};

use everytick_engine::{Context, IntoJs, Result, Value};
use everytick_loop::Millis;

/// Turns what was computed into a value, back on the loop's thread.
type Conversion = Arc<dyn for<'js> Fn(Context<'js>) -> Result<Value<'js>> + Send + Sync>;

/// Copies share its result, so a run that goes on from a snapshot need not compute it again.
#[derive(Clone)]
pub(crate) struct Computation {
    pub noun: &'static str,
    /// Its duration on an ideal machine.
    pub takes: Millis,
    work: Option<Arc<dyn Fn() -> Conversion + Send + Sync>>,
    result: Option<Conversion>,
}

impl Computation {
    pub fn new<T>(noun: &'static str, takes: Millis, work: impl Fn() -> T + Send + Sync + 'static) -> Computation
    where
        T: for<'js> IntoJs<'js> + Clone + Send + Sync + 'static,
    {
        let known = OnceLock::new();
        let work = move || known.get_or_init(|| conversion(work())).clone();
        Computation { noun, takes, work: Some(Arc::new(work)), result: None }
    }

    /// One whose result is known already.
    pub fn done(noun: &'static str, result: impl for<'js> IntoJs<'js> + Clone + Send + Sync + 'static) -> Computation {
        Computation { noun, takes: 0, work: None, result: Some(conversion(result)) }
    }

    /// Needs no engine, so any thread may do it.
    pub fn perform(&mut self) {
        if let Some(work) = self.work.take() {
            self.result = Some(work());
        }
    }

    pub fn conclude(self, cx: Context<'_>) -> Result<Value<'_>> {
        self.result.map_or_else(|| Ok(cx.undefined()), |convert| convert(cx))
    }
}

fn conversion(result: impl for<'js> IntoJs<'js> + Clone + Send + Sync + 'static) -> Conversion {
    Arc::new(move |cx| cx.value(result.clone()))
}
