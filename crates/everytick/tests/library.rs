//! The crate, used as an embedder would.

#![allow(clippy::disallowed_methods, reason = "tests work in the real world")]

use std::sync::{Arc, Mutex};
use std::time::Duration;

use everytick::{Error, EventKind, Host, Limit, Program, Runtime, Search, Step};
use tokio::sync::oneshot;

const HOSTS: [Host; 2] = [Host::Node, Host::Browser];

fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

fn start(host: Host, code: &str) -> Runtime {
    Program::source(code).host(host).start().unwrap()
}

/// Steps until nothing is due.
fn settle(runtime: &mut Runtime) -> Step {
    std::iter::repeat_with(|| runtime.step().unwrap()).find(|step| *step != Step::Ran).unwrap()
}

#[test]
fn a_step_runs_one_task_and_tells_the_next_deadline() {
    for host in HOSTS {
        let mut runtime = start(host, "var seen = []; setTimeout(() => seen.push('late'), 100);");
        assert_eq!(settle(&mut runtime), Step::Waiting { deadline: Some(ms(100)) });
        let soon = if host == Host::Node { "setImmediate" } else { "setTimeout" };
        runtime
            .exec(&format!("for (const n of [1, 2]) {soon}(() => queueMicrotask(() => seen.push(`${{n}}`)))"))
            .unwrap();
        assert_eq!(runtime.step().unwrap(), Step::Ran);
        assert_eq!(runtime.eval::<Vec<String>>("seen").unwrap(), ["1"]);
        runtime.advance(ms(99)).unwrap();
        assert_eq!(runtime.eval::<usize>("seen.length").unwrap(), 2);
        runtime.advance(ms(1)).unwrap();
        assert_eq!((runtime.eval::<usize>("seen.length").unwrap(), runtime.now()), (3, ms(100)));
        assert_eq!(settle(&mut runtime), Step::Idle);
    }
}

#[test]
fn fractions_of_a_millisecond_add_up_and_a_long_game_is_not_endless() {
    for host in HOSTS {
        let mut runtime = start(host, "var beats = 0; setInterval(() => beats++, 50);");
        (0..600).for_each(|_| runtime.advance(Duration::from_nanos(16_666_667)).unwrap());
        assert_eq!((runtime.now(), runtime.eval::<u32>("beats").unwrap()), (ms(10_000), 200));
        runtime.advance(Duration::from_secs(700)).unwrap();
        assert!(matches!(runtime.finish(), Err(Error::CutOff { limit: Limit::Time, .. })));
    }
}

#[test]
fn advancing_ends_though_the_loop_never_sleeps_and_holds_a_worker_back() {
    let mut runtime = start(Host::Node, "(function again() { setImmediate(again) })()");
    runtime.advance(ms(5)).unwrap();
    assert_eq!(runtime.now(), ms(6));
    let worker = "setTimeout(() => require('worker_threads').parentPort.postMessage(7), 500)";
    let code = format!(
        "var got = 0; new (require('worker_threads').Worker)({worker:?}, {{ eval: true }}).on('message', (n) => (got = n));"
    );
    let mut runtime = start(Host::Node, &code);
    for expected in [0, 7] {
        runtime.advance(ms(400)).unwrap();
        assert_eq!(runtime.eval::<u32>("got").unwrap(), expected);
    }
}

#[test]
fn errors_are_typed_and_only_an_end_is_final() {
    for host in HOSTS {
        let mut runtime = start(host, "");
        assert!(
            matches!(runtime.exec("throw new RangeError('far')"), Err(Error::Thrown(text)) if text.starts_with("RangeError: far"))
        );
        assert!(matches!(runtime.exec("{"), Err(Error::Thrown(text)) if text.contains("SyntaxError")));
        assert!(matches!(runtime.eval::<u32>("Promise.reject(1)"), Err(Error::Thrown(_))));
        assert!(matches!(runtime.eval::<u32>("'text'"), Err(Error::Value(_))));
        assert!(matches!(runtime.eval::<u32>("new Promise(() => {})"), Err(Error::Unsettled)));
        assert_eq!(runtime.eval::<u32>("new Promise((wake) => setTimeout(wake, 3600e3, 5))").unwrap(), 5);
    }
    let mut runtime = start(Host::Node, "console.log('bye')");
    assert!(matches!(runtime.exec("process.exit(3)"), Err(Error::Ended(outcome)) if outcome.exit_code == 3));
    assert!(matches!(runtime.step(), Err(Error::Ended(_))));
    assert_eq!(runtime.finish().unwrap().stdout, "bye\n");
    assert!(matches!(Program::file("missing.js").run(), Err(Error::Input(_))));
    assert!(matches!(Program::source("").real().explore(&Search::new()), Err(Error::Input(_))));
}

#[test]
fn limits_cut_a_run_off() {
    let limit = |program: Program| match program.start().and_then(Runtime::finish) {
        Err(Error::CutOff { limit, .. }) => limit,
        other => panic!("{other:?}"),
    };
    assert_eq!(limit(Program::source("for (;;);").until(Some(ms(20)))), Limit::Time);
    assert_eq!(limit(Program::source("(function f() { queueMicrotask(f) })()").max_microtasks(100)), Limit::Microtasks);
    assert_eq!(limit(Program::source("for (const all = []; ; ) all.push([1, 2])").max_memory(16 << 20)), Limit::Memory);
}

