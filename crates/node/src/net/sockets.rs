//! Between the simulated network and the loop: carries packets, and tells poll which handles are ready.

use everytick_engine::{Context, Result};
use everytick_loop::node::HandleId;
use everytick_loop::{Arrival, ArrivalId, Expected, Job, Lane, Moment, Site, SlotKind, Timeline};
use everytick_web::agent::{self, turns};
use everytick_world::{Network, Packet, SocketId};
use rustc_hash::FxHashMap;

use crate::driver::Loop;

/// Keeps these lanes apart from any others on the timeline.
const SOCKET_LANES: u64 = 1 << 32;
/// Aspects of a packet's job, beyond those that the timeline uses.
const SECOND_HALF: u64 = 16;
const FIRST_REPLY: u64 = 17;

/// Whether a packet could change what a system call on the socket gives.
type Matters = fn(&Network, SocketId, &Packet) -> bool;

/// What a handle waits for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Interest {
    pub reading: bool,
    pub writing: bool,
}

#[derive(Default)]
pub(crate) struct Sockets {
    pub(super) network: Network,
    sockets: FxHashMap<HandleId, SocketId>,
    watchers: FxHashMap<SocketId, (HandleId, Interest)>,
    /// Where the program asked for each handle. Reports point there for what the handle does on a later tick.
    pub(super) origins: FxHashMap<HandleId, Site>,
    in_flight: FxHashMap<ArrivalId, Packet>,
}

impl Sockets {
    pub(super) fn socket_of(&self, handle: HandleId) -> Option<SocketId> {
        self.sockets.get(&handle).copied()
    }

    pub(super) fn attach(&mut self, handle: HandleId, socket: SocketId) {
        self.sockets.insert(handle, socket);
        self.watchers.insert(socket, (handle, Interest::default()));
    }

    pub(super) fn detach(&mut self, handle: HandleId) {
        self.origins.remove(&handle);
        if let Some(socket) = self.sockets.remove(&handle) {
            self.watchers.remove(&socket);
        }
    }

    /// Gives the interest that it replaces.
    pub(super) fn set_interest(&mut self, socket: SocketId, interest: Interest) -> Interest {
        self.watchers.get_mut(&socket).map(|(_, old)| std::mem::replace(old, interest)).unwrap_or_default()
    }

    /// The socket's handle, if what that waits for is possible.
    pub(super) fn ready_handle(&self, socket: SocketId) -> Option<HandleId> {
        let &(handle, Interest { reading, writing }) = self.watchers.get(&socket)?;
        (reading && self.network.is_readable(socket) || writing && self.network.is_writable(socket)).then_some(handle)
    }

    fn launch(&mut self, time: &mut Timeline, packet: Packet, job: Job, from: Moment) {
        let (to, longest) = (time.current(), time.bounds().network);
        let lane = Some(Lane(SOCKET_LANES | u64::from(packet.lane().0)));
        let id = time.expect(Expected { to, job, kind: SlotKind::Network, lane, from, usual: 0, longest });
        self.in_flight.insert(id, packet);
    }
}

/// Sends off the packets that a system call has just made. Data may be cut in two on its way.
pub(super) fn send_packets(cx: Context<'_>, handle: HandleId) {
    let packets = cx.state::<Sockets>().network.take_packets();
    if packets.is_empty() {
        return;
    }
    let site = agent::site(cx).or_else(|| cx.state::<Sockets>().origins.get(&handle).copied());
    let (sockets, time) = (&mut cx.state::<Sockets>(), &mut cx.state::<Timeline>());
    let now = time.mark(site);
    for mut packet in packets {
        let job = time.new_job("poll", packet.noun(), site);
        let second_half = if packet.can_split() && time.is_cut(job) { packet.split() } else { None };
        sockets.launch(time, packet, job, now);
        if let Some(packet) = second_half {
            let job = time.next_job("poll", "rest of the data", job.aspect(SECOND_HALF));
            sockets.launch(time, packet, job, now);
        }
    }
}

/// A system call meets the socket as it is at that moment, not as poll saw it. So if anything in flight could change
/// the result, it gets the chance to arrive first.
pub(super) fn catch_up(cx: Context<'_>, handle: HandleId, matters: Matters) -> Result<()> {
    let could_change = {
        let sockets = cx.state::<Sockets>();
        let mut packets = sockets.in_flight.values();
        sockets.socket_of(handle).is_some_and(|socket| packets.any(|packet| matters(&sockets.network, socket, packet)))
    };
    if could_change {
        cx.state::<Timeline>().look();
        turns::wait(cx)?;
    }
    Ok(())
}

/// Takes in `arrival`, and is true, if it is a packet.
pub(crate) fn on_arrival(cx: Context<'_>, arrival: &Arrival) -> bool {
    let (sockets, time) = (&mut cx.state::<Sockets>(), &mut cx.state::<Timeline>());
    let Some(packet) = sockets.in_flight.remove(&arrival.id) else { return false };
    match sockets.network.deliver(packet).and_then(|socket| sockets.ready_handle(socket)) {
        Some(handle) => cx.state::<Loop>().io.make_ready(time, handle, arrival.job),
        None => time.cancel_job(arrival.job),
    }
    for (aspect, reply) in (FIRST_REPLY..).zip(sockets.network.take_packets()) {
        let job = time.next_job("poll", reply.noun(), arrival.job.aspect(aspect));
        sockets.launch(time, reply, job, arrival.at);
    }
    true
}
