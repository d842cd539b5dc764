//! Small programs that need no JavaScript, and hosts that run them on the real loops.

#![allow(dead_code, reason = "each test file uses a part")]

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;

use everytick_explore::{End, Exploration, Inspect, Options, Outcome, Run};
use everytick_loop::browser::{self, BrowserLoop, Source, TimerKind};
use everytick_loop::node::{self, NodeLoop, Phase, TimerOptions};
use everytick_loop::pool::{Pool, Work, WorkRequest};
use everytick_loop::{Expected, Queue, Setup, Site, SlotKind, Timeline, Turn};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Timeout(i64),
    /// `setImmediate` in Node, `postMessage` in a browser.
    Soon,
    /// A tick or microtask that prints and asks for nothing.
    Tick,
    /// A file in Node, a request in a browser.
    Read,
    /// Browsers only.
    Frame,
}

/// Callback `n + 1` is asked for by `self.0[n].0` with the call `self.0[n].1`. Callback 0 is the main script.
#[derive(Clone, Debug)]
pub struct Program(pub Vec<(usize, Call)>);

impl Program {
    pub fn calls_of(&self, callback: usize) -> impl Iterator<Item = (usize, Call)> {
        let own = self.0.iter().enumerate().filter(move |(_, (parent, _))| *parent == callback);
        own.map(|(index, (_, call))| (index + 1, *call))
    }
}

