//! Commands and their flags.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, CommandFactory, Parser, value_parser};
use everytick::subject::{Code, Host, Reach, Request};
use everytick_explore::{Options, Regex, Token};
use everytick_loop::Millis;
use everytick_web::{Limits, Until};

use super::values;

const EXAMPLES: &str = "Examples:
  everytick app.js
  everytick run --click '#go' page.html
  everytick trace --html trace.html app.js
  everytick explore --fail-on BUG app.js
  everytick play";

/// The JavaScript event loop of browsers and of Node.js, made exact and searchable.
#[derive(Parser)]
#[command(name = "everytick", version, after_help = EXAMPLES)]
pub enum Command {
    /// Run a script or a page in the order that Node or Chromium would, on a virtual clock
    Run(RunFlags),
    /// Show why each callback ran when it did, in the terminal or in a viewer
    Trace(TraceFlags),
    /// Find every order that real timing allows, and say which ones fail
    Explore(ExploreFlags),
    /// Serve a playground on this machine: an editor beside the viewer
    Play(PlayFlags),
    /// Do one job of the playground
    #[command(hide = true)]
    PlayOnce,
}

#[derive(Args)]
pub struct PlayFlags {
    /// The port on 127.0.0.1 [default: a free one]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
}

#[derive(Args)]
pub struct TraceFlags {
    /// Write the viewer, as one file that works offline
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Write each event as a line of JSON
    #[arg(long, value_name = "FILE")]
    pub jsonl: Option<PathBuf>,
    /// Write a trace that Perfetto opens
    #[arg(long, value_name = "FILE")]
    pub perfetto: Option<PathBuf>,
    /// How many statements of each job to keep [default: 1000 with --html, else 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub statements: Option<u32>,
    /// Show every job of packages, and every repeat
    #[arg(long)]
    pub unfold: bool,
    #[command(flatten)]
    pub run: RunFlags,
}

#[derive(Args)]
pub struct RunFlags {
    #[command(flatten)]
    pub program: ProgramFlags,
    /// Replay an order that `explore` has found
    #[arg(long, value_name = "TOKEN", conflicts_with_all = ["seed", "epoch"])]
    pub schedule: Option<Token>,
    /// Keep the files that the program writes, under this folder
    #[arg(long, value_name = "DIR")]
    pub save_files: Option<PathBuf>,
    /// Use the real clock, disk and network, with workers on threads
    #[arg(long, conflicts_with_all = ["schedule", "save_files", "epoch", "har"])]
    pub real: bool,
    /// Save the HTTP exchanges with outside hosts, for --har
    #[arg(long, value_name = "FILE", requires = "real")]
    record_har: Option<PathBuf>,
    /// Keep cookies, tokens and keys in the headers of that recording
    #[arg(long, requires = "record_har")]
    record_credentials: bool,
}

#[derive(Args)]
pub struct ExploreFlags {
    /// How many runs the search may make
    #[arg(long, value_name = "N", default_value_t = Options::default().runs, value_parser = value_parser!(u64).range(1..))]
    pub runs: u64,
    /// What one callback may lose by starting late and by pausing
    #[arg(long, value_name = "TIME", default_value = "25ms", value_parser = values::duration)]
    pub lag: Millis,
    /// How long one file operation may take
    #[arg(long, value_name = "TIME", default_value = "25ms", value_parser = values::duration)]
    pub disk_latency: Millis,
    /// How long anything may be under way on the network
    #[arg(long, value_name = "TIME", default_value = "1s", value_parser = values::duration)]
    pub network_latency: Millis,
    /// An outcome fails if a line of its output matches
    #[arg(long, value_name = "REGEX", value_parser = values::pattern)]
    pub fail_on: Option<Regex>,
    /// An outcome fails if it differs from the default run
    #[arg(long)]
    pub expect_one: bool,
    /// Exit with 3 unless the search was complete
    #[arg(long)]
    pub require_complete: bool,
    /// How many threads make runs [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Write every outcome to this file, as JSON
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
    /// Write a viewer that shows each outcome beside the default run
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    #[command(flatten)]
    pub program: ProgramFlags,
}

