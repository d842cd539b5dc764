//! How state gets into a snapshot, or says why it cannot.

use std::fmt;
use std::sync::{Arc, Mutex};

use everytick_engine::Context;
use everytick_world::lock;

/// State that a snapshot can hold. Derive `Clone` where that shares nothing that can change, which implements this.
pub trait TryClone: Sized + 'static {
    fn try_clone(&self) -> Result<Self, Uncopyable>;

    /// A run goes on from this copy. Its heap is restored, and no JavaScript has run yet.
    fn resume(&mut self, _: Context<'_>) {}
}

impl<T: Clone + 'static> TryClone for T {
    fn try_clone(&self) -> Result<T, Uncopyable> {
        Ok(self.clone())
    }
}

/// Why a run cannot be copied at present.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Uncopyable {
    /// A worker's stack is a parked fiber.
    Worker,
    SharedMemory,
    WebAssembly,
    /// See [`Replayable`](super::Replayable).
    LongStream,
    /// The parser's state no longer follows from the page's source.
    HtmlParser,
    /// A real socket, a real signal handler or a call of the embedder's.
    Outside,
    OutOfMemory,
}

impl fmt::Display for Uncopyable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Uncopyable::Worker => "a worker or a child process is running",
            Uncopyable::SharedMemory => "a SharedArrayBuffer is in use",
            Uncopyable::WebAssembly => "WebAssembly has over 128 MiB of memory, or a module that drops segments",
            Uncopyable::LongStream => "a zlib stream or a TextDecoder is open after 64 MiB of data",
            Uncopyable::HtmlParser => "a page with document.write or a declarative shadow root is being parsed",
            Uncopyable::Outside => "it holds something outside the simulation",
            Uncopyable::OutOfMemory => "snapshots fill the memory that --max-memory leaves them",
        })
    }
}

/// A value that agents share even on threads of their own. Unlike a clone of an `Arc`, its copy is a new value.
#[derive(Default)]
pub struct Shared<T>(Arc<Mutex<T>>);

impl<T> Shared<T> {
    pub fn new(value: T) -> Shared<T> {
        Shared(Arc::new(Mutex::new(value)))
    }

    /// Another reference to the same value.
    pub fn share(&self) -> Shared<T> {
        Shared(self.0.clone())
    }

    pub fn lock(&self) -> std::sync::MutexGuard<'_, T> {
        lock(&self.0)
    }
}

impl<T: TryClone> TryClone for Shared<T> {
    fn try_clone(&self) -> Result<Self, Uncopyable> {
        T::try_clone(&self.lock()).map(Shared::new)
    }
}