#[test]
fn rust_functions_take_and_give_typed_values() {
    for host in HOSTS {
        let code = "console.log(divide(6, 3), zero());
            for (const given of [[1, 0], ['1']]) try { divide(...given) } catch (error) { console.log(error.message.slice(0, 20)) }
            later('a').then(console.log);";
        let program = Program::source(code)
            .host(host)
            .function("divide", |(one, other): (u32, u32)| one.checked_div(other).ok_or("by zero"))
            .function("zero", |()| Ok::<_, String>(0))
            .async_function("later", async |(text,): (String,)| Ok::<_, String>(text.repeat(2)));
        for outcome in [program.run(), program.start().and_then(Runtime::finish), program.real().run()] {
            assert_eq!(outcome.unwrap().stdout, "2 0\nby zero\ndivide was given the\naa\n");
        }
    }
}

#[test]
fn a_future_wakes_the_embedder_and_settles_its_promise() {
    for program in [Program::source(""), Program::source("").real(), Program::source("").host(Host::Browser)] {
        let senders = Arc::new(Mutex::new(Vec::new()));
        let kept = senders.clone();
        let ask = move |()| {
            let (sender, receiver) = oneshot::channel::<u32>();
            kept.lock().unwrap().push(sender);
            receiver
        };
        let mut runtime = program.async_function("ask", ask).start().unwrap();
        runtime.exec("var answer = ask(), other = ask().catch(() => 0)").unwrap();
        assert_eq!(settle(&mut runtime), Step::Waiting { deadline: None });
        let sender = senders.lock().unwrap().drain(..).next().unwrap();
        std::thread::spawn(move || sender.send(42));
        tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(runtime.woken());
        assert_eq!(runtime.eval::<[u32; 2]>("Promise.all([answer, other])").unwrap(), [42, 0]);
        assert_eq!(runtime.finish().unwrap().exit_code, 0);
    }
}

#[test]
fn the_disk_and_the_network_can_be_denied() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let disk = "const fs = require('fs'), code = (error) => console.log(error.code);
        try { fs.readFileSync('Cargo.toml') } catch (error) { code(error) }
        try { require.resolve('./Cargo.toml') } catch (error) { code(error) }
        fs.promises.readdir('.').catch(code);";
    for program in [Program::source(disk), Program::source(disk).real()] {
        assert_eq!(program.deny_disk().run().unwrap().stdout, "EACCES\nMODULE_NOT_FOUND\nEACCES\n");
    }
    let network = format!(
        "const net = require('net'), code = (error) => console.log((error.cause ?? error).code);
        net.connect({port}, '127.0.0.1').on('error', code);
        net.createServer().on('error', code).listen(0, '127.0.0.1');
        fetch('http://127.0.0.1:{port}/').catch(code);"
    );
    assert_eq!(Program::source(network).real().deny_network().run().unwrap().stdout, "EACCES\n".repeat(3));
    listener.set_nonblocking(true).unwrap();
    assert!(listener.accept().is_err());
}

#[test]
fn a_real_runtime_never_blocks_in_a_step() {
    let mut runtime = Program::source("var timer = setTimeout(() => {}, 60e3)").real().start().unwrap();
    assert!(matches!(settle(&mut runtime), Step::Waiting { deadline: Some(deadline) } if deadline >= ms(60_000)));
    assert!(runtime.descriptor().is_some());
    assert!(
        runtime
            .eval::<bool>("clearTimeout(timer), require('fs/promises').stat('.').then((found) => found.isDirectory())")
            .unwrap()
    );
    assert_eq!(settle(&mut runtime), Step::Idle);
}

#[test]
fn trace_events_come_once_and_add_up_to_those_of_a_whole_run() {
    let program = Program::source("setTimeout(() => console.log('a'), 5);\nPromise.resolve().then(() => {});").trace();
    let starts = |events: Vec<everytick::Event>| {
        events.iter().filter(|event| matches!(event.kind, EventKind::Start { .. })).count()
    };
    let mut runtime = program.start().unwrap();
    let first = runtime.take_events();
    let is_timeout =
        |kind: &_| matches!(kind, EventKind::Enqueue { what: "timeout", site: Some(site), .. } if site == "[eval]:1");
    assert!(first.iter().any(|event| is_timeout(&event.kind)) && runtime.take_events().is_empty());
    assert_eq!(starts(first) + starts(runtime.finish().unwrap().events), starts(program.run().unwrap().events));
}

#[test]
fn runtimes_on_one_thread_take_turns_and_a_dropped_one_runs_no_more() {
    let printed = Arc::new(Mutex::new(Vec::new()));
    let sink = printed.clone();
    let program =
        Program::source("var n = 0; process.on('exit', () => console.log('exit'));").on_output(move |_, bytes| {
            sink.lock().unwrap().extend_from_slice(bytes);
            Ok(())
        });
    let [mut one, mut other] = [(); 2].map(|()| program.start().unwrap());
    assert_eq!([one.eval::<u32>("++n"), other.eval("n += 5"), one.eval("++n")].map(Result::unwrap), [1, 5, 2]);
    drop(one);
    other.finish().unwrap();
    assert_eq!(*printed.lock().unwrap(), b"exit\n");
}

#[test]
fn a_number_crosses_with_every_digit() {
    let mut runtime =
        Program::source("").function("same", |(number,): (f64,)| Ok::<_, String>(number)).start().unwrap();
    assert_eq!(runtime.eval::<f64>("90.09271448334081").unwrap(), 90.09271448334081);
    let all_kept = "Array.from({ length: 1000 }, Math.random).every((number) => same(number) === number)";
    assert!(runtime.eval::<bool>(all_kept).unwrap());
}
