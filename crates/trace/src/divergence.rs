//! Where two runs of one program first differ.

use everytick_loop::Id;
use everytick_loop::trace::What;

use crate::Trace;
use crate::jobs::Owner;

#[derive(PartialEq)]
enum Deed<'a> {
    Task(Id),
    Statement(&'a str, u32, u32),
    Output(&'a str),
}

impl Trace {
    /// The index of an event in this trace, and of one in `other`. Both runs must have been steered.
    pub fn first_divergence(&self, other: &Trace) -> [usize; 2] {
        let (mut own, mut others) = (self.deeds(), other.deeds());
        loop {
            match (own.next(), others.next()) {
                (Some((_, first)), Some((_, second))) if first == second => {}
                (first, second) => {
                    let index =
                        |deed: Option<(usize, _)>, trace: &Trace| deed.map_or(trace.events().len(), |(index, _)| index);
                    return [index(first, self), index(second, other)];
                }
            }
        }
    }

    fn deeds(&self) -> impl Iterator<Item = (usize, Deed<'_>)> {
        self.events().iter().enumerate().filter_map(|(index, event)| {
            let deed = match &event.what {
                What::Start { job, .. } => {
                    Deed::Task(self.jobs.get(*job).filter(|job| job.owner == Owner::Program && !job.is_microjob())?.id)
                }
                What::Statement(stack) => {
                    let site = self.jobs.stacks[*stack as usize];
                    Deed::Statement(&self.file(site).name, site.line, site.column)
                }
                What::Stdout(text) | What::Stderr(text) => Deed::Output(text),
                _ => return None,
            };
            Some((index, deed))
        })
    }
}
