//! Each sentence that a trace gives as a reason, and what must hold of the queues for it to be true.

use super::queues::{Job, Queues};

/// Of the job that starts, and of the one that the sentence names in place of `{}`. That is the same job if it names none.
pub type Claim = fn(&Queues, &Job, &Job) -> bool;
pub type Claims = &'static [(&'static str, Claim)];

pub const COMMON: Claims = &[
    ("the stack is empty, so microtasks run before the loop goes on", is_next_microtask),
    ("microtasks go before timers, so {} waits", |queues, job, other| {
        is_next_microtask(queues, job, other) && other.is_timer() && other.due() <= queues.now + 1.0
    }),
    ("microtasks run in the order in which they were queued, so {} waits", |queues, job, other| {
        is_next_microtask(queues, job, other) && other.queue == "microtask"
    }),
    ("nothing else was ready, so the loop waited until this timer was due", |queues, job, other| {
        job.is_timer() && job.due() <= queues.now && has_waited(queues, job, other)
    }),
    ("nothing else was ready, so the loop waited for it", has_waited),
];

pub const NODE: Claims = &[
    ("the main script runs before the loop starts", |queues, _, _| queues.started.is_empty()),
    ("an ES module starts in a microtask, once it and its imports have loaded", |queues, job, other| {
        is_next_microtask(queues, job, other) && queues.started.iter().all(|(_, each)| each.line.is_none())
    }),
    ("microtasks are emptied before ticks get a turn, so {} waits", |queues, job, other| {
        let follows_microtask = queues.started.last().is_some_and(|(_, last)| last.queue == "microtask");
        is_next_microtask(queues, job, other) && other.queue == "nextTick" && follows_microtask
    }),
    ("microtasks go before immediates, so {} waits", |queues, job, other| {
        is_next_microtask(queues, job, other) && other.kind == "immediate"
    }),
    ("the ticks have run, so microtasks are next", |queues, job, other| {
        let mut in_drain = queues.started.iter().rev().take_while(|(_, each)| is_tick_or_microtask(each));
        is_next_microtask(queues, job, other)
            && in_drain.any(|(_, each)| each.queue == "nextTick")
            && !queues.ready().any(is_own_tick)
    }),
    ("the stack is empty, so ticks run before the loop goes on", is_next_tick),
    ("ticks run ahead of microtasks, so {} waits", |queues, job, other| {
        is_next_tick(queues, job, other) && other.queue == "microtask"
    }),
    ("no microtask is left, so ticks get their turn", |queues, job, other| {
        let mut in_drain = queues.started.iter().rev().take_while(|(_, each)| is_tick_or_microtask(each));
        is_next_tick(queues, job, other)
            && !queues.has("microtask")
            && in_drain.any(|(_, each)| each.queue == "microtask")
    }),
    ("ticks go before timers, so {} waits", |queues, job, other| {
        is_next_tick(queues, job, other) && other.is_timer() && other.due() <= queues.now + 1.0
    }),
    ("ticks go before immediates, so {} waits", |queues, job, other| {
        is_next_tick(queues, job, other) && other.kind == "immediate"
    }),
    ("ticks run in the order in which they were queued, so {} waits", |queues, job, other| {
        is_next_tick(queues, job, other) && other.queue == "nextTick"
    }),
    ("the timer was already due when the loop began", was_due_at_start),
    ("the timer was already due when the loop began, so {} waits", |queues, job, other| {
        was_due_at_start(queues, job, other) && other.kind == "immediate"
    }),
    ("the timer is due, and the loop has reached its timers phase", is_due_timer),
    ("the timer is due, and the loop is in its timers phase, so {} waits", |queues, job, other| {
        is_due_timer(queues, job, other) && other.kind == "immediate"
    }),
    ("it was due before {}, which waits", |queues, job, other| {
        is_due_timer(queues, job, other) && other.is_timer() && job.due() < other.due()
    }),
    ("it is due at the same time as {}, and was set first", |queues, job, other| {
        is_due_timer(queues, job, other) && other.is_timer() && job.due() == other.due() && job.made < other.made
    }),
    (
        "Node keeps a list of timers for each delay, and this one's list goes first, so {} waits",
        |queues, job, other| {
            is_due_timer(queues, job, other) && is_due_timer(queues, other, job) && job.delay() != other.delay()
        },
    ),
    (
        "timers with one delay run in the order in which they were set, and {} is set again only after each run",
        |queues, job, other| {
            is_due_timer(queues, job, other)
                && other.kind == "interval"
                && job.delay() == other.delay()
                && job.made < other.made
        },
    ),
    ("the loop has reached its check phase, which runs immediates", is_next_immediate),
    ("immediates run in the order in which they were set, so {} waits", |queues, job, other| {
        is_next_immediate(queues, job, other) && other.kind == "immediate"
    }),
    ("the check phase comes before the next timers phase, so {} waits", |queues, job, other| {
        is_next_immediate(queues, job, other) && other.is_timer()
    }),
    ("the last timers phase came too early for {}, and the check phase comes before the next", |queues, job, other| {
        let (began, time) = last_timers_phase(queues);
        is_next_immediate(queues, job, other) && other.is_timer() && other.made < began && other.due() > time
    }),
    ("its work has finished, and the loop has reached its poll phase", is_polled),
    ("its port is ready, and the loop has reached its poll phase", is_polled),
    ("the loop has reached its close phase, where what was closed last goes first", |queues, job, _| {
        let began = queues.phases.last().unwrap().0;
        queues.phase() == "close"
            && !queues.ready().any(|each| each.queue == "close" && (job.made..began).contains(&each.made))
    }),
    ("nothing keeps the loop alive", is_over),
    ("the loop has ended", is_over),
];

