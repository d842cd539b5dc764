//! What to run, and its settings.

use std::fmt::Display;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use everytick_explore::Token;
use everytick_loop::{Millis, Replay, Setup};
use everytick_runtime::embedding::{Answer, Body, Function};
use everytick_runtime::{Heaps, RunResult, Sink, Until};
use everytick_subject::{Code, Mode, Request, Subject, local_settings};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::outcome::conclude;
use crate::{Error, Host, Outcome, Runtime, Schedule, Stream};

/// About 139 years. Sums of such times still fit in microseconds.
pub(crate) const LONGEST: Millis = 1 << 42;

pub(crate) fn millis(time: Duration) -> Millis {
    time.as_millis().min(LONGEST as u128) as Millis
}

/// A script or a page, with its settings. It can be run any number of times, and on any thread.
///
/// By default a run is simulated: its clock is virtual, it reads the disk but writes only to memory, and it reaches no
/// network. So two runs are alike to the byte. It has no arguments and no environment variables, and is in UTC and
/// en-US. Most settings are named after a flag of the `everytick` command.
#[derive(Clone)]
#[must_use]
pub struct Program {
    pub(crate) request: Request,
    pub(crate) sink: Option<Sink>,
    pub(crate) traces: bool,
    pub(crate) save_files: Option<PathBuf>,
    has_own_seed: bool,
}

impl Program {
    /// A script, a page if its name ends in `.html`, or the folder of a built app.
    pub fn file(path: impl Into<PathBuf>) -> Program {
        Program::of(Code::File(path.into()))
    }

    /// A script or, if it starts with `<`, a page. What a script declares is global, unless it has module syntax.
    pub fn source(code: impl Into<String>) -> Program {
        Program::of(Code::Text(code.into()))
    }

    pub(crate) fn of(code: Code) -> Program {
        let request = Request::new(code, ".".into());
        Program { request, sink: None, traces: false, save_files: None, has_own_seed: false }
    }

    /// By default a page runs in the browser, and a script in Node. In the browser, a script gets an empty page.
    pub fn host(mut self, host: Host) -> Program {
        self.request.host = Some(host);
        self
    }

    /// What follows the program's name in `process.argv`.
    pub fn arguments(mut self, arguments: impl IntoIterator<Item = impl Into<String>>) -> Program {
        self.request.config.arguments.extend(arguments.into_iter().map(Into::into));
        self
    }

    /// Adds to `process.env`. As in Node, `TZ` sets the time zone, and `LC_ALL`, `LC_MESSAGES` or `LANG` the locale.
    pub fn environment(
        mut self,
        variables: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) -> Program {
        let variables = Vec::from_iter(variables.into_iter().map(|(name, value)| (name.into(), value.into())));
        local_settings::follow_environment(&mut self.request.local, &variables);
        self.request.config.environment.extend(variables);
        self
    }

    /// The folder that a page is served from, by default its own. It reads nothing outside it.
    pub fn root(mut self, folder: impl Into<PathBuf>) -> Program {
        self.request.root = Some(folder.into());
        self
    }

    /// A JSON file with a page's input, latencies and responses.
    pub fn scenario(mut self, file: impl Into<PathBuf>) -> Program {
        self.request.scenario = Some(file.into());
        self
    }

    /// Answers a simulated run's requests to outside hosts from this recording. It undoes [`Self::real`].
    pub fn har(mut self, file: impl Into<PathBuf>) -> Program {
        self.request.mode = Mode::Simulated { har: Some(file.into()) };
        self
    }

    /// Matches requests to the recording without this field of a query or a body. `*` stands for the whole body.
    pub fn har_ignore(mut self, name: impl Into<String>) -> Program {
        self.request.har_ignore.push(name.into());
        self
    }

    /// The seed of `Math.random` and, in a simulated run, of `crypto`. By default 0, or random in a real run.
    pub fn seed(mut self, seed: u64) -> Program {
        (self.request.config.seed, self.has_own_seed) = (seed, true);
        self
    }

