//! A trace as the viewer reads it: tables of numbers, which parse quickly. `viewer/types.d.ts` names their columns.

use std::borrow::Cow;

use everytick_loop::Site;
use everytick_loop::trace::{Note, What};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde::Serialize;

use crate::Trace;
use crate::jobs::{TracedJob, When};

const NONE: i64 = -1;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TraceData {
    title: String,
    is_page: bool,
    children: Vec<u32>,
    ending: String,
    files: Vec<(String, String)>,
    /// Tables hold an index into these in place of a text.
    texts: Vec<String>,
    /// The same for a file, a line and a column.
    sites: Vec<[u32; 3]>,
    events: Vec<i64>,
    jobs: Vec<i64>,
    waits_after: Vec<usize>,
    stacks: Vec<[i64; 3]>,
    changes: Vec<(u32, u32, String)>,
    findings: Vec<(&'static str, String, &'static str, i64, usize)>,
    problems: Vec<(String, bool, i64, usize)>,
    loaded_at: i64,
    input: Vec<[i64; 2]>,
    silent_presses: Vec<u64>,
}

/// `Kind` in `viewer/run.js`.
enum EventCode {
    Other,
    Ready,
    Start,
    End,
    Phase,
    Render,
    ForcedRender,
    Statement,
    MoreStatements,
    Dom,
    Stdout,
    Stderr,
    Full,
}

#[derive(Default)]
struct Tables<'a> {
    texts: IndexSet<Cow<'a, str>, FxBuildHasher>,
    sites: IndexSet<Site, FxBuildHasher>,
}

impl<'a> Tables<'a> {
    fn text(&mut self, text: impl Into<Cow<'a, str>>) -> i64 {
        self.texts.insert_full(text.into()).0 as i64
    }

    fn site(&mut self, site: Option<Site>) -> i64 {
        site.map_or(NONE, |site| self.sites.insert_full(site).0 as i64)
    }

    fn row(&mut self, trace: &Trace, job: &TracedJob) -> [i64; 14] {
        let event = |when: Option<When>| when.map_or(NONE, |when| when.event as i64);
        [
            self.text(job.noun()),
            self.text(job.queue_name()),
            self.text(trace.why(job)),
            self.site(job.shown_site()),
            job.cause.map_or(NONE, |cause| cause as i64 - 1),
            job.agent.into(),
            job.owner as i64,
            job.queued.event as i64,
            job.wait.is_some().into(),
            job.wait.flatten().unwrap_or(NONE),
            event(job.ready),
            job.ready_at().unwrap_or(NONE),
            event(job.start),
            event(job.end),
        ]
    }
}

impl Trace {
    pub fn for_viewer(&self) -> TraceData {
        let (mut tables, mut events, mut stacks, mut changes) = (Tables::default(), Vec::new(), Vec::new(), Vec::new());
        let (mut last_time, mut problems, mut loaded_at, mut input) = (0, Vec::new(), None, Vec::new());
        for (index, event) in self.events().iter().enumerate() {
            let (kind, value) = match event.what {
                What::Ready { job, .. } => (EventCode::Ready, job as i64 - 1),
                What::Start { job, .. } => (EventCode::Start, job as i64 - 1),
                What::End { job } => (EventCode::End, job as i64 - 1),
                What::Phase(phase) => (EventCode::Phase, tables.text(phase.name())),
                What::Render { step, forced: false, .. } => (EventCode::Render, tables.text(step.name())),
                What::Render { step, .. } => (EventCode::ForcedRender, tables.text(step.name())),
                What::Stack { caller, ref name, site, .. } => {
                    stacks.push([caller.map_or(NONE, i64::from), tables.text(name), tables.site(Some(site))]);
                    (EventCode::Other, 0)
                }
                What::Statement(stack) => (EventCode::Statement, stack.into()),
                What::MoreStatements => (EventCode::MoreStatements, 0),
                What::Dom { from, removed, ref inserted } => {
                    changes.push((from, removed, inserted.clone()));
                    (EventCode::Dom, changes.len() as i64 - 1)
                }
                What::Stdout(ref text) => (EventCode::Stdout, tables.text(text)),
                What::Stderr(ref text) => (EventCode::Stderr, tables.text(text)),
                What::Full => (EventCode::Full, 0),
                What::Note(ref note, site) => {
                    match *note {
                        Note::Uncaught(ref text) => problems.push((text.clone(), true, tables.site(site), index)),
                        Note::Loaded => loaded_at = loaded_at.or(Some(event.time)),
                        Note::Input { job, step } => input.push([job as i64 - 1, step as i64]),
                        _ => {}
                    }
                    (EventCode::Other, 0)
                }
                What::Enqueue { .. } | What::Wait { .. } | What::Cancel { .. } | What::Sleep => (EventCode::Other, 0),
            };
            events.extend([kind as i64, value, event.agent.0.into(), event.time - last_time]);
            last_time = event.time;
        }
        let (end, remarks) = (self.events().len(), self.recording.problems.iter());
        problems.extend(remarks.map(|each| (each.text.clone(), each.is_error, tables.site(each.site), end)));
        let jobs = self.jobs.all.iter().flat_map(|job| tables.row(self, job)).collect();
        let findings = self
            .findings
            .iter()
            .map(|each| (each.kind, each.text.clone(), each.cure, tables.site(each.site), each.event))
            .collect();
        // The viewer counts columns as JavaScript does.
        let column = |site: Site| {
            let (line, rest) = (self.line(site), self.text_from(site));
            line[..line.len() - rest.len()].encode_utf16().count() as u32
        };
        TraceData {
            title: self.recording.title.clone(),
            children: self.children.clone(),
            is_page: self.recording.is_page,
            ending: self.recording.ending.in_words.clone(),
            files: self.recording.files.iter().map(|file| (file.name.clone(), file.text.clone())).collect(),
            texts: tables.texts.into_iter().map(Cow::into_owned).collect(),
            sites: tables.sites.into_iter().map(|site| [site.file, site.line, column(site)]).collect(),
            events,
            jobs,
            waits_after: self.jobs.waits_after.clone(),
            stacks,
            changes,
            findings,
            problems,
            loaded_at: loaded_at.unwrap_or(NONE),
            input,
            silent_presses: self
                .jobs
                .all
                .iter()
                .filter(|job| job.is_silent_press())
                .map(|job| job.serial - 1)
                .collect(),
        }
    }
}
