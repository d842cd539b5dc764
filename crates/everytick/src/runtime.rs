//! A program that is taken step by step.

use std::cell::OnceCell;
use std::os::fd::RawFd;
use std::rc::Rc;
use std::time::Duration;

use everytick_loop::{Millis, Setup};
use everytick_runtime::embedding::{Fiber, Halt, Stepper};
use everytick_world::Stopwatch;
use serde::de::DeserializeOwned;

use crate::outcome::conclude;
use crate::program::{LONGEST, millis};
use crate::{Error, Event, Host, Outcome, Program, event};

/// How often to check on a real loop that waits only for I/O.
const REAL_WAIT: Millis = 100;

/// A running program, which does nothing between your calls. It stays on the thread that started it.
///
/// It stays open when it has nothing to do, until it is [finished](Self::finish) or dropped. Once the program has
/// exited or has reached a limit, every call gives that as its error.
pub struct Runtime {
    fiber: Fiber,
    stepper: Rc<Stepper>,
    end: Rc<OnceCell<Result<Outcome, Error>>>,
    is_real: bool,
    is_page: bool,
    now: Millis,
    /// The time that `advance` has been asked to reach. It keeps the parts of a millisecond.
    target: Duration,
}

/// What came of [`Runtime::step`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// One task has run, with its ticks and microtasks. More may be due.
    Ran,
    /// Nothing is due yet.
    Waiting {
        /// When the next thing is, on the clock of [`Runtime::now`]. None if the program waits only for a Rust future
        /// or a socket.
        deadline: Option<Duration>,
    },
    /// The program has nothing left to do. Node would exit here.
    Idle,
}

impl Program {
    /// Runs Node's main script, or loads a page as far as that takes no time, and then leaves the loop to you.
    pub fn start(&self) -> Result<Runtime, Error> {
        let mut runtime = Runtime::launch(self)?;
        runtime.resume(0)?;
        if runtime.is_page {
            runtime.advance(Duration::ZERO)?;
        }
        Ok(runtime)
    }
}

impl Runtime {
    pub(crate) fn launch(program: &Program) -> Result<Runtime, Error> {
        let (subject, stepper, end) = (program.prepare()?, Rc::<Stepper>::default(), Rc::new(OnceCell::new()));
        let is_page = subject.host() == Host::Browser;
        let Program { sink, traces, save_files, .. } = program.clone();
        let (own_stepper, own_end) = (stepper.clone(), end.clone());
        let fiber = Fiber::new(move || {
            let run = subject.run_stepped(&own_stepper, Setup { trace: traces, ..Setup::default() }, sink);
            own_end.get_or_init(|| conclude(&subject, run, None, save_files.as_deref()));
        });
        let fiber = fiber.map_err(|error| Error::Input(error.to_string()))?;
        Ok(Runtime { fiber, stepper, end, is_real: program.is_real(), is_page, now: 0, target: Duration::ZERO })
    }

    /// Runs a script now, in the global scope, as a task of its own.
    pub fn exec(&mut self, code: &str) -> Result<(), Error> {
        self.evaluate(code, false).map(drop)
    }

    /// As [`Self::exec`], and gives the value of the last statement, by way of JSON.
    ///
    /// If that is a promise, the loop runs until it has settled, as it would in [`Self::finish`].
    pub fn eval<T: DeserializeOwned>(&mut self, code: &str) -> Result<T, Error> {
        serde_json::from_str(&self.evaluate(code, true)?).map_err(|error| Error::Value(error.to_string()))
    }

    /// Runs the next task, if one is due. It never waits, and a virtual clock moves only by the work that is done.
    pub fn step(&mut self) -> Result<Step, Error> {
        self.stepper.note_attention();
        Ok(match self.resume(0)? {
            Halt::Ran => Step::Ran,
            Halt::Waiting { next, .. } => Step::Waiting { deadline: next.map(duration) },
            Halt::Idle => Step::Idle,
        })
    }

