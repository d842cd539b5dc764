//! What is the same in every run of a program.

mod limits;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use everytick_engine::{Compiled, Context, Result, SourceKind};
use everytick_loop::Millis;
use everytick_loop::node::NodeVersion;
use everytick_world::har::{Archive, Recorder};
use everytick_world::{Disk, Stopwatch, lock};
pub(crate) use limits::{LONGEST_REAL_TIME, TaskProgress, USUAL_TASKS};
pub use limits::{Limit, Limits, Until};
use rustc_hash::FxHashMap;

use crate::Harness;
use crate::embedding::Function;
use crate::run::LazySourceMap;
use crate::snapshot::Statistics;

/// 2026-01-01T00:00:00Z.
pub const DEFAULT_EPOCH: Millis = 1_767_225_600_000;

#[derive(Clone, Debug)]
pub enum Entry {
    /// An absolute path.
    File(PathBuf),
    /// Code from the command line or from standard input.
    Source { name: String, text: String },
}

#[derive(Clone)]
pub struct Config {
    pub entry: Entry,
    pub arguments: Vec<String>,
    /// Node's own flags, as `process.execArgv` shows them.
    pub node_flags: Vec<String>,
    pub node: NodeVersion,
    pub cwd: PathBuf,
    pub environment: Vec<(String, String)>,
    /// The date at which virtual time starts, in milliseconds since 1970.
    pub epoch: Millis,
    /// The system's. `TZ` in `environment` goes before it.
    pub time_zone: String,
    /// A canonical language tag.
    pub locale: String,
    pub seed: u64,
    pub limits: Limits,
    pub disk: Disk,
    pub scripts: Arc<Scripts>,
    pub snapshots: Arc<Statistics>,
    pub world: Arc<World>,
    pub denied: Denied,
    /// The embedder's, for the main agent.
    pub functions: Vec<Function>,
    pub harness: Option<Arc<dyn Harness>>,
    /// A search never cuts a write to a socket in two if it has at most this many bytes.
    pub longest_whole_write: usize,
    /// Once this is set, from any thread, every run ends as soon as it can.
    pub interrupted: Arc<AtomicBool>,
    /// Called at each task, and many times a second within one.
    pub on_progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Config {
    /// For a simulated run of an empty script.
    pub fn new(cwd: PathBuf) -> Config {
        Config {
            entry: Entry::Source { name: String::new(), text: String::new() },
            arguments: Vec::new(),
            node_flags: Vec::new(),
            node: NodeVersion::default(),
            cwd,
            environment: Vec::new(),
            epoch: DEFAULT_EPOCH,
            time_zone: "UTC".to_owned(),
            locale: "en-US".to_owned(),
            seed: 0,
            limits: Limits::default(),
            disk: Disk::new(),
            scripts: Arc::default(),
            snapshots: Arc::default(),
            world: Arc::new(World::Simulated { archive: None }),
            denied: Denied::default(),
            functions: Vec::new(),
            harness: None,
            longest_whole_write: 1,
            interrupted: Arc::default(),
            on_progress: None,
        }
    }

    pub(crate) fn interruption(&self) -> Option<Limit> {
        self.interrupted.load(Ordering::Relaxed).then_some(Limit::Interrupted)
    }
}

/// How far a run has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub real_time: Duration,
    pub now: Millis,
    pub tasks: u64,
}

/// What a program gets `EACCES` for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Denied {
    /// Modules and a page's files then come from [`Config::disk`], even in a real run.
    pub disk: bool,
    pub network: bool,
}

pub enum World {
    /// Outside hosts answer from the archive.
    Simulated { archive: Option<Archive> },
    /// The stopwatch was started at the epoch.
    Real { stopwatch: Stopwatch, recorder: Option<Recorder> },
}

impl World {
    pub fn recorder(&self) -> Option<&Recorder> {
        if let World::Real { recorder, .. } = self { recorder.as_ref() } else { None }
    }
}

/// The scripts that runs have compiled, so that each is parsed once.
#[derive(Default)]
pub struct Scripts(Mutex<FxHashMap<String, Vec<Script>>>);

struct Script {
    shape: Shape,
    source: Arc<str>,
    map: LazySourceMap,
    compiled: Compiled,
}

/// The kind of source, its parameters if it is a function, where in its file it starts, and whether its statements
/// are marked.
type Shape = (std::mem::Discriminant<SourceKind<'static>>, Vec<String>, (u32, u32), bool);

impl Scripts {
    /// How many texts are kept for one name: a page has one for each inline script, and generated code any number.
    const MOST_VERSIONS: usize = 256;

    pub(crate) fn compile(
        &self,
        cx: Context<'_>,
        name: &str,
        source: &str,
        kind: SourceKind<'_>,
        start: (u32, u32),
        marks: bool,
    ) -> Result<(Compiled, (Arc<str>, LazySourceMap))> {
        let (variant, parameters) = match kind {
            SourceKind::Function { parameters } => (SourceKind::Function { parameters: &[] }, parameters),
            SourceKind::Script => (SourceKind::Script, &[][..]),
            SourceKind::Module => (SourceKind::Module, &[][..]),
        };
        let variant = std::mem::discriminant(&variant);
        let is_same = |known: &&Script| {
            let (known_variant, known_parameters, known_start, known_marks) = &known.shape;
            (*known_variant, *known_start, *known_marks) == (variant, start, marks)
                && known_parameters == parameters
                && *known.source == *source
        };
        if let Some(known) = lock(&self.0).get(name).and_then(|versions| versions.iter().find(is_same)) {
            return Ok((known.compiled.clone(), (known.source.clone(), known.map.clone())));
        }
        let compiled = cx.with_statement_marks(marks, || cx.compile(name, source, kind, start.0, start.1))?;
        let shape = (variant, parameters.iter().map(|&name| name.to_owned()).collect(), start, marks);
        let (source, map) = (Arc::<str>::from(source), LazySourceMap::default());
        let mut scripts = lock(&self.0);
        let versions = scripts.entry(name.to_owned()).or_default();
        if versions.len() < Self::MOST_VERSIONS {
            versions.push(Script { shape, source: source.clone(), map: map.clone(), compiled: compiled.clone() });
        }
        Ok((compiled, (source, map)))
    }
}
