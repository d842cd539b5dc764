//! The browser host.

mod advice;
mod backend;
mod canvas;
mod clipboard;
mod cookies;
mod dialogs;
mod dom;
mod driver;
mod folder;
mod input;
mod local_urls;
mod media;
mod mock_sockets;
mod navigation;
mod ports;
mod rendering;
mod scenario;
mod server;
mod storage;
mod tasks;
mod threads;
mod timeout;
mod unfinished;
mod workers;

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use everytick_engine::{Context, NativeModule, Result, Value};
use everytick_loop::browser::Source;
use everytick_loop::{Arrival, Job, Reason, Timeline};
use everytick_runtime::server::ServerHost;
use everytick_runtime::{Advice, Agent, Builtins, Host, NativeTask, Run, State, TryClone, Uncopyable};
use everytick_world::lock;
pub use folder::{EntryKind, INDEX};
pub use scenario::{Scenario, ScenarioError};

use crate::driver::{Loop, Task};

const NATIVES: &[NativeModule] = &[
    canvas::NATIVES,
    clipboard::NATIVES,
    cookies::NATIVES,
    dialogs::NATIVES,
    dom::components::NATIVES,
    dom::cascade::NATIVES,
    dom::handlers::NATIVES,
    dom::layout::NATIVES,
    dom::parser::NATIVES,
    dom::sheets::NATIVES,
    dom::state::NATIVES,
    dom::text::NATIVES,
    dom::svg::NATIVES,
    dom::tree::NATIVES,
    dom::values::NATIVES,
    dom::view_transition::NATIVES,
    dom::xml::NATIVES,
    dom::xpath::NATIVES,
    backend::NATIVES,
    mock_sockets::NATIVES,
    navigation::NATIVES,
    input::NATIVES,
    local_urls::NATIVES,
    media::NATIVES,
    ports::NATIVES,
    rendering::NATIVES,
    unfinished::NATIVES,
    server::NATIVES,
    storage::NATIVES,
    storage::caches::NATIVES,
    storage::indexed_db::NATIVES,
    storage::locks::NATIVES,
    tasks::NATIVES,
    threads::NATIVES,
    workers::NATIVES,
];

const BUILTINS: Builtins =
    Builtins { scripts: everytick_engine::include_bundle!(), natives: NATIVES, states: Vec::new };

/// The files that find a scenario's elements and check its expectations. They run in any browser, in this order.
pub const SCENARIO_SCRIPTS: [&str; 3] = [
    include_str!("../js/scenario/roles.js"),
    include_str!("../js/scenario/locators.js"),
    include_str!("../js/scenario/expectations.js"),
];

/// The kinds of agent that a browser has.
#[derive(PartialEq, Eq)]
enum BrowserAgent {
    Window,
    Worker,
}

impl Host for BrowserAgent {
    fn builtins(&self) -> &'static [Builtins] {
        &[everytick_web::BUILTINS, BUILTINS]
    }

    fn boot(&self) -> &'static str {
        if *self == BrowserAgent::Window { "browser/boot-page.js" } else { "browser/boot-worker.js" }
    }

    fn main(&self, cx: Context<'_>) -> Result<()> {
        if *self == BrowserAgent::Window { driver::main_of_page(cx) } else { workers::main(cx) }
    }

    fn on_end(&self, cx: Context<'_>) {
        if cx.state::<Timeline>().is_tracing() {
            self.trace_changes(cx);
        }
        unfinished::report(cx);
    }

    fn checkpoints_on_empty_stack(&self) -> bool {
        true
    }

    fn may_block(&self) -> bool {
        *self == BrowserAgent::Worker
    }

    fn ends_when_quiet(&self) -> bool {
        true
    }

    fn on_arrival(&self, cx: Context<'_>, arrival: Arrival) {
        cx.state::<Loop>().arrive(&mut cx.state::<Timeline>(), &arrival);
    }

    fn queue_task(&self, cx: Context<'_>, job: Job, function: NativeTask, argument: u32) {
        cx.state::<Loop>().queue(Source::Engine, job, Task::Native(function, argument));
    }

    fn call_hook<'js>(&self, cx: Context<'js>, name: &str, arguments: &[Value<'js>]) -> Result<Value<'js>> {
        everytick_web::call_hook(cx, name, arguments)
    }

    fn advice(&self, name: &str) -> Option<Advice> {
        advice::advice(name)
    }

    fn trace_changes(&self, cx: Context<'_>) {
        if *self == BrowserAgent::Window {
            dom::tracing::trace_markup(cx);
        }
    }

    fn run_now(&self, cx: Context<'_>, job: Job, why: Reason, task: NativeTask) -> Result<()> {
        driver::run_task(cx, job, why, Task::Native(task, 0))
    }
}

