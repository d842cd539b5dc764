//! Tasks that kept the main thread for long, and what had to wait for them.

use everytick_loop::trace::{Event, RenderStep, What};
use everytick_loop::{Micros, Site, noun};

use super::Finding;
use super::periods::{self, BusyPeriod};
use crate::Trace;
use crate::jobs::{Owner, TracedJob};
use crate::words::{count, milliseconds};

const KIND: &str = "long task";
const FRAME: Micros = 16_667;
const MOST_NAMED: usize = 3;
/// Loops that plainly cannot end, without their spaces.
const ENDLESS_LOOPS: [&str; 6] = ["while(true){}", "while(true);", "while(1){}", "while(1);", "for(;;){}", "for(;;);"];

pub(super) fn find(trace: &Trace) -> Vec<Finding> {
    let periods = periods::long(trace);
    if periods.is_empty() {
        return Vec::new();
    }
    let can_be_held = |job: &&TracedJob| {
        job.agent == 0 && job.owner != Owner::Builtin && !job.is_frame() && !job.is_tick_or_microtask()
    };
    let mut by_readiness: Vec<_> =
        trace.jobs.all.iter().filter(can_be_held).filter_map(|job| Some((job.ready_at()?, job))).collect();
    by_readiness.sort_by_key(|(ready, _)| *ready);
    let held_by = |period: &BusyPeriod<'_>| -> Vec<&TracedJob> {
        let [from, to] = [period.start.time, period.end.time - 1000]
            .map(|time| by_readiness.partition_point(|(ready, _)| *ready < time));
        let is_held = |job: &&TracedJob| match job.start {
            Some(start) => start.event > period.end.event,
            None => period.is_cut_off && job.end.is_none(),
        };
        // What was ready before the task began has lost its turn too, if the task never lets go.
        let from = if period.is_cut_off { 0 } else { from };
        by_readiness[from..to].iter().map(|(_, job)| *job).filter(is_held).collect()
    };
    let finding = |pieces: &[BusyPeriod<'_>]| match pieces {
        [only] if only.is_cut_off => Some(of_cut_off(trace, only, &held_by(only))),
        [only] => of_finished(trace, only, &held_by(only)),
        _ => Some(of_pieces(trace, pieces)),
    };
    periods.chunk_by(is_next_piece).filter_map(finding).collect()
}

/// Whether one task has asked for another that does the same work.
fn is_next_piece(first: &BusyPeriod<'_>, next: &BusyPeriod<'_>) -> bool {
    let line = |site: Option<Site>| site.map(|site| (site.file, site.line));
    let is_same_work = line(first.site()) == line(next.site()) || first.task.site == next.task.site;
    let is_stuck = next.is_cut_off && next.length() > 2 * first.length();
    let is_asked_for = (first.start.event..=first.end.event).contains(&next.task.queued.event);
    is_same_work && is_asked_for && !is_stuck && next.task.kind != noun::INTERVAL && next.task.cause.is_some()
}

fn of_finished(trace: &Trace, period: &BusyPeriod<'_>, held: &[&TracedJob]) -> Option<Finding> {
    let is_page = trace.recording.is_page;
    // A script that computes and then ends keeps nobody waiting.
    if !is_page && period.task.is_first() && held.is_empty() {
        return None;
    }
    let text = format!(
        "{} kept the thread for {}.{}",
        name(trace, period),
        milliseconds(period.length()),
        held_up(trace, period, held)
    );
    let cure = match (is_page, period.is_mostly_microtasks()) {
        (_, true) => cure_for_microtasks(trace, period),
        (true, false) => "Split the work with setTimeout or scheduler.yield(), or move it to a Worker.",
        (false, false) => "Split the work with setImmediate, or move it to a Worker.",
    };
    Some(Finding { kind: KIND, text, cure, site: period.site(), event: period.start.event })
}

