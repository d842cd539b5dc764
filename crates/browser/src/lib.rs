//! The browser host.

mod advice;
mod cookies;
mod dom;
mod driver;
mod fixtures;
mod history;
mod input;
mod local_urls;
mod ports;
mod rendering;
mod review;
mod routes;
mod scenario;
mod server;
mod steps;
mod tasks;
mod workers;

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use everytick_engine::{Bundle, Context, NativeModule};
use everytick_loop::AgentId;
use everytick_web::agent::mail::lock;
use everytick_web::{Agent, AgentKind, Execution, Keep, State};
pub use scenario::{Scenario, ScenarioError};

const SCRIPTS: Bundle = everytick_engine::include_bundle!();
const NATIVES: &[NativeModule] = &[
    cookies::NATIVES,
    dom::components::NATIVES,
    dom::cascade::NATIVES,
    dom::layout::NATIVES,
    dom::parser::NATIVES,
    dom::sheets::NATIVES,
    dom::state::NATIVES,
    dom::tree::NATIVES,
    dom::xml::NATIVES,
    history::NATIVES,
    input::NATIVES,
    local_urls::NATIVES,
    ports::NATIVES,
    rendering::NATIVES,
    review::NATIVES,
    server::NATIVES,
    tasks::NATIVES,
    workers::NATIVES,
];

static PAGE: AgentKind = AgentKind {
    scripts: SCRIPTS,
    natives: NATIVES,
    boot: "browser/boot-page.js",
    main: driver::main_of_page,
    on_arrival: driver::on_arrival,
    on_readiness: |_, _| {},
    ends_when_quiet: true,
    checkpoints_on_empty_stack: true,
    may_block: false,
    queue_task: driver::queue_task,
    keep_alive: |_, _| {},
    advice: advice::advice,
    trace_changes: dom::tracing::trace_markup,
    trace_end: dom::tracing::trace_markup,
    on_end: review::remark,
};

/// What surrounds a page, and is the same in every run.
pub struct Surroundings {
    /// The folder that is served. A page reads nothing outside it.
    pub root: PathBuf,
    pub scenario: Scenario,
    /// The entry is a script, which runs in an empty page.
    pub is_bare_script: bool,
}

/// What a page and its workers share in one run.
struct Browser {
    surroundings: Arc<Surroundings>,
    in_flight: RefCell<driver::InFlight>,
    input: RefCell<input::Input>,
    rendering: RefCell<rendering::Rendering>,
    ports: ports::Ports,
    blob_urls: local_urls::BlobUrls,
    cookies: cookies::Jar,
    /// How often each of the scenario's lists of responses has been asked.
    requests: RefCell<rustc_hash::FxHashMap<usize, usize>>,
    used_keys: RefCell<scenario::UsedKeys>,
    /// The module scripts that have begun to run, and have not come to their end.
    evaluating: RefCell<Vec<String>>,
}

impl Browser {
    /// The arguments are what a worker shares with its page even if it has a thread of its own.
    fn new(
        surroundings: Arc<Surroundings>,
        ports: ports::Ports,
        blob_urls: local_urls::BlobUrls,
        cookies: cookies::Jar,
    ) -> Rc<Browser> {
        let (in_flight, input, rendering, requests, used_keys, evaluating) = Default::default();
        Rc::new(Browser {
            surroundings,
            in_flight,
            input,
            rendering,
            ports,
            blob_urls,
            cookies,
            requests,
            used_keys,
            evaluating,
        })
    }
}

struct SharedBrowser(Rc<Browser>);

impl Keep for SharedBrowser {
    fn keep(&self) -> Option<SharedBrowser> {
        let browser = &self.0;
        Some(SharedBrowser(Rc::new(Browser {
            surroundings: browser.surroundings.clone(),
            in_flight: browser.in_flight.clone(),
            input: browser.input.clone(),
            rendering: browser.rendering.clone(),
            ports: Arc::new(lock(&browser.ports).keep()?.into()),
            blob_urls: Arc::new(lock(&browser.blob_urls).clone().into()),
            cookies: Arc::new(lock(&browser.cookies).clone().into()),
            requests: browser.requests.clone(),
            used_keys: browser.used_keys.clone(),
            evaluating: browser.evaluating.clone(),
        })))
    }
}

fn browser(cx: Context<'_>) -> Rc<Browser> {
    cx.state::<SharedBrowser>().0.clone()
}

/// The state that a page and a worker both have.
fn agent_states(execution: &Execution, browser: impl FnOnce() -> Rc<Browser>) -> Vec<State> {
    vec![
        State::plain(driver::Loop::default()),
        State::plain(workers::Closing::default()),
        State::plain(driver::ClosedRealms::default()),
        State::shared(execution, || SharedBrowser(browser())),
    ]
}

/// Loads the entry of `execution` as Chromium would.
pub fn run(execution: &Rc<Execution>, surroundings: &Arc<Surroundings>) {
    // State is found by a search from the front, and the tree is asked for most.
    let mut states = vec![State::plain(dom::Page::default()), State::per_realm::<dom::Window>()];
    states.extend(agent_states(execution, || {
        Browser::new(surroundings.clone(), Arc::default(), Arc::default(), Arc::default())
    }));
    Agent::run(execution, AgentId::MAIN, &PAGE, states);
}
