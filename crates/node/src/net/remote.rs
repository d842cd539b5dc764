//! Connections from a page to the server that its scenario names. The page's host varies the time on the network, so
//! their packets take none here.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};

use everytick_engine::Context;
use everytick_loop::{AgentId, Job, Timeline};
use everytick_runtime::server::{ClientAct, Listener, ServerEvent};
use everytick_world::{Packet, Received, SocketId};

use super::sockets::{Sockets, send_packets_of};

#[derive(Clone)]
pub(crate) struct Remote {
    /// The server's main agent.
    pub agent: AgentId,
    on_event: Listener<ServerEvent>,
    /// An address at which each port can be reached.
    addresses: BTreeMap<u16, IpAddr>,
    /// The client's socket of each connection.
    sockets: BTreeMap<u64, SocketId>,
    /// With no listener once it is closed.
    clients: BTreeMap<SocketId, Option<Listener<Vec<u8>>>>,
}

impl Remote {
    pub fn new(agent: AgentId, on_event: Listener<ServerEvent>) -> Remote {
        Remote { agent, on_event, addresses: BTreeMap::new(), sockets: BTreeMap::new(), clients: BTreeMap::new() }
    }
}

pub(super) fn note_listening(cx: Context<'_>, address: SocketAddr) {
    let on_event = cx.state::<Sockets>().remote.as_mut().map(|remote| {
        remote.addresses.insert(address.port(), address.ip());
        remote.on_event.clone()
    });
    if let Some(on_event) = on_event {
        on_event(cx, ServerEvent::Listening(address.port()));
    }
}

pub(crate) fn act(cx: Context<'_>, connection: u64, act: ClientAct, job: Job) {
    let mut sockets = cx.state::<Sockets>();
    let Sockets { network, remote: Some(remote), .. } = &mut *sockets else { return };
    let Some(network) = network.loopback() else { return };
    match act {
        ClientAct::Connect(port, bytes, on_bytes) => {
            let address = remote.addresses.get(&port).map(|&ip| SocketAddr::new(ip, port));
            let Some(Ok(Ok(socket))) = address.map(|address| network.connect(address, None)) else {
                drop(sockets);
                cx.state::<Timeline>().cancel_job(job);
                return on_bytes(cx, Vec::new());
            };
            remote.sockets.insert(connection, socket);
            remote.clients.insert(socket, Some(on_bytes));
            network.write_all(socket, &bytes);
        }
        ClientAct::Write(bytes) => {
            remote.sockets.get(&connection).inspect(|&&socket| network.write_all(socket, &bytes));
        }
        ClientAct::Close => {
            let socket = remote.sockets.remove(&connection);
            if let Some(socket) = socket.filter(|&socket| remote.clients.insert(socket, None).flatten().is_some()) {
                network.close(socket);
            }
        }
    }
    let packets = network.take_packets();
    drop(sockets);
    cx.state::<Timeline>().observe(connection);
    let mut job = Some(job);
    for packet in pass_to_clients(cx, packets) {
        let (sockets, time) = (&mut cx.state::<Sockets>(), &mut cx.state::<Timeline>());
        let socket = sockets.network.loopback().and_then(|network| network.deliver(packet));
        if let Some(handle) = socket.and_then(|socket| sockets.ready_handle(socket))
            && let Some(job) = job.take()
        {
            super::wake(cx, time, handle, job);
        }
    }
    job.inspect(|&job| cx.state::<Timeline>().cancel_job(job));
    send_packets_of(cx, None);
}

/// Gives each client what is for it. Returns the other packets, with those that this has caused.
pub(super) fn pass_to_clients(cx: Context<'_>, packets: Vec<Packet>) -> Vec<Packet> {
    let (mut others, mut received) = (Vec::new(), Vec::new());
    {
        let Sockets { network, remote: Some(remote), .. } = &mut *cx.state::<Sockets>() else { return packets };
        let Some(network) = network.loopback() else { return packets };
        for packet in packets {
            let (socket, _) = packet.destination();
            let Some(client) = remote.clients.get_mut(&socket) else {
                others.push(packet);
                continue;
            };
            network.deliver(packet);
            let Some(on_bytes) = client.clone() else { continue };
            match network.read(socket, usize::MAX) {
                Ok(Received::NothingYet) => {}
                Ok(Received::Data(bytes)) => received.push((on_bytes, bytes)),
                Ok(Received::End) | Err(_) => {
                    *client = None;
                    network.close(socket);
                    received.push((on_bytes, Vec::new()));
                }
            }
        }
        others.extend(network.take_packets());
    }
    for (on_bytes, bytes) in received {
        on_bytes(cx, bytes);
    }
    others
}
