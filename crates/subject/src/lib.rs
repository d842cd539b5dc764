//! A program that is ready to be run any number of times, on any thread.

mod blame;
mod command;
pub mod exploring;
mod inputs;
pub mod local_settings;
pub mod races;
pub mod tracing;

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

pub use command::{command_line, flag_with_value};
use everytick_browser::{EntryKind, PageConfig};
pub use everytick_browser::{INDEX, SCENARIO_SCRIPTS};
use everytick_explore::LocalSettings;
use everytick_loop::{Id, Setup};
use everytick_runtime::embedding::Stepper;
use everytick_runtime::{Config, Entry, Heaps, Run, RunResult, Selection, Sink, World};
use everytick_world::{Disk, Files, real};
use inputs::{app_of, find, index_of, open_world, page_config_of};

pub const PAGE_RUNTIME: &str = "browser";

/// Whose event loop and globals a program gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Host {
    /// A page, as in Chromium.
    Browser,
    /// Node.js.
    Node,
}

#[derive(Clone, Debug)]
pub enum Code {
    File(PathBuf),
    Stdin,
    Text(String),
}

/// What a user has asked to run. Relative paths start from the config's `cwd`.
#[derive(Clone)]
pub struct Request {
    /// [`Subject::prepare`] fills in its entry, world, disk, time zone and locale, from the other fields.
    pub config: Config,
    pub code: Code,
    pub host: Option<Host>,
    pub root: Option<PathBuf>,
    pub scenario: Option<PathBuf>,
    pub clicks: Vec<String>,
    pub local: LocalSettings,
    pub mode: Mode,
    /// The fields of a query or a body that do not count when a recording is searched.
    pub har_ignore: Vec<String>,
    pub selection: Option<Selection>,
    /// What a simulated run reads. If None, the disk as it is when the subject is prepared.
    pub disk: Option<Disk>,
}

/// Whether a run uses the simulated world or the real one.
#[derive(Clone, Debug)]
pub enum Mode {
    /// Outside hosts answer from this HAR file.
    Simulated { har: Option<PathBuf> },
    /// Exchanges with outside hosts are written to this HAR file.
    Real { har: Option<PathBuf>, keeps_credentials: bool },
}

impl Request {
    pub fn new(code: Code, cwd: PathBuf) -> Request {
        let (config, mode) = (Config::new(cwd), Mode::Simulated { har: None });
        let (host, root, scenario, clicks, local, har_ignore, selection, disk) = Default::default();
        Request { config, code, host, root, scenario, clicks, local, mode, har_ignore, selection, disk }
    }
}

pub fn is_page(path: &Path) -> bool {
    path.extension().is_some_and(|end| ["html", "htm"].iter().any(|html| end.eq_ignore_ascii_case(html)))
}

/// Such a file can be named in place of a page, if it has an `app`.
pub fn is_scenario(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().ends_with("scenario.json"))
}

#[derive(Clone)]
pub struct Subject {
    config: Arc<Config>,
    selection: Option<Selection>,
    /// None in the Node host.
    page_config: Option<Arc<PageConfig>>,
    input_hash: Id,
    title: String,
}