    /// Moves the clock on, and runs all that falls due on the way. On the real clock that takes as long.
    ///
    /// Fractions of a millisecond add up. So does the time that the program's work takes beyond the target: later
    /// calls make up for it, and the virtual clock keeps pace with the sum of all calls.
    pub fn advance(&mut self, time: Duration) -> Result<(), Error> {
        let from = if self.is_real { self.now() } else { self.target };
        self.target = from.saturating_add(time);
        let horizon = millis(self.target);
        loop {
            self.stepper.note_attention();
            if self.resume(horizon)? != Halt::Ran || self.now > horizon {
                return Ok(());
            }
        }
    }

    /// The time since the start, on the program's clock, in whole milliseconds.
    pub fn now(&self) -> Duration {
        duration(self.stepper.now().unwrap_or(self.now))
    }

    /// Completes when the future of an [asynchronous function](Program::async_function) can go on, so that the next
    /// step has something to do.
    pub fn woken(&self) -> impl Future<Output = ()> + Send + use<> {
        let signal = self.stepper.signal.clone();
        std::future::poll_fn(move |context| signal.poll(context.waker()))
    }

    /// In a real run, a descriptor that is readable when a socket, the thread pool, a worker or a future is ready. It
    /// is for your own poll to wait on, and is valid until the program ends.
    pub fn descriptor(&self) -> Option<RawFd> {
        self.stepper.descriptor()
    }

    /// The events of a [traced](Program::trace) program since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.stepper.take_events(event::convert).unwrap_or_default()
    }

    /// Runs the program to its end. Virtual time is free, but keeps to the real pace while a Rust future is pending.
    pub fn finish(mut self) -> Result<Outcome, Error> {
        self.stepper.note_attention();
        while let Ok(true) = self.run_or_wait() {}
        self.stepper.release();
        self.fiber.resume();
        self.end.get().cloned().expect("a run that has been released halts no more")
    }

    fn evaluate(&mut self, code: &str, wants_value: bool) -> Result<String, Error> {
        self.stepper.answer.take();
        self.stepper.script.replace(Some((code.to_owned(), wants_value)));
        self.stepper.note_attention();
        self.resume(0)?;
        loop {
            match self.stepper.answer.take() {
                Some(answer) => return answer.map_err(Error::Thrown),
                None if self.run_or_wait()? => {}
                None => return Err(Error::Unsettled),
            }
        }
    }

    /// Runs a task, or waits for one. False if none will come.
    fn run_or_wait(&mut self) -> Result<bool, Error> {
        let horizon = match self.stepper.halt.get() {
            Halt::Waiting { next, awaits_rust: true } if !self.is_real => {
                let (stopwatch, longest) = (Stopwatch::start(), next.unwrap_or(LONGEST) - self.now);
                self.stepper.signal.wait(duration(longest));
                self.now + millis(stopwatch.elapsed()).min(longest)
            }
            Halt::Waiting { next, .. } if self.is_real => next.unwrap_or(self.now + REAL_WAIT),
            Halt::Waiting { next, .. } => next.unwrap_or(0),
            Halt::Ran | Halt::Idle => 0,
        };
        let before = self.now;
        let halt = self.resume(horizon)?;
        self.target += duration(self.now - before);
        Ok(halt != Halt::Idle && (self.is_real || halt != Halt::Waiting { next: None, awaits_rust: false }))
    }

    fn resume(&mut self, horizon: Millis) -> Result<Halt, Error> {
        self.stepper.horizon.set(horizon);
        self.fiber.resume();
        self.now = self.stepper.now().unwrap_or(self.now);
        match self.end.get().cloned() {
            None => Ok(self.stepper.halt.get()),
            Some(end) => Err(Error::Ended(Box::new(end?))),
        }
    }
}

fn duration(time: Millis) -> Duration {
    Duration::from_millis(time.max(0).unsigned_abs())
}

impl Drop for Runtime {
    /// No more JavaScript runs, not even listeners for `exit`.
    fn drop(&mut self) {
        if self.stepper.abort() {
            self.fiber.resume();
        }
    }
}
