//! Between the network and the loop: carries simulated packets, and tells poll which handles are ready.

use std::collections::BTreeMap;

use everytick_engine::{Context, Result};
use everytick_loop::node::{HandleId, Phase};
use everytick_loop::{
    AgentId, Arrival, Aspect, Expected, Job, Lane, Millis, Moment, Site, SlotKind, Timeline, Variation,
};
use everytick_runtime::agent::{self, turns};
use everytick_runtime::pending::{self, Pending, PendingTable};
use everytick_runtime::{Run, TryClone, Uncopyable};
use everytick_world::real::Readiness;
use everytick_world::{Loopback, Network, Packet, SocketId};
use rustc_hash::FxHashMap;

use super::remote::{self, Remote};
use crate::driver::Loop;

/// Keeps these lanes apart from any others on the timeline.
const SOCKET_LANES: u64 = 1 << 32;

/// A write to a pair of sockets comes in one piece up to this size.
const PIPE_SEGMENT: usize = 32 << 10;

/// Whether a packet could change what a system call on the socket gives.
type IsRelevant = fn(&Loopback, SocketId, &Packet) -> bool;

/// A handle, and the agent on whose loop it is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Watcher(pub AgentId, pub HandleId);

/// What a handle waits for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Interest {
    pub reading: bool,
    pub writing: bool,
}

/// All the agents of a simulated run share one of these.
pub(crate) struct Sockets {
    pub(crate) network: Network,
    sockets: FxHashMap<Watcher, SocketId>,
    watchers: BTreeMap<SocketId, (Watcher, Interest)>,
    /// For the pipes, and each socket that a child has been given: how many more descriptors than one hold it.
    duplicates: FxHashMap<SocketId, u32>,
    /// The agent whose listener each connection came to. Until it is accepted, its packets go there.
    listener_agents: FxHashMap<SocketId, AgentId>,
    /// Where the program asked for each handle. Reports point there for what the handle does on a later tick.
    pub(super) creation_sites: FxHashMap<Watcher, Site>,
    /// Set if the run is a page's, and these are the sockets of its server.
    pub(crate) remote: Option<Remote>,
}

#[derive(Clone)]
struct PendingPacket(Packet);

impl Sockets {
    pub fn new(network: Network) -> Sockets {
        let (sockets, watchers, duplicates, listener_agents, creation_sites) = Default::default();
        Sockets { network, sockets, watchers, duplicates, listener_agents, creation_sites, remote: None }
    }

    pub(crate) fn socket_of(&self, watcher: Watcher) -> Option<SocketId> {
        self.sockets.get(&watcher).copied()
    }

    pub(crate) fn attach(&mut self, watcher: Watcher, socket: SocketId) {
        self.sockets.insert(watcher, socket);
        self.watchers.insert(socket, (watcher, Interest::default()));
    }

    pub(super) fn detach(&mut self, watcher: Watcher) {
        self.creation_sites.remove(&watcher);
        let is_watching = |socket: &SocketId| self.watchers.get(socket).is_some_and(|(last, _)| *last == watcher);
        if let Some(socket) = self.sockets.remove(&watcher).filter(is_watching) {
            self.watchers.remove(&socket);
        }
    }

    /// Gives `watcher` one end of a new simulated pipe, and returns the other.
    pub(crate) fn pair(&mut self, watcher: Watcher) -> Option<SocketId> {
        let (own, other) = self.network.loopback()?.pair();
        self.attach(watcher, own);
        self.duplicates.extend([(own, 0), (other, 0)]);
        Some(other)
    }

    pub(crate) fn duplicate(&mut self, socket: SocketId) {
        *self.duplicates.entry(socket).or_default() += 1;
    }

    /// True if that was the last descriptor.
    pub(super) fn drop_reference(&mut self, socket: SocketId) -> bool {
        self.duplicates.get_mut(&socket).filter(|others| **others > 0).map(|others| *others -= 1).is_none()
    }

    /// Has the socket's packets go to the agent of `watcher`, unless a handle waits for them.
    pub(super) fn route(&mut self, socket: SocketId, watcher: Watcher) {
        let reader = (watcher, Interest { reading: true, writing: false });
        let entry = self.watchers.entry(socket).or_insert(reader);
        if !entry.1.reading || entry.0.0 != watcher.0 {
            *entry = reader;
        }
    }

