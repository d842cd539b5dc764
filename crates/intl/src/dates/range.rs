//! `formatRange` of a date format.

use super::interval_patterns::{Difference, IntervalPatterns, RangePattern};
use super::pattern::{DatePattern, Item};
use super::skeleton::Skeleton;
use super::writer::{Piece, Writer, ZonedTime};
use super::{DateTimeFormat, to_parts};
use crate::time_zone::TimeZone;
use crate::{Parts, Result};

impl DateTimeFormat {
    /// The parts in sections, each after its `source`.
    pub fn format_range(&self, zone: &TimeZone, start: i64, end: i64) -> Result<Vec<(&'static str, Parts)>> {
        let moments = [start, end].map(|time| ZonedTime::new(&self.data, zone, time));
        let pieces =
            difference(&moments).map_or(Ok(Vec::new()), |difference| self.write_range(&moments, difference))?;
        // Each end reaches from its first to its last field that the other has too.
        let repeat_of = |index: usize| {
            (index + 1..pieces.len()).find(|&later| pieces[index].0.is_some() && pieces[later].0 == pieces[index].0)
        };
        let (firsts, seconds): (Vec<_>, Vec<_>) =
            (0..pieces.len()).filter_map(|index| Some((index, repeat_of(index)?))).unzip();
        let span = |indices: &[usize]| Some(*indices.iter().min()?..=*indices.iter().max()?);
        let (Some(first), Some(second)) = (span(&firsts), span(&seconds)) else {
            return Ok(vec![("shared", self.format_to_parts(zone, start)?)]);
        };
        let source = |index: usize| match () {
            () if first.contains(&index) => "startRange",
            () if second.contains(&index) => "endRange",
            () => "shared",
        };
        let sourced = Vec::from_iter(pieces.into_iter().enumerate().map(|(index, piece)| (source(index), piece)));
        let sections = sourced.chunk_by(|one, other| one.0 == other.0);
        Ok(sections.map(|section| (section[0].0, to_parts(section.iter().map(|(_, piece)| piece)))).collect())
    }

    /// Empty if the format does not show the difference.
    fn write_range(&self, moments: &[ZonedTime<'_>; 2], difference: Difference) -> Result<Vec<Piece>> {
        let patterns = self.intervals.get_or_init(|| {
            let skeleton = Skeleton::of(&self.pattern).unwrap_or_default();
            IntervalPatterns::new(&self.data, &skeleton.text(), self.hour)
        });
        let write = |pattern: &DatePattern, moment| Writer { data: &self.data, pattern, numbering: None }.write(moment);
        let fallback = self.data.string("intervalFormats/fallback").unwrap_or_default();
        let each_end = |pattern| Ok(fill(&fallback, [write(pattern, &moments[0])?, write(pattern, &moments[1])?]));
        match (patterns.get(difference), &patterns.date_and_time) {
            (Some(RangePattern::Whole(pattern)), _) => {
                let [first, second] = halves(pattern);
                Ok([write(&first, &moments[0])?, write(&second, &moments[1])?].concat())
            }
            (Some(RangePattern::EachEnd(pattern)), _) => each_end(pattern),
            (None, _) if !difference.shows_in(&patterns.single) => Ok(Vec::new()),
            (None, Some((date, time))) if difference > Difference::Day => {
                Ok(fill(&self.data.date_with_times(), [each_end(time)?, write(date, &moments[0])?]))
            }
            (None, _) => each_end(&patterns.single),
        }
    }
}

fn difference(moments: &[ZonedTime<'_>; 2]) -> Option<Difference> {
    let [one, other] = moments.each_ref().map(|ZonedTime { date, of_day, .. }| {
        [
            (Difference::Era, date.era.into()),
            (Difference::Year, date.year.into()),
            (Difference::Month, date.month_index.into()),
            (Difference::Day, date.day.into()),
            (Difference::HalfDay, of_day / 43_200_000),
            (Difference::Hour, of_day / 3_600_000),
            (Difference::Minute, of_day / 60_000),
            (Difference::Second, of_day / 1000),
            (Difference::Millisecond, *of_day),
        ]
    });
    one.into_iter().zip(other).find(|(one, other)| one != other).map(|((difference, _), _)| difference)
}

/// Splits an interval pattern in two, before the first field that repeats.
fn halves(pattern: &DatePattern) -> [DatePattern; 2] {
    let letter = |item: &Item| if let Item::Field { letter, .. } = item { Some(*letter) } else { None };
    let letters = Vec::from_iter(pattern.0.iter().map(letter));
    let repeat =
        (0..letters.len()).find(|&index| letters[index].is_some() && letters[..index].contains(&letters[index]));
    <[_; 2]>::from(pattern.0.split_at(repeat.unwrap_or(letters.len()))).map(|items| DatePattern(items.to_vec()))
}

/// Puts written pieces in place of `{0}` and `{1}`.
fn fill(glue: &str, fillings: [Vec<Piece>; 2]) -> Vec<Piece> {
    let piece = |text: &str| match text {
        "0" => fillings[0].clone(),
        "1" => fillings[1].clone(),
        _ => vec![(None, text.to_owned())],
    };
    glue.split(['{', '}']).flat_map(piece).collect()
}
