//! `browser/workers.native`: starting and ending dedicated workers.

use everytick_engine::{Context, NativeModule, Result, natives};
use everytick_loop::browser::Source;
use everytick_loop::{Millis, SlotKind, Timeline};
use everytick_runtime::agent::messaging::{Delay, SharedJob};
use everytick_runtime::agent::{turns, workers};
use everytick_runtime::{Agent, Run, State, call_builtin};

use crate::driver::{self, Loop, Task};
use crate::storage::{self, SharedStorage};
use crate::{Browser, BrowserAgent, agent_states, browser};

pub(crate) const NATIVES: NativeModule = natives!("browser/workers.native", {
    "spawn" => spawn,
    "terminate" => workers::terminate,
    "closeSelf" => close_self,
});

/// How long a worker usually takes to start, once its script is there.
const START_UP: Millis = 5;

/// Set by a worker's `close()`: the task that is running is its last.
#[derive(Clone, Default)]
pub(crate) struct Closing(pub bool);

/// What `start` in `js/worker/scope.js` needs, as JSON.
#[derive(Clone)]
struct WorkerOptions(String);

fn spawn(cx: Context<'_>, options: String, latency: u32) -> Result<u32> {
    turns::yield_to_agents(cx)?;
    let shared_job = SharedJob::new(cx, Source::Networking, "worker's script");
    let (usual, longest) = (START_UP + Millis::from(latency), cx.state::<Timeline>().bounds().network);
    let delay = Delay { job: shared_job.job(cx), kind: SlotKind::Network, lane: None, shortest: 0, usual, longest };
    let browser = browser(cx);
    let (page_config, ports, blob_urls, cookies) =
        (browser.page_config.clone(), browser.ports.clone(), browser.blob_urls.clone(), browser.cookies.clone());
    let storage = cx.state::<SharedStorage>().share();
    let states = move |run: &Run, _: &everytick_runtime::Process| {
        let mut states = agent_states(run, || Browser::new(page_config, ports, blob_urls, cookies));
        states.push(State::of_agent(WorkerOptions(options)));
        states.push(State::of_process(&run.process, || storage));
        states
    };
    let queue_start = move |cx: Context<'_>| {
        let job = shared_job.job(cx);
        cx.state::<Loop>().queue(Source::Networking, job, Task::Native(start, 0));
    };
    Ok(Agent::spawn(cx, &BrowserAgent::Worker, states, delay, queue_start)?.number())
}

pub(crate) fn main(cx: Context<'_>) -> Result<()> {
    turns::wait(cx)?;
    let result = driver::run_loop(cx).and_then(|()| turns::yield_to_agents(cx));
    storage::disconnect_worker(cx);
    result
}

fn start(cx: Context<'_>, _: u32) -> Result<()> {
    let options = std::mem::take(&mut cx.state::<WorkerOptions>().0);
    call_builtin(cx, "browser/worker/scope.js", "start", &[cx.value(options)?]).map(drop)
}

fn close_self(cx: Context<'_>) -> Result<()> {
    cx.state::<Closing>().0 = true;
    Ok(())
}
