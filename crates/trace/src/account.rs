//! A run as text for a terminal.

mod entries;
mod palette;
mod repeats;

use std::io::{Result, Write};

use entries::{AccountEntry, EntryKind};
use everytick_loop::Site;
use everytick_loop::trace::{MOST_EVENTS, What};
pub use palette::Palette;
use repeats::Piece;
use rustc_hash::FxHashMap;

use crate::Trace;
use crate::words::{count, milliseconds, printable};

const EXCERPT_WIDTH: usize = 64;
/// The width of the column of times.
const MARGIN: &str = "           ";

/// A cache of the text shown for each site, since a long run has many jobs from few lines.
type Quotes = FxHashMap<Site, String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Folding {
    PackagesAndRepeats,
    Nothing,
}

impl Trace {
    pub fn write_account(&self, out: &mut impl Write, folding: Folding, palette: Palette) -> Result<()> {
        let Palette { dim, bold, warning, .. } = palette;
        let (entries, mut quotes) = (entries::of(self, folding), Quotes::default());
        for piece in repeats::fold(&entries, folding) {
            match piece {
                Piece::One(entry) => self.write_entry(out, entry, palette, &mut quotes)?,
                Piece::Repeats { entries, times } => {
                    let lines =
                        entries.iter().flat_map(|entry| &entry.output).map(|(_, text)| text.lines().count()).sum();
                    let output = if lines > 0 { format!(", printing {}", count(lines, "line")) } else { String::new() };
                    writeln!(
                        out,
                        "{MARGIN}{dim}⋯ the same {}{output} (--unfold shows all){dim:#}",
                        count(times, "more time")
                    )?;
                }
            }
        }
        if self.events().get(MOST_EVENTS).is_some_and(|event| event.what == What::Full) {
            writeln!(
                out,
                "{MARGIN}{warning}A trace holds {}. Of the rest of the run, it has only the output.{warning:#}",
                count(MOST_EVENTS, "event")
            )?;
        }
        let end = self.jobs.latest_time;
        writeln!(out, "{:>9}  {bold}end:{bold:#} {}", milliseconds(end), printable(&self.recording.ending.in_words))?;
        self.write_findings(out, palette)
    }

    pub fn write_findings(&self, out: &mut impl Write, Palette { dim, warning, .. }: Palette) -> Result<()> {
        for finding in &self.findings {
            let place = finding.site.map(|site| format!(" at {}", self.place(site))).unwrap_or_default();
            writeln!(out, "\n{warning}Finding: {}{warning:#}{}", finding.kind, printable(&place))?;
            if let Some(site) = finding.site {
                writeln!(out, "  {dim}|{dim:#} {}", printable(&self.excerpt(site, 100)))?;
            }
            writeln!(out, "  {}\n  {}", printable(&finding.text), finding.cure)?;
        }
        Ok(())
    }

    fn write_entry(
        &self,
        out: &mut impl Write,
        entry: &AccountEntry<'_>,
        palette: Palette,
        quotes: &mut Quotes,
    ) -> Result<()> {
        let Palette { dim, bold, task, microtask, rendering, error, .. } = palette;
        let time = format!("{:>9}  ", milliseconds(entry.time));
        let thread = if entry.agent == 0 { String::new() } else { format!("[{}] ", self.agent_name(entry.agent)) };
        let is_nested =
            matches!(entry.kind, EntryKind::Job(job) | EntryKind::Resumed(job) if job.is_tick_or_microtask());
        let indent = if is_nested { "  " } else { "" };
        match &entry.kind {
            EntryKind::Phase { turn: 0, name } => {
                writeln!(out, "{MARGIN}{dim}{thread}── before the first turn: {name} ──{dim:#}")?
            }
            EntryKind::Phase { turn, name } => writeln!(out, "{MARGIN}{dim}{thread}── turn {turn}: {name} ──{dim:#}")?,
            EntryKind::Job(job) => {
                let style = if is_nested { microtask } else { task };
                let site = job.shown_site();
                let quote = site.map_or("", |site| quotes.entry(site).or_insert_with(|| self.quote(site, palette)));
                writeln!(out, "{time}{indent}{thread}{style}#{} {}{style:#}{quote}", job.serial, job.noun())?;
                let cause = self.jobs.shown_cause(job).map(|cause| format!("from #{}; ", cause.serial));
                writeln!(
                    out,
                    "{MARGIN}{indent}  {dim}{}{}{dim:#}",
                    cause.unwrap_or_default(),
                    printable(&self.why(job))
                )?;
            }
            EntryKind::Resumed(job) => writeln!(out, "{time}{indent}{thread}{dim}#{} goes on{dim:#}", job.serial)?,
            EntryKind::Packages { names, jobs } => writeln!(
                out,
                "{time}{thread}{dim}⋯ {} in {}{dim:#}",
                count(*jobs, "job"),
                printable(&names.join(", "))
            )?,
            EntryKind::Render(steps) => writeln!(out, "{time}{rendering}render: {}{rendering:#}", steps.join(", "))?,
            EntryKind::Forced { site, steps } => {
                let place = site.map(|site| format!(" by {}", self.place(site))).unwrap_or_default();
                writeln!(out, "{time}  {rendering}forced{}: {}{rendering:#}", printable(&place), steps.join(", "))?
            }
            EntryKind::Output => {}
        }
        for (is_error, text) in &entry.output {
            let (mark, style) = if *is_error { ('!', error) } else { ('>', bold) };
            text.lines()
                .try_for_each(|line| writeln!(out, "{MARGIN}{indent}  {style}{mark} {}{style:#}", printable(line)))?;
        }
        Ok(())
    }

    fn quote(&self, site: Site, Palette { dim, .. }: Palette) -> String {
        format!("  {}  {dim}{}{dim:#}", printable(&self.place(site)), printable(&self.excerpt(site, EXCERPT_WIDTH)))
    }
}