    pub(super) fn watchers_of(&self, agent: AgentId) -> Vec<Watcher> {
        let mut own: Vec<_> = self.sockets.iter().filter(|(watcher, _)| watcher.0 == agent).collect();
        own.sort_by_key(|&(watcher, socket)| (socket, watcher.1.0));
        own.into_iter().map(|(&watcher, _)| watcher).collect()
    }

    /// Gives the previous interest. Of the handles that share a socket, the last to wait for something is told.
    pub(super) fn set_interest(&mut self, watcher: Watcher, socket: SocketId, interest: Interest) -> Interest {
        let entry = self.watchers.entry(socket).or_insert((watcher, Interest::default()));
        if entry.0 != watcher && interest != Interest::default() {
            *entry = (watcher, Interest::default());
        }
        if entry.0 == watcher { std::mem::replace(&mut entry.1, interest) } else { Interest::default() }
    }

    /// The socket's handle, if what that waits for is possible.
    pub(super) fn ready_handle(&mut self, socket: SocketId) -> Option<Watcher> {
        let &(handle, Interest { reading, writing }) = self.watchers.get(&socket)?;
        (reading && self.network.is_readable(socket) || writing && self.network.is_writable(socket)).then_some(handle)
    }

    fn take_packets(&mut self) -> Vec<Packet> {
        self.network.loopback().map(Loopback::take_packets).unwrap_or_default()
    }

    fn is_futile(&self, packet: &Packet) -> bool {
        matches!(&self.network, Network::Simulated(network) if network.is_futile(packet))
    }

    fn send(&mut self, cx: Context<'_>, time: &mut Timeline, packet: Packet, job: Job, from: Moment) {
        if time.bounds().drops_futile_packets && self.is_futile(&packet) {
            return time.cancel_job(job);
        }
        let (socket, listener) = packet.destination();
        let watching = self.watchers.get(&listener.unwrap_or(socket)).map(|(watcher, _)| watcher.0);
        self.listener_agents.extend(listener.and(watching).map(|agent| (socket, agent)));
        // Any agent can handle a packet for a socket that no longer has an owner.
        let owner =
            watching.or_else(|| self.listener_agents.get(&socket).copied()).filter(|&agent| time.is_alive(agent));
        let is_instant = time.bounds().connects_at_once && packet.is_handshake();
        let to = owner.or(self.remote.as_ref().map(|remote| remote.agent)).unwrap_or(AgentId::MAIN);
        let longest = if is_instant { 0 } else { time.bounds().loopback };
        let lane = Some(lane_of(&packet));
        let expected = Expected { to, job, kind: SlotKind::Loopback, lane, from, usual: 0, longest };
        let id = cx.state::<PendingTable>().expect(time, expected, PendingPacket(packet));
        if is_instant {
            time.make_instant(id);
        }
    }
}

fn lane_of(packet: &Packet) -> Lane {
    Lane(SOCKET_LANES | u64::from(packet.lane().0))
}

/// Sends off the packets that a system call has just made. Data may be cut in two on its way.
pub(super) fn send_packets(cx: Context<'_>, watcher: Watcher) {
    send_packets_of(cx, Some(watcher));
}

pub(super) fn send_packets_of(cx: Context<'_>, watcher: Option<Watcher>) {
    let packets = cx.state::<Sockets>().take_packets();
    let packets = if packets.is_empty() { packets } else { remote::pass_to_clients(cx, packets) };
    if packets.is_empty() {
        return;
    }
    let site = agent::site(cx).or_else(|| cx.state::<Sockets>().creation_sites.get(&watcher?).copied());
    let always_whole = Run::of(cx).config.longest_whole_write;
    let (sockets, time) = (&mut cx.state::<Sockets>(), &mut cx.state::<Timeline>());
    let now = time.update_time(site);
    for mut packet in packets {
        let job = time.new_job(Phase::Poll, packet.noun(), site);
        let is_pipe = sockets.duplicates.contains_key(&packet.destination().0);
        let always_whole = if is_pipe { always_whole.max(PIPE_SEGMENT) } else { always_whole };
        let may_be_cut = packet.is_longer_than(always_whole);
        let cut = if may_be_cut { cut_in_character(time, &mut packet, site) } else { None };
        // The rest of a character must come later, or the reader would get both parts at once.
        let pause = Millis::from(cut.is_some());
        let second_half = cut.or_else(|| if may_be_cut && time.is_segmented(job) { packet.split() } else { None });
        sockets.send(cx, time, packet, job, now);
        if let Some(packet) = second_half {
            let job = time.next_job(Phase::Poll, "rest of the data", job.aspect(Aspect::SecondSegment));
            sockets.send(cx, time, packet, job, now + pause);
        }
    }
}

