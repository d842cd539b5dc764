//! `everytick explore`.

use everytick_explore::report;
use everytick_explore::{End, Options, Progress};
use everytick_subject::command_line;
use everytick_subject::races::races;
use everytick_trace::viewer::Content;

use super::confirm::confirm;
use super::flags::{ExploreFlags, VerdictFlags, check_arguments};
use super::interrupt::Interrupt;
use super::output::OutputFiles;
use super::progress::Bar;
use super::{CommandResult, FOUND_FAILURE, NOT_COMPLETE, print, say};
use crate::{Report, Search};

/// If one of these went to the program by mistake, a search would pass where it was meant to fail.
const VERDICT_FLAGS: [&str; 3] = ["expect-one", "fail-on", "require-complete"];

pub fn run(flags: ExploreFlags) -> CommandResult {
    let program = flags.program.program(false)?;
    let is_test = program.request.config.harness.is_some();
    let search = flags.search.apply(if is_test { Search(Options::for_test()) } else { Search::new() });
    if is_test && flags.search.confirm {
        return Err("to confirm one test, use `everytick test --confirm --name NAME FILE`.".into());
    }
    check_arguments("explore", &program.request.config.arguments, &VERDICT_FLAGS)?;
    super::watchdog::start(&program.request);
    let subject = program.prepare()?;
    let mut outputs = OutputFiles::default();
    let report_file = outputs.add(flags.search.verdict.report.as_deref(), "--report")?;
    let page = outputs.add_page(flags.html.as_deref())?;

    let bar = Bar::new(search.0.runs);
    let mut show = |Progress { runs, outcomes, failures }| {
        bar.show(runs, || format!("runs, {outcomes} outcomes, {failures} failing."));
    };
    let interrupt = Interrupt::listen()?;
    let mut found = program.search(&subject, &search, &interrupt.is_set, &mut show)?;
    drop(bar);
    if let Some(slowdown) = program.request.config.snapshots.slowdown() {
        say(&slowdown);
    }
    if let Err(problem) = outputs.check_not_inputs() {
        return print(|out| write!(out, "{found}")).and(Err(problem.into()));
    }

    if flags.search.confirm {
        confirm(&program.request, &subject, &search.0, &mut found.exploration, &interrupt.is_set);
    }

    let Report { exploration, runtime, words } = &found;
    let json = || report::Report::of_search(exploration, runtime, &search.0, words.clone());
    if let Some(file) = report_file {
        file.write_json(&json())?;
    }
    if let Some(page) = page {
        let command = &|token: &_| command_line("trace", token, words);
        let races = found.with_setting(|setting| races(&subject, exploration, setting, command));
        page.write(|out| Content::Races(Box::new(races)).write_page(out))?;
    }
    let Some(shard) = flags.search.shard else {
        return interrupt.conclude(give_verdict(&found, &flags.search.verdict));
    };
    // A scheduler would run a shard again if it exited with 1 for finding a bug.
    let failing = exploration.outcomes.iter().filter(|finding| finding.failure.is_some()).count();
    let (outcomes, runs) =
        (report::count(exploration.outcomes.len() as u64, "outcome"), report::count(found.runs(), "run"));
    print(|out| {
        writeln!(out, "Shard {shard}: {outcomes}, {failing} failing, in {runs}. `everytick merge` gives the verdict.")
    })?;
    interrupt.conclude(found.problem().map_or(Ok(0), |problem| Err(problem.into())))
}

pub fn give_verdict(found: &Report, flags: &VerdictFlags) -> CommandResult {
    print(|out| write!(out, "{found}"))?;
    match found.problem().or_else(|| found.exploration.doubt()) {
        _ if found.has_failure() => Ok(FOUND_FAILURE),
        _ if flags.require_complete
            && !found.is_complete()
            && !matches!(found.exploration.default.end, End::Unable(_)) =>
        {
            Ok(NOT_COMPLETE)
        }
        Some(problem) => Err(problem.into()),
        None => Ok(0),
    }
}
