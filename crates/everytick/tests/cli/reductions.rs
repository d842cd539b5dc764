//! A search has the same outcomes with each of its reductions as without it.
//!
//! `PROPTEST_CASES=5000` tries that many programs.

use std::collections::BTreeSet;
use std::mem::take;
use std::rc::Rc;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use everytick_explore::{Coverage, Options, Reductions};
use everytick_loop::Bounds;
use everytick_runtime::Heaps;
use everytick_subject::exploring::for_search;
use everytick_subject::{Code, Request, Subject};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A program whose plain search needs more is not compared.
const MOST_RUNS: u64 = 500;

/// Each operation calls `next` once, with what it has seen.
const PRELUDE: &str = "
const fs = require('fs'), net = require('net'), root = fs.mkdtempSync('/tmp/r'), file = `${root}/file`;
fs.writeFileSync(file, 'old');
const tree = (name, ...files) => {
  fs.mkdirSync(`${root}/${name}`, { recursive: true });
  files.forEach((each) => fs.writeFileSync(`${root}/${name}/${each}`, ''));
  return `${root}/${name}`;
};
const once = (next, seen) => (what) => (seen ? console.log('later', what) : ((seen = true), next(what)));
const exchange = (next, serve, use) => {
  const hear = once(next), server = net.createServer((socket) => {
    server.close();
    serve(socket.on('error', (error) => console.log('server', error.code)));
  });
  server.listen(0, () => use(net.connect(server.address().port, '127.0.0.1').on('error', (error) => hear(error.code)), hear));
};
const compute = (ms) => { for (let turns = 0; turns < ms * 1e5; turns++); };
const deadline = (ms, next) => require('node:test')('waits', { timeout: ms }, (_, done) => next(done));
";

const OPERATIONS: [&str; 24] = [
    "setImmediate(next)",
    "setImmediate(next).unref()",
    "setTimeout(next, 1)",
    "setTimeout(next, 3)",
    "setTimeout(next, 7)",
    "setTimeout(next, 12).unref()",
    "setTimeout(next, 5000)",
    "compute(3), next()",
    "fs.stat(file, (error, stat) => next(error?.code ?? stat.size))",
    "fs.open(file, (error, fd) => next(error?.code ?? (fs.close(fd), fd)))",
    "fs.readFile(file, 'utf8', (error, text) => next(error?.code ?? text))",
    "fs.appendFile(file, '+', next)",
    "fs.unlink(file, (error) => next(error?.code))",
    "next(fs.existsSync(file) && fs.readFileSync(file, 'utf8'))",
    "next(fs.readdirSync(root, { recursive: true }).join())",
    "fs.rm(tree('tree', 'a', 'b'), { recursive: true }, (error) => next(error?.code))",
    "fs.rm(tree('other', 'a', 'b'), { recursive: true }, (error) => setTimeout(next, 2, error?.code))",
    "exchange(next, (peer) => peer.end('x'), (own, hear) => own.on('data', hear).on('end', hear))",
    "exchange(next, (peer) => peer.destroy(), (own, hear) => own.on('close', hear).resume().write('x'))",
    "exchange(next, (peer) => peer.write('xy'), (own, hear) => own.on('data', (data) => hear(`${data}`, own.destroy())))",
    "exchange(next, (peer) => peer.on('data', (data) => console.log(`${data}`)), (own, hear) => own.end('x', hear))",
    "exchange(next, (peer) => peer.resetAndDestroy(), (own, hear) => own.on('connect', () => hear(own.destroy().bytesRead)))",
    "exchange(next, (peer) => peer.write('x'), (own, hear) => own.on('connect', () => own.destroy()).on('close', hear))",
    "net.connect(1, '127.0.0.1').on('error', (error) => next(error.code))",
];

/// Each step has the index of the earlier step that starts it, if any.
fn programs() -> impl Strategy<Value = String> {
    let steps =
        prop::collection::vec((0..OPERATIONS.len(), prop::option::weighted(0.6, any::<prop::sample::Index>())), 2..5);
    (steps, prop::option::weighted(0.2, 4..20)).prop_map(|(steps, timeout)| {
        let parent = |index: usize| steps[index].1.filter(|_| index > 0).map(|earlier| earlier.index(index));
        let starts = |of: Option<usize>| -> String {
            (0..steps.len()).filter(|&each| parent(each) == of).map(|each| format!("step{each}();")).collect()
        };
        let define = |(index, (operation, _)): (usize, &(usize, _))| {
            let next = format!("(seen) => {{ console.log({index}, String(seen)); {} }}", starts(Some(index)));
            format!("function step{index}(next = {next}) {{\n  {};\n}}\n", OPERATIONS[*operation])
        };
        let start = match timeout {
            Some(ms) => format!("deadline({ms}, (done) => {{ {} fs.stat(root, done); }});", starts(None)),
            None => starts(None),
        };
        steps.iter().enumerate().map(define).chain([start]).collect()
    })
}

