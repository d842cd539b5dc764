//! Gathers the tests in trouble by what is wrong with them, so that one cause is told once.

use everytick_explore::report::{count, printable};
use everytick_world::Disk;
use indexmap::IndexMap;

use super::{details, is_trouble, verdict_in_words};
use crate::report::{Report, TestResult, Verdict};

const MOST_TESTS_NAMED: usize = 20;
/// On each side of the line that is to blame.
const LINES_AROUND: usize = 2;

/// Its first test is the one that needs the least delay.
pub struct Cause<'a> {
    pub tests: Vec<&'a TestResult>,
}

/// Failures come first, and then flakes from the likeliest on.
pub fn causes(report: &Report) -> Vec<Cause<'_>> {
    let mut tests = Vec::from_iter(report.tests.iter().filter(|test| is_trouble(test)));
    tests.sort_by_key(|test| {
        let rank = [Verdict::Failed, Verdict::Flaky, Verdict::CannotRun].iter().position(|each| *each == test.verdict);
        let flake = test.witness.as_ref().filter(|witness| test.verdict == Verdict::Flaky && !witness.fails_by_default);
        (rank.unwrap_or(usize::MAX), flake.map(|witness| witness.explanation.difficulty))
    });
    let sites =
        |test: &'_ TestResult| test.witness.iter().flat_map(|witness| witness.sites.clone()).collect::<Vec<_>>();
    let mut shares = IndexMap::<_, usize, rustc_hash::FxBuildHasher>::default();
    tests.iter().flat_map(|test| sites(test)).for_each(|site| *shares.entry(site).or_default() += 1);
    let mut causes = IndexMap::<_, Vec<_>, rustc_hash::FxBuildHasher>::default();
    for test in tests {
        let site = sites(test).into_iter().rev().max_by_key(|site| shares[site]);
        let error = test.message.lines().next().unwrap_or_default();
        let key = match (test.verdict, site) {
            (Verdict::Flaky, Some(site)) => {
                (Some(site), test.witness.as_ref().and_then(|witness| witness.cure.as_deref()))
            }
            (Verdict::Flaky, None) => (Some(format!("{}: {}", test.file, test.name)), None),
            (Verdict::Failed, site) => (site, Some(error)),
            _ => (None, Some(error)),
        };
        causes.entry((test.verdict as u8, key)).or_default().push(test);
    }
    causes.into_values().map(|tests| Cause { tests }).collect()
}

pub(super) fn place_of(test: &TestResult) -> &str {
    test.site.as_ref().unwrap_or(&test.file)
}

/// The file and the line of a place such as `app.js:4`.
pub(super) fn split_place(place: &str) -> Option<(&str, usize)> {
    place.rsplit_once(':').and_then(|(file, line)| Some((file, line.parse().ok()?)))
}

/// Empty if the file is not at hand, as on the machine that merges shards.
fn excerpt(place: &str) -> Option<Vec<String>> {
    let (file, own) = split_place(place)?;
    let bytes = Disk::without_stdin().read(file.as_ref()).ok()?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let lines = (1..).zip(text.lines()).filter(|(number, _)| own.abs_diff(*number) <= LINES_AROUND);
    let lines = lines.map(|(number, line)| {
        printable(format!("  {} {number:>4} | {line}", if number == own { '>' } else { ' ' }).trim_end())
    });
    Some([format!("Source: {}", printable(place))].into_iter().chain(lines).collect())
}

impl Cause<'_> {
    pub fn heading(&self) -> String {
        let others =
            (self.tests.len() > 1).then(|| format!(", and {}", count(self.tests.len() as u64 - 1, "more test")));
        format!("{}: {}{}", verdict_in_words(self.tests[0]), printable(&self.tests[0].name), others.unwrap_or_default())
    }

    /// The line that the cause is best shown at.
    pub(super) fn place(&self) -> &str {
        let shared = |site: &&String| {
            self.tests.iter().all(|test| test.witness.iter().any(|witness| witness.sites.contains(site)))
        };
        self.tests[0]
            .witness
            .iter()
            .flat_map(|witness| &witness.sites)
            .find(shared)
            .map_or(place_of(self.tests[0]), |site| site)
    }

    pub fn lines(&self) -> Vec<String> {
        let (first, others) = self.tests.split_first().expect("a cause has a test");
        let source = excerpt(self.place()).filter(|_| matches!(first.verdict, Verdict::Flaky | Verdict::Failed));
        let mut lines = vec![format!("at {}", printable(place_of(first)))];
        lines.extend(details(first, source.unwrap_or_default()));
        lines.extend((!others.is_empty()).then(|| "With the same cause:".to_owned()));
        for test in others.iter().take(MOST_TESTS_NAMED) {
            let confirmed =
                test.confirmation.as_ref().map(|own| if own.confirmed { ", confirmed" } else { ", not confirmed" });
            lines.push(format!(
                "    {} ({}{})",
                printable(&test.name),
                printable(place_of(test)),
                confirmed.unwrap_or_default()
            ));
        }
        let unnamed = others.len().saturating_sub(MOST_TESTS_NAMED);
        lines.extend((unnamed > 0).then(|| format!("    and {unnamed} more, which --report FILE lists")));
        lines
    }
}
