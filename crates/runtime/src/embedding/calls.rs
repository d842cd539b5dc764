//! Calls of the embedder's functions. Arguments and results cross as JSON.

use std::collections::BTreeMap;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{self, Poll, Waker};

use everytick_engine::{Callback, Context, Result};
use everytick_loop::{Job, Queue, SlotKind, Timeline};

use crate::agent::messaging::{self, Delay};
use crate::agent::{self};
use crate::{Run, TryClone, Uncopyable, call_builtin};

/// JSON, or the message of an error.
pub type Answer = std::result::Result<String, String>;
type Promised = Pin<Box<dyn Future<Output = Answer>>>;

#[derive(Clone)]
pub struct Function {
    pub name: String,
    pub body: Body,
}

/// Each takes the arguments as a JSON array.
#[derive(Clone)]
pub enum Body {
    Sync(Arc<dyn Fn(&str) -> Answer + Send + Sync>),
    Async(Arc<dyn Fn(&str) -> Promised + Send + Sync>),
}

/// The asynchronous calls whose promises have not been settled.
#[derive(Default)]
pub(crate) struct Calls {
    pending: Vec<(Job, Callback, Promised)>,
    answered: BTreeMap<u32, (Callback, Answer)>,
    last_id: u32,
}

impl Calls {
    pub(super) fn are_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    fn add_answer(&mut self, callback: Callback, answer: Answer) -> u32 {
        self.last_id = self.last_id.wrapping_add(1);
        self.answered.insert(self.last_id, (callback, answer));
        self.last_id
    }
}

pub(crate) fn install_functions(cx: Context<'_>) -> Result<()> {
    let run = Run::of(cx);
    run.config.functions.iter().enumerate().try_for_each(|(index, Function { name, body })| {
        let arguments = [cx.value(name.as_str())?, cx.value(index)?, cx.value(matches!(body, Body::Async(_)))?];
        call_builtin(cx, "web/embedding.js", "install", &arguments).map(drop)
    })
}

pub(super) fn call(cx: Context<'_>, index: usize, arguments: String) -> Result<String> {
    let Body::Sync(body) = &Run::of(cx).config.functions[index].body else { unreachable!("it is installed as such") };
    body(&arguments).map_err(|message| cx.throw_error(message))
}

pub(super) fn begin(cx: Context<'_>, index: usize, arguments: String, callback: Callback) -> Result<()> {
    let run = Run::of(cx);
    let Body::Async(body) = &run.config.functions[index].body else { unreachable!("it is installed as such") };
    let (future, job) = (body(&arguments), agent::new_job(cx, Queue::Embedder, "Rust call"));
    if let Some(stepper) = run.stepper.get().filter(|stepper| stepper.is_holding()) {
        cx.state::<Timeline>().trace_wait(job, None);
        cx.state::<Calls>().pending.push((job, callback, future));
        stepper.waker().wake();
        return Ok(());
    }
    // Real time must not steer a run that has to repeat. So the answer is awaited now, and then takes virtual time to arrive.
    let answer = pollster::block_on(future);
    let (id, longest) = (cx.state::<Calls>().add_answer(callback, answer), cx.state::<Timeline>().bounds().network);
    let delay = Delay { job, kind: SlotKind::Network, lane: None, shortest: 0, usual: 0, longest };
    crate::host(cx).keep_alive(cx, true);
    messaging::after(cx, delay, move |cx| {
        agent::queue_task(cx, job, settle, id);
        crate::host(cx).keep_alive(cx, false);
    });
    Ok(())
}

/// Queues a task for each future that has finished.
pub(super) fn poll(cx: Context<'_>, waker: &Waker) {
    let pending = std::mem::take(&mut cx.state::<Calls>().pending);
    for (job, callback, mut future) in pending {
        let Poll::Ready(answer) = future.as_mut().poll(&mut task::Context::from_waker(waker)) else {
            cx.state::<Calls>().pending.push((job, callback, future));
            continue;
        };
        let (id, now) = (cx.state::<Calls>().add_answer(callback, answer), cx.state::<Timeline>().now());
        cx.state::<Timeline>().trace_ready(job, now);
        agent::queue_task(cx, job, settle, id);
    }
}

fn settle(cx: Context<'_>, id: u32) -> Result<()> {
    let Some((callback, answer)) = cx.state::<Calls>().answered.remove(&id) else { return Ok(()) };
    let arguments = [cx.value(answer.is_ok())?, cx.value(answer.unwrap_or_else(|message| message))?];
    let result = cx.call_callback(callback, &cx.undefined(), &arguments);
    cx.release_callback(callback);
    result.map(drop)
}

impl TryClone for Calls {
    fn try_clone(&self) -> std::result::Result<Self, Uncopyable> {
        (self.last_id == 0 && self.pending.is_empty()).then(Calls::default).ok_or(Uncopyable::Outside)
    }
}
