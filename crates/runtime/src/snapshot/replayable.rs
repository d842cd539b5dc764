//! Copies of streams whose library cannot copy them, such as zlib's.
//!
//! A stream and its copies share a tree of the calls made so far, with their results. A copy is only a place in that
//! tree. It gets the recorded result for as long as its calls are known ones. At the first new call it replays those
//! before it on a new stream.

use std::sync::Arc;

use everytick_engine::Context;

use super::{Shared, TryClone, Uncopyable};
use crate::Agent;

/// The most that one tree holds.
const MOST_BYTES: usize = 64 << 20;

/// A stream whose state follows from its settings and the calls made on it.
pub trait Deterministic: 'static {
    type Settings;
    type Call: PartialEq;
    type Output: Clone;

    fn new(settings: &Self::Settings) -> Self;
    fn call(&mut self, call: &Self::Call) -> Self::Output;
    /// The memory that the two own.
    fn bytes(call: &Self::Call, output: &Self::Output) -> usize;
}

pub struct Replayable<S: Deterministic> {
    settings: Arc<S::Settings>,
    /// None until a call has needed it.
    stream: Option<S>,
    /// The tree, and the last call in it. None if the run takes no snapshots, or once the tree is full.
    history: Option<(Shared<Tree<S>>, Option<usize>)>,
}

struct Tree<S: Deterministic> {
    nodes: Vec<Node<S>>,
    first_calls: Vec<usize>,
    bytes: usize,
}

struct Node<S: Deterministic> {
    call: S::Call,
    output: S::Output,
    previous: Option<usize>,
    next_calls: Vec<usize>,
}

impl<S: Deterministic> Replayable<S> {
    pub fn new(cx: Context<'_>, settings: S::Settings) -> Self {
        let new_tree = || Shared::new(Tree { nodes: Vec::new(), first_calls: Vec::new(), bytes: 0 });
        let history = cx.state::<Agent>().recorder.is_some().then(|| (new_tree(), None));
        Replayable { settings: Arc::new(settings), stream: None, history }
    }

    pub fn call(&mut self, call: S::Call) -> S::Output {
        let Some((shared, last)) = &mut self.history else {
            return self.stream.get_or_insert_with(|| S::new(&self.settings)).call(&call);
        };
        let mut tree = shared.lock();
        if self.stream.is_none()
            && let Some(known) = tree.find(*last, &call)
        {
            *last = Some(known);
            return tree.nodes[known].output.clone();
        }
        let output = self.stream.get_or_insert_with(|| tree.replay(&self.settings, *last)).call(&call);
        *last = tree.find(*last, &call).or_else(|| tree.add(*last, call, &output));
        drop(tree);
        self.history.take_if(|(_, last)| last.is_none());
        output
    }
}

impl<S: Deterministic> Tree<S> {
    fn find(&self, previous: Option<usize>, call: &S::Call) -> Option<usize> {
        let known = previous.map_or(&self.first_calls, |previous| &self.nodes[previous].next_calls);
        known.iter().copied().find(|&index| self.nodes[index].call == *call)
    }

    /// None if the tree is full.
    fn add(&mut self, previous: Option<usize>, call: S::Call, output: &S::Output) -> Option<usize> {
        let bytes = self.bytes + size_of::<Node<S>>() + S::bytes(&call, output);
        self.bytes = Some(bytes).filter(|&bytes| bytes <= MOST_BYTES)?;
        let index = self.nodes.len();
        previous.map_or(&mut self.first_calls, |previous| &mut self.nodes[previous].next_calls).push(index);
        self.nodes.push(Node { call, output: output.clone(), previous, next_calls: Vec::new() });
        Some(index)
    }

    fn replay(&self, settings: &S::Settings, last: Option<usize>) -> S {
        let path: Vec<_> = std::iter::successors(last, |&index| self.nodes[index].previous).collect();
        let mut stream = S::new(settings);
        for &index in path.iter().rev() {
            stream.call(&self.nodes[index].call);
        }
        stream
    }
}

impl<S: Deterministic> TryClone for Replayable<S> {
    fn try_clone(&self) -> Result<Self, Uncopyable> {
        let (tree, last) = self.history.as_ref().ok_or(Uncopyable::LongStream)?;
        Ok(Replayable { settings: self.settings.clone(), stream: None, history: Some((tree.share(), *last)) })
    }
}
