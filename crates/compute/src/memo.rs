//! The latest results of a slow function. A search asks for the same few in each of its runs.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

const REMEMBERED: usize = 256;

pub(crate) struct Memo<Input, Output>(Mutex<VecDeque<(Input, Arc<OnceLock<Output>>)>>);

impl<Input: PartialEq + Clone, Output: Clone> Memo<Input, Output> {
    pub const fn new() -> Self {
        Memo(Mutex::new(VecDeque::new()))
    }

    /// Threads that ask at the same time wait for one computation.
    pub fn recall(&self, input: &Input, compute: impl FnOnce() -> Output) -> Output {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let place = known.iter().position(|(each, _)| each == input);
        let entry = place.and_then(|place| known.remove(place)).unwrap_or_else(|| (input.clone(), Arc::default()));
        let output = entry.1.clone();
        known.push_front(entry);
        known.truncate(REMEMBERED);
        drop(known);
        output.get_or_init(compute).clone()
    }
}

#[test]
fn computes_once_for_each_recent_input() {
    let (memo, mut count) = (Memo::new(), 0);
    for input in (1..=REMEMBERED).flat_map(|input| [0, input]).chain([REMEMBERED, 1]) {
        let double = || {
            count += 1;
            input * 2
        };
        assert_eq!(memo.recall(&input, double), input * 2);
    }
    assert_eq!(count, REMEMBERED + 2, "only 1 has been forgotten");
}
