//! The settings of a run's [variations](Variation), and the variants that its default run suggests.

use super::Timeline;
use crate::{Aspect, Deviation, Id, Millis, Site, Variant, Variation};

/// A task has no more settings than this, so that a busy-wait on the clock costs nothing more.
const MOST_IN_TASK: u64 = 64;
/// Of each variation but seeds.
const MOST_VARIANTS: usize = 8;

impl Timeline {
    /// The identity of the running task's next setting. None if there is nobody to ask, or the task has had enough.
    pub fn next_setting(&mut self, variation: Variation) -> Option<Id> {
        let (is_steered, agent) = (self.is_steered(), self.agent_mut());
        if !is_steered || agent.settings.end >= agent.settings.start + MOST_IN_TASK {
            return None;
        }
        agent.settings.end += 1;
        Some(agent.task.aspect(Aspect::Setting).id.with(variation as u64).with(agent.settings.end))
    }

    /// Its value in this run, for the code at `site`.
    pub fn setting(&mut self, variation: Variation, id: Id, site: Option<Site>) -> Millis {
        let value = self.chooser.setting(id);
        if value != 0 {
            self.chooser.deviations.push(Deviation::Setting { variation, site, value });
        }
        value
    }

    /// Asks for the next setting, and suggests each of `values` for it.
    pub fn vary_by(&mut self, variation: Variation, site: Option<Site>, values: &[Millis]) -> Millis {
        let Some(id) = self.next_setting(variation) else { return 0 };
        for &value in values {
            self.suggest(Variant { variation, settings: vec![(id, value)], proof: Vec::new() });
        }
        self.setting(variation, id, site)
    }

    pub fn suggest(&mut self, variant: Variant) {
        let Some(log) = self.chooser.log.as_mut().filter(|_| self.chooser.taken.is_empty()) else { return };
        let known = log.variants.iter().filter(|each| each.variation == variant.variation).count();
        if known < MOST_VARIANTS || variant.variation == Variation::Seed {
            log.variants.push(variant);
        }
    }

    /// What came before a stretch is not varied for its sake.
    pub(super) fn restart_variants(&mut self) {
        self.agent_mut().settings = MOST_IN_TASK..MOST_IN_TASK;
        if let Some(log) = &mut self.chooser.log {
            log.variants.clear();
        }
    }

    /// When a timer last woke the running agent.
    pub fn last_timer_wakeup(&self) -> Millis {
        self.agent().last_timer_wakeup
    }
}