pub const BROWSER: Claims = &[
    ("microtasks go before tasks, so {} waits", |queues, job, other| {
        is_next_microtask(queues, job, other) && other.queue != "microtask" && other.queue != "rendering"
    }),
    ("microtasks go before rendering, so {} waits", |queues, job, other| {
        is_next_microtask(queues, job, other) && other.queue == "rendering" && other.joined.is_some()
    }),
    ("it is the next step of loading the page", |queues, job, _| job.level() == 0 && is_first_task(queues, job)),
    ("loading the page goes ahead of other tasks, so {} waits", |queues, job, other| {
        job.level() == 0 && outranks(queues, job, other)
    }),
    ("the user's input has come, and no task is ahead of it", |queues, job, _| {
        job.level() == 1 && is_first_task(queues, job)
    }),
    ("input goes ahead of other tasks, so {} waits", |queues, job, other| {
        job.level() == 1 && outranks(queues, job, other)
    }),
    ("it is time for a frame, and no task is ahead of it", |queues, job, _| {
        job.level() == 2 && is_first_task(queues, job)
    }),
    ("a frame that is due goes ahead of other tasks, so {} waits", |queues, job, other| {
        job.level() == 2 && outranks(queues, job, other)
    }),
    ("it is ready, and no task is ahead of it", |queues, job, _| is_first_task(queues, job)),
    ("it was queued before {}, which waits", |queues, job, other| {
        is_first_task(queues, job) && other.joined.is_some() && job.joined < other.joined
    }),
    ("it has a higher priority than {}, which waits", outranks),
    ("tasks go before idle callbacks, so {} waits", |queues, job, other| {
        other.level() == 6 && outranks(queues, job, other)
    }),
    ("a task has been waiting since the last frame, so {} waits", |queues, job, other| {
        other.level() == 2
            && other.joined.is_some()
            && queues.ready().chain([job]).any(|each| has_seen_frame(queues, each))
    }),
    ("no other task is ready, so the browser is idle", |queues, job, _| {
        job.level() == 6 && queues.ready().all(|each| each.level() == 6)
    }),
    ("a browser may pick any queue that has a task, and this run picks this one", |queues, job, _| {
        job.joined.is_some() && queues.ready().any(|each| each.queue != job.queue || each.queue == "port")
    }),
];

