//! `everytick explore`.

use everytick_explore::report;
use everytick_explore::{End, Progress};
use everytick_subject::command_line;
use everytick_subject::tracing::races;
use everytick_trace::viewer::Content;

use super::draft::Draft;
use super::flags::{ExploreFlags, VerdictFlags};
use super::progress::Bar;
use super::{Done, FOUND_FAILURE, NOT_COMPLETE, on_interrupt, print, unless_interrupted};
use crate::{Report, Search};

pub fn run(flags: ExploreFlags) -> Done {
    let (program, search) = (flags.program.program(), flags.search.apply(Search::new()));
    super::watchdog::start(&program.request);
    let subject = program.prepare()?;
    let draft = Draft::start(flags.search.verdict.report.as_deref(), "--report")?;
    let page = Draft::start_page(flags.html.as_deref())?;

    let bar = Bar::new(search.0.runs);
    let mut show = |Progress { runs, outcomes, failures }| {
        bar.show(runs, || format!("runs, {outcomes} outcomes, {failures} failing."));
    };
    let interrupted = on_interrupt()?;
    let found = program.search(&subject, &search, &interrupted, &mut show)?;
    drop(bar);

    let Report { exploration, runtime, words } = &found;
    let json = || report::Report::of_search(exploration, runtime, &search.0, words.clone());
    draft.map(|draft| draft.finish_json(&json())).transpose()?;
    if let Some(page) = page {
        let command = &|token: &_| command_line("trace", token, words);
        let races = found.with_setting(|setting| races(&subject, exploration, setting, command));
        page.finish(|out| Content::Races(Box::new(races)).write_page(out))?;
    }
    let Some(shard) = flags.search.shard else {
        return unless_interrupted(give_verdict(&found, &flags.search.verdict), &interrupted);
    };
    // A scheduler would run a shard again if it exited with 1 for finding a bug.
    let failing = exploration.outcomes.iter().filter(|finding| finding.failure.is_some()).count();
    let (outcomes, runs) =
        (report::count(exploration.outcomes.len() as u64, "outcome"), report::count(found.runs(), "run"));
    print(|out| {
        writeln!(out, "Shard {shard}: {outcomes}, {failing} failing, in {runs}. `everytick merge` gives the verdict.")
    })?;
    unless_interrupted(found.problem().map_or(Ok(0), |problem| Err(problem.into())), &interrupted)
}

pub fn give_verdict(found: &Report, flags: &VerdictFlags) -> Done {
    print(|out| write!(out, "{found}"))?;
    match found.problem() {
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
