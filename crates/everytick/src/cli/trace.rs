//! `everytick trace`.

use std::io::{BufWriter, Write, stdout};

use anstream::AutoStream;
use everytick::exploring::exit_code;
use everytick::subject::Request;
use everytick::tracing::{STATEMENTS_FOR_VIEWER, trace_of};
use everytick_loop::Setup;
use everytick_trace::Folding;
use everytick_trace::viewer::Content;
use everytick_web::Ending;

use super::draft::Draft;
use super::flags::TraceFlags;
use super::run::{conclude, perform};
use super::{on_interrupt, say};

pub fn run(flags: TraceFlags) -> Result<u8, String> {
    let page = Draft::start_page(flags.html.as_deref())?;
    let lines = Draft::start(flags.jsonl.as_deref(), "--jsonl")?;
    let perfetto = Draft::start(flags.perfetto.as_deref(), "--perfetto")?;
    let writes_files = page.is_some() || lines.is_some() || perfetto.is_some();
    let statements = flags.statements.unwrap_or(if page.is_some() { STATEMENTS_FOR_VIEWER } else { 1 });
    let request = Request { interrupted: on_interrupt()?, ..flags.run.request()? };
    let setup = Setup { trace: true, statements, ..Setup::default() };
    let (subject, mut run) = perform(&flags.run, request, setup, writes_files || flags.run.real)?;
    let trace = trace_of(&subject, &mut run);

    page.map_or(Ok(()), |page| page.finish(|out| Content::Trace(Box::new(trace.for_viewer())).write_page(out)))?;
    lines.map_or(Ok(()), |lines| lines.finish(|out| trace.write_jsonl(out)))?;
    perfetto.map_or(Ok(()), |perfetto| perfetto.finish(|out| trace.write_perfetto(out)))?;
    // A reader that has seen enough, such as `head`, is no fault.
    let _ = if writes_files {
        trace.write_findings(&mut anstream::stderr())
    } else {
        // Colours are stripped piece by piece, so the buffer must come after that.
        let buffered: Box<dyn Write> = Box::new(BufWriter::new(stdout()));
        let mut out = AutoStream::new(buffered, AutoStream::choice(&stdout()));
        let folding = if flags.unfold { Folding::Nothing } else { Folding::PackagesAndRepeats };
        trace.write_account(&mut out, folding).and_then(|()| out.flush())
    };
    conclude(&flags.run, &subject, &mut run)?;
    if writes_files && !matches!(run.ending, Ending::Exited(_)) {
        say(&run.describe_ending());
    }
    Ok(exit_code(&run.ending))
}
