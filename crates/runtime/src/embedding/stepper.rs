//! A run that is taken step by step. It lives in a fiber, which halts after each task and wherever it would wait.

use std::cell::{Cell, RefCell};
use std::os::fd::RawFd;
use std::rc::{Rc, Weak};
use std::sync::{Arc, Condvar, Mutex, OnceLock};
use std::task::{Poll, Wake, Waker};
use std::time::Duration;

use everytick_engine::{Context, Result, SourceKind, Value, fiber};
use everytick_loop::trace::Event;
use everytick_loop::{Horizon, Millis, Queue, Reason, Timeline};
use everytick_world::lock;

use super::calls::{self, Answer, Calls};
use crate::agent::messaging::AgentHandle;
use crate::agent::turns::{self, WaitResult};
use crate::agent::{self, gate};
use crate::{Agent, Ending, Run, Sources, call_builtin, host};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Halt {
    /// A task has run, with its ticks and microtasks.
    #[default]
    Ran,
    /// Nothing is left that is due by the horizon. The `next` timer or arrival lies beyond it.
    Waiting { next: Option<Millis>, awaits_rust: bool },
    /// The program has nothing left to do.
    Idle,
}

/// What the embedder and the run tell one another. Only one of them is running at a time.
#[derive(Default)]
pub struct Stepper {
    /// How far the clock may move by waiting.
    pub horizon: Cell<Millis>,
    pub halt: Cell<Halt>,
    /// To be evaluated before anything else, and whether its value is wanted.
    pub script: RefCell<Option<(String, bool)>>,
    /// Of the latest script, once there is one.
    pub answer: RefCell<Option<Answer>>,
    pub signal: Arc<Signal>,
    scripts: Cell<u32>,
    is_released: Cell<bool>,
    run: RefCell<Weak<Run>>,
    /// The time and the number of tasks at the embedder's last call. Only what follows can count as endless.
    pub(crate) unattended_since: Cell<(Millis, u64)>,
}

impl Stepper {
    /// To be called in the fiber, before the main agent starts.
    pub fn attach(self: &Rc<Stepper>, run: &Rc<Run>) {
        self.run.replace(Rc::downgrade(run));
        run.stepper.get_or_init(|| self.clone());
    }

    /// From now on the run halts no more, and ends when it has nothing to do.
    pub fn release(&self) {
        self.is_released.set(true);
    }

    /// Ends the run as soon as it is resumed. False if it is not under way.
    pub fn abort(&self) -> bool {
        self.release();
        self.with(|run| run.end(Ending::Exited(0))).is_some()
    }

    pub fn note_attention(&self) {
        let progress = |time: &Timeline| (time.now().ms, time.tasks());
        self.with(|run| self.unattended_since.set(progress(&run.timeline.borrow())));
    }

    /// None once the run is over.
    pub fn now(&self) -> Option<Millis> {
        self.with(|run| run.timeline.borrow().peek_clock() / 1000)
    }

    pub fn descriptor(&self) -> Option<RawFd> {
        self.with(|run| Some(run.reactor.as_ref()?.borrow().descriptor()))?
    }

    /// Takes the trace events since the last call.
    pub fn take_events<T>(&self, convert: impl FnOnce(Vec<Event>, &Sources) -> T) -> Option<T> {
        self.with(|run| convert(run.timeline.borrow_mut().take_events(), &run.sources.borrow()))
    }

    pub(super) fn is_holding(&self) -> bool {
        !self.is_released.get()
    }

    pub(super) fn waker(&self) -> Waker {
        self.signal.clone().into()
    }

    fn with<T>(&self, action: impl FnOnce(&Run) -> T) -> Option<T> {
        self.run.borrow().upgrade().as_deref().map(action)
    }
}

/// Tells the embedder, however it waits, that one of its futures can go on.
#[derive(Default)]
pub struct Signal {
    /// Whether it is raised, and the task that waits for that.
    state: Mutex<(bool, Option<Waker>)>,
    changed: Condvar,
    /// Of the main agent in a real run, which may be asleep.
    sleeper: OnceLock<AgentHandle>,
}

impl Signal {
    pub fn poll(&self, waker: &Waker) -> Poll<()> {
        let (is_raised, waiting) = &mut *lock(&self.state);
        *waiting = Some(waker.clone());
        if *is_raised { Poll::Ready(()) } else { Poll::Pending }
    }

