//! Exceptions that nothing caught, and things that everytick lacks.

use everytick_engine::{Context, Location, Result, Thrown, Value};
use everytick_loop::trace::Note;

use super::statements::note_at;
use crate::Advice;
use crate::{Process, Run, Stream, host, natives};

/// A file, a line and a column.
pub(crate) type Place = (String, u32, u32);

pub(crate) fn place(cx: Context<'_>, location: Option<Location>) -> Option<Place> {
    location.map(|Location { script, line, column }| (cx.script_name(script), line, column))
}

/// If `result` is an exception, has the host report it and gives nothing. Fails only if the run is over.
pub fn report_thrown<T>(cx: Context<'_>, result: Result<T>) -> Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(thrown) if cx.is_terminated() => Err(thrown),
        Err(Thrown) => {
            let thrown_at = cx.throw_location();
            cx.as_at_throw(|| report(cx, cx.catch(), thrown_at)).map(|()| None)
        }
    }
}

/// `otherwise` is where to point if `error` is not an Error, and so does not know where it was made.
pub(crate) fn report<'js>(cx: Context<'js>, error: Value<'js>, otherwise: Option<Location>) -> Result<()> {
    let place = cx.value(place(cx, error.error_location().or(otherwise)))?;
    host(cx).call_hook(cx, "reportException", &[error, place]).map(drop)
}

/// Prints an uncaught error under its line of source, and counts it against the run.
pub(crate) fn print_uncaught(cx: Context<'_>, description: String, place: Option<Place>) -> Result<()> {
    let run = Run::of(cx);
    let headline = description.lines().next().unwrap_or_default();
    note_at(cx, Note::Uncaught(headline.to_owned()), place.clone());
    let excerpt = place.map(|(name, line, column)| run.sources.borrow().excerpt(&name, line, column) + "\n");
    // What a child's failure means is for its parent to say.
    if Process::of(cx).number == 0 {
        run.diagnostics.borrow_mut().errors.push(headline.to_owned());
    }
    if headline.ends_with("Maximum call stack size exceeded") {
        let size = run.config.limits.stack >> 20;
        let notice =
            format!("the stack has passed {size} MiB. If the recursion does end, use --max-stack to allow more.");
        run.diagnostics.borrow_mut().notices.push(notice);
    }
    if let Some(Advice::Unsupported(advice) | Advice::OtherHost(advice)) = advice_on(cx, headline) {
        run.diagnostics.borrow_mut().note_unsupported(advice);
    }
    let description = run.sources.borrow().map_frames(&description);
    natives::print(cx, Stream::Stderr, format!("{}{description}\n", excerpt.unwrap_or_default()).as_bytes())
}

/// For an error that a test runner has caught. If it is for want of what everytick lacks, the run remarks on that.
pub fn note_caught(cx: Context<'_>, description: &str) {
    if let Some(Advice::Unsupported(advice)) = advice_on(cx, description.lines().next().unwrap_or_default()) {
        Run::of(cx).diagnostics.borrow_mut().note_unsupported(advice);
    }
}

fn advice_on(cx: Context<'_>, headline: &str) -> Option<Advice> {
    let (path, host) = (missing_name(headline)?, host(cx));
    host.advice(path).or_else(|| host.advice(path.rsplit('.').next()?))
}

/// The global or method that an error says was missing, with the objects that lead to it.
fn missing_name(headline: &str) -> Option<&str> {
    let complaints =
        [" is not defined", " is not a function", " is not a constructor", " is not supported", " is not available"];
    let subject = complaints.iter().find_map(|complaint| headline.split_once(complaint))?.0;
    subject.rsplit(' ').next()
}

/// Throws the error for something that everytick lacks. The diagnostics name it even if the program catches that.
pub fn unsupported(cx: Context<'_>, what: &str, advice: &str) -> Thrown {
    lack(cx, format!("{what} is not supported by everytick: {}", advice.trim_end_matches('.')))
}

/// As [`unsupported`], in the caller's own words.
pub fn lack(cx: Context<'_>, message: String) -> Thrown {
    Run::of(cx).diagnostics.borrow_mut().note_unsupported(format!("{message}."));
    let _ = cx.throw_error(message);
    let error = cx.catch();
    match error.define("code", "ERR_EVERYTICK_UNSUPPORTED") {
        Ok(()) => cx.throw(error),
        Err(thrown) => thrown,
    }
}