/// The settings of a page that are the same in every run.
pub struct PageConfig {
    /// The folder that is served. A page reads nothing outside it.
    pub root: PathBuf,
    pub scenario: Scenario,
    pub entry: EntryKind,
    /// What runs the scenario's server.
    pub server_host: &'static dyn ServerHost,
}

/// What a page and its workers share in one run.
struct Browser {
    page_config: Arc<PageConfig>,
    input: RefCell<input::Input>,
    rendering: RefCell<rendering::Rendering>,
    ports: ports::Ports,
    blob_urls: local_urls::BlobUrls,
    cookies: cookies::Jar,
    /// How often each of the scenario's lists of responses has been asked.
    requests: RefCell<rustc_hash::FxHashMap<(&'static str, usize), usize>>,
    timeout: RefCell<timeout::Timeout>,
    backend: RefCell<Option<backend::Backend>>,
    used_keys: RefCell<scenario::UsedKeys>,
    /// The module scripts that have begun to run, and have not come to their end.
    evaluating: RefCell<Vec<String>>,
}

impl Browser {
    /// A worker shares the arguments with its page even when it runs on a thread of its own.
    fn new(
        page_config: Arc<PageConfig>,
        ports: ports::Ports,
        blob_urls: local_urls::BlobUrls,
        cookies: cookies::Jar,
    ) -> Rc<Browser> {
        let (input, rendering, requests, timeout, backend, used_keys, evaluating) = Default::default();
        Rc::new(Browser {
            page_config,
            input,
            rendering,
            ports,
            blob_urls,
            cookies,
            requests,
            timeout,
            backend,
            used_keys,
            evaluating,
        })
    }
}

struct SharedBrowser(Rc<Browser>);

impl TryClone for SharedBrowser {
    fn try_clone(&self) -> std::result::Result<Self, Uncopyable> {
        let browser = &self.0;
        Ok(SharedBrowser(Rc::new(Browser {
            page_config: browser.page_config.clone(),
            input: browser.input.clone(),
            rendering: browser.rendering.clone(),
            ports: Arc::new(lock(&browser.ports).try_clone()?.into()),
            blob_urls: Arc::new(lock(&browser.blob_urls).clone().into()),
            cookies: Arc::new(lock(&browser.cookies).clone().into()),
            requests: browser.requests.clone(),
            timeout: browser.timeout.clone(),
            backend: browser.backend.clone(),
            used_keys: browser.used_keys.clone(),
            evaluating: browser.evaluating.clone(),
        })))
    }
}

fn browser(cx: Context<'_>) -> Rc<Browser> {
    cx.state::<SharedBrowser>().0.clone()
}

/// As [`browser`], in any agent of a simulated run.
fn browser_of_run(cx: Context<'_>) -> Rc<Browser> {
    Run::of(cx).process.with_state(|SharedBrowser(browser): &mut _| browser.clone())
}

/// The state that a page and a worker both have.
fn agent_states(run: &Run, browser: impl FnOnce() -> Rc<Browser>) -> Vec<State> {
    vec![
        State::of_agent(driver::Loop::default()),
        State::of_agent(clipboard::Clipboard::default()),
        State::of_agent(dialogs::Answered::default()),
        State::of_agent(workers::Closing::default()),
        State::of_agent(driver::ClosedRealms::default()),
        State::of_agent(navigation::TopPage::default()),
        State::of_process(&run.process, || SharedBrowser(browser())),
        State::of_agent(backend::Connections::default()),
    ]
}

/// Loads the entry of `run` as Chromium would.
pub fn run(run: &Rc<Run>, page_config: &Arc<PageConfig>) {
    // States are looked up in order, and the page is needed most often.
    let mut states = vec![State::of_agent(dom::Page::default()), State::of_realm::<dom::Window>()];
    states.extend(agent_states(run, || {
        Browser::new(page_config.clone(), Arc::default(), Arc::default(), Arc::default())
    }));
    states.push(State::of_process(&run.process, storage::SharedStorage::default));
    Agent::run_main(run, &BrowserAgent::Window, states);
}
