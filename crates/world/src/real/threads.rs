//! libuv's thread pool, which all the threads of a process share.

use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, LazyLock, Mutex};

const THREADS: usize = 4;

type Work = Box<dyn FnOnce() + Send>;

static POOL: LazyLock<Sender<Work>> = LazyLock::new(|| {
    let (sender, receiver) = channel::<Work>();
    let receiver = Arc::new(Mutex::new(receiver));
    for receiver in std::iter::repeat_n(receiver, THREADS) {
        let next = move || receiver.lock().ok()?.recv().ok();
        std::thread::spawn(move || std::iter::from_fn(next).for_each(|work| work()));
    }
    sender
});

/// Work starts in the order in which it is given.
pub fn on_the_pool(work: impl FnOnce() + Send + 'static) {
    POOL.send(Box::new(work)).expect("the pool's threads never end");
}