/// Gives the second part, if this run cuts the data within the first character of UTF-8 that has several bytes.
fn cut_in_character(time: &mut Timeline, packet: &mut Packet, site: Option<Site>) -> Option<Packet> {
    let data = time.is_steered().then(|| packet.data())?;
    let lead = data.windows(2).position(|pair| matches!(pair, [0xc2..=0xf4, 0x80..=0xbf]))?;
    packet.split_at(time.vary_by(Variation::Cut, site, &[lead as Millis + 1]) as usize)
}

/// To be called once a socket has closed.
pub(super) fn drop_futile_packets(cx: Context<'_>) {
    if cx.state::<Timeline>().bounds().drops_futile_packets {
        let sockets = cx.state::<Sockets>();
        pending::cancel_where(cx, |PendingPacket(packet)| sockets.is_futile(packet));
    }
}

/// For a call that fails once the peer's reset has come.
pub(super) fn wait_for_reset(cx: Context<'_>, watcher: Watcher) -> Result<()> {
    let is_relevant: IsRelevant = match cx.state::<Timeline>().bounds().drops_futile_packets {
        true => |network, socket, packet| network.has_lost_peer(socket) && network.concerns(socket, packet),
        false => |network, socket, _| network.has_lost_peer(socket),
    };
    wait_for_packets(cx, watcher, is_relevant)
}

/// A system call sees the socket as it is at that moment, not as poll saw it. So a packet in flight that could change
/// the result gets the chance to arrive first.
pub(super) fn wait_for_packets(cx: Context<'_>, watcher: Watcher, is_relevant: IsRelevant) -> Result<()> {
    turns::yield_to_agents(cx)?;
    let could_change = match &*cx.state::<Sockets>() {
        sockets @ Sockets { network: Network::Simulated(network), .. } => {
            let (socket, pending) = (sockets.socket_of(watcher), cx.state::<PendingTable>());
            socket.is_some_and(|socket| pending.all().any(|PendingPacket(packet)| is_relevant(network, socket, packet)))
        }
        _ => false,
    };
    if could_change {
        cx.state::<Timeline>().disturb_turn();
        cx.state::<Timeline>().park_now();
        turns::wait(cx)?;
    }
    Ok(())
}

impl Pending for PendingPacket {
    fn arrive(self, cx: Context<'_>, arrival: Arrival) {
        let (sockets, time) = (&mut *cx.state::<Sockets>(), &mut cx.state::<Timeline>());
        let Some(network) = sockets.network.loopback() else { return };
        // Connections wait in their listener's backlog in this order.
        if let (_, Some(_)) = self.0.destination() {
            time.observe_queued(arrival.id);
        }
        match network.deliver(self.0).and_then(|socket| sockets.ready_handle(socket)) {
            Some(handle) => super::wake(cx, time, handle, arrival.job),
            None => time.cancel_job(arrival.job),
        }
        for (index, reply) in (0..).zip(sockets.take_packets()) {
            let job = time.next_job(Phase::Poll, reply.noun(), arrival.job.aspect(Aspect::Reply(index)));
            let from = time.start_in_lane(lane_of(&reply), arrival.at);
            sockets.send(cx, time, reply, job, from);
        }
    }
}

pub(crate) fn on_readiness(cx: Context<'_>, readiness: Readiness) {
    let (sockets, time) = (&mut cx.state::<Sockets>(), &mut cx.state::<Timeline>());
    if let Network::Real(network) = &mut sockets.network {
        network.note(readiness);
    }
    if let Some(handle) = sockets.ready_handle(readiness.socket) {
        let job = time.new_job(Phase::Poll, "socket", None);
        cx.state::<Loop>().io.make_ready(time, handle.1, job);
    }
}

impl TryClone for Sockets {
    fn try_clone(&self) -> std::result::Result<Self, Uncopyable> {
        let Sockets {
            network: Network::Simulated(loopback),
            sockets,
            watchers,
            duplicates,
            listener_agents,
            creation_sites,
            remote: None,
        } = self
        else {
            return Err(Uncopyable::Outside);
        };
        Ok(Sockets {
            network: Network::Simulated(loopback.clone()),
            sockets: sockets.clone(),
            watchers: watchers.clone(),
            duplicates: duplicates.clone(),
            listener_agents: listener_agents.clone(),
            creation_sites: creation_sites.clone(),
            remote: None,
        })
    }
}
