//! The natives of `node:dgram`. Its handles are those of `node:net`.

use std::net::SocketAddr;

use everytick_engine::{Bytes, Context, NativeModule, Result, Value, natives};
use everytick_runtime::agent::turns;
use everytick_world::{Datagram, Errno, Network};

use super::sockets::{Watcher, wait_for_packets};
use super::{Flags, Ip, SystemError, attach_new, describe, with_socket};

pub(crate) const NATIVES: NativeModule = natives!("node/dgram.native", {
    "bind" => bind,
    "setPeer" => set_peer,
    "send" => send,
    "receive" => receive,
});

fn bind(cx: Context<'_>, handle: Watcher, Ip(ip): Ip, port: u16, Flags(binding): Flags) -> Result<Option<SystemError>> {
    turns::yield_to_agents(cx)?;
    attach_new(cx, handle, |network| network.bind_datagrams(SocketAddr::new(ip, port), binding))
}

fn set_peer(cx: Context<'_>, handle: Watcher, peer: Option<(Ip, u16)>) -> Result<Option<SystemError>> {
    turns::yield_to_agents(cx)?;
    let outcome = with_socket(cx, handle, |network, socket| network.set_datagram_peer(socket, peer.map(address)));
    Ok(outcome.and_then(|outcome| outcome.err()).map(SystemError))
}

fn send(cx: Context<'_>, handle: Watcher, Bytes(bytes): Bytes, to: Option<(Ip, u16)>) -> Result<Value<'_>> {
    turns::yield_to_agents(cx)?;
    match with_socket(cx, handle, |network, socket| network.send_datagram(socket, &bytes, to.map(address)).ok()) {
        None => cx.value(SystemError(Errno::EBADF)),
        Some(Some(Err(errno))) => cx.value(SystemError(errno)),
        Some(sent) => cx.value(sent.is_some()),
    }
}

fn receive(cx: Context<'_>, handle: Watcher) -> Result<Value<'_>> {
    wait_for_packets(cx, handle, |_, socket, packet| packet.is_for(socket))?;
    match with_socket(cx, handle, Network::receive_datagram).unwrap_or(Ok(None)) {
        Ok(received) => cx.value(received.map(|Datagram { from, bytes }| (Bytes(bytes), describe(from)))),
        Err(errno) => cx.value(SystemError(errno)),
    }
}

fn address((Ip(ip), port): (Ip, u16)) -> SocketAddr {
    SocketAddr::new(ip, port)
}