/// What the task would have done next is unknown. It may have been about to yield, so no cure tells it to.
fn of_cut_off(trace: &Trace, period: &BusyPeriod<'_>, held: &[&TracedJob]) -> Finding {
    let is_endless = period.site().is_some_and(|site| is_at_endless_loop(trace, site));
    let (opening, limit) = match trace.recording.ending.limit.as_deref() {
        // Any limit would have cut it off.
        _ if is_endless => ("This line never ends. ", String::new()),
        limit => ("", format!(": {}", limit.unwrap_or_default())),
    };
    let text = format!(
        "{opening}{} had kept the thread for {} when it was cut off{limit}.{}{}",
        name(trace, period),
        milliseconds(period.length()),
        held_up(trace, period, held),
        if trace.recording.is_page { " Nothing that it changed was painted." } else { "" },
    );
    let cure = match (is_endless, period.is_mostly_microtasks()) {
        (true, _) => "No other callback can run until this one returns, so give the loop a way to end.",
        (false, true) => cure_for_microtasks(trace, period),
        (false, false) => {
            "No other callback can run until this one returns, so a loop cannot wait for one. If it only has much to do, \
             give it less to do at once."
        }
    };
    Finding { kind: KIND, text, cure, site: period.site(), event: period.start.event }
}

fn of_pieces(trace: &Trace, pieces: &[BusyPeriod<'_>]) -> Finding {
    let (first, last) = (&pieces[0], &pieces[pieces.len() - 1]);
    let longest = pieces.iter().map(BusyPeriod::length).max().unwrap_or_default();
    let is_paint = |event: &&Event| matches!(event.what, What::Render { step: RenderStep::Paint, .. });
    let paints = trace.events()[first.start.event..last.start.event].iter().filter(is_paint).count();
    let mut text = format!(
        "This work ran in {}, each of which kept the thread for up to {}.",
        count(pieces.len(), "piece"),
        milliseconds(longest)
    );
    if paints > 0 {
        text += &format!(" The page was painted {} between them.", count(paints, "time"));
    }
    if let Some(limit) = trace.recording.ending.limit.as_deref().filter(|_| last.is_cut_off) {
        text += &format!(" The last was cut off: {limit}.");
    }
    let cure = "The work is split already. Pieces of less than 50 ms would let other callbacks in sooner.";
    Finding { kind: KIND, text, cure, site: first.site(), event: first.start.event }
}

fn cure_for_microtasks(trace: &Trace, period: &BusyPeriod<'_>) -> &'static str {
    match (trace.recording.is_page, period.has_ticks) {
        (true, _) => "Microtasks let nothing in. Split the work with setTimeout or scheduler.yield(), or use a Worker.",
        (false, true) => "Ticks and microtasks let nothing in. Split the work with setImmediate, or use a Worker.",
        (false, false) => "Microtasks let nothing in. Split the work with setImmediate, or use a Worker.",
    }
}

fn is_at_endless_loop(trace: &Trace, site: Site) -> bool {
    let text = trace.text_from_on(site).chars().filter(|each| !each.is_whitespace());
    ENDLESS_LOOPS.iter().any(|endless| text.clone().take(endless.len()).eq(endless.chars()))
}

/// As the subject of a sentence.
fn name(trace: &Trace, period: &BusyPeriod<'_>) -> String {
    let job = period.first_shown.filter(|job| job.starts_module()).unwrap_or(period.task);
    let name = trace.name(job.noun(), job.site.filter(|_| !job.starts_module() && !job.is_page_load()));
    let with = match (period.is_mostly_microtasks(), period.has_ticks) {
        (false, _) => "",
        (true, false) => ", with its microtasks,",
        (true, true) => ", with its ticks and microtasks,",
    };
    name.replacen("the", "The", 1) + with
}

/// A sentence, or nothing.
fn held_up(trace: &Trace, period: &BusyPeriod<'_>, held: &[&TracedJob]) -> String {
    let delay = |job: &&TracedJob| {
        let name = trace.name(job.noun(), job.site);
        match job.start {
            Some(_) => format!("{name} by {}", milliseconds(period.end.time - job.ready_at().unwrap_or_default())),
            None => format!("{name}, which never ran"),
        }
    };
    let frames = trace.recording.is_page.then(|| count(((period.length() + FRAME / 2) / FRAME) as usize, "frame"));
    let others = held.len().checked_sub(MOST_NAMED + 1).map(|more| count(more + 1, "more task"));
    let mut delayed: Vec<String> =
        frames.into_iter().chain(held.iter().take(MOST_NAMED).map(delay)).chain(others).collect();
    // The press and the release of a click have the same text.
    delayed.dedup();
    if delayed.is_empty() { String::new() } else { format!(" It held up {}.", delayed.join("; ")) }
}