/// A tick that the program has queued itself.
pub fn is_own_tick(job: &Job) -> bool {
    job.queue == "nextTick" && job.source.starts_with("process.nextTick")
}

fn is_tick_or_microtask(job: &Job) -> bool {
    job.queue == "microtask" || job.queue == "nextTick"
}

fn heads_queue(queues: &Queues, job: &Job, queue: &str) -> bool {
    job.queue == queue && queues.ready().all(|each| each.queue != queue || job.made < each.made)
}

fn is_next_microtask(queues: &Queues, job: &Job, _: &Job) -> bool {
    heads_queue(queues, job, "microtask") && !queues.running.iter().any(is_tick_or_microtask)
}

fn is_next_tick(queues: &Queues, job: &Job, _: &Job) -> bool {
    heads_queue(queues, job, "nextTick") && queues.running.is_empty()
}

fn is_next_immediate(queues: &Queues, job: &Job, _: &Job) -> bool {
    heads_queue(queues, job, "check") && queues.phase() == "check"
}

fn is_due_timer(queues: &Queues, job: &Job, _: &Job) -> bool {
    job.is_timer() && job.due() <= queues.now && queues.phase() == "timers"
}

/// A search may put a pause between the start of the phase and its reading of the clock, but no job.
fn was_due_at_start(queues: &Queues, job: &Job, other: &Job) -> bool {
    is_due_timer(queues, job, other) && queues.phases.len() == 1 && job.made < queues.phases[0].0
}

fn last_timers_phase(queues: &Queues) -> (usize, f64) {
    queues.phases.iter().rfind(|(_, name, _)| name == "timers").map(|(index, _, time)| (*index, *time)).unwrap()
}

fn is_polled(queues: &Queues, job: &Job, _: &Job) -> bool {
    job.queue == "poll" && job.joined.is_some() && queues.phase() == "poll"
}

fn has_waited(queues: &Queues, job: &Job, _: &Job) -> bool {
    let ready_at = |each: &Job| each.joined.map(|(_, time)| time).or(each.until);
    let was_ready = |each: &Job| ready_at(each).is_some_and(|time| time <= queues.last_end);
    // Chromium lets a long timer wait for a short one that is nearly due.
    let was_runnable =
        |each: &Job| was_ready(each) && each.kind != "closing of the port" && !each.source.contains("}, 40)");
    queues.last_end < queues.now && !was_ready(job) && !queues.pending.values().any(was_runnable)
}

fn is_over(queues: &Queues, _: &Job, _: &Job) -> bool {
    // The other end of a channel has no listener, and so is unreferenced too.
    let is_unreferenced = |each: &Job| each.source.contains("unref") || each.kind == "closing of the port";
    queues.phase() == "outside" && queues.pending.values().all(is_unreferenced)
}

fn has_seen_frame(queues: &Queues, job: &Job) -> bool {
    let frame = queues.started.iter().rposition(|(_, each)| each.level() == 2);
    let next_task = frame.map(|frame| queues.started[frame + 1..].iter().find(|(_, each)| each.queue != "microtask"));
    let end = next_task.map(|next| next.map_or(queues.index, |(index, _)| *index));
    matches!(job.level(), 3 | 4) && job.joined.zip(end).is_some_and(|((joined, _), end)| joined < end)
}

/// A frame lets tasks go first that have waited through the one before it.
fn is_first_task(queues: &Queues, job: &Job) -> bool {
    let frame_yields = queues.ready().chain([job]).any(|each| has_seen_frame(queues, each));
    let rank = |each: &Job| match each.level() {
        2 if frame_yields => (4, usize::MAX),
        level => (level, each.joined.map_or(usize::MAX, |(index, _)| index)),
    };
    job.joined.is_some() && queues.running.is_empty() && queues.ready().all(|each| rank(job) < rank(each))
}

fn outranks(queues: &Queues, job: &Job, other: &Job) -> bool {
    is_first_task(queues, job) && job.level() < other.level()
}