pub fn programs(call: impl Strategy<Value = Call>, most: usize) -> impl Strategy<Value = Program> {
    prop::collection::vec((any::<prop::sample::Index>(), call), 2..=most).prop_map(|calls| {
        let mut program = Program(Vec::new());
        for (parent, call) in calls {
            let may_ask = |&each: &usize| each == 0 || program.0[each - 1].1 != Call::Tick;
            // The main script is listed twice, since races need siblings.
            let parents: Vec<usize> = (0..=program.0.len()).filter(may_ask).chain([0]).collect();
            let reads = program.0.iter().filter(|(_, call)| *call == Call::Read).count();
            program.0.push((*parent.get(&parents), if call == Call::Read && reads == 2 { Call::Soon } else { call }));
        }
        program
    })
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

pub type Host = fn(&Program, Setup) -> Run;

pub fn explore(host: Host, program: &Program, options: &Options) -> Exploration {
    everytick_explore::explore(
        options,
        &|| Box::new(|setup| host(program, setup)),
        &AtomicBool::new(false),
        &mut |_| {},
    )
}

pub fn outputs(exploration: &Exploration) -> BTreeSet<String> {
    exploration.outcomes.iter().map(|finding| finding.outcome.stdout.clone()).collect()
}

pub fn print(order: &[usize]) -> String {
    order.iter().map(|callback| format!("{callback}\n")).collect()
}

struct NoCalls;

impl Work for NoCalls {
    type World = ();

    fn conflicts(&self, _: &Self) -> bool {
        false
    }

    fn step(&mut self, (): &mut ()) -> bool {
        true
    }
}

struct Lines;

impl Inspect for Lines {
    fn place(&self, site: Site) -> String {
        format!("line {}", site.line)
    }

    fn source_line(&self, _: Site) -> Option<String> {
        None
    }

    fn fingerprint(&self) -> u32 {
        0
    }
}

fn site(callback: usize) -> Option<Site> {
    Some(Site::new(0, callback as u32, 1))
}

fn finish(order: &[usize], mut time: Timeline) -> Run {
    let outcome =
        Outcome { stdout: print(order), stderr: String::new(), exit: 0, errors: Vec::new(), end: End::Exited };
    let record = time.take_record();
    assert!(record.log.as_ref().is_none_or(|log| log.is_satisfied()));
    Run { outcome, record, program: Box::new(Lines) }
}

pub fn in_node(program: &Program, setup: Setup) -> Run {
    let (mut time, mut model, mut pool) = (Timeline::new(setup), NodeLoop::default(), Pool::default());
    let (mut order, mut ticks) = (Vec::new(), Vec::new());
    let mut step = node::NodeStep::Run {
        job: time.new_job(Queue::Process, "main script", None),
        task: 0,
        why: everytick_loop::Reason::MainScript,
    };
    loop {
        match step {
            node::NodeStep::Run { job, task, why } => {
                time.start_task(job, why);
                order.push(task);
                for (child, call) in program.calls_of(task) {
                    match call {
                        Call::Timeout(duration) => {
                            let options = TimerOptions { duration, repeats: false, referenced: true, is_inert: false };
                            model.set_timer(&mut time, site(child), options, child);
                        }
                        Call::Soon | Call::Frame => drop(model.set_immediate(&mut time, site(child), child)),
                        Call::Tick => ticks.push(child),
                        Call::Read => {
                            let job = time.new_job(Phase::Poll, "read", site(child));
                            pool.submit(
                                &mut time,
                                WorkRequest { owner: everytick_loop::AgentId::MAIN, job, work: NoCalls, task: child },
                            );
                            model.io.begin_request();
                        }
                    }
                }
                if task == 0 {
                    order.append(&mut ticks);
                    time.renew_lag(1);
                } else {
                    model.finish_task(&mut time, false);
                }
            }
            node::NodeStep::Drain => order.append(&mut ticks),
            node::NodeStep::Wait => {
                while let Turn::Arrival(_, arrival) = time.advance() {
                    let request = pool.finish(&mut time, &arrival, &mut ()).unwrap();
                    model.io.finish_request(request.job, request.task);
                }
            }
            node::NodeStep::Idle => return finish(&order, time),
        }
        step = model.next(&mut time);
    }
}

pub fn in_browser(program: &Program, setup: Setup) -> Run {
    const FRAME: usize = usize::MAX;
    let (mut time, mut model) = (Timeline::new(setup), BrowserLoop::default());
    let (mut order, mut frame_callbacks, mut requests) = (Vec::new(), Vec::new(), Vec::new());
    model.queue(Source::Parser, time.new_job(Source::Parser, "parser", None), 0);
    loop {
        let browser::BrowserStep::Run { job, task, why, .. } = model.next(&mut time) else {
            loop {
                match time.advance() {
                    Turn::Arrival(_, arrival) if model.arrive(&mut time, &arrival) => {}
                    Turn::Arrival(_, arrival) => {
                        let (_, task) = requests.iter().find(|(id, _)| *id == arrival.id).unwrap();
                        model.queue(Source::Networking, arrival.job, *task);
                    }
                    Turn::Resume(_) => break,
                    Turn::Stalled => return finish(&order, time),
                }
            }
            continue;
        };
        time.start_task(job, why);
        for callback in if task == FRAME { std::mem::take(&mut frame_callbacks) } else { vec![task] } {
            order.push(callback);
            for (child, call) in program.calls_of(callback) {
                match call {
                    Call::Timeout(delay) => {
                        model.set_timer(&mut time, site(child), TimerKind::Timeout, delay, child);
                    }
                    Call::Soon => {
                        model.queue(
                            Source::PostedMessage,
                            time.new_job(Source::PostedMessage, "message", site(child)),
                            child,
                        );
                    }
                    Call::Tick => order.push(child),
                    Call::Read => {
                        let (job, from) =
                            (time.new_job(Source::Networking, "response", site(child)), time.update_time(site(child)));
                        let (to, kind, longest) = (time.current(), SlotKind::Network, time.bounds().network);
                        requests.push((
                            time.expect(Expected { to, job, kind, lane: None, from, usual: 2, longest }),
                            child,
                        ));
                    }
                    Call::Frame => {
                        frame_callbacks.push(child);
                        model.request_frame(&mut time, site(child), FRAME);
                    }
                }
            }
        }
    }
}