impl Subject {
    /// An error names the cause and the fix.
    pub fn prepare(mut request: Request) -> Result<Subject, String> {
        let LocalSettings { time_zone, tz, locale, node } = local_settings::validate(request.local.clone())?;
        let mut disk = request.disk.clone().unwrap_or_default();
        let mut files = Files::simulated(disk.clone(), request.config.cwd.clone());
        let named = if let Code::File(path) = &request.code { Some(path.clone()) } else { None };
        if let Some(scenario) = named.as_ref().filter(|path| is_scenario(path)) {
            (request.code, request.scenario) = (Code::File(app_of(&mut files, scenario)?), Some(scenario.clone()));
        }
        let index = if let Code::File(path) = &request.code { index_of(&mut files, path)? } else { None };
        let entry = match &request.code {
            Code::File(path) => Entry::File(index.clone().map_or_else(|| find(&mut files, path), Ok)?),
            Code::Text(text) => Entry::Source { name: "[eval]".to_owned(), text: text.clone() },
            Code::Stdin => {
                let bytes =
                    disk.stdin().map_err(|errno| format!("cannot read standard input: {}.", errno.description()))?;
                Entry::Source { name: "[stdin]".to_owned(), text: encoding_rs::UTF_8.decode(&bytes).0.into_owned() }
            }
        };
        let is_page = match (&request.code, &entry) {
            (Code::File(path), _) => index.is_some() || is_page(path),
            (_, Entry::Source { text, .. }) => text.trim_start().starts_with('<'),
            _ => false,
        };
        let kind = match (index, is_page) {
            (Some(_), _) => EntryKind::Folder,
            (None, true) => EntryKind::Page,
            (None, false) => EntryKind::Script,
        };
        let page_config = match request.host.unwrap_or(if is_page { Host::Browser } else { Host::Node }) {
            Host::Browser => Some(Arc::new(page_config_of(&request, &entry, kind, &mut files)?)),
            Host::Node if is_page => return Err("a page cannot run in Node. Leave out --host node.".to_owned()),
            Host::Node if request.scenario.is_some() || request.root.is_some() || !request.clicks.is_empty() => {
                return Err(
                    "--scenario, --click and --root are for pages. Add --host browser, or leave them out.".to_owned()
                );
            }
            Host::Node => None,
        };
        let world = open_world(&request, &mut files)?;
        let code = if let Entry::Source { text, .. } = &entry { Some(text) } else { None };
        let words = code.into_iter().chain(&request.clicks).chain(&request.config.arguments).chain(&request.har_ignore);
        let input_hash = words.fold(Id(page_config.is_some().into()), |hash, word| hash.with_bytes(word.as_bytes()));
        let starts_entry = request.config.harness.as_ref().is_none_or(|harness| harness.starts_entry());
        let input_hash = input_hash.with(if starts_entry { exploring::fingerprint(Id(0), &files).into() } else { 0 });
        let title = match (&named, &entry) {
            (Some(path), _) | (_, Entry::File(path)) => path.display().to_string(),
            (_, Entry::Source { name, .. }) => name.clone(),
        };
        if request.config.denied.disk {
            let own = if let Entry::File(path) = &entry { Some(path.as_path()) } else { None };
            let text = own.and_then(|path| files.read_whole(path).ok());
            disk = Disk::of_files(own.zip(text.as_deref()));
        }
        let Request { config, selection, .. } = request;
        let epoch = if let World::Real { .. } = world { real::date() } else { config.epoch };
        let (environment, world) = (local_settings::with_tz(config.environment, tz.as_ref()), Arc::new(world));
        let config = Config { entry, environment, epoch, time_zone, locale, node, disk, world, ..config };
        Ok(Subject { config: Arc::new(config), selection, page_config, input_hash, title })
    }

    /// This subject, set to run another part of the program. The runs of both share its loading.
    pub fn selecting(&self, selection: Selection) -> Subject {
        Subject { selection: Some(selection), ..self.clone() }
    }

    pub fn host(&self) -> Host {
        if self.page_config.is_some() { Host::Browser } else { Host::Node }
    }

    pub fn page(&self) -> Option<&PageConfig> {
        self.page_config.as_deref()
    }

    pub fn cwd(&self) -> &Path {
        &self.config.cwd
    }

    /// Whether the script belongs to the test runner.
    pub fn is_runners(&self, script: &str) -> bool {
        self.config.harness.as_ref().is_some_and(|harness| harness.is_runners(script))
    }

    /// What reports call its host.
    pub fn runtime(&self) -> String {
        if self.page_config.is_some() { PAGE_RUNTIME.to_owned() } else { self.config.node.to_string() }
    }

    /// The program's name, as the user gave it.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// A hash of what the program is started with.
    pub fn input_hash(&self) -> Id {
        self.input_hash
    }

    /// With no `sink`, the output is kept in the result.
    pub fn run(&self, heaps: &Rc<Heaps>, setup: Setup, sink: Option<Sink>) -> RunResult {
        Run::perform(&self.config, heaps, setup, sink, |run| self.run_main_agent(run))
    }

    /// To be called in a fiber, which halts as `stepper` says.
    pub fn run_stepped(&self, stepper: &Rc<Stepper>, setup: Setup, sink: Option<Sink>) -> RunResult {
        Run::perform(&self.config, &Rc::new(Heaps::always_new()), setup, sink, |run| {
            stepper.attach(run);
            self.run_main_agent(run);
        })
    }

    fn run_main_agent(&self, run: &Rc<Run>) {
        if let Some(selection) = &self.selection {
            run.selection.get_or_init(|| selection.clone());
        }
        match &self.page_config {
            Some(page_config) => everytick_browser::run(run, page_config),
            None => everytick_node::run(run),
        }
    }
}
