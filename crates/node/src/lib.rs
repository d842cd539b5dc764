//! The Node host.

mod advice;
mod buffer;
mod computation;
mod crypto;
mod driver;
mod flags;
mod fs;
mod http;
mod language;
mod modules;
mod net;
mod pool;
mod process;
mod punycode;
mod signals;
mod threads;
mod ticks;
mod timers;
mod zlib;

use std::rc::Rc;

use everytick_loop::AgentId;
use everytick_web::{Agent, AgentKind, Execution, State};

use crate::threads::environment::Environment;

static NODE: AgentKind = AgentKind {
    scripts: everytick_engine::include_bundle!(),
    natives: &[
        buffer::NATIVES,
        crypto::NATIVES,
        fs::NATIVES,
        http::NATIVES,
        language::NATIVES,
        modules::NATIVES,
        net::NATIVES,
        process::NATIVES,
        punycode::NATIVES,
        signals::NATIVES,
        threads::NATIVES,
        threads::environment::NATIVES,
        threads::ports::NATIVES,
        ticks::NATIVES,
        timers::NATIVES,
        zlib::NATIVES,
    ],
    boot: "node/boot.js",
    main: driver::main,
    on_arrival: driver::on_arrival,
    on_readiness: net::on_readiness,
    ends_when_quiet: false,
    checkpoints_on_empty_stack: false,
    may_block: true,
    queue_task: threads::queue_task,
    keep_alive: driver::keep_alive,
    advice: advice::advice,
    trace_changes: |_| {},
    trace_end: driver::trace_holders,
    on_end: |_| {},
};

/// Runs the program of `execution` as Node would.
pub fn run(execution: &Rc<Execution>) {
    let states = agent_states(execution, threads::Thread::main(), Environment::default());
    Agent::run(execution, AgentId::MAIN, &NODE, states);
}

/// The state that the main thread and a worker both have.
fn agent_states(execution: &Execution, thread: threads::Thread, environment: Environment) -> Vec<State> {
    vec![
        State::new(crypto::Hashes::default()),
        State::plain(driver::Loop::default()),
        State::plain(ticks::Ticks::default()),
        State::plain(modules::Packages::default()),
        State::shared(execution, || net::Sockets::new(execution.new_network())),
        State::new(pool::Trips::default()),
        State::shared(execution, pool::Threads::default),
        State::new(signals::Watch::default()),
        State::new(thread),
        State::new(environment),
        State::plain(threads::ports::Owned::default()),
        State::new(zlib::Codecs::default()),
    ]
}
