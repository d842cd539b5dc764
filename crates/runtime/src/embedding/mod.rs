//! What a Rust program that embeds a run can do: give it functions, and take it step by step.

mod calls;
mod stepper;

pub use calls::{Answer, Body, Function};
pub(crate) use calls::{Calls, install_functions};
pub use everytick_engine::fiber::Fiber;
use everytick_engine::{NativeModule, natives};
pub use stepper::{Halt, Signal, Stepper, after_task, wait_for_work};

pub(crate) const NATIVES: NativeModule = natives!("web/embedding.native", {
    "call" => calls::call,
    "begin" => calls::begin,
    "evaluateOnce" => stepper::evaluate_once,
    "answer" => stepper::answer,
});