thread_local! {
    static HEAPS: Rc<Heaps> = Rc::new(Heaps::restored());
}

fn prepare(code: &str) -> Subject {
    Subject::prepare(Request::new(Code::Text(format!("{PRELUDE}{code}")), "/".into())).unwrap()
}

/// Gives the outputs, which the search is not told, so that it has nothing to shrink.
fn explore(subject: &Subject, bounds: Bounds, reductions: Reductions) -> (Coverage, BTreeSet<String>) {
    let outputs = Mutex::new(BTreeSet::new());
    let new_runner = || -> everytick_explore::Runner<'_> {
        Box::new(|setup| {
            let mut run = for_search(subject, HEAPS.with(|heaps| subject.run(heaps, setup, None)));
            let (stdout, errors) = (take(&mut run.outcome.stdout), take(&mut run.outcome.errors));
            // What the runner prints has durations, and so differs by the times alone.
            let own = stdout.lines().filter(|line| line.is_ascii() && !line.starts_with(' '));
            outputs.lock().unwrap().insert(format!(
                "{} {errors:?} {}",
                own.collect::<Vec<_>>().join("; "),
                run.outcome.exit
            ));
            (run.outcome.stderr, run.outcome.exit) = Default::default();
            run
        })
    };
    let options = Options {
        bounds,
        reductions,
        runs: MOST_RUNS,
        enough_runs: Some(1),
        stops_when_mixed: true,
        ..Options::default()
    };
    let coverage = everytick_explore::explore(&options, &new_runner, &AtomicBool::new(false), &mut |_| {}).coverage;
    (coverage, outputs.into_inner().unwrap())
}

/// The settings with one reduction each, and with all.
fn reduced(bounds: Bounds) -> [(Bounds, Reductions); 6] {
    let (plain, none) = (Bounds { drops_futile_packets: false, ..bounds }, Reductions::NONE);
    [
        (bounds, none),
        (plain, Reductions { inert_timers: true, ..none }),
        (plain, Reductions { confluences: true, ..none }),
        (plain, Reductions { known_states: true, ..none }),
        (plain, Reductions { quiet_turns: true, ..none }),
        (bounds, Reductions::ALL),
    ]
}

fn config() -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(40, |cases| cases.parse().unwrap());
    let rng_seed = RngSeed::Fixed(std::env::var("PROPTEST_RNG_SEED").map_or(1, |seed| seed.parse().unwrap()));
    ProptestConfig {
        cases,
        rng_seed,
        max_global_rejects: u32::MAX,
        max_shrink_iters: 100,
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn generated_programs_have_the_same_outcomes(code in programs(), delays in prop::array::uniform3(0..4_i64), connects_at_once: bool) {
        let bounds = Bounds { lag: delays[0], disk: delays[1], loopback: delays[2], connects_at_once, ..Bounds::default() };
        let subject = prepare(&code);
        let (plain, all) = explore(&subject, Bounds { drops_futile_packets: false, ..bounds }, Reductions::NONE);
        prop_assume!(plain.is_complete());
        for (bounds, reductions) in reduced(bounds) {
            let (coverage, own) = explore(&subject, bounds, reductions);
            prop_assume!(coverage.is_complete() || coverage.runs < plain.runs);
            let (lost, invented) = (Vec::from_iter(&all - &own), Vec::from_iter(&own - &all));
            prop_assert!(all == own, "{code}\n{bounds:?} {reductions:?} lost {lost:#?} and invented {invented:#?}");
        }
    }
}

#[test]
fn each_reduction_spares_runs() {
    let programs = [
        "exchange(() => {}, (peer) => peer.end(), (own) => own.on('connect', () => fs.stat(own.destroy() && root, () => {})))",
        "deadline(40, (done) => fs.stat(root, () => fs.stat(root, done)))",
        "fs.rm(tree('tree', 'a', 'b'), { recursive: true }, () => {})",
        "for (const _ of 'ab') fs.stat(root, () => fs.stat(root, () => fs.stat(root, () => {})))",
        "for (const _ of 'abc') fs.stat(root, () => {})",
    ];
    let plain = Bounds { drops_futile_packets: false, ..Bounds::default() };
    for (code, (bounds, reductions)) in programs.into_iter().zip(reduced(Bounds::default())) {
        let [with, without] =
            [(bounds, reductions), (plain, Reductions::NONE)].map(|(bounds, on)| explore(&prepare(code), bounds, on).0);
        assert!(with.is_complete() && with.runs < without.runs, "{code}: {:?}", with);
    }
}
