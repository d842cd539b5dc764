//! What a search promises, whatever the program.

mod support;

use std::sync::atomic::{AtomicBool, Ordering};

use everytick_explore::{Difficulty, Gap, LocalSettings, Options, Token, TokenError};
use everytick_loop::{Bounds, Id, Millis, Race, Replay, Schedule, Setup, Slot};
use proptest::prelude::*;
use support::{Call, Program, explore, in_browser, in_node, outputs};

/// Answers anything, in or out of bounds.
struct Wild(Id);

impl everytick_loop::Strategy for Wild {
    fn pick(&mut self, race: &Race<'_>) -> usize {
        self.0 = self.0.with(0);
        self.0.0 as usize % (race.contenders.len() + 1)
    }

    fn place(&mut self, slot: &Slot) -> Millis {
        self.0 = self.0.with(0);
        [slot.usual, slot.usual, slot.earliest - 1, slot.earliest + 1, slot.latest + 1][self.0.0 as usize % 5]
    }
}

fn calls() -> impl Strategy<Value = Call> {
    prop_oneof![3 => (0..30_i64).prop_map(Call::Timeout), 1 => Just(Call::Soon), 1 => Just(Call::Read), 1 => Just(Call::Frame)]
}

fn six_reads() -> Program {
    Program(vec![(0, Call::Read); 6])
}

proptest! {
    #![proptest_config(support::seeded(100))]

    #[test]
    fn a_complete_search_of_a_page_holds_every_wild_run(program in support::programs(calls(), 5), lag in 0..6_i64) {
        let bounds = Bounds { lag, disk: 0, network: 8, ..Bounds::default() };
        let exploration = explore(in_browser, &program, &Options { bounds, runs: 1_000_000, ..Options::default() });
        prop_assert!(exploration.coverage.is_complete(), "{:?}", exploration.coverage);
        let found = outputs(&exploration);
        for seed in 0..100 {
            let wild = in_browser(&program, Setup { bounds, strategy: Some(Box::new(Wild(Id(seed)))), log: true, ..Setup::default() });
            prop_assert!(found.contains(&wild.outcome.stdout), "missed {:?}", wild.outcome.stdout);
        }
    }

    #[test]
    fn any_run_replays_from_its_token(program in support::programs(calls(), 9), seed: u64, is_node: bool) {
        let at_least_one = |(parent, call)| (parent, if let Call::Timeout(delay) = call { Call::Timeout(delay + 1) } else { call });
        let program = Program(program.0.into_iter().map(at_least_one).collect());
        let host = if is_node { in_node } else { in_browser };
        let wild = host(&program, Setup { strategy: Some(Box::new(Wild(Id(seed)))), ..Setup::default() });
        let token = Token { bounds: Bounds::default(), seed, epoch: 7, local: LocalSettings { node: everytick_loop::node::NodeVersion::nearest(22 + seed as u32 % 5), time_zone: "Asia/Tokyo".into(), tz: Some("EST".into()), locale: "de".into() }, fingerprint: 1, schedule: wild.record.schedule };
        prop_assert_eq!(&token.to_string().parse(), &Ok(token.clone()));
        let replayed = host(&program, Setup { strategy: Some(Box::new(Replay(token.schedule.clone()))), ..Setup::default() });
        prop_assert_eq!((replayed.outcome, replayed.record.schedule), (wild.outcome, token.schedule));
    }

    #[test]
    fn watching_changes_nothing(program in support::programs(calls(), 9)) {
        let watched = || Setup { log: true, order: true, trace: true, ..Setup::default() };
        prop_assert_eq!(in_browser(&program, watched()).outcome, in_browser(&program, Setup::default()).outcome);
    }

    #[test]
    fn a_damaged_token_is_refused(cut in 5..40_usize, noise in "\\PC*") {
        let schedule = Schedule { picks: [(Id(1), 2)].into(), delays: [(Id(3), 4)].into() };
        let token = Token { bounds: Bounds::default(), seed: 0, epoch: 0, local: LocalSettings::default(), fingerprint: 0, schedule }.to_string();
        prop_assert_eq!(token[..cut].parse::<Token>(), Err(TokenError::Damaged));
        prop_assert!(["et1-", "et2-", "et3-"].iter().all(|start| [start, &*noise].concat().parse::<Token>().is_err()));
    }
}

#[test]
fn a_search_that_spends_its_budget_is_never_complete() {
    let program = Program(vec![(0, Call::Read), (0, Call::Timeout(2)), (0, Call::Soon), (1, Call::Timeout(1))]);
    let needed = explore(in_node, &program, &Options::default()).coverage.runs;
    for runs in 1..needed {
        let coverage = explore(in_node, &program, &Options { runs, ..Options::default() }).coverage;
        assert_eq!((coverage.is_complete(), coverage.runs), (false, runs));
    }
    assert!(explore(in_node, &program, &Options { runs: 2 * needed, ..Options::default() }).coverage.is_complete());
}

#[test]
fn threads_do_not_change_the_result() {
    let with = |jobs| {
        let exploration = explore(in_node, &six_reads(), &Options { runs: 600, jobs, ..Options::default() });
        exploration.outcomes.into_iter().map(|finding| (finding.outcome, finding.token)).collect::<Vec<_>>()
    };
    assert_eq!(with(1), with(3));
}

#[test]
fn the_pool_starts_four_at_a_time() {
    let exploration = explore(in_node, &six_reads(), &Options { runs: 4000, ..Options::default() });
    let firsts: std::collections::BTreeSet<_> =
        outputs(&exploration).iter().map(|output| output[2..3].to_owned()).collect();
    assert_eq!(Vec::from_iter(firsts), ["1", "2", "3", "4"]);
}

#[test]
fn holding_one_read_behind_twenty_is_one_deviation() {
    let chain = (0..20).map(|link| (if link == 0 { 0 } else { link + 1 }, Call::Read));
    let program = Program([(0, Call::Read)].into_iter().chain(chain).collect());
    let exploration = explore(in_node, &program, &Options { runs: 200, ..Options::default() });
    assert_eq!(exploration.outcomes.len(), 21);
    assert!(exploration.outcomes.iter().all(|finding| finding.explanation.difficulty <= Difficulty::Ordinary));
}

#[test]
fn a_pause_is_shrunk_to_what_the_order_needs() {
    let program = Program(vec![(0, Call::Timeout(10)), (0, Call::Timeout(1))]);
    let exploration = explore(in_node, &program, &Options::default());
    assert_eq!(exploration.outcomes[1].explanation.needs, ["a 9 ms pause before line 2"]);
}

#[test]
fn an_interrupted_search_keeps_what_it_has_found() {
    let (program, interrupt) = (six_reads(), AtomicBool::new(false));
    let new_runner = || Box::new(|setup| in_node(&program, setup)) as _;
    let mut stop = |progress: everytick_explore::Progress| interrupt.store(progress.runs > 20, Ordering::Relaxed);
    let exploration = everytick_explore::explore(&Options::default(), &new_runner, &interrupt, &mut stop);
    assert!(exploration.coverage.gaps.contains(&Gap::Interrupted));
    assert!(exploration.coverage.runs < 40 && exploration.outcomes.len() > 1);
}
