//! The natives of `node:net`: non-blocking system calls on the simulated network, by the loop's handles.

mod sockets;

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use everytick_engine::{Bytes, Callback, Context, FromJs, IntoJs, NativeModule, Result, Value, natives};
use everytick_loop::Timeline;
use everytick_loop::node::HandleId;
use everytick_web::agent;
use everytick_world::{Errno, Network, Received, SocketId};
use sockets::{Interest, catch_up, send_packets};
pub(crate) use sockets::{Sockets, on_arrival};

use crate::driver::{Loop, Task};

pub(crate) const NATIVES: NativeModule = natives!("node/net.native", {
    "open" => open,
    "watch" => watch,
    "callAgain" => call_again,
    "defer" => defer,
    "close" => close,
    "listen" => listen,
    "accept" => accept,
    "connect" => connect,
    "connectResult" => connect_result,
    "read" => read,
    "write" => write,
    "shutdown" => shutdown,
    "readiness" => readiness,
    "localAddress" => local_address,
    "remoteAddress" => remote_address,
    "ipFamily" => ip_family,
});

fn open(cx: Context<'_>, on_ready: Callback) -> Result<u32> {
    let handle = cx.state::<Loop>().io.open(Task::Call(on_ready));
    cx.state::<Loop>().io.set_keeps_loop_alive(handle, false);
    let origin = agent::site(cx).map(|site| (handle, site));
    cx.state::<Sockets>().origins.extend(origin);
    Ok(handle.0)
}

fn watch(cx: Context<'_>, Id(handle): Id, reading: bool, writing: bool, keeps_alive: bool) -> Result<()> {
    cx.state::<Loop>().io.set_keeps_loop_alive(handle, keeps_alive);
    let Some(socket) = cx.state::<Sockets>().socket_of(handle) else { return Ok(()) };
    let before = cx.state::<Sockets>().set_interest(socket, Interest { reading, writing });
    if before == Interest::default() && (reading || writing) {
        cx.state::<Loop>().io.start_watching(handle);
    }
    if cx.state::<Sockets>().ready_handle(socket).is_some() {
        let job = agent::new_job(cx, "poll", "socket");
        cx.state::<Loop>().io.make_ready(&mut cx.state::<Timeline>(), handle, job);
    }
    Ok(())
}

fn call_again(cx: Context<'_>, Id(handle): Id) -> Result<()> {
    let job = agent::new_job(cx, "poll", "socket");
    cx.state::<Loop>().io.make_ready_again(&mut cx.state::<Timeline>(), handle, job);
    Ok(())
}

fn defer(cx: Context<'_>, callback: Callback) -> Result<()> {
    let job = agent::new_job(cx, "pending", "shutdown");
    cx.state::<Loop>().io.defer(job, Task::Call(callback));
    Ok(())
}

fn close(cx: Context<'_>, Id(handle): Id, reset: bool, callback: Callback) -> Result<()> {
    // Data that is here and unread turns a close into a reset.
    catch_up(cx, handle, |_, socket, packet| packet.is_for(socket) && packet.has_data())?;
    with_socket(cx, handle, if reset { Network::reset } else { Network::close });
    cx.state::<Sockets>().detach(handle);
    let job = agent::new_job(cx, "close", "close callback");
    let on_ready = cx.state::<Loop>().io.close(&mut cx.state::<Timeline>(), handle, job, Task::Call(callback));
    on_ready.into_iter().for_each(|task| task.release(cx));
    Ok(())
}

fn listen(cx: Context<'_>, Id(handle): Id, Ip(ip): Ip, port: u16) -> Result<Option<Failure>> {
    let sockets = &mut cx.state::<Sockets>();
    let listening = sockets.network.listen(SocketAddr::new(ip, port));
    Ok(listening.map(|socket| sockets.attach(handle, socket)).err().map(Failure))
}

fn accept(cx: Context<'_>, Id(listener): Id, Id(into): Id) -> Result<()> {
    if let Some(socket) = with_socket(cx, listener, Network::accept).flatten() {
        cx.state::<Sockets>().attach(into, socket);
    }
    Ok(())
}

fn connect(cx: Context<'_>, Id(handle): Id, Ip(ip): Ip, port: u16) -> Result<bool> {
    let Ok(socket) = cx.state::<Sockets>().network.connect(SocketAddr::new(ip, port)) else { return Ok(false) };
    cx.state::<Sockets>().attach(handle, socket);
    send_packets(cx, handle);
    Ok(true)
}

