//! `everytick trace`.

use std::io::{BufWriter, Write, stdout};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use everytick_loop::Setup;
use everytick_runtime::Until;
use everytick_subject::tracing::{STATEMENTS_FOR_VIEWER, trace_of};
use everytick_trace::viewer::Content;
use everytick_trace::{Folding, Palette};

use super::flags::{TraceFlags, check_arguments};
use super::interrupt::Interrupt;
use super::output::OutputFiles;
use super::{CommandResult, run};
use crate::outcome;

/// The account comes only once the run is over, so someone is waiting for that.
const LONGEST_WAIT: Duration = Duration::from_secs(30);

pub fn run(flags: TraceFlags) -> CommandResult {
    let mut outputs = OutputFiles::default();
    let page = outputs.add_page(flags.html.as_deref())?;
    let lines = outputs.add(flags.jsonl.as_deref(), "--jsonl")?;
    let perfetto = outputs.add(flags.perfetto.as_deref(), "--perfetto")?;
    outputs.check_distinct(flags.run.record_har.as_deref(), "--record-har")?;
    let writes_files = page.is_some() || lines.is_some() || perfetto.is_some();
    let statements = flags.statements.unwrap_or(if page.is_some() { STATEMENTS_FOR_VIEWER } else { 1 });
    let program = flags.run.program()?;
    let mut program = if writes_files || flags.run.real { run::printing(program) } else { program };
    check_arguments("trace", &program.request.config.arguments, &[])?;
    super::watchdog::start(&program.request);
    let interrupt = Interrupt::listen()?;
    program.request.config.interrupted = interrupt.is_set.clone();
    let token = flags.run.schedule.as_ref().map(|schedule| &schedule.0);
    let (config, is_simulated) = (&mut program.request.config, !flags.run.real);
    // A schedule or a test is known to end, since a search has run it.
    let may_not_end = token.is_none() && config.harness.is_none() && config.limits.until == Until::Endless;
    config.limits.real_time = (is_simulated && may_not_end).then_some(LONGEST_WAIT);
    config.on_progress = is_simulated.then(|| super::progress::of_run(config.limits.real_time));
    let setup = Setup { trace: true, statements, ..Setup::default() };
    let (subject, mut run) = program.perform(token, setup)?;
    let trace = trace_of(&subject, &mut run);

    outputs.check_not_inputs()?;
    page.map_or(Ok(()), |page| page.write(|out| Content::Trace(Box::new(trace.for_viewer())).write_page(out)))?;
    lines.map_or(Ok(()), |lines| lines.write(|out| trace.write_jsonl(out)))?;
    perfetto.map_or(Ok(()), |perfetto| perfetto.write(|out| trace.write_perfetto(out)))?;
    if writes_files {
        // If standard error is closed there is nobody left to tell.
        let _ = trace.write_findings(&mut anstream::stderr(), Palette::COLOURED);
    } else {
        let (out, palette) = match AutoStream::choice(&stdout()) {
            ColorChoice::Never => (AutoStream::always_ansi(stdout()), Palette::default()),
            choice => (AutoStream::new(stdout(), choice), Palette::COLOURED),
        };
        let mut out = BufWriter::new(out);
        let folding = if flags.unfold { Folding::Nothing } else { Folding::PackagesAndRepeats };
        super::print(|_| trace.write_account(&mut out, folding, palette).and_then(|()| out.flush()))?;
    }
    let outcome = outcome::conclude(&subject, run, token, program.save_files.as_deref());
    interrupt.conclude(run::conclude(&program, outcome, writes_files))
}
