//! The variations of an agent's clocks, random numbers and garbage collection.

use everytick_engine::{Context, Result};
use everytick_loop::{Act, Id, Micros, Millis, Reading, Site, Timeline, Variant, Variation};

use super::{Agent, clock, gate, innermost_site};
use crate::{Run, host};

/// How much sooner than by its duration an early timer fires.
const EARLY: Micros = 900;
/// Any use of random numbers gets this many other seeds.
const LEAST_SEEDS: Millis = 2;
/// Each `Math.random` in the user's own code adds this many, since those are often too few bits to never collide.
const SEEDS_PER_DRAW: Millis = 10;
const MOST_SEEDS: Millis = 100;
/// Collections come before the tasks 1, 2, 4 and so on, up to this one.
const LAST_COLLECTION: u64 = 32;

#[derive(Clone, Default)]
pub(super) struct Variations {
    /// Added to the date, and to the monotonic clock.
    date_offset: Millis,
    monotonic_offset: Micros,
    /// Mixed into each random number, unless it is 0.
    salt: Millis,
    /// How many tasks have begun since collections were turned on.
    collecting: Option<u64>,
    weak_references: usize,
    asked: Asked,
}

/// Starts anew with the chosen test.
#[derive(Clone, Default)]
struct Asked {
    late_phase: Option<Id>,
    /// The time and the site of the last reading of either clock, and of the date.
    last_reading: Option<(Micros, Site)>,
    last_date: Option<(Millis, Site)>,
    pairs: Vec<(Variation, Site, Site)>,
    seed: Option<(Id, Millis)>,
    collection: bool,
}

fn update<T>(cx: Context<'_>, change: impl FnOnce(&mut Variations, &mut Timeline) -> T) -> T {
    change(&mut cx.state::<Agent>().state.variations, &mut cx.state::<Timeline>())
}

pub(super) fn begin(cx: Context<'_>) {
    update(cx, |own, time| own.date_offset = time.setting(Variation::Phase, Variation::Phase.of_run(0), None));
}

/// The chosen test begins.
pub fn restart(cx: Context<'_>) {
    let count = cx.weak_references();
    update(cx, |own, _| (own.asked, own.weak_references) = (Asked::default(), count));
}

/// Where the program is, unless that is in its test runner, or nobody varies this run.
fn varied_site(cx: Context<'_>, site: impl FnOnce() -> Option<Site>) -> Option<Site> {
    let site = cx.state::<Timeline>().is_steered().then(site).flatten()?;
    let run = Run::of(cx);
    let is_runners =
        run.config.harness.as_ref().is_some_and(|harness| harness.is_runners(run.sources.borrow().name(site)));
    (!is_runners).then_some(site)
}

impl Asked {
    /// Readings in a loop get one variant, and not one for each turn.
    fn is_new(&mut self, pair: (Variation, Site, Site)) -> bool {
        let is_new = !self.pairs.contains(&pair) && self.pairs.len() < 64;
        self.pairs.extend(is_new.then_some(pair));
        is_new
    }
}

/// Reads the clock, and gives the site if the reading is varied.
fn read(cx: Context<'_>) -> (Micros, Option<Site>) {
    let (now, site) = clock::read(cx);
    let Some(site) = varied_site(cx, || site) else { return (now, None) };
    let has_early_timers = host(cx).has_early_timers();
    update(cx, |own, time| {
        let before = own.asked.last_reading.replace((now, site));
        let slept = before.filter(|(then, _)| has_early_timers && time.last_timer_wakeup() > then / 1000);
        if let Some((_, earlier)) = slept {
            let values: &[_] = if own.asked.is_new((Variation::EarlyTimer, earlier, site)) { &[1] } else { &[] };
            if time.vary_by(Variation::EarlyTimer, Some(site), values) != 0 {
                (own.date_offset, own.monotonic_offset) = (own.date_offset - 1, own.monotonic_offset - EARLY);
            }
        }
    });
    (now, Some(site))
}

pub(crate) fn read_monotonic(cx: Context<'_>) -> Micros {
    let clock = read(cx).0 + update(cx, |own, _| own.monotonic_offset);
    note_reading(cx, Reading::Monotonic, clock as f64 / 1000.0);
    clock
}

