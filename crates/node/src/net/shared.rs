//! Sockets that several processes hold, and handles that belong to another agent.

use everytick_engine::Context;
use everytick_loop::{Arrival, Expected, Job, SlotKind, Timeline};
use everytick_runtime::Agent;
use everytick_runtime::pending::{Pending, PendingTable};
use everytick_world::{Received, SocketId};

use super::sockets::{Sockets, Watcher, drop_futile_packets, send_packets};
use crate::driver::Loop;
use everytick_loop::node::HandleId;

/// Stands for a descriptor that is used with no handle.
fn own_descriptor(cx: Context<'_>) -> Watcher {
    Watcher(cx.state::<Agent>().id, HandleId(u32::MAX))
}

/// Closes one descriptor of a socket. Reports point to where `handle` was opened.
pub(crate) fn release(cx: Context<'_>, handle: Watcher, socket: SocketId) {
    if cx.state::<Sockets>().drop_reference(socket) {
        cx.state::<Sockets>().network.close(socket);
    }
    send_packets(cx, handle);
    drop_futile_packets(cx);
}

/// A write that never waits, as to a child's standard output. It is lost if nothing reads.
pub(crate) fn write_all(cx: Context<'_>, socket: SocketId, bytes: &[u8]) {
    if let Some(loopback) = cx.state::<Sockets>().network.loopback() {
        loopback.write_all(socket, bytes);
    }
    send_packets(cx, own_descriptor(cx));
}

/// A read that no handle makes. Whatever comes later wakes the running agent.
pub(crate) fn read_directly(cx: Context<'_>, socket: SocketId, limit: usize) -> Received {
    let reader = own_descriptor(cx);
    cx.state::<Sockets>().route(socket, reader);
    let received = cx.state::<Sockets>().network.read(socket, limit).unwrap_or(Received::End);
    cx.state::<Timeline>().observe(&received);
    send_packets(cx, reader);
    received
}

/// The next poll of whichever agent has `handle` finds it ready.
pub(crate) fn wake(cx: Context<'_>, time: &mut Timeline, handle: Watcher, job: Job) {
    if handle.0 == cx.state::<Agent>().id {
        cx.state::<Loop>().io.make_ready(time, handle.1, job);
    } else if time.is_alive(handle.0) {
        let (to, from) = (handle.0, time.floor());
        let expected = Expected { to, job, kind: SlotKind::Delivery, lane: None, from, usual: 0, longest: 0 };
        cx.state::<PendingTable>().expect(time, expected, Wakeup(handle));
    } else {
        time.cancel_job(job);
    }
}

#[derive(Clone)]
struct Wakeup(Watcher);

impl Pending for Wakeup {
    fn arrive(self, cx: Context<'_>, arrival: Arrival) {
        wake(cx, &mut cx.state::<Timeline>(), self.0, arrival.job);
    }
}
