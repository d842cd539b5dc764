//! Tells whether a real run has failed as the simulated one did.

use std::sync::LazyLock;

use everytick_explore::report::users_frame;
use everytick_explore::{Options, Outcome, Regex};

use crate::command::Ran;

/// The words of ours and of the runners for a test that does not end.
static STALL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("(?i)never ends|time.?out|timed out|still pending|never resolved|without ending|unfinished")
        .expect("it is valid")
});
/// What a runner may leave out before a message: our word on the hook or the earlier test, and the error's class.
static LEAD: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?:after work that .*? has left running: )?(?:in .*?: )*(?:Uncaught:? )?(?:\w*Error\b[^:]*: ?)?")
        .expect("it is valid")
});
const LONGEST_GIST: usize = 60;

pub struct Failure {
    sign: Sign,
    fail_on: Option<Regex>,
    /// Under `--expect-one`.
    usual_output: Option<String>,
}

enum Sign {
    /// With the innermost frame outside packages, as `app.js:4`.
    Error {
        gist: String,
        frame: Option<String>,
    },
    Stall,
    Line(String),
    Exit(i32),
    Output(String),
}

/// The letters alone, since times, ports, quotes and colours differ from run to run.
fn letters(text: &str) -> String {
    text.chars().filter(|each| each.is_alphabetic()).collect()
}

impl Sign {
    fn of_error(error: &str) -> Sign {
        let first = error.lines().next().unwrap_or_default();
        let frame =
            users_frame(error).map(|(file, line)| format!("{}:{line}", file.rsplit('/').next().unwrap_or(file)));
        match frame {
            None if STALL.is_match(first) => Sign::Stall,
            // A path may have a random part.
            _ => {
                let message = LEAD.replace(first, "");
                // What a page has in place of a missing element is worded otherwise in a real browser.
                let message =
                    if message.starts_with("input step") { message.split(". ").next() } else { Some(&*message) };
                let gist = letters(message.unwrap_or_default().split('/').next().unwrap_or_default())
                    .chars()
                    .take(LONGEST_GIST)
                    .collect();
                Sign::Error { gist, frame }
            }
        }
    }
}

impl Failure {
    pub fn of_test(error: &str) -> Failure {
        Failure { sign: Sign::of_error(error), fail_on: None, usual_output: None }
    }

    pub fn of_outcome(outcome: &Outcome, usual: &Outcome, options: &Options) -> Failure {
        let mut lines = outcome.stdout.lines().chain(outcome.stderr.lines());
        let line = options.fail_on.as_ref().and_then(|pattern| lines.find(|line| pattern.is_match(line)));
        let sign = match (outcome.errors.first(), line) {
            (Some(error), _) => Sign::of_error(error),
            (_, Some(line)) => Sign::Line(letters(line)),
            _ if matches!(outcome.end, everytick_explore::End::Starved(_)) => Sign::Stall,
            _ if outcome.exit != 0 => Sign::Exit(outcome.exit),
            _ => Sign::Output(outcome.stdout.clone()),
        };
        Failure {
            sign,
            fail_on: options.fail_on.clone(),
            usual_output: options.expect_one.then(|| usual.stdout.clone()),
        }
    }

    pub(crate) fn is_pass(&self, ran: &Ran) -> bool {
        ran.exit == Some(0)
            && self.fail_on.as_ref().is_none_or(|pattern| !ran.lines().any(|line| pattern.is_match(line)))
            && self.usual_output.as_ref().is_none_or(|usual| *usual == ran.stdout)
    }

    /// Unlike a stall, that shows before a run has ended.
    pub(crate) fn is_error_in(&self, ran: &Ran) -> bool {
        matches!(self.sign, Sign::Error { frame: Some(_), .. }) && self.shows_in(ran)
    }

    pub(crate) fn shows_in(&self, ran: &Ran) -> bool {
        let has_failed = ran.exit != Some(0);
        match &self.sign {
            Sign::Error { gist, frame } => {
                // TAP prints the words of an assertion that holds too.
                let text = Vec::from_iter(ran.lines().filter(|line| !line.starts_with("ok "))).join("\n");
                let is_at = |frame: &str| {
                    let mut ends = text.match_indices(frame).map(|(start, _)| &text[start + frame.len()..]);
                    ends.any(|rest| !rest.starts_with(|each: char| each.is_ascii_digit()))
                };
                // The same words at another line of that file are another assertion.
                let file = frame.as_ref().and_then(|frame| frame.rsplit_once(':')).map(|(file, _)| file);
                let has_frames =
                    || ran.lines().any(|line| line.starts_with("at ") && file.is_some_and(|file| line.contains(file)));
                has_failed && (frame.as_deref().is_some_and(is_at) || letters(&text).contains(gist) && !has_frames())
            }
            Sign::Stall => ran.exit.is_none() || has_failed && ran.lines().any(|line| STALL.is_match(line)),
            Sign::Line(expected) => ran.lines().any(|line| letters(line) == *expected),
            Sign::Exit(code) => ran.exit == Some(*code),
            Sign::Output(expected) => ran.stdout == *expected,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shows(error: &str, exit: i32, stdout: &str) -> bool {
        let ran = Ran { exit: Some(exit), stdout: stdout.to_owned(), stderr: String::new(), took: Default::default() };
        Failure::of_test(error).shows_in(&ran)
    }

    #[test]
    fn a_failure_is_told_by_its_line_or_else_by_its_words() {
        let error =
            "AssertionError: expected 121 to be below 120\n    at node_modules/a.js:3:1\n    at f (test/a.js:14:9)";
        assert!(shows(error, 1, "✘ took too long\n  › /project/test/a.js:14:20"));
        assert!(shows(error, 1, "expected 150 to be below 120"));
        assert!(!shows(error, 0, "expected 150 to be below 120"));
        assert!(!shows(error, 1, "expected 150 to be below 120\n    at f (test/a.js:141:9)"));
        assert!(!shows(error, 1, "Error: cannot find module"));
        assert!(shows("the test never ends: nothing is left", 1, "Error: Timeout of 2000ms exceeded"));
    }
}
