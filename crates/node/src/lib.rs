//! The Node host.

mod advice;
mod buffer;
mod driver;
mod fs;
mod modules;
mod net;
mod pool;
mod process;
mod timers;

use std::rc::Rc;

use everytick_loop::AgentId;
use everytick_web::{Agent, AgentKind, Execution, State};

static NODE: AgentKind = AgentKind {
    scripts: everytick_engine::include_bundle!(),
    natives: &[buffer::NATIVES, fs::NATIVES, modules::NATIVES, net::NATIVES, process::NATIVES, timers::NATIVES],
    boot: "node/boot.js",
    main: driver::main,
    on_arrival: driver::on_arrival,
    checkpoints_on_empty_stack: false,
    advice: advice::advice,
};

/// Runs the program of `execution` as Node would.
pub fn run(execution: &Rc<Execution>) {
    let states = vec![
        State::new(driver::Loop::default()),
        State::new(driver::Ticks::default()),
        State::new(modules::Packages::default()),
        State::new(net::Sockets::default()),
        State::new(pool::Trips::default()),
    ];
    Agent::run(execution, AgentId::MAIN, &NODE, states);
}