    pub fn wait(&self, longest: Duration) {
        drop(self.changed.wait_timeout_while(lock(&self.state), longest, |(is_raised, _)| !*is_raised));
    }

    fn take(&self) -> bool {
        std::mem::take(&mut lock(&self.state).0)
    }
}

impl Wake for Signal {
    fn wake(self: Arc<Self>) {
        let (_, waiting) = std::mem::replace(&mut *lock(&self.state), (true, None));
        self.changed.notify_all();
        if let Some(waker) = waiting {
            waker.wake();
        }
        if let Some(handle) = self.sleeper.get() {
            handle.post(|_| {});
        }
    }
}

fn stepper(cx: Context<'_>) -> Option<Rc<Stepper>> {
    let agent = cx.state::<Agent>();
    agent.run.stepper.get().filter(|stepper| stepper.is_holding() && agent.is_main()).cloned()
}

/// For a host to call when a task and its microtasks are over.
pub fn after_task(cx: Context<'_>) -> Result<()> {
    stepper(cx).map_or(Ok(()), |stepper| halt(cx, &stepper, Halt::Ran))
}

/// As [`turns::wait`], for a loop that is between tasks.
pub fn wait_for_work(cx: Context<'_>) -> Result<WaitResult> {
    let Some(stepper) = stepper(cx) else { return turns::wait(cx) };
    cx.state::<Timeline>().set_horizon(Horizon::At(stepper.horizon.get()));
    let woken = turns::wait(cx)?;
    let horizon = cx.state::<Timeline>().set_horizon(Horizon::Unlimited);
    let Horizon::Reached { next } = horizon else {
        poll_futures(cx, &stepper);
        return Ok(woken);
    };
    let awaits_rust = cx.state::<Calls>().are_pending();
    let has_work =
        host(cx).has_work_ahead(cx).unwrap_or_else(|| next.is_some() || AgentHandle::of(cx).are_others_active());
    let state = if has_work || awaits_rust { Halt::Waiting { next, awaits_rust } } else { Halt::Idle };
    halt(cx, &stepper, state).map(|()| woken)
}

fn halt(cx: Context<'_>, stepper: &Stepper, state: Halt) -> Result<()> {
    if agent::is_real(cx) {
        stepper.signal.sleeper.get_or_init(|| AgentHandle::of(cx));
    }
    stepper.halt.set(state);
    loop {
        fiber::suspend();
        if Run::of(cx).ending.borrow().is_some() {
            return Err(cx.terminate());
        }
        if stepper.script.borrow().is_none() {
            break;
        }
        let job = cx.state::<Timeline>().new_job(Queue::Embedder, "evaluation", None);
        host(cx).run_now(cx, job, Reason::Embedder, evaluate)?;
        stepper.halt.set(Halt::Ran);
    }
    host(cx).hold_open(cx, stepper.is_holding());
    poll_futures(cx, stepper);
    Ok(())
}

fn poll_futures(cx: Context<'_>, stepper: &Stepper) {
    if stepper.signal.take() {
        calls::poll(cx, &stepper.waker());
    }
}

fn evaluate(cx: Context<'_>, _: u32) -> Result<()> {
    let Some(stepper) = stepper(cx) else { return Ok(()) };
    let (code, wants_value) = stepper.script.take().unwrap_or_default();
    stepper.scripts.update(|count| count.wrapping_add(1));
    let arguments = [cx.value(code)?, cx.value(wants_value)?, cx.value(stepper.scripts.get())?];
    gate::enter(cx, || call_builtin(cx, "web/embedding.js", "evaluate", &arguments)).map(drop)
}

/// Nothing of the code is kept, since an embedder may make up new code for every frame.
pub(super) fn evaluate_once(cx: Context<'_>, code: String) -> Result<Value<'_>> {
    cx.run_script(&cx.compile("[embedder]", &code, SourceKind::Script, 1, 1)?)
}

/// The promise of an earlier script may settle long after the embedder has given it up.
pub(super) fn answer(cx: Context<'_>, script: u32, is_value: bool, text: String) -> Result<()> {
    if let Some(stepper) = stepper(cx).filter(|stepper| stepper.scripts.get() == script) {
        stepper.answer.replace(Some(if is_value { Ok(text) } else { Err(text) }));
    }
    Ok(())
}
