//! The one table of what is on its way to an agent, such as a packet, a response, a message or an input.
//!
//! The timeline decides when each arrives. The table says what it is, as plain data that a snapshot can copy.

use std::any::Any;

use everytick_engine::Context;
use everytick_loop::{Arrival, ArrivalId, Expected, Timeline};
use rustc_hash::FxHashMap;

use crate::Run;

pub trait Pending: Clone + 'static {
    /// It must run no JavaScript, since the agent may be in the middle of a callback.
    fn arrive(self, cx: Context<'_>, arrival: Arrival);
}

#[derive(Default)]
pub struct PendingTable(FxHashMap<ArrivalId, Box<dyn AnyPending>>);

trait AnyPending: Any {
    fn arrive(self: Box<Self>, cx: Context<'_>, arrival: Arrival);
    fn clone_box(&self) -> Box<dyn AnyPending>;
}

impl<T: Pending> AnyPending for T {
    fn arrive(self: Box<Self>, cx: Context<'_>, arrival: Arrival) {
        Pending::arrive(*self, cx, arrival);
    }

    fn clone_box(&self) -> Box<dyn AnyPending> {
        Box::new(self.clone())
    }
}

impl Clone for PendingTable {
    fn clone(&self) -> PendingTable {
        PendingTable(self.0.iter().map(|(&id, pending)| (id, (**pending).clone_box())).collect())
    }
}

impl PendingTable {
    pub fn expect(&mut self, time: &mut Timeline, expected: Expected, pending: impl Pending) -> ArrivalId {
        let id = time.expect(expected);
        self.0.insert(id, Box::new(pending));
        id
    }

    /// Those of one type, in no particular order.
    pub fn all<T: Pending>(&self) -> impl Iterator<Item = &T> {
        self.0.values().filter_map(|pending| (&**pending as &dyn Any).downcast_ref())
    }
}

/// Cancels those of one type that are no longer wanted.
pub fn cancel_where<T: Pending>(cx: Context<'_>, is_unwanted: impl Fn(&T) -> bool) {
    let is_unwanted = |pending: &dyn Any| pending.downcast_ref().is_some_and(&is_unwanted);
    let table = &mut cx.state::<PendingTable>().0;
    let mut ids: Vec<_> = table.extract_if(|_, pending| is_unwanted(&**pending)).map(|(id, _)| id).collect();
    ids.sort_unstable();
    ids.into_iter().for_each(|id| cx.state::<Timeline>().cancel_arrival(id));
}

pub fn expect(cx: Context<'_>, expected: Expected, pending: impl Pending) -> ArrivalId {
    cx.state::<PendingTable>().expect(&mut cx.state::<Timeline>(), expected, pending)
}

pub fn cancel(cx: Context<'_>, id: ArrivalId) {
    cx.state::<PendingTable>().0.remove(&id);
    cx.state::<Timeline>().cancel_arrival(id);
}

pub(crate) fn arrive(cx: Context<'_>, run: &Run, arrival: Arrival) {
    let pending = run.pending.borrow_mut().0.remove(&arrival.id);
    match pending {
        Some(pending) => pending.arrive(cx, arrival),
        None => crate::host(cx).on_arrival(cx, arrival),
    }
}
