//! The browser's loop with no JavaScript: a task is a name, and may have a function that asks for more.

use everytick_loop::browser::{BrowserLoop, BrowserStep, Priority, Source, TimerKind};
use everytick_loop::{Millis, Setup, Timeline, Turn};

#[derive(Clone, Copy)]
struct Task(&'static str, fn(&mut Rig));

fn named(name: &'static str) -> Task {
    Task(name, |_| {})
}

struct Rig {
    time: Timeline,
    page: BrowserLoop<Task>,
    names: Vec<&'static str>,
    times: Vec<Millis>,
}

impl Rig {
    fn queue(&mut self, source: Source, task: Task) {
        self.page.queue(source, self.time.new_job(source, "task", None), task);
    }

    fn timeout(&mut self, delay: Millis, task: Task) {
        self.page.set_timer(&mut self.time, None, TimerKind::Timeout, delay, task);
    }

    fn frame(&mut self, task: Task) {
        self.page.request_frame(&mut self.time, None, task);
    }
}

fn run(script: fn(&mut Rig)) -> Rig {
    let (time, page) = (Timeline::new(Setup::default()), BrowserLoop::default());
    let mut rig = Rig { time, page, names: Vec::new(), times: Vec::new() };
    script(&mut rig);
    loop {
        if let BrowserStep::Run { task: Task(name, body), .. } = rig.page.next(&mut rig.time) {
            rig.names.push(name);
            rig.times.push(rig.time.now().ms);
            body(&mut rig);
            continue;
        }
        loop {
            match rig.time.advance() {
                Turn::Arrival(_, arrival) => assert!(rig.page.arrive(&mut rig.time, &arrival)),
                Turn::Resume(_) => break,
                Turn::Stalled => return rig,
            }
        }
    }
}

#[test]
fn queues_go_in_chromiums_order_after_a_long_task() {
    let rig = run(|rig| {
        rig.page.request_idle(&mut rig.time, None, named("idle"));
        rig.queue(Source::Scheduler(Priority::Background), named("background"));
        rig.timeout(10, named("overdue timeout"));
        rig.frame(named("frame"));
        rig.time.work(50_000);
        rig.timeout(0, named("zero timeout"));
        rig.queue(Source::PostedMessage, named("message"));
        rig.queue(Source::Scheduler(Priority::UserBlocking), named("blocking"));
        rig.queue(Source::UserInteraction, named("click"));
    });
    let order = ["click", "frame", "blocking", "zero timeout", "message", "overdue timeout", "background", "idle"];
    assert_eq!(rig.names, order);
}

#[test]
fn the_seventh_nested_timeout_is_clamped() {
    fn nest(rig: &mut Rig) {
        if rig.times.len() < 8 {
            rig.timeout(0, Task("timeout", nest));
        }
    }
    assert_eq!(run(nest).times, [0, 0, 0, 0, 0, 0, 4, 8]);
}

#[test]
fn frames_keep_to_the_display() {
    fn animate(rig: &mut Rig) {
        if rig.times.len() < 4 {
            rig.frame(Task("frame", animate));
        }
    }
    assert_eq!(run(animate).times, [17, 34, 51, 67]);
}

#[test]
fn a_frame_after_input_does_not_wait() {
    let rig = run(|rig| rig.queue(Source::UserInteraction, Task("click", |rig| rig.frame(named("frame")))));
    assert_eq!((rig.names, rig.times), (vec!["click", "frame"], vec![0, 0]));
}

#[test]
fn an_idle_period_ends_at_the_next_timer() {
    let rig = run(|rig| {
        rig.timeout(20, named("timeout"));
        let check = |rig: &mut Rig| assert_eq!(rig.page.idle_deadline(&rig.time), 20_000);
        rig.page.request_idle(&mut rig.time, None, Task("idle", check));
    });
    assert_eq!(rig.names, ["idle", "timeout"]);
}
