use std::rc::Rc;

use everytick_engine::fiber::{self, Fiber};

use crate::rig::*;

fn worker(recorder: &Rc<Recorder>, source: &'static str) -> Fiber {
    let recorder = recorder.clone();
    Fiber::new(move || new_engine().enter(&*recorder, |cx| run_to_end(cx, source))).unwrap()
}

#[test]
fn a_worker_takes_turns_with_the_engine_that_resumes_it() {
    let recorder = Rc::new(Recorder::default());
    let source = "log(1); [0].map(() => suspend()); try { (function f() { f() })() } catch (e) { log(e.name) }";
    let mut worker = worker(&recorder, source);
    new_engine().enter(&*recorder, |cx| {
        assert!(!worker.resume());
        run_to_end(cx, "try { (function f() { f() })() } catch { log(2) }");
        assert!(worker.resume() && worker.resume());
    });
    assert_eq!(recorder.lines.take(), ["1", "2", "RangeError"]);
}

#[test]
fn a_busy_worker_can_be_paused_by_its_host() {
    let recorder = Rc::new(Recorder { suspend_at_polls: true, ..Recorder::default() });
    let mut worker = worker(&recorder, "for (let i = 0; i < 25000; i++);");
    assert_eq!([(); 3].map(|()| worker.resume()), [false, false, true]);
}

#[test]
fn dropping_a_fiber_runs_no_more_of_it() {
    let recorder = Rc::new(Recorder::default());
    drop(worker(&recorder, "log('unstarted')"));
    assert_eq!(Rc::strong_count(&recorder), 1);

    let mut paused = worker(&recorder, "try { log('paused'); suspend() } finally { log('finally') }");
    assert!(!paused.resume());
    drop(paused);
    assert!(worker(&recorder, "log('next')").resume());
    assert_eq!(recorder.lines.take(), ["paused", "next"]);
}

#[test]
#[should_panic = "a native panicked"]
fn a_panic_comes_out_of_resume() {
    worker(&Rc::default(), "panic()").resume();
}

#[test]
#[should_panic = "only a fiber can be suspended"]
fn suspending_needs_a_fiber() {
    record(|_| fiber::suspend());
}

#[test]
fn a_thread_with_a_small_stack_can_enter() {
    let recurse = || run("(function f() { f() })()");
    let lines = std::thread::Builder::new().stack_size(128 << 10).spawn(recurse).unwrap().join().unwrap();
    assert_eq!(lines, ["uncaught RangeError: Maximum call stack size exceeded"]);
}
