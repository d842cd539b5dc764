//! `browser/workers.native`: starting and ending dedicated workers.

use everytick_engine::{Context, NativeModule, Result, natives};
use everytick_loop::browser::Source;
use everytick_loop::{AgentId, Expected, Micros, Millis, SlotKind, Timeline};
use everytick_web::agent::{errors, new_job, turns};
use everytick_web::{Agent, AgentKind, State, call_builtin};

use crate::driver::{self, Task};
use crate::{PAGE, agent_states, browser};

pub(crate) const NATIVES: NativeModule = natives!("browser/workers.native", {
    "spawn" => spawn,
    "terminate" => terminate,
    "closeSelf" => close_self,
});

static WORKER: AgentKind = AgentKind { boot: "browser/boot-worker.js", main, ..PAGE };

/// How long a worker usually takes to start, once its script is there.
const START_UP: Millis = 5;
/// Each worker has a heap of its own, so workers that spawn workers without end must be stopped.
const MOST_WORKERS: usize = 256;

/// Each living worker, and the agent that made it.
pub(crate) type Family = Vec<(AgentId, AgentId)>;

/// Set by a worker's `close()`: the task that is running is its last.
#[derive(Default)]
pub(crate) struct Closing(pub bool);

struct Birth {
    /// What `start` in `js/worker/scope.js` needs, as JSON.
    brief: String,
    at: Micros,
}

fn spawn(cx: Context<'_>, brief: String, latency: u32) -> Result<u32> {
    turns::give_way_to_agents(cx)?;
    let browser = browser(cx);
    if browser.family.borrow().len() >= MOST_WORKERS {
        let what = format!("Having more than {MOST_WORKERS} workers at once");
        return Err(errors::unsupported(cx, &what, "terminate the workers that have finished"));
    }
    let job = new_job(cx, Source::Networking.name(), "worker's script");
    let (parent, from, longest) = {
        let mut time = cx.state::<Timeline>();
        (time.current(), time.mark(job.site), time.bounds().network)
    };
    let mut states = agent_states(browser.clone());
    states.push(State::new(Birth { brief, at: cx.state::<Timeline>().peek_clock() }));
    let to = Agent::spawn(cx, job, &WORKER, states)?;
    browser.family.borrow_mut().push((to, parent));
    let usual = START_UP + Millis::from(latency);
    let expected = Expected { to, job, kind: SlotKind::Network, lane: None, from, usual, longest };
    driver::send(cx, expected, Source::Networking, Task::Native(start, 0));
    Ok(to.0)
}

fn main(cx: Context<'_>) -> Result<()> {
    cx.state::<Agent>().time_origin = cx.state::<Birth>().at;
    turns::wait(cx)?;
    driver::run_loop(cx)?;
    let me = cx.state::<Timeline>().current();
    terminate(cx, me.0)
}

fn start(cx: Context<'_>, _: u32) -> Result<()> {
    let brief = std::mem::take(&mut cx.state::<Birth>().brief);
    call_builtin(cx, "browser/worker/scope.js", "start", &[cx.value(brief)?]).map(drop)
}

/// Ends a worker and all its descendants.
fn terminate(cx: Context<'_>, worker: u32) -> Result<()> {
    turns::give_way_to_agents(cx)?;
    let mut ended = vec![AgentId(worker)];
    // A parent is listed before its children.
    browser(cx).family.borrow_mut().retain(|&(worker, parent)| {
        if ended.contains(&parent) {
            ended.push(worker);
        }
        !ended.contains(&worker)
    });
    ended.into_iter().for_each(|agent| cx.state::<Timeline>().end_agent(agent));
    Ok(())
}

fn close_self(cx: Context<'_>) -> Result<()> {
    cx.state::<Closing>().0 = true;
    Ok(())
}
