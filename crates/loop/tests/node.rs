//! Node's loop with no JavaScript: a task is a name, and may have a function that asks for more.

use everytick_loop::node::{NodeLoop, NodeStep, Phase, TimerId, TimerOptions};
use everytick_loop::trace::What;
use everytick_loop::{Millis, Setup, Timeline, Turn};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[derive(Clone, Copy)]
struct Task(&'static str, fn(&mut Rig));

fn named(name: &'static str) -> Task {
    Task(name, |_| {})
}

struct Rig {
    time: Timeline,
    node: NodeLoop<Task>,
    ran: Vec<(&'static str, Millis)>,
    drains: usize,
}

impl Rig {
    fn new() -> Rig {
        let time = Timeline::new(Setup { trace: true, ..Setup::default() });
        Rig { time, node: NodeLoop::default(), ran: Vec::new(), drains: 0 }
    }

    fn timeout(&mut self, duration: Millis, task: Task) -> TimerId {
        self.node.set_timer(
            &mut self.time,
            None,
            TimerOptions { duration, repeats: false, referenced: true, is_inert: false },
            task,
        )
    }

    fn immediate(&mut self, task: Task) {
        self.node.set_immediate(&mut self.time, None, task);
    }

    fn finish_request(&mut self, task: Task) {
        self.node.io.begin_request();
        self.node.io.finish_request(self.time.new_job(Phase::Poll, "read", None), task);
    }

    fn close_handle(&mut self, task: Task) {
        let (handle, job) = (self.node.io.open(task), self.time.new_job(Phase::Close, "close", None));
        self.node.io.close(&mut self.time, handle, job, task);
    }

    fn run(&mut self) -> Vec<&'static str> {
        loop {
            match self.node.next(&mut self.time) {
                NodeStep::Run { task: Task(name, body), .. } => {
                    self.ran.push((name, self.time.now().ms));
                    body(self);
                    self.node.finish_task(&mut self.time, false);
                }
                NodeStep::Drain => self.drains += 1,
                NodeStep::Wait => assert!(matches!(self.time.advance(), Turn::Resume(_))),
                NodeStep::Idle => return self.ran.iter().map(|(name, _)| *name).collect(),
            }
        }
    }
}

#[test]
fn a_turn_goes_through_the_phases_and_drains_after_each_callback() {
    let mut rig = Rig::new();
    rig.timeout(1, named("timer"));
    rig.close_handle(named("close"));
    rig.immediate(named("check"));
    rig.finish_request(named("poll"));
    rig.node.io.defer(rig.time.new_job(Phase::Pending, "write", None), named("pending"));
    assert_eq!(rig.run(), ["pending", "poll", "check", "close", "timer"]);
    assert_eq!(rig.drains, 5);
    let events = rig.time.take_record().trace;
    let phases =
        events.iter().filter_map(|event| if let What::Phase(phase) = event.what { Some(phase.name()) } else { None });
    assert!(phases.take(7).eq(["timers", "pending", "idle, prepare", "poll", "check", "close", "timers"]));
}

#[test]
fn the_clock_decides_between_a_timeout_and_an_immediate() {
    for (micros, order) in [(0, ["immediate", "timeout"]), (1000, ["timeout", "immediate"])] {
        let mut rig = Rig::new();
        rig.timeout(1, named("timeout"));
        rig.immediate(named("immediate"));
        rig.time.work(micros);
        assert_eq!(rig.run(), order);
    }
}

#[test]
fn after_poll_an_immediate_beats_even_an_overdue_timeout() {
    let mut rig = Rig::new();
    rig.finish_request(Task("read", |rig| {
        rig.timeout(1, named("timeout"));
        rig.immediate(named("immediate"));
        rig.time.work(50_000);
    }));
    assert_eq!(rig.run(), ["read", "immediate", "timeout"]);
}

#[test]
fn a_list_runs_all_its_due_timers_before_the_next_list() {
    let mut rig = Rig::new();
    rig.timeout(10, named("due at 10"));
    rig.timeout(15, named("due at 15"));
    rig.time.work(10_000);
    rig.timeout(10, named("due at 20"));
    rig.time.work(20_000);
    assert_eq!(rig.run(), ["due at 10", "due at 20", "due at 15"]);
}

#[test]
fn an_immediate_set_by_an_immediate_waits_a_turn() {
    let mut rig = Rig::new();
    rig.immediate(Task("first", |rig| {
        rig.immediate(named("second"));
        rig.close_handle(named("close 1"));
        rig.close_handle(named("close 2"));
    }));
    assert_eq!(rig.run(), ["first", "close 2", "close 1", "second"]);
}

#[test]
fn an_unreferenced_timer_alone_never_fires() {
    let mut rig = Rig::new();
    let timer = rig.timeout(1, named("timeout"));
    rig.node.set_timer_referenced(timer, false);
    rig.time.work(5000);
    assert!(rig.run().is_empty());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn timers_that_are_not_cancelled_fire_on_time(timers in prop::collection::vec((1..40_i64, any::<bool>()), 0..30)) {
        let mut rig = Rig::new();
        let ids: Vec<_> = timers.iter().map(|&(duration, _)| rig.timeout(duration, named("timeout"))).collect();
        for (id, _) in ids.into_iter().zip(&timers).filter(|(_, (_, is_kept))| !is_kept) {
            rig.node.cancel_timer(&mut rig.time, id);
        }
        rig.run();
        let mut deadlines: Vec<_> = timers.iter().filter(|(_, is_kept)| *is_kept).map(|(duration, _)| *duration).collect();
        deadlines.sort_unstable();
        prop_assert_eq!(rig.ran.iter().map(|(_, time)| *time).collect::<Vec<_>>(), deadlines);
    }
}