#[derive(Args)]
pub struct ProgramFlags {
    /// Where the code runs [default: browser for .html, else node]
    #[arg(long)]
    host: Option<Host>,
    /// A JSON file with a page's input, latencies and responses
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    /// Click the first element that matches, once the page has loaded; may be repeated
    #[arg(long, value_name = "SELECTOR")]
    click: Vec<String>,
    /// The folder that a page is served from [default: its own]
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    /// Answer requests to outside hosts from this recording
    #[arg(long, value_name = "FILE")]
    har: Option<PathBuf>,
    /// The seed of all randomness [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The date at which virtual time starts [default: 2026-01-01]
    #[arg(long, value_name = "DATE", value_parser = values::date)]
    epoch: Option<Millis>,
    /// Cut the run off at this virtual time, or `never` [default: once it looks endless]
    #[arg(long, value_name = "TIME", value_parser = values::until)]
    until: Option<Until>,
    /// Ticks and microtasks in a row after which the loop counts as starved
    #[arg(long, value_name = "N", default_value_t = Limits::default().microtasks)]
    max_microtasks: u64,
    /// The size to which a heap may grow
    #[arg(long, value_name = "MIB", default_value_t = (Limits::default().memory >> 20) as u32, value_parser = value_parser!(u32).range(8..=1 << 20))]
    max_memory: u32,
    /// Run this code instead of a file
    #[arg(short = 'e', long = "eval", value_name = "CODE", allow_hyphen_values = true)]
    code: Option<String>,
    /// The script or page, or `-` for standard input; then the program's own arguments
    #[arg(value_name = "FILE", required_unless_present = "code", trailing_var_arg = true)]
    words: Vec<OsString>,
}

/// `everytick FILE` means `everytick run FILE`. Exits on a bad flag, and after `--help`.
pub fn parse(mut words: Vec<OsString>) -> Command {
    let is_ours = |word: &OsString| {
        ["help", "-h", "--help", "-V", "--version"].iter().any(|ours| word == ours)
            || Command::command().find_subcommand(word).is_some()
    };
    if words.get(1).is_some_and(|first| !is_ours(first)) {
        words.insert(1, "run".into());
    }
    Command::parse_from(words)
}

impl RunFlags {
    pub fn request(&self) -> Result<Request, String> {
        let request = self.program.request()?;
        if !self.real {
            return Ok(request);
        }
        Ok(Request {
            reach: Reach::Real { har: self.record_har.clone(), keeps_credentials: self.record_credentials },
            seed: self.program.seed.unwrap_or_else(everytick_world::real::random_bits),
            limits: Limits { until: self.program.until.unwrap_or(Until::Never), ..request.limits },
            ..request
        })
    }
}

impl ProgramFlags {
    /// The shell command that runs or traces the same program under `token`.
    pub fn command(&self, verb: &str, token: &Token) -> String {
        let (path, usual) = (|path: &PathBuf| path.display().to_string(), Limits::default());
        let until =
            self.until.map(|until| if let Until::Time(ms) = until { format!("{ms}ms") } else { "never".to_owned() });
        let flags = [
            ("--schedule", Some(token.to_string())),
            ("--host", self.host.map(|host| format!("{host:?}").to_lowercase())),
            ("--scenario", self.scenario.as_ref().map(path)),
            ("--root", self.root.as_ref().map(path)),
            ("--har", self.har.as_ref().map(path)),
            ("--until", until),
            ("--max-microtasks", (self.max_microtasks != usual.microtasks).then(|| self.max_microtasks.to_string())),
            ("--max-memory", (self.max_memory as usize != usual.memory >> 20).then(|| self.max_memory.to_string())),
            ("-e", self.code.clone()),
        ];
        let clicks = self.click.iter().map(|selector| ("--click", Some(selector.clone())));
        let flags =
            flags.into_iter().chain(clicks).filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten();
        let words: Vec<String> =
            flags.chain(self.words.iter().map(|word| word.to_string_lossy().into_owned())).collect();
        // Only a NUL cannot be quoted, and no argument holds one.
        format!("everytick {verb} {}", shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default())
    }

    pub fn request(&self) -> Result<Request, String> {
        let cwd = std::env::current_dir().map_err(|error| format!("the current folder cannot be used: {error}."))?;
        let mut words = self.words.iter();
        let code = match &self.code {
            Some(text) => Code::Text(text.clone()),
            None => words.next().filter(|&file| file != "-").map_or(Code::Stdin, |file| Code::File(file.into())),
        };
        let text = |word: &OsString| word.to_string_lossy().into_owned();
        let usual = Request::new(code, cwd);
        Ok(Request {
            arguments: words.map(text).collect(),
            environment: std::env::vars_os().map(|(name, value)| (text(&name), text(&value))).collect(),
            host: self.host,
            root: self.root.clone(),
            scenario: self.scenario.clone(),
            clicks: self.click.clone(),
            epoch: self.epoch.unwrap_or(usual.epoch),
            seed: self.seed.unwrap_or(usual.seed),
            limits: Limits {
                until: self.until.unwrap_or_default(),
                microtasks: self.max_microtasks,
                memory: (self.max_memory as usize) << 20,
            },
            reach: Reach::Simulated { har: self.har.clone() },
            ..usual
        })
    }
}
