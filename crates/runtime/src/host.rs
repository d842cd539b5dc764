//! How a host plugs into the kernel, and how another crate adds to a host.

use std::any::Any;
use std::sync::Arc;

use everytick_engine::{Bundle, Context, NativeModule, Result, Value};
use everytick_loop::{Arrival, Job, Reason};
use everytick_world::real::Readiness;

use crate::{Agent, Ending, Process, RunResult, State, Stream};

/// A function of the host, with a number that means something to it.
pub type NativeTask = fn(Context<'_>, u32) -> Result<()>;

/// One crate's built-in JavaScript, and the natives that it calls.
#[derive(Clone, Copy)]
pub struct Builtins {
    pub scripts: Bundle,
    pub natives: &'static [NativeModule],
    /// What those natives keep in each agent.
    pub states: fn() -> Vec<State>,
}

/// What makes an agent Node's, a page's or a web worker's. The defaults are for a host that has no such thing.
pub trait Host: Sync {
    fn builtins(&self) -> &'static [Builtins];
    /// The built-in file that defines the globals.
    fn boot(&self) -> &'static str;
    /// Runs the program and the loop.
    fn main(&self, cx: Context<'_>) -> Result<()>;
    /// The main agent's run is over. No script can run.
    fn on_end(&self, cx: Context<'_>);

    /// Whether microtasks run as soon as no user code is on the stack, as in a browser.
    fn checkpoints_on_empty_stack(&self) -> bool;
    /// Whether `Atomics.wait` is allowed.
    fn may_block(&self) -> bool;
    /// Whether a real run ends once no agent has anything to do. If not, it waits for the outside.
    fn ends_when_quiet(&self) -> bool;

    /// Whether the loop rounds its clock down, so that a timer can be early by the program's.
    fn has_early_timers(&self) -> bool {
        false
    }

    /// Takes in what the loop itself was waiting for: a frame, an idle period, or work of the thread pool. All else is
    /// [pending](crate::pending). It must run no JavaScript, since the agent may be in the middle of a callback.
    fn on_arrival(&self, cx: Context<'_>, arrival: Arrival);
    /// The same for a real socket that has become ready.
    fn on_readiness(&self, _: Context<'_>, _: Readiness) {}
    /// Queues a task that the loop has no rule of its own for.
    fn queue_task(&self, cx: Context<'_>, job: Job, function: NativeTask, argument: u32);
    /// Begins or ends a wait for something that the loop knows nothing of, and must stay alive for.
    fn keep_alive(&self, _: Context<'_>, _begins: bool) {}

    /// Writes what a child process prints. Gives the stream of the run that it goes to instead, if it goes to one.
    fn redirect(&self, _: Context<'_>, stream: Stream, _bytes: &[u8]) -> Option<Stream> {
        Some(stream)
    }

    /// Calls a function that the host's JavaScript has set, such as the one that reports an exception.
    fn call_hook<'js>(&self, cx: Context<'js>, name: &str, arguments: &[Value<'js>]) -> Result<Value<'js>>;
    /// What a user can do about a global or a method of this name that was missing.
    fn advice(&self, name: &str) -> Option<Advice>;
    /// Tells a trace what has changed since it was last told, such as the DOM.
    fn trace_changes(&self, _: Context<'_>) {}

    /// For an embedder: runs a task out of turn, and all that must follow it at once.
    fn run_now(&self, cx: Context<'_>, job: Job, why: Reason, task: NativeTask) -> Result<()>;
    /// For an embedder: whether the program would go on by itself. None if it does for as long as anything is to come.
    fn has_work_ahead(&self, _: Context<'_>) -> Option<bool> {
        None
    }
    /// For an embedder: says whether the loop is to stay, even with nothing to do.
    fn hold_open(&self, _: Context<'_>, _holds: bool) {}
}

/// Which part of a program one run is for, such as a test. Only the harness can read it.
pub type Selection = Arc<dyn Any + Send + Sync>;

/// What runs a program for a purpose of its own, as `everytick test` does. It lives in the main agent.
pub trait Harness: std::any::Any + Send + Sync {
    fn builtins(&self) -> Builtins;
    /// The function that the host of this name calls to start the program.
    fn launcher<'js>(&self, cx: Context<'js>, host: &str) -> Result<Value<'js>>;
    /// False if it loads the program in its own way, and the config's entry is of no account.
    fn starts_entry(&self) -> bool;
    /// Whether a run with these of its states would have been the same so far with `selection`, and with others too.
    fn is_ahead(&self, states: &[State], selection: &Selection) -> bool;
    /// False if it leaves out a part of the program, which may be the part that some input is meant for.
    fn runs_whole_program(&self, cx: Context<'_>) -> bool;
    /// Whether the script of this name is part of a test runner, and not of what that tests.
    fn is_runners(&self, script: &str) -> bool;
    /// Whether it could count a run with this ending as a pass.
    fn may_pass(&self, cx: Context<'_>, ending: &Ending) -> bool;
    /// Has the last word on the run's ending.
    fn conclude(&self, result: &mut RunResult, selection: Option<&Selection>);
    /// The flags of a command that runs the program in the same way.
    fn flags(&self, selection: Option<&Selection>) -> Vec<String>;
}

/// The host of the running agent.
pub(crate) fn host(cx: Context<'_>) -> &'static dyn Host {
    cx.state::<Agent>().host
}

/// The function that the run's harness wants the program started by, if there is a harness.
pub fn launcher<'js>(cx: Context<'js>, host: &str) -> Result<Option<Value<'js>>> {
    Process::of(cx).config.harness.as_ref().map(|harness| harness.launcher(cx, host)).transpose()
}

/// Why a global or a method was not there, in a sentence for the user.
pub enum Advice {
    /// The real runtime has it.
    Unsupported(String),
    /// The real runtime lacks it too.
    OtherHost(String),
}
