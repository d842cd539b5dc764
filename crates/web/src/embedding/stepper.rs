//! A run that is taken step by step. It lives in a fiber, which halts after each task and wherever it would wait.

use std::cell::{Cell, RefCell};
use std::os::fd::RawFd;
use std::rc::{Rc, Weak};
use std::sync::{Arc, Condvar, Mutex, OnceLock};
use std::task::{Poll, Wake, Waker};
use std::time::Duration;

use everytick_engine::{Context, Result, SourceKind, Value, fiber};
use everytick_loop::trace::Event;
use everytick_loop::{Horizon, Job, Millis, Queue, Timeline};

use super::calls::{self, Answer, Calls};
use crate::agent::mail::{Address, lock};
use crate::agent::turns::{self, Woken};
use crate::agent::{self, NativeTask, execution, gate};
use crate::{Agent, Ending, Execution, Sources, call_builtin};

/// What a host does for a pilot.
pub struct Driver {
    /// Runs a task out of turn, and all that must follow it at once.
    pub run_now: fn(Context<'_>, Job, &'static str, NativeTask) -> Result<()>,
    /// Whether the program would go on by itself. None if it does so for as long as anything is to come.
    pub has_work_ahead: fn(Context<'_>) -> Option<bool>,
    /// Says whether the loop is to stay, even with nothing to do.
    pub hold_open: fn(Context<'_>, bool),
}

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
pub struct Pilot {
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
    execution: RefCell<Weak<Execution>>,
    /// The time and the number of tasks when the embedder last had a say. What it asks for is not endless.
    pub(crate) unattended_since: Cell<(Millis, u64)>,
}

impl Pilot {
    /// To be called in the fiber, before the main agent starts.
    pub fn board(self: &Rc<Pilot>, execution: &Rc<Execution>) {
        self.execution.replace(Rc::downgrade(execution));
        execution.pilot.get_or_init(|| self.clone());
    }

    /// From now on the run halts no more, and ends when it has nothing to do.
    pub fn release(&self) {
        self.is_released.set(true);
    }

    /// Ends the run as soon as it is resumed. False if it is not under way.
    pub fn abort(&self) -> bool {
        self.release();
        self.with(|execution| execution.end(Ending::Exited(0))).is_some()
    }

    pub fn note_attention(&self) {
        let progress = |time: &Timeline| (time.now().ms, time.tasks());
        self.with(|execution| self.unattended_since.set(progress(&execution.timeline.borrow())));
    }

    /// None once the run is over.
    pub fn now(&self) -> Option<Millis> {
        self.with(|execution| execution.timeline.borrow().peek_clock() / 1000)
    }

    pub fn descriptor(&self) -> Option<RawFd> {
        self.with(|execution| Some(execution.reactor.as_ref()?.borrow().descriptor()))?
    }

    /// Takes the trace events since the last call.
    pub fn take_events<T>(&self, convert: impl FnOnce(Vec<Event>, &Sources) -> T) -> Option<T> {
        self.with(|execution| convert(execution.timeline.borrow_mut().take_events(), &execution.sources.borrow()))
    }

    pub(super) fn is_holding(&self) -> bool {
        !self.is_released.get()
    }

    pub(super) fn waker(&self) -> Waker {
        self.signal.clone().into()
    }

    fn with<T>(&self, action: impl FnOnce(&Execution) -> T) -> Option<T> {
        self.execution.borrow().upgrade().as_deref().map(action)
    }
}

/// Tells the embedder, however it waits, that one of its futures can go on.
#[derive(Default)]
pub struct Signal {
    /// Whether it is raised, and the task that waits for that.
    state: Mutex<(bool, Option<Waker>)>,
    changed: Condvar,
    /// Of the main agent in a real run, which may be asleep.
    sleeper: OnceLock<Address>,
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
        waiting.into_iter().for_each(Waker::wake);
        self.sleeper.get().into_iter().for_each(|address| address.post(|_| {}));
    }
}

fn pilot(cx: Context<'_>) -> Option<Rc<Pilot>> {
    let agent = cx.state::<Agent>();
    agent.execution.pilot.get().filter(|pilot| pilot.is_holding() && agent.is_main()).cloned()
}

/// For a driver to call when a task and its microtasks are over.
pub fn after_task(cx: Context<'_>, driver: &Driver) -> Result<()> {
    pilot(cx).map_or(Ok(()), |pilot| halt(cx, &pilot, driver, Halt::Ran))
}

/// As [`turns::wait`], for a loop that is between tasks.
pub fn wait_for_work(cx: Context<'_>, driver: &Driver) -> Result<Woken> {
    let Some(pilot) = pilot(cx) else { return turns::wait(cx) };
    cx.state::<Timeline>().set_horizon(Horizon::At(pilot.horizon.get()));
    let woken = turns::wait(cx)?;
    let horizon = cx.state::<Timeline>().set_horizon(Horizon::Unlimited);
    let Horizon::Reached { next } = horizon else {
        poll_futures(cx, &pilot);
        return Ok(woken);
    };
    let awaits_rust = cx.state::<Calls>().are_pending();
    let has_work = (driver.has_work_ahead)(cx).unwrap_or_else(|| next.is_some() || Address::of(cx).has_busy_company());
    let state = if has_work || awaits_rust { Halt::Waiting { next, awaits_rust } } else { Halt::Idle };
    halt(cx, &pilot, driver, state).map(|()| woken)
}

fn halt(cx: Context<'_>, pilot: &Pilot, driver: &Driver, state: Halt) -> Result<()> {
    if agent::is_real(cx) {
        pilot.signal.sleeper.get_or_init(|| Address::of(cx));
    }
    pilot.halt.set(state);
    loop {
        fiber::suspend();
        if execution(cx).ending.borrow().is_some() {
            return Err(cx.terminate());
        }
        if pilot.script.borrow().is_none() {
            break;
        }
        let job = cx.state::<Timeline>().new_job(Queue::Embedder, "evaluation", None);
        (driver.run_now)(cx, job, "the embedder evaluates code between two tasks", evaluate)?;
        pilot.halt.set(Halt::Ran);
    }
    (driver.hold_open)(cx, pilot.is_holding());
    poll_futures(cx, pilot);
    Ok(())
}

fn poll_futures(cx: Context<'_>, pilot: &Pilot) {
    if pilot.signal.take() {
        calls::poll(cx, &pilot.waker());
    }
}

fn evaluate(cx: Context<'_>, _: u32) -> Result<()> {
    let Some(pilot) = pilot(cx) else { return Ok(()) };
    let (code, wants_value) = pilot.script.take().unwrap_or_default();
    pilot.scripts.update(|count| count.wrapping_add(1));
    let arguments = [cx.value(code)?, cx.value(wants_value)?, cx.value(pilot.scripts.get())?];
    gate::enter(cx, || call_builtin(cx, "web/embedding.js", "evaluate", &arguments)).map(drop)
}

/// Nothing of the code is kept, since an embedder may make up new code for every frame.
pub(super) fn evaluate_once(cx: Context<'_>, code: String) -> Result<Value<'_>> {
    cx.run_script(&cx.compile("[embedder]", &code, SourceKind::Script, 1, 1)?)
}

/// The promise of an earlier script may settle long after the embedder has given it up.
pub(super) fn answer(cx: Context<'_>, script: u32, is_value: bool, text: String) -> Result<()> {
    if let Some(pilot) = pilot(cx).filter(|pilot| pilot.scripts.get() == script) {
        pilot.answer.replace(Some(if is_value { Ok(text) } else { Err(text) }));
    }
    Ok(())
}
