//! The queues of a run, rebuilt from its JSON Lines with none of the code that gives reasons.

use std::collections::BTreeMap;

use serde_json::Value;

#[derive(Clone, Debug)]
pub struct Job {
    pub queue: String,
    pub kind: String,
    pub line: Option<usize>,
    /// The text of that line.
    pub source: String,
    /// The event that made it.
    pub made: usize,
    pub made_at: f64,
    pub until: Option<f64>,
    /// The event and the time at which it joined its queue.
    pub joined: Option<(usize, f64)>,
}

impl Job {
    pub fn is_timer(&self) -> bool {
        self.kind == "timeout" || self.kind == "interval"
    }

    pub fn due(&self) -> f64 {
        self.until.unwrap_or(self.made_at)
    }

    /// Of a timer in Node, as its line gives it.
    pub fn delay(&self) -> u32 {
        self.source.rsplit("}, ").next().and_then(|rest| rest.split(')').next()?.parse().ok()).unwrap_or(1).max(1)
    }

    /// Chromium's order of queues, lowest first.
    pub fn level(&self) -> u8 {
        match self.queue.as_str() {
            "parser" => 0,
            "user interaction" => 1,
            "rendering" => 2,
            "scheduler" if self.source.contains("user-blocking") => 3,
            "scheduler" if self.source.contains("background") => 5,
            "idle" => 6,
            _ => 4,
        }
    }
}

#[derive(Default)]
pub struct Queues {
    pub index: usize,
    pub now: f64,
    /// Neither started nor cancelled.
    pub pending: BTreeMap<u64, Job>,
    pub running: Vec<Job>,
    /// With the event at which each began.
    pub started: Vec<(usize, Job)>,
    pub last_end: f64,
    /// Node's phases so far, each with its event and its time.
    pub phases: Vec<(usize, String, f64)>,
}

impl Queues {
    /// Calls `check` as each job starts, with that job out of its queue.
    pub fn replay(program: &str, events: &[Value], mut check: impl FnMut(&Queues, &Job, &str)) {
        let mut queues = Queues::default();
        for (index, event) in events.iter().enumerate() {
            (queues.index, queues.now) = (index, event["time"].as_f64().unwrap());
            let (id, text) = (event["id"].as_u64().unwrap_or(0), |key: &str| event[key].as_str().unwrap().to_owned());
            match (event["type"].as_str().unwrap(), queues.pending.get_mut(&id)) {
                ("enqueue", _) => {
                    let line = event["site"].as_str().map(|site| site.split(':').nth(1).unwrap().parse().unwrap());
                    let source = line.map_or("", |line: usize| program.lines().nth(line - 1).unwrap()).to_owned();
                    let (queue, kind, made_at) = (text("queue"), text("kind"), queues.now);
                    // An idle callback joins its queue only once an idle period begins.
                    let joined = (queue != "idle").then_some((index, made_at));
                    let job = Job { queue, kind, line, source, made: index, made_at, until: None, joined };
                    queues.pending.insert(id, job);
                }
                ("wait", Some(job)) => (job.until, job.joined) = (event["until"].as_f64(), None),
                ("ready", Some(job)) => job.joined = Some((index, event["at"].as_f64().unwrap())),
                ("cancel", _) => drop(queues.pending.remove(&id)),
                ("start", _) => {
                    let job = queues.pending.remove(&id).unwrap();
                    check(&queues, &job, &text("why"));
                    queues.started.push((index, job.clone()));
                    queues.running.push(job);
                }
                ("end", _) => (_, queues.last_end) = (queues.running.pop(), queues.now),
                ("phase", _) => queues.phases.push((index, text("name"), queues.now)),
                _ => {}
            }
        }
    }

    pub fn phase(&self) -> &str {
        self.phases.last().map_or("outside", |(_, name, _)| name)
    }

    /// Those in their queues.
    pub fn ready(&self) -> impl Iterator<Item = &Job> {
        self.pending.values().filter(|job| job.joined.is_some())
    }

    pub fn has(&self, queue: &str) -> bool {
        self.ready().any(|job| job.queue == queue)
    }
}
