//! Where two runs of one program first differ.

use everytick_loop::Id;
use everytick_loop::trace::What;

use crate::Trace;
use crate::jobs::Owner;

#[derive(PartialEq)]
enum Observation<'a> {
    Task(Id),
    Statement(&'a str, u32, u32),
    Output(&'a str),
}

impl Trace {
    /// The index of an event in this trace, and of one in `other`. Both runs must have had a strategy or a log,
    /// since jobs have no identities otherwise.
    pub fn first_divergence(&self, other: &Trace) -> [usize; 2] {
        let (mut own, mut others) = (self.observations(), other.observations());
        loop {
            match (own.next(), others.next()) {
                (Some((_, first)), Some((_, second))) if first == second => {}
                (first, second) => {
                    let index = |observation: Option<(usize, _)>, trace: &Trace| {
                        observation.map_or(trace.events().len(), |(index, _)| index)
                    };
                    return [index(first, self), index(second, other)];
                }
            }
        }
    }

    fn observations(&self) -> impl Iterator<Item = (usize, Observation<'_>)> {
        self.events().iter().enumerate().filter_map(|(index, event)| {
            let observation = match &event.what {
                What::Start { job, .. } => {
                    let job =
                        self.jobs.get(*job).filter(|job| job.owner == Owner::Program && !job.is_silent_press())?;
                    Observation::Task((!job.is_tick_or_microtask()).then_some(job.id)?)
                }
                What::Statement(stack) => {
                    let site = self.jobs.stacks[*stack as usize];
                    Observation::Statement(&self.file(site).name, site.line, site.column)
                }
                What::Stdout(text) | What::Stderr(text) => Observation::Output(text),
                _ => return None,
            };
            Some((index, observation))
        })
    }
}
