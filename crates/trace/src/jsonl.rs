//! A run as JSON Lines. `docs/formats.md` describes them.

use std::borrow::Cow;
use std::io::{Result, Write};

use everytick_loop::trace::What;
use everytick_loop::{Micros, Site};
use serde::Serialize;

use crate::{Finding, Trace};

const FORMAT: u32 = 1;

#[derive(Serialize)]
struct Timed<'a> {
    #[serde(flatten)]
    line: Line<'a>,
    agent: u32,
    time: f64,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Line<'a> {
    Trace { format: u32, host: &'a str, program: &'a str },
    Enqueue { id: u64, queue: &'a str, kind: &'a str, site: Option<String>, cause: Option<u64> },
    Wait { id: u64, until: Option<f64> },
    Ready { id: u64, at: f64 },
    Start { id: u64, why: Cow<'a, str> },
    End { id: u64 },
    Cancel { id: u64 },
    Phase { name: &'a str },
    Render { step: &'a str, forced: bool, site: Option<String> },
    Stack { id: usize, caller: Option<u32>, function: &'a str, site: String },
    Statement { stack: u32 },
    Elided,
    Dom { from: u32, removed: u32, inserted: &'a str },
    Stdout { text: &'a str },
    Stderr { text: &'a str },
    Full,
    Finding { kind: &'a str, site: Option<String>, text: &'a str, cure: &'a str },
    Exit { code: u8, reason: &'a str },
}

fn milliseconds(time: Micros) -> f64 {
    time as f64 / 1000.0
}

impl Trace {
    pub fn write_jsonl(&self, out: &mut impl Write) -> Result<()> {
        let mut write = |line, agent, time| {
            serde_json::to_writer(&mut *out, &Timed { line, agent, time: milliseconds(time) })?;
            out.write_all(b"\n")
        };
        let recording = &self.recording;
        let host = if recording.is_page { "browser" } else { "node" };
        write(Line::Trace { format: FORMAT, host, program: &recording.title }, 0, 0)?;
        let mut stacks = 0;
        for event in self.events() {
            let of_job = match event.what {
                What::Enqueue { job, .. } => self.jobs.get(job.serial),
                What::Wait { job, .. } => self.jobs.get(job),
                _ => None,
            };
            let agent = of_job.map_or(event.agent.0, |job| job.agent);
            if let Some(line) = self.line_for(&event.what, &mut stacks) {
                write(line, agent, event.time)?;
            }
        }
        for &Finding { kind, ref text, cure, site, event } in &self.findings {
            let time = self.events().get(event).map_or(0, |event| event.time);
            write(Line::Finding { kind, site: self.site(site), text, cure }, 0, time)?;
        }
        let end = self.events().last().map_or(0, |event| event.time);
        write(Line::Exit { code: recording.ending.exit, reason: &recording.ending.in_words }, 0, end)
    }

    fn site(&self, site: Option<Site>) -> Option<String> {
        site.map(|site| self.exact_place(site))
    }

    fn line_for<'a>(&self, what: &'a What, stacks: &mut usize) -> Option<Line<'a>> {
        Some(match *what {
            What::Enqueue { job, queue, cause, .. } => {
                Line::Enqueue { id: job.serial, queue: queue.name(), kind: job.noun, site: self.site(job.site), cause }
            }
            What::Wait { job, until, .. } => Line::Wait { id: job, until: until.map(milliseconds) },
            What::Ready { job, at } => Line::Ready { id: job, at: milliseconds(at) },
            What::Start { job, why } => {
                Line::Start { id: job, why: self.jobs.get(job).map_or(why.in_words().into(), |job| self.why(job)) }
            }
            What::End { job } => Line::End { id: job },
            What::Cancel { job } => Line::Cancel { id: job },
            What::Phase(phase) => Line::Phase { name: phase.name() },
            What::Render { step, forced, site } => Line::Render { step: step.name(), forced, site: self.site(site) },
            What::Stack { caller, ref name, site, .. } => {
                *stacks += 1;
                Line::Stack { id: *stacks - 1, caller, function: name, site: self.exact_place(site) }
            }
            What::Statement(stack) => Line::Statement { stack },
            What::MoreStatements => Line::Elided,
            What::Dom { from, removed, ref inserted } => Line::Dom { from, removed, inserted },
            What::Stdout(ref text) => Line::Stdout { text },
            What::Stderr(ref text) => Line::Stderr { text },
            What::Full => Line::Full,
            What::Sleep | What::Note(..) => return None,
        })
    }
}
