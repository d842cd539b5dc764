//! The Node host.

mod advice;
mod buffer;
mod child_process;
mod computation;
mod crypto;
mod driver;
mod fs;
mod http;
mod http2;
mod language;
mod modules;
mod net;
mod pool;
mod process;
mod profile;
mod punycode;
mod signals;
mod source_maps;
mod threads;
mod ticks;
mod timers;
mod tls;
mod zlib;

use std::rc::Rc;
use std::sync::Arc;

use everytick_engine::{Context, Result, Value};
use everytick_loop::{Arrival, Job, Reason};
use everytick_runtime::agent::messaging::AgentHandle;
use everytick_runtime::server::{ClientAct, Listener, ServerEvent, ServerHost};
use everytick_runtime::{Advice, Agent, Builtins, Config, Host, NativeTask, Process, Run, State, Stream};
use everytick_world::real::Readiness;

use crate::child_process::simulated::Child;
use crate::driver::{Loop, Task};
use crate::threads::ProcessPorts;
use crate::threads::environment::Environment;

const BUILTINS: Builtins = Builtins {
    scripts: everytick_engine::include_bundle!(),
    natives: &[
        buffer::NATIVES,
        child_process::NATIVES,
        crypto::NATIVES,
        crypto::ciphers::NATIVES,
        crypto::keys::NATIVES,
        fs::NATIVES,
        fs::glob::NATIVES,
        fs::watch::NATIVES,
        http::NATIVES,
        http2::NATIVES,
        language::NATIVES,
        modules::NATIVES,
        net::NATIVES,
        net::datagrams::NATIVES,
        process::NATIVES,
        profile::NATIVES,
        punycode::NATIVES,
        signals::NATIVES,
        source_maps::NATIVES,
        threads::NATIVES,
        threads::environment::NATIVES,
        threads::ports::NATIVES,
        ticks::NATIVES,
        timers::NATIVES,
        tls::NATIVES,
        zlib::NATIVES,
    ],
    states: Vec::new,
};

struct Node;

impl Host for Node {
    fn has_early_timers(&self) -> bool {
        true
    }

    fn builtins(&self) -> &'static [Builtins] {
        &[everytick_web::BUILTINS, BUILTINS]
    }

    fn boot(&self) -> &'static str {
        "node/boot.js"
    }

    fn main(&self, cx: Context<'_>) -> Result<()> {
        let is_main = cx.state::<Agent>().is_main();
        match () {
            () if is_main => driver::main(cx),
            () if child_process::simulated::is_child(cx) => child_process::simulated::main(cx),
            () => threads::main(cx),
        }
    }

    fn on_end(&self, cx: Context<'_>) {
        driver::trace_holders(cx);
    }

    fn checkpoints_on_empty_stack(&self) -> bool {
        false
    }

    fn may_block(&self) -> bool {
        true
    }

    fn ends_when_quiet(&self) -> bool {
        false
    }

    fn on_arrival(&self, cx: Context<'_>, arrival: Arrival) {
        pool::on_arrival(cx, &arrival);
    }

    fn on_readiness(&self, cx: Context<'_>, readiness: Readiness) {
        net::on_readiness(cx, readiness);
    }

    /// V8's own tasks wake the loop as finished work of the pool does, and run even if nothing else keeps it alive.
    fn queue_task(&self, cx: Context<'_>, job: Job, function: NativeTask, argument: u32) {
        let io = &mut cx.state::<Loop>().io;
        io.begin_request();
        io.finish_request(job, Task::Native(function, argument));
    }

    fn keep_alive(&self, cx: Context<'_>, begins: bool) {
        let io = &mut cx.state::<Loop>().io;
        if begins { io.begin_request() } else { io.drop_request() }
    }

    fn redirect(&self, cx: Context<'_>, stream: Stream, bytes: &[u8]) -> Option<Stream> {
        child_process::stdio::redirect(cx, stream, bytes)
    }

    fn call_hook<'js>(&self, cx: Context<'js>, name: &str, arguments: &[Value<'js>]) -> Result<Value<'js>> {
        everytick_web::call_hook(cx, name, arguments)
    }

    fn advice(&self, name: &str) -> Option<Advice> {
        advice::advice(name)
    }

    fn run_now(&self, cx: Context<'_>, job: Job, why: Reason, task: NativeTask) -> Result<()> {
        driver::run_task(cx, job, why, || task(cx, 0)).and_then(|_| ticks::drain(cx, None))
    }

    fn has_work_ahead(&self, cx: Context<'_>) -> Option<bool> {
        Some(cx.state::<Loop>().has_work_ahead())
    }

    fn hold_open(&self, cx: Context<'_>, holds: bool) {
        cx.state::<Loop>().is_held_open = holds;
    }
}

impl ServerHost for Node {
    fn start(&self, cx: Context<'_>, config: Arc<Config>, on_event: Listener<ServerEvent>) -> Result<AgentHandle> {
        child_process::simulated::spawn_server(cx, config, on_event)
    }

    fn act(&self, cx: Context<'_>, connection: u64, act: ClientAct, job: Job) {
        net::remote::act(cx, connection, act, job);
    }
}

/// Runs the server of a page's scenario.
pub const SERVER_HOST: &dyn ServerHost = &Node;

/// Runs the program of `run` as Node would.
pub fn run(run: &Rc<Run>) {
    Agent::run_main(
        run,
        &Node,
        agent_states(
            run,
            &run.process,
            Child::default(),
            threads::Thread::default(),
            ProcessPorts::default(),
            Environment::default(),
        ),
    );
}

/// The state that the main thread and a worker both have.
fn agent_states(
    run: &Run,
    process: &Process,
    child: Child,
    thread: threads::Thread,
    ports: ProcessPorts,
    environment: Environment,
) -> Vec<State> {
    let mut event_loop = Loop::default();
    event_loop.drains_before_immediates =
        profile::behaviours(run.config.node).any(|name| name == profile::DRAINS_BEFORE_IMMEDIATES);
    vec![
        State::of_agent(crypto::Hashes::default()),
        State::of_agent(event_loop),
        State::of_agent(driver::LoopTimes::default()),
        State::of_run(run, crypto::keys::Searches::default),
        State::of_agent(http2::Decoders::default()),
        State::of_agent(tls::Connections::default()),
        State::of_agent(ticks::Ticks::default()),
        State::of_agent(modules::Packages::default()),
        State::of_run(run, || net::Sockets::new(run.new_network())),
        State::of_agent(pool::FinishedWork::default()),
        State::of_process(process, pool::ThreadPool::default),
        State::of_process(process, || ports),
        State::of_process(process, child_process::stdio::Descriptors::default),
        State::of_run(run, child_process::table::Processes::default),
        State::of_agent(child),
        State::of_agent(child_process::Statuses::default()),
        State::of_agent(fs::watch::RealWatches::default()),
        State::of_run(run, fs::times::FileClock::default),
        State::of_agent(signals::SignalWatcher::default()),
        State::of_agent(thread),
        State::of_agent(environment),
        State::of_agent(threads::ports::OwnedPorts::default()),
        State::of_agent(zlib::Codecs::default()),
    ]
}
