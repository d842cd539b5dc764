//! A host that writes down what happens, and a few globals for the scripts under test.

use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};

use everytick_engine::{Context, Engine, Host, JobKind, NativeModule, Result, SourceKind, Value, fiber, natives};

pub const HEAP_LIMIT: usize = 32 << 20;

#[derive(Default)]
pub struct Recorder {
    pub lines: RefCell<Vec<String>>,
    pub polls: Cell<u32>,
    pub terminate_at_poll: Option<u32>,
    pub suspend_at_polls: bool,
}

impl Host for Recorder {
    fn state(&self, id: TypeId) -> Option<&dyn Any> {
        (id == TypeId::of::<Vec<String>>()).then_some(&self.lines)
    }

    fn fuel_spent(&self, cx: Context<'_>) {
        self.polls.update(|polls| polls + 1);
        if self.terminate_at_poll == Some(self.polls.get()) {
            cx.terminate();
        }
        if self.suspend_at_polls {
            fiber::suspend();
        }
    }

    fn date_now(&self, _: Context<'_>) -> f64 {
        86_400_000.0
    }

    fn promise_rejection<'js>(&self, _: Context<'js>, _: &Value<'js>, reason: &Value<'js>, handled: bool) {
        if reason.is_string() {
            let verb = if handled { "handled" } else { "rejected" };
            self.lines.borrow_mut().push(format!("{verb} {}", reason.to_text().unwrap()));
        }
    }

    fn reaction_registered(&self, cx: Context<'_>) -> u32 {
        cx.user_location().map_or(0, |location| location.line)
    }

    fn job_queued(&self, _: Context<'_>, kind: JobKind, registered: Option<u32>) {
        let origin = registered.map(|line| format!(" from line {line}")).unwrap_or_default();
        self.lines.borrow_mut().push(format!("{}{origin}", kind.name()));
    }
}

const GLOBALS: NativeModule = natives!("test/globals.native", {
    "log" => log,
    "terminate" => terminate,
    "panic" => panic,
    "here" => here,
    "queueMicrotask" => queue_microtask,
    "getData" => get_data,
    "setData" => set_data,
    "suspend" => suspend,
});

fn log<'js>(cx: Context<'js>, value: Value<'js>) -> Result<()> {
    let line = value.to_text()?;
    cx.state::<Vec<String>>().push(line);
    Ok(())
}

/// Reports success, as a careless native might.
fn terminate(cx: Context<'_>) -> Result<()> {
    cx.terminate();
    Ok(())
}

fn panic(_: Context<'_>) -> Result<()> {
    panic!("a native panicked")
}

fn here(cx: Context<'_>) -> Result<Option<String>> {
    Ok(cx.user_location().map(|at| format!("{}:{}:{}", cx.script_name(at.script), at.line, at.column)))
}

fn queue_microtask<'js>(cx: Context<'js>, callback: Value<'js>) -> Result<()> {
    cx.queue_microtask(&callback)
}

fn get_data(cx: Context<'_>) -> Result<Value<'_>> {
    Ok(cx.context_data())
}

fn set_data<'js>(cx: Context<'js>, data: Value<'js>) -> Result<()> {
    cx.set_context_data(data);
    Ok(())
}

fn suspend(_: Context<'_>) -> Result<()> {
    fiber::suspend();
    Ok(())
}

pub fn new_engine() -> Engine {
    let mut engine = Engine::new(HEAP_LIMIT).unwrap();
    engine.enter(&(), |cx| add_globals(cx, GLOBALS));
    engine
}

pub fn add_globals(cx: Context<'_>, natives: NativeModule) {
    let functions = cx.value(natives).unwrap();
    for native in natives.functions {
        cx.global().set(native.name, functions.get(native.name).unwrap()).unwrap();
    }
}

pub fn eval<'js>(cx: Context<'js>, source: &str) -> Result<Value<'js>> {
    cx.run_script(&cx.compile("test.js", source, SourceKind::Script, 1, 1)?)
}

/// The result or the exception, as text.
pub fn describe<'js>(cx: Context<'js>, result: Result<Value<'js>>) -> String {
    result.unwrap_or_else(|_| cx.catch()).to_text().unwrap()
}

pub fn eval_text(cx: Context<'_>, source: &str) -> String {
    describe(cx, eval(cx, source))
}

/// Runs a script and then its jobs. A failure is logged too.
pub fn run_to_end(cx: Context<'_>, source: &str) {
    let mut result = eval(cx, source).map(drop);
    while result.is_ok() && cx.has_job() {
        result = cx.run_job();
    }
    let ending = match result {
        Ok(()) => return,
        Err(_) if cx.out_of_memory() => "out of memory".to_owned(),
        Err(_) if cx.is_terminated() => "terminated".to_owned(),
        Err(_) => format!("uncaught {}", cx.catch().to_text().unwrap()),
    };
    cx.state::<Vec<String>>().push(ending);
}

/// What `body` logs in a new engine.
pub fn record(body: impl FnOnce(Context<'_>)) -> Vec<String> {
    let recorder = Recorder::default();
    new_engine().enter(&recorder, body);
    recorder.lines.take()
}

pub fn run(source: &str) -> Vec<String> {
    record(|cx| run_to_end(cx, source))
}
