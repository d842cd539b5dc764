//! The worker processes of one job, and which of them gets which task.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use everytick_world::lock;

use crate::inputs::Input;
use crate::side::Side;
use crate::worker::{ANSWER, Done, QUESTION, Reply, Task};

/// How long an interruption can go unnoticed.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Why a task got no answer.
pub(crate) struct NoAnswer(pub String);

/// The tasks of one group of files. A worker that stays with a group loads it only once.
pub(crate) type Queue = VecDeque<Task>;

/// With what the group has newly come to depend on.
pub(crate) type Answer = Result<(Done, Vec<Input>), NoAnswer>;

pub(crate) trait Tasks {
    fn begin(&mut self, task: &Task);
    /// Gives the tasks that follow, for the same queue.
    fn end(&mut self, queue: usize, task: Task, answer: Answer) -> Queue;
}

/// A line that the worker in a slot has written, or None at the end of its output.
type Message = (usize, Option<String>);

pub(crate) struct Pool<'a> {
    slots: Vec<Option<Worker>>,
    new_worker: &'a dyn Fn() -> Command,
    is_stopped: &'a dyn Fn() -> bool,
    sides: &'a [Arc<Side>],
    messages: (Sender<Message>, Receiver<Message>),
    /// The first that a worker has reported.
    pub slowdown: Option<String>,
}

struct Worker {
    process: Child,
    input: Arc<Mutex<ChildStdin>>,
    task: Option<Task>,
    /// That of its latest task.
    queue: usize,
    /// It has said that it will take no more tasks.
    is_retiring: bool,
}

impl<'a> Pool<'a> {
    pub fn new(
        size: usize,
        new_worker: &'a dyn Fn() -> Command,
        is_stopped: &'a dyn Fn() -> bool,
        sides: &'a [Arc<Side>],
    ) -> Pool<'a> {
        let slots = (0..size).map(|_| None).collect();
        Pool { slots, new_worker, is_stopped, sides, messages: channel(), slowdown: None }
    }

    pub fn is_stopped(&self) -> bool {
        (self.is_stopped)()
    }

    /// Ends each task, unless it is stopped first. An error of a worker's, such as a bad flag, ends the job.
    pub fn run(&mut self, mut queues: Vec<Queue>, tasks: &mut dyn Tasks) -> Result<(), String> {
        let mut unopened = Vec::from_iter((0..queues.len()).filter(|&queue| !queues[queue].is_empty())).into_iter();
        while !self.is_stopped() {
            for slot in 0..self.slots.len() {
                self.assign(slot, &mut queues, &mut unopened, tasks)?;
            }
            if self.slots.iter().flatten().all(|worker| worker.task.is_none() && !worker.is_retiring) {
                return Ok(());
            }
            let Ok((slot, line)) = self.messages.1.recv_timeout(POLL_INTERVAL) else { continue };
            match (line, &mut self.slots[slot]) {
                (Some(line), Some(worker))
                    if let Ok(Reply { result, inputs, retires, slowdown }) = serde_json::from_str(&line) =>
                {
                    let task = worker.task.take().expect("a worker replies only to what it was asked");
                    queues[worker.queue].extend(tasks.end(worker.queue, task, Ok((result?, inputs))));
                    worker.is_retiring = retires;
                    self.slowdown = self.slowdown.take().or(slowdown);
                }
                // A line that is cut short is followed by the end of the output.
                (Some(_), _) => {}
                // Ctrl-C reaches the workers too.
                (None, _) if (self.is_stopped)() => {}
                (None, slot) => {
                    if let Some((queue, task, reason)) = slot.take().and_then(Worker::into_unanswered) {
                        queues[queue].extend(tasks.end(queue, task, Err(reason)));
                    }
                }
            }
        }
        Ok(())
    }

    /// An idle worker stays with its group, or else opens the next, or else helps with the one that has most left.
    fn assign(
        &mut self,
        slot: usize,
        queues: &mut [Queue],
        unopened: &mut impl Iterator<Item = usize>,
        tasks: &mut dyn Tasks,
    ) -> Result<(), String> {
        let worker = self.slots[slot].as_ref();
        if worker.is_some_and(|worker| worker.task.is_some() || worker.is_retiring) {
            return Ok(());
        }
        let own = worker.map(|worker| worker.queue).filter(|&queue| !queues[queue].is_empty());
        let longest = || (0..queues.len()).max_by_key(|&queue| queues[queue].len());
        let Some(queue) = own.or_else(|| unopened.next()).or_else(longest) else { return Ok(()) };
        let Some(task) = queues[queue].pop_front() else { return Ok(()) };
        tasks.begin(&task);
        let worker = match self.slots[slot].take() {
            Some(worker) => worker,
            None => self.start(slot).map_err(|error| format!("cannot start a process: {error}. Lower --jobs."))?,
        };
        let worker = self.slots[slot].insert(worker);
        let line = serde_json::to_string(&task).map_err(|error| format!("{error}. Rename that test file."))? + "\n";
        (worker.task, worker.queue) = (Some(task), queue);
        send(&worker.input, &line);
        Ok(())
    }

    fn start(&self, slot: usize) -> std::io::Result<Worker> {
        let mut process =
            (self.new_worker)().stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let (output, sender) = (BufReader::new(process.stdout.take().expect("it is piped")), self.messages.0.clone());
        let (input, sides) = (Arc::new(Mutex::new(process.stdin.take().expect("it is piped"))), self.sides.to_vec());
        let worker = Worker { process, input: input.clone(), task: None, queue: 0, is_retiring: false };
        // Each worker's questions are answered on a thread of its own, so that a slow transform holds up no verdict.
        let answer = move |line: &String| {
            let (side, question) = line.strip_prefix(QUESTION)?.split_once(' ')?;
            let answer = sides.get(side.parse::<usize>().ok()?)?.ask(question);
            send(&input, &format!("{ANSWER}{answer}\n"));
            Some(())
        };
        std::thread::Builder::new().spawn(move || {
            let replies = output.lines().map_while(Result::ok).filter(|line| answer(line).is_none());
            replies.map(Some).chain([None]).try_for_each(|line| sender.send((slot, line)))
        })?;
        Ok(worker)
    }
}

fn send(input: &Mutex<ChildStdin>, line: &str) {
    // If the worker has gone, the end of its output says so.
    let _ = lock(input).write_all(line.as_bytes());
}

impl Worker {
    /// Of a worker that has ended: the task that it leaves, and what it said last.
    fn into_unanswered(mut self) -> Option<(usize, Task, NoAnswer)> {
        let (task, mut said) = (self.task.take()?, String::new());
        // Without its last words, the exit status still tells enough.
        let _ = self.process.stderr.take()?.read_to_string(&mut said);
        let status = self.process.wait().map_or_else(|error| error.to_string(), |status| status.to_string());
        let message = match said.trim().strip_prefix("everytick: ") {
            Some(reason) => reason.to_owned(),
            None => format!(
                "the process that ran it ended ({status}). If the machine ran out of memory, lower --jobs.\n{said}"
            ),
        };
        Some((self.queue, task, NoAnswer(message.trim_end().to_owned())))
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // Both fail only if it has ended already.
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
