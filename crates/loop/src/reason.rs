//! The rule by which a loop picks a job.

/// Each holds whatever else is in the queues. A trace adds which job had to wait, from the queues of that moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reason {
    Microtask,
    Embedder,

    MainScript,
    WorkerStart,
    Tick,
    Rejections,
    TimerDueAtStart,
    TimerDue,
    Pending,
    FinishedRequest,
    ReadyHandle,
    Message,
    WorkerEnd,
    Immediate,
    Close,
    BeforeExit,
    Exit,
    MicrotaskAtExit,

    PageLoad,
    Input,
    Frame,
    NextTask,
    Idle,
    /// A search or a schedule has picked another queue than Chromium would.
    AnyQueue,
}

impl Reason {
    pub fn in_words(self) -> &'static str {
        match self {
            Reason::Microtask => "the stack is empty, so microtasks run before the loop goes on",
            Reason::Embedder => "the embedder evaluates code between two tasks",
            Reason::MainScript => "the main script runs before the loop starts",
            Reason::WorkerStart => "the worker's thread has started",
            Reason::Tick => "the stack is empty, so ticks run before the loop goes on",
            Reason::Rejections => "unhandled rejections are reported once no microtask is left",
            Reason::TimerDueAtStart => "the timer was already due when the loop began",
            Reason::TimerDue => "the timer is due, and the loop has reached its timers phase",
            Reason::Pending => "Node put this callback off until the pending phase",
            Reason::FinishedRequest => "its work has finished, and the loop has reached its poll phase",
            Reason::ReadyHandle => "it is ready, and the loop has reached its poll phase",
            Reason::Message => "its port is ready, and the loop has reached its poll phase",
            Reason::WorkerEnd => "the loop has heard that a worker has ended",
            Reason::Immediate => "the loop has reached its check phase, which runs immediates",
            Reason::Close => "the loop has reached its close phase, where what was closed last goes first",
            Reason::BeforeExit => "nothing keeps the loop alive",
            Reason::Exit => "the loop has ended",
            Reason::MicrotaskAtExit => "the microtasks of exit listeners still run",
            Reason::PageLoad => "it is the next step of loading the page",
            Reason::Input => "the user's input has come, and no task is ahead of it",
            Reason::Frame => "it is time for a frame, and no task is ahead of it",
            Reason::NextTask => "it is ready, and no task is ahead of it",
            Reason::Idle => "no other task is ready, so the browser is idle",
            Reason::AnyQueue => "a browser may pick any queue that has a task, and this run picks this one",
        }
    }
}
