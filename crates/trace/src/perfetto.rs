//! A run in the Trace Event Format, which Perfetto and Chromium's developer tools open.

use std::io::{Result, Write};

use everytick_loop::Micros;
use everytick_loop::trace::What;
use serde_json::{Value, json};

use crate::Trace;
use crate::jobs::{Owner, TracedJob};

const FORMAT: u32 = 1;

impl Trace {
    pub fn write_perfetto(&self, out: &mut impl Write) -> Result<()> {
        let times = self.distinct_times();
        let process = json!({ "ph": "M", "name": "process_name", "pid": 1, "tid": 1, "ts": 0, "cat": "__metadata", "args": { "name": self.recording.title } });
        write!(out, "{{\"metadata\":{{\"format\":{FORMAT}}},\"traceEvents\":[\n{process}")?;
        let mut write = |agent: u32, time: Micros, mut event: Value| {
            (event["pid"], event["tid"], event["ts"]) = (1.into(), (agent + 1).into(), time.into());
            write!(out, ",\n{event}")
        };
        for agent in 0..=self.events().iter().map(|event| event.agent.0).max().unwrap_or(0) {
            let name = if agent == 0 { "main thread".to_owned() } else { self.agent_name(agent) };
            write(
                agent,
                0,
                json!({ "ph": "M", "cat": "__metadata", "name": "thread_name", "args": { "name": name } }),
            )?;
        }
        let last = times.iter().max().map_or(0, |last| last + 1);
        for (index, event) in self.events().iter().enumerate() {
            let (agent, time) = (event.agent.0, times[index]);
            let instant =
                |category, name: &str| json!({ "ph": "i", "s": "t", "cat": category, "name": name, "args": {} });
            match (&event.what, self.jobs.running_at(index)) {
                (What::Start { .. }, Some(job)) if job.owner != Owner::Builtin => {
                    // A job that the end of the run cut short ends with it, the outer one last.
                    let end = job.end.map_or(last + Micros::from(!job.is_tick_or_microtask()), |end| times[end.event]);
                    write(agent, time, self.slice(job, end - time))?;
                    let Some((cause, start)) = self.jobs.shown_cause(job).and_then(|cause| Some((cause, cause.start?)))
                    else {
                        continue;
                    };
                    // Chromium's tools join an arrow only to slices of its own category that start where it does.
                    let arrow = |phase| json!({ "ph": phase, "bp": "e", "cat": "job", "name": "cause", "id": job.serial, "args": {} });
                    write(cause.agent, times[start.event], arrow("s"))?;
                    write(agent, time, arrow("f"))?;
                }
                (What::Render { step, .. }, _) => write(agent, time, instant("rendering", step.name()))?,
                (What::Stdout(text) | What::Stderr(text), _) => {
                    write(agent, time, instant("console", text.trim_end()))?
                }
                _ => {}
            }
        }
        out.write_all(b"\n]}\n")
    }

    fn slice(&self, job: &TracedJob, duration: Micros) -> Value {
        let site = job.shown_site();
        let name = format!("{}{}", job.noun(), site.map(|site| format!(" {}", self.place(site))).unwrap_or_default());
        json!({ "ph": "X", "cat": "job", "name": name, "dur": duration, "args": { "id": job.serial, "queue": job.queue.name(), "why": self.why(job) } })
    }

    /// Most jobs take no virtual time, and could not be told apart. So each event comes a microsecond after the last.
    fn distinct_times(&self) -> Vec<Micros> {
        let (mut times, mut clocks) = (Vec::<Micros>::new(), rustc_hash::FxHashMap::<u32, Micros>::default());
        for event in self.events() {
            let queued = if let What::Start { job, .. } = event.what { self.jobs.get(job) } else { None };
            let clock = clocks.entry(event.agent.0).or_default();
            *clock = event.time.max(*clock + 1).max(queued.map_or(0, |job| times[job.queued.event] + 1));
            times.push(*clock);
        }
        times
    }
}