pub(super) fn note_reading(cx: Context<'_>, reading: Reading, value: f64) {
    let keeps_order = cx.state::<Timeline>().keeps_order();
    if let Some(site) = keeps_order.then(|| innermost_site(cx)).flatten() {
        cx.state::<Timeline>().note_step(|| Act::Read { reading, site, value });
    }
}

/// The milliseconds since the epoch. Each two readings in a row suggest a run in which a second ends between them.
pub(super) fn read_date(cx: Context<'_>) -> Millis {
    let ((now, site), epoch) = (read(cx), Run::of(cx).config.epoch);
    let now = now / 1000;
    update(cx, |own, time| {
        let Some(site) = site else { return now + own.date_offset };
        match own.asked.last_date.replace((now, site)) {
            None => {
                own.asked.late_phase = time.next_setting(Variation::LatePhase);
                own.date_offset += own.asked.late_phase.map_or(0, |id| time.setting(Variation::LatePhase, id, None));
            }
            Some((then, earlier)) => {
                let tick = time.next_setting(Variation::Tick);
                own.date_offset += tick.map_or(0, |id| time.setting(Variation::Tick, id, Some(site)).min(1));
                if let Some((late_phase, tick)) = own.asked.late_phase.zip(tick)
                    && own.asked.is_new((Variation::Tick, earlier, site))
                {
                    let phase = 999 - (epoch + then).rem_euclid(1000);
                    let with = |id| [(id, phase), (tick, (then == now).into())].into();
                    let (settings, proof) = (with(late_phase), with(Variation::Phase.of_run(0)));
                    time.suggest(Variant { variation: Variation::Tick, settings, proof });
                }
            }
        }
        now + own.date_offset
    })
}

/// How far the date is ahead of the default run's.
pub fn date_offset(cx: Context<'_>) -> Millis {
    update(cx, |own, _| own.date_offset)
}

/// What to mix into random bits that are drawn now. `is_weak` for `Math.random`.
pub(crate) fn salt(cx: Context<'_>, is_weak: bool) -> Option<u64> {
    let has_all_seeds = update(cx, |own, _| own.asked.seed.is_some_and(|(_, seeds)| seeds >= MOST_SEEDS));
    if let Some(site) = varied_site(cx, || (!has_all_seeds).then(|| innermost_site(cx)).flatten()) {
        let is_users = is_weak && !Run::of(cx).sources.borrow().is_in_package(site);
        update(cx, |own, time| {
            if own.asked.seed.is_none()
                && let Some(id) = time.next_setting(Variation::Seed)
            {
                (own.salt, own.asked.seed) = (own.salt + time.setting(Variation::Seed, id, Some(site)), Some((id, 0)));
            }
            let Some((id, seeds)) = &mut own.asked.seed else { return };
            let wanted = (*seeds + if is_users { SEEDS_PER_DRAW } else { 0 }).clamp(LEAST_SEEDS, MOST_SEEDS);
            for seed in std::mem::replace(seeds, wanted) + 1..=wanted {
                time.suggest(Variant { variation: Variation::Seed, settings: vec![(*id, seed)], proof: Vec::new() });
            }
        });
    }
    update(cx, |own, _| (own.salt != 0).then_some(own.salt.unsigned_abs()))
}

/// From now on the program could tell whether garbage has been collected.
pub(crate) fn offer_collection(cx: Context<'_>) -> Result<()> {
    update(cx, |own, time| {
        if !std::mem::replace(&mut own.asked.collection, true) && time.vary_by(Variation::Collection, None, &[1]) != 0 {
            own.collecting = Some(0);
        }
    });
    Ok(())
}

/// A task has begun.
pub(super) fn collect_if_due(cx: Context<'_>) -> Result<()> {
    if !cx.state::<Timeline>().is_steered() {
        return Ok(());
    }
    let count = cx.weak_references();
    if update(cx, |own, _| std::mem::replace(&mut own.weak_references, count)) < count {
        offer_collection(cx)?;
    }
    let task = update(cx, |own, _| {
        own.collecting = own.collecting.map(|tasks| tasks + 1);
        own.collecting
    });
    match task.is_some_and(|task| task.is_power_of_two() && task <= LAST_COLLECTION) {
        true => gate::collect_garbage(cx),
        false => Ok(()),
    }
}
