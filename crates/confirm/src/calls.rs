//! Names the jobs of a simulated run as a preload can find them again: the nth call of a kind from a line.

use std::collections::BTreeMap;
use std::path::Path;

use everytick_loop::{Act, AgentId, Job, Lane, Reading, Site, SlotKind, Step, noun};
use everytick_runtime::RunResult;
use everytick_subject::Subject;
use rustc_hash::FxHashMap;
use serde::Serialize;

/// What `preload/files.js` knows.
const FILE_CALLS: &str = "access chmod chown close copy fchmod fchown fdatasync fstat fsync ftruncate futime lchown link \
                          lstat mkdir mkdtemp open opendir read readdir readlink realpath rename rmdir stat symlink unlink \
                          utime write";

/// A child's output and its exit come from its own lines, so their rules are for all children.
const ANY_LINE: &str = "any";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Family {
    Timer,
    File,
    Pool,
    Socket,
    Value,
}

#[derive(Clone, Serialize)]
pub(crate) struct Call {
    #[serde(skip)]
    pub family: Family,
    #[serde(rename = "call")]
    pub name: &'static str,
    /// As `file:line`, in the script as it was compiled.
    pub at: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nth: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<String>,
}

#[derive(Default)]
pub(crate) struct Calls {
    /// By the serial of each job.
    of_jobs: FxHashMap<u64, Call>,
    /// What the program has read or drawn, by kind and line.
    pub values: BTreeMap<(Reading, String), (Call, Vec<f64>)>,
    counts: FxHashMap<(AgentId, &'static str, String), usize>,
}

/// One direction of a connection.
struct Direction {
    connection: u64,
    sender: &'static str,
    writes: usize,
}

impl Calls {
    pub fn of(run: &RunResult, subject: &Subject) -> Calls {
        let place = |site: Option<Site>| {
            let name = run.sources.name(site?);
            let path = Path::new(subject.cwd()).join(run.sources.short_name(name));
            let path = pathdiff::diff_paths(path, subject.cwd()).filter(|_| !subject.is_runners(name))?;
            Some(format!("{}:{}", path.display(), site?.line))
        };
        let kinds = FxHashMap::from_iter(run.record.steps.iter().filter_map(|step| match step.act {
            Act::Expect { job, kind, lane } => Some((job.serial, (kind, lane))),
            _ => None,
        }));
        let mut last_connection = 0;
        let (mut calls, mut directions) = (Calls::default(), FxHashMap::<Lane, Direction>::default());
        let lane_of = |job: Job| kinds.get(&job.serial).and_then(|(_, lane)| *lane);
        for step in &run.record.steps {
            let (job, call) = match step.act {
                Act::Read { reading, site, value } => {
                    calls.add_value(step, reading, place(Some(site)), value);
                    continue;
                }
                Act::Follow { job, earlier } => {
                    let Some(call) = calls.of_jobs.get(&earlier).cloned() else { continue };
                    match job.noun {
                        noun::INTERVAL => (job, Some(calls.count(step, Family::Timer, job.noun, call.at))),
                        _ => (job, Some(call)),
                    }
                }
                Act::Ask { job, .. } if job.noun == "connect" => {
                    let direction = Direction { connection: last_connection, sender: "server", writes: 0 };
                    directions.extend(lane_of(job).map(|lane| (lane, direction)));
                    let connection = calls.of_jobs.get(&last_connection).cloned();
                    (job, connection.map(|connection| Call { part: Some("answer".to_owned()), ..connection }))
                }
                Act::Ask { job, .. }
                    if let Some(direction) = lane_of(job).and_then(|lane| directions.get_mut(&lane)) =>
                {
                    direction.writes += usize::from(job.noun == "data");
                    let what =
                        if job.noun == "data" { format!("write {}", direction.writes) } else { "end".to_owned() };
                    let part = Some(format!("{what} of the {}", direction.sender));
                    let connection = calls.of_jobs.get(&direction.connection).cloned();
                    (job, connection.map(|connection| Call { part, ..connection }))
                }
                Act::Ask { job, has_site } => {
                    let is_work = kinds.get(&job.serial).is_some_and(|(kind, _)| *kind == SlotKind::Disk);
                    if let Some(lane) = lane_of(job).filter(|_| job.noun == "connection") {
                        last_connection = job.serial;
                        directions.insert(lane, Direction { connection: job.serial, sender: "client", writes: 0 });
                    }
                    let at = match job.noun {
                        "data" | "end" | "child's exit" => Some(ANY_LINE.to_owned()),
                        // A file stream opens in a tick, which has only the line that is blamed for it.
                        _ if is_work => place(job.site).or_else(|| {
                            job.site.filter(|site| site.blamed != 0).map(|site| run.sources.describe(site))
                        }),
                        _ => place(job.site),
                    };
                    (job, at.and_then(|at| calls.name(step, job, at, has_site, is_work)))
                }
                _ => continue,
            };
            calls.of_jobs.extend(call.map(|call| (job.serial, call)));
        }
        calls
    }

    fn name(&mut self, step: &Step, job: Job, at: String, has_site: bool, is_work: bool) -> Option<Call> {
        let (family, name) = match job.noun {
            noun::TIMEOUT | noun::INTERVAL | "immediate" if has_site => (Family::Timer, job.noun),
            "connection" => (Family::Socket, job.noun),
            "data" | "end" | "child's exit" => {
                let part = Some(if job.noun == "child's exit" { "exit" } else { "output" }.to_owned());
                return Some(Call { family: Family::Socket, name: "child", at, nth: None, part });
            }
            _ if !is_work => return None,
            "lookup" => (Family::Pool, job.noun),
            "zlib step" => (Family::Pool, "zlib"),
            noun if FILE_CALLS.split(' ').any(|known| known == noun) => (Family::File, noun),
            _ => (Family::Pool, "crypto"),
        };
        Some(self.count(step, family, name, at))
    }

    fn count(&mut self, step: &Step, family: Family, name: &'static str, at: String) -> Call {
        let count = self.counts.entry((step.agent, name, at.clone())).or_default();
        *count += 1;
        Call { family, name, at, nth: Some(*count), part: None }
    }

    fn add_value(&mut self, step: &Step, reading: Reading, at: Option<String>, value: f64) {
        let Some(at) = at.filter(|_| step.agent == AgentId::MAIN) else { return };
        let name = ["date", "monotonic", "random"][reading as usize];
        let call = self.count(step, Family::Value, name, at.clone());
        self.values.entry((reading, at)).or_insert((call, Vec::new())).1.push(value);
    }

    /// Counts the calls as in a run that has those of `longer` where this one has those of `shorter`.
    pub fn count_from(&mut self, longer: &Calls, shorter: &Calls) {
        for call in self.of_jobs.values_mut().chain(self.values.values_mut().map(|(call, _)| call)) {
            let count =
                |calls: &Calls| calls.counts.get(&(AgentId::MAIN, call.name, call.at.clone())).copied().unwrap_or(0);
            call.nth = call.nth.map(|nth| nth + count(longer).saturating_sub(count(shorter)));
        }
    }

    pub fn outputs_of_children(&self) -> impl Iterator<Item = &Call> {
        self.of_jobs.values().filter(|call| call.part.as_deref() == Some("output"))
    }

    pub fn of_job(&self, job: Job) -> Option<&Call> {
        self.of_jobs.get(&job.serial)
    }
}