    /// The date at which virtual time starts, from 1970 on. By default the start of 2026.
    pub fn epoch(mut self, date: SystemTime) -> Program {
        self.request.config.epoch =
            date.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis().min(1 << 52) as Millis);
        self
    }

    /// The time zone: a name such as `Europe/Berlin`, or an offset such as `+05:30`. It takes `TZ` out of the environment.
    pub fn time_zone(mut self, name: impl Into<String>) -> Program {
        (self.request.local.time_zone, self.request.local.tz) = (name.into(), None);
        self
    }

    /// Uses the time zone that this machine is set to, unless the program's environment has `TZ`.
    pub fn system_time_zone(mut self) -> Program {
        self.request.local.time_zone = local_settings::system_time_zone();
        self
    }

    /// The default locale of `Intl` and of the locale methods, as a tag such as `de-DE`.
    pub fn locale(mut self, tag: impl Into<String>) -> Program {
        self.request.local.locale = tag.into();
        self
    }

    /// The version of Node to behave as: 26 by default.
    pub fn node(mut self, version: crate::NodeVersion) -> Program {
        self.request.local.node = version;
        self
    }

    /// Uses the real clock, disk and network, with workers on threads. Such a run cannot be explored or replayed.
    pub fn real(mut self) -> Program {
        self.request.mode = Mode::Real { har: None, keeps_credentials: false };
        self
    }

    /// Every call of `node:fs` fails with `EACCES`, and no module or file is found but the program's own.
    pub fn deny_disk(mut self) -> Program {
        self.request.config.denied.disk = true;
        self
    }

    /// In a real run, listening, connecting and fetching fail with `EACCES`. A simulated run has no network to deny.
    pub fn deny_network(mut self) -> Program {
        self.request.config.denied.network = true;
        self
    }

    /// Cuts a run off at this time on its clock, or with None never. By default that happens once it looks endless.
    pub fn until(mut self, time: Option<Duration>) -> Program {
        self.request.config.limits.until = time.map_or(Until::Never, |time| Until::Time(millis(time)));
        self
    }

    /// How many ticks and microtasks may run in a row. By default 10 million.
    pub fn max_microtasks(mut self, count: u64) -> Program {
        self.request.config.limits.microtasks = count;
        self
    }

    /// The size in bytes to which the heap of each thread may grow. By default 4 GiB.
    pub fn max_memory(mut self, bytes: usize) -> Program {
        self.request.config.limits.memory = bytes;
        self
    }

    /// The size in bytes to which the stack of each thread may grow. By default 16 MiB.
    pub fn max_stack(mut self, bytes: usize) -> Program {
        self.request.config.limits.stack = bytes.clamp(1 << 20, 4 << 30);
        self
    }

    /// How many bytes of output are kept of a run. By default 64 MiB.
    pub fn max_output(mut self, bytes: usize) -> Program {
        self.request.config.limits.output = bytes;
        self
    }

    /// How many workers there may be at once. By default 256.
    pub fn max_workers(mut self, count: usize) -> Program {
        self.request.config.limits.workers = count;
        self
    }

    /// Keeps the files that a simulated run writes, under this folder.
    pub fn save_files(mut self, folder: impl Into<PathBuf>) -> Program {
        self.save_files = Some(folder.into());
        self
    }

    /// Passes output on as it comes, and keeps none. An error ends the run. A search keeps output all the same.
    pub fn on_output(mut self, take: impl Fn(Stream, &[u8]) -> std::io::Result<()> + Send + Sync + 'static) -> Program {
        self.sink = Some(Arc::new(take));
        self
    }

    /// Records events, for [`Runtime::take_events`] and [`Outcome::events`]. That changes nothing about a run.
    pub fn trace(mut self) -> Program {
        self.traces = true;
        self
    }

    /// Adds a global function to the main thread. Values cross as JSON, and an `Err` is thrown as an `Error`.
    ///
    /// `Arguments` is a tuple, such as `(String,)`, or `()`, or a `Vec` for any number of them.
    pub fn function<Arguments: DeserializeOwned, T: Serialize, E: Display>(
        mut self,
        name: &str,
        function: impl Fn(Arguments) -> Result<T, E> + Send + Sync + 'static,
    ) -> Program {
        let own_name = name.to_owned();
        let body = Body::Sync(Arc::new(move |json| to_answer(function(from_json(&own_name, json)?))));
        self.request.config.functions.push(Function { name: name.to_owned(), body });
        self
    }

    /// As [`Self::function`], for one that gives JavaScript a promise.
    ///
    /// A [`Runtime`] polls the futures as it is stepped. A simulated [run](Self::run) or a [search](Self::explore) must
    /// repeat, so it blocks on each future at the call. The result is then under way, like a network's response, and
    /// a search varies when it arrives.
    pub fn async_function<Arguments: DeserializeOwned, T: Serialize, E: Display, F>(
        mut self,
        name: &str,
        function: impl Fn(Arguments) -> F + Send + Sync + 'static,
    ) -> Program
    where
        F: Future<Output = Result<T, E>> + 'static,
    {
        let own_name = name.to_owned();
        let body = Body::Async(Arc::new(move |json| {
            let future = from_json(&own_name, json).map(&function);
            Box::pin(async move { to_answer(future?.await) })
        }));
        self.request.config.functions.push(Function { name: name.to_owned(), body });
        self
    }

    /// Runs it to its end. An exit code other than 0 is an outcome like any other.
    pub fn run(&self) -> Result<Outcome, Error> {
        if self.is_real() && !self.request.config.functions.is_empty() {
            return Runtime::launch(self)?.finish();
        }
        self.run_under(None)
    }

    /// Runs it in an order that a search has found.
    pub fn replay(&self, schedule: &Schedule) -> Result<Outcome, Error> {
        self.run_under(Some(&schedule.0))
    }

    fn run_under(&self, token: Option<&Token>) -> Result<Outcome, Error> {
        let (subject, run) = self.perform(token, Setup { trace: self.traces, ..Setup::default() })?;
        conclude(&subject, run, token, self.save_files.as_deref())
    }

    pub(crate) fn perform(&self, token: Option<&Token>, mut setup: Setup) -> Result<(Subject, RunResult), Error> {
        let mut program = self.clone();
        if let Some(Token { bounds, seed, epoch, local, schedule, .. }) = token.cloned() {
            self.require_simulated("replayed")?;
            (program.request.config.seed, program.request.config.epoch, program.request.local) = (seed, epoch, local);
            setup = Setup { bounds, strategy: Some(Box::new(Replay(schedule))), ..setup };
        }
        let subject = program.prepare()?;
        let run = subject.run(&Rc::new(Heaps::always_new()), setup, self.sink.clone());
        Ok((subject, run))
    }

    pub(crate) fn prepare(&self) -> Result<Subject, Error> {
        Subject::prepare(self.resolved_request()?).map_err(Error::Input)
    }

    /// The request, with the defaults that depend on other settings or on the process.
    pub(crate) fn resolved_request(&self) -> Result<Request, Error> {
        let cwd = std::env::current_dir();
        let cwd = cwd.map_err(|error| Error::Input(format!("the current folder cannot be used: {error}.")))?;
        let mut request = self.request.clone();
        request.config.cwd = cwd;
        if self.is_real() && !self.has_own_seed {
            request.config.seed = everytick_world::real::random_bits();
        }
        if self.is_real() && request.config.limits.until == Until::Endless {
            request.config.limits.until = Until::Never;
        }
        Ok(request)
    }

    pub(crate) fn is_real(&self) -> bool {
        matches!(self.request.mode, Mode::Real { .. })
    }

    pub(crate) fn require_simulated(&self, verb: &str) -> Result<(), Error> {
        let problem = || Error::Input(format!("a real run cannot be {verb}. Leave out `real`."));
        if self.is_real() { Err(problem()) } else { Ok(()) }
    }
}

fn from_json<Arguments: DeserializeOwned>(function: &str, json: &str) -> Result<Arguments, String> {
    // Serde writes `()` as null.
    let parsed = serde_json::from_str(json)
        .or_else(|error| if json == "[]" { serde_json::from_str("null").or(Err(error)) } else { Err(error) });
    parsed.map_err(|error| format!("{function} was given the wrong arguments: {error}"))
}

fn to_answer(result: Result<impl Serialize, impl Display>) -> Answer {
    serde_json::to_string(&result.map_err(|error| error.to_string())?).map_err(|error| error.to_string())
}
