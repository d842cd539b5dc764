//! Finds the runs of entries that repeat, so that an account can fold them.

use everytick_loop::Id;

use super::Folding;
use super::entries::{AccountEntry, EntryKind};

const LONGEST_PERIOD: usize = 32;
/// Fewer repeats than this are shown whole.
const FEWEST_FOLDED: usize = 6;
const SHOWN_FIRST: usize = 2;

pub(super) enum Piece<'e, 'a> {
    One(&'e AccountEntry<'a>),
    /// These repeat the entries before them, `times` more times.
    Repeats {
        entries: &'e [AccountEntry<'a>],
        times: usize,
    },
}

pub(super) fn fold<'e, 'a>(entries: &'e [AccountEntry<'a>], folding: Folding) -> Vec<Piece<'e, 'a>> {
    let shapes: Vec<Id> = entries.iter().map(shape).collect();
    let (mut pieces, mut next) = (Vec::new(), 0);
    while next < entries.len() {
        let rest = &shapes[next..];
        let times = |period: usize| rest.chunks_exact(period).take_while(|chunk| *chunk == &rest[..period]).count();
        let mut periods = (1..=LONGEST_PERIOD)
            .filter(|&period| folding == Folding::PackagesAndRepeats && rest.get(period) == rest.first());
        let found =
            periods.find_map(|period| Some((period, times(period))).filter(|(_, times)| *times >= FEWEST_FOLDED));
        let Some((period, times)) = found else {
            pieces.push(Piece::One(&entries[next]));
            next += 1;
            continue;
        };
        let (fold_from, last) = (next + SHOWN_FIRST * period, next + (times - 1) * period);
        pieces.extend(entries[next..fold_from].iter().map(Piece::One));
        pieces.push(Piece::Repeats { entries: &entries[fold_from..last], times: times - SHOWN_FIRST - 1 });
        next = last;
    }
    pieces
}

/// The same for entries that differ only in their times, numbers and ordinary output.
fn shape(entry: &AccountEntry<'_>) -> Id {
    let (word, site) = match &entry.kind {
        EntryKind::Phase { name, .. } => (*name, None),
        EntryKind::Job(job) => (job.kind, job.shown_site()),
        EntryKind::Resumed(job) => ("goes on", job.site),
        EntryKind::Packages { .. } => ("packages", None),
        EntryKind::Render(_) => ("render", None),
        EntryKind::Forced { site, .. } => ("forced", *site),
        EntryKind::Output => ("output", None),
    };
    let has_error = entry.output.iter().any(|(is_error, _)| *is_error);
    let numbers =
        site.into_iter().flat_map(|site| [site.file, site.line, site.column]).chain([entry.agent, has_error.into()]);
    numbers.fold(Id(0).with_bytes(word.as_bytes()), |shape, number| shape.with(number.into()))
}