fn connect_result(cx: Context<'_>, Id(handle): Id) -> Result<Option<Failure>> {
    catch_up(cx, handle, |network, socket, _| network.has_lost_peer(socket))?;
    Ok(with_socket(cx, handle, Network::connect_result).flatten().and_then(|result| result.err()).map(Failure))
}

fn read(cx: Context<'_>, Id(handle): Id, limit: usize) -> Result<Value<'_>> {
    catch_up(cx, handle, |_, socket, packet| packet.is_for(socket))?;
    match with_socket(cx, handle, |network, socket| network.read(socket, limit)).unwrap_or(Err(Errno::EBADF)) {
        Ok(Received::Data(bytes)) => cx.value(Bytes(bytes)),
        Ok(Received::End) => cx.value(Bytes::default()),
        Ok(Received::NothingYet) => Err(cx.throw_error("the socket is not readable")),
        Err(errno) => cx.value(Failure(errno)),
    }
}

fn write<'js>(cx: Context<'js>, Id(handle): Id, bytes: Value<'js>) -> Result<Value<'js>> {
    catch_up(cx, handle, |network, socket, _| network.has_lost_peer(socket))?;
    let written = with_socket(cx, handle, |network, socket| bytes.with_bytes(|bytes| network.write(socket, bytes)));
    match written.transpose()?.unwrap_or(Err(Errno::EBADF)) {
        Ok(taken) => cx.value(taken),
        Err(errno) => cx.value(Failure(errno)),
    }
}

/// It fails only on a connection that has been reset, and Node ignores that.
fn shutdown(cx: Context<'_>, Id(handle): Id) -> Result<()> {
    with_socket(cx, handle, Network::shutdown);
    Ok(())
}

fn readiness(cx: Context<'_>, Id(handle): Id) -> Result<(bool, bool, bool)> {
    let ask = |network: &mut Network, socket| {
        (network.is_readable(socket), network.is_writable(socket), network.is_broken(socket))
    };
    Ok(with_socket(cx, handle, ask).unwrap_or_default())
}

fn local_address(cx: Context<'_>, Id(handle): Id) -> Result<Option<(String, u16)>> {
    Ok(with_socket(cx, handle, |network, socket| network.local_address(socket)).flatten().map(describe))
}

fn remote_address(cx: Context<'_>, Id(handle): Id) -> Result<Option<(String, u16)>> {
    Ok(with_socket(cx, handle, |network, socket| network.remote_address(socket)).flatten().map(describe))
}

fn ip_family(_: Context<'_>, text: String) -> Result<u8> {
    Ok(parse_ip(&text).map_or(0, |ip| if ip.is_ipv4() { 4 } else { 6 }))
}

/// Makes a system call, if the handle has a socket.
fn with_socket<T>(cx: Context<'_>, handle: HandleId, call: impl FnOnce(&mut Network, SocketId) -> T) -> Option<T> {
    let socket = cx.state::<Sockets>().socket_of(handle)?;
    let result = call(&mut cx.state::<Sockets>().network, socket);
    send_packets(cx, handle);
    Some(result)
}

fn describe(address: SocketAddr) -> (String, u16) {
    (address.ip().to_string(), address.port())
}

/// An IPv6 address may name an interface after a `%`.
fn parse_ip(text: &str) -> Option<IpAddr> {
    let is_zone = |zone: &str| !zone.is_empty() && zone.chars().all(|c| c.is_ascii_alphanumeric() || "-.:".contains(c));
    match text.split_once('%') {
        Some((address, zone)) => address.parse::<Ipv6Addr>().ok().filter(|_| is_zone(zone)).map(IpAddr::V6),
        None => text.parse().ok(),
    }
}

struct Id(HandleId);

impl<'js> FromJs<'js> for Id {
    fn from_js(value: &Value<'js>) -> Result<Id> {
        value.to().map(HandleId).map(Id)
    }
}

struct Ip(IpAddr);

impl<'js> FromJs<'js> for Ip {
    fn from_js(value: &Value<'js>) -> Result<Ip> {
        parse_ip(&value.to::<String>()?).map(Ip).ok_or_else(|| value.mismatch("an IP address"))
    }
}

struct Failure(Errno);

impl<'js> IntoJs<'js> for Failure {
    fn into_js(self, cx: Context<'js>) -> Result<Value<'js>> {
        let failure = cx.object()?;
        failure.define("code", self.0.code())?;
        failure.define("errno", -self.0.number())?;
        failure.define("description", self.0.description())?;
        Ok(failure)
    }
}
