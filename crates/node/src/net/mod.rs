//! The natives of `node:net`: non-blocking system calls on the network, by the loop's handles.

pub(crate) mod datagrams;
pub(crate) mod remote;
mod shared;
mod sockets;

use std::hash::Hash;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use everytick_engine::{Bytes, Callback, Context, FromJs, IntoJs, NativeModule, Result, Thrown, Value, natives};
use everytick_loop::node::{HandleId, Phase};
use everytick_loop::{Timeline, Variation};
use everytick_runtime::agent::{self, turns};
use everytick_runtime::{Agent, Run};
use everytick_world::{Binding, Errno, Loopback, Network, Received, SocketId, SocketOption, real};
pub(crate) use shared::{read_directly, release, wake, write_all};
use sockets::{Interest, drop_futile_packets, send_packets, wait_for_packets, wait_for_reset};
pub(crate) use sockets::{Sockets, Watcher, on_readiness};

use crate::computation::Computation;
use crate::driver::{Loop, Task};
use crate::pool;

pub(crate) const NATIVES: NativeModule = natives!("node/net.native", {
    "open" => open,
    "watch" => watch,
    "callAgain" => call_again,
    "defer" => defer,
    "setOwnImmediate" => set_own_immediate,
    "close" => close,
    "listen" => listen,
    "listenUnix" => listen_unix,
    "connectUnix" => connect_unix,
    "setOption" => set_option,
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
    "parseAddress" => parse_address,
    "isListeningOn" => is_listening_on,
    "lookUp" => look_up,
});

fn open(cx: Context<'_>, on_ready: Callback) -> Result<u32> {
    let handle = cx.state::<Loop>().io.open(Task::Call(on_ready));
    cx.state::<Loop>().io.set_keeps_loop_alive(handle, false);
    let creation_site = agent::site(cx).map(|site| (Watcher(cx.state::<Agent>().id, handle), site));
    cx.state::<Sockets>().creation_sites.extend(creation_site);
    Ok(handle.0)
}

/// What a trace calls a handle, and where it was opened.
pub(crate) fn describe_handle(cx: Context<'_>, handle: HandleId) -> (&'static str, Option<everytick_loop::Site>) {
    ("server or socket", cx.state::<Sockets>().creation_sites.get(&Watcher(cx.state::<Agent>().id, handle)).copied())
}

fn watch(cx: Context<'_>, handle: Watcher, reading: bool, writing: bool, keeps_alive: bool) -> Result<()> {
    cx.state::<Loop>().io.set_keeps_loop_alive(handle.1, keeps_alive);
    let Some(socket) = cx.state::<Sockets>().socket_of(handle) else { return Ok(()) };
    let before = cx.state::<Sockets>().set_interest(handle, socket, Interest { reading, writing });
    if before == Interest::default() && (reading || writing) {
        cx.state::<Loop>().io.start_watching(handle.1);
    }
    if cx.state::<Sockets>().ready_handle(socket) == Some(handle) {
        let job = agent::new_job(cx, Phase::Poll, "socket");
        cx.state::<Loop>().io.make_ready(&mut cx.state::<Timeline>(), handle.1, job);
    }
    Ok(())
}

fn call_again(cx: Context<'_>, handle: Watcher) -> Result<()> {
    let job = agent::new_job(cx, Phase::Poll, "socket");
    cx.state::<Loop>().io.make_ready_again(&mut cx.state::<Timeline>(), handle.1, job);
    Ok(())
}

fn set_own_immediate(cx: Context<'_>, callback: Callback) -> Result<()> {
    let job = agent::new_job(cx, Phase::Check, "socket write");
    cx.state::<Loop>().set_own_immediate(job, Task::Call(callback));
    Ok(())
}

fn defer(cx: Context<'_>, callback: Callback, is_refusal: Option<bool>) -> Result<()> {
    let job = agent::new_job(cx, Phase::Pending, if is_refusal == Some(true) { "refusal" } else { "shutdown" });
    cx.state::<Loop>().io.defer(job, Task::Call(callback));
    Ok(())
}

fn close(cx: Context<'_>, handle: Watcher, reset: bool, callback: Callback) -> Result<()> {
    // Data that is here and unread turns a close into a reset.
    wait_for_packets(cx, handle, |_, socket, packet| packet.is_for(socket) && packet.has_data())?;
    close_socket(cx, handle, reset);
    drop_futile_packets(cx);
    cx.state::<Sockets>().detach(handle);
    let job = agent::new_job(cx, Phase::Close, "close callback");
    let on_ready = cx.state::<Loop>().io.close(&mut cx.state::<Timeline>(), handle.1, job, Task::Call(callback));
    if let Some(task) = on_ready {
        task.release(cx);
    }
    Ok(())
}

/// Gives the handle the socket that `make` makes.
fn attach_new(
    cx: Context<'_>,
    handle: Watcher,
    make: impl FnOnce(&mut Network) -> std::result::Result<SocketId, Errno>,
) -> Result<Option<SystemError>> {
    let made = make(&mut cx.state::<Sockets>().network);
    let failure = made.map(|socket| cx.state::<Sockets>().attach(handle, socket)).err();
    send_packets(cx, handle);
    Ok(failure.map(SystemError))
}

fn listen(
    cx: Context<'_>,
    handle: Watcher,
    Ip(ip): Ip,
    port: u16,
    Flags(binding): Flags,
) -> Result<Option<SystemError>> {
    turns::yield_to_agents(cx)?;
    if !Loopback::is_ephemeral(port) {
        let (site, in_use) = (agent::site(cx), Variation::PortInUse);
        if cx.state::<Timeline>().setting(in_use, in_use.of_run(port.into()), site) != 0 {
            return Ok(Some(SystemError(Errno::EADDRINUSE)));
        }
        Run::of(cx).diagnostics.borrow_mut().fixed_ports.insert(port);
    }
    let failure = attach_new(cx, handle, |network| network.listen(SocketAddr::new(ip, port), binding))?;
    let socket = cx.state::<Sockets>().socket_of(handle);
    let address = socket.and_then(|socket| cx.state::<Sockets>().network.local_address(socket));
    address.inspect(|&address| remote::note_listening(cx, address));
    Ok(failure)
}

fn listen_unix(cx: Context<'_>, handle: Watcher, name: String) -> Result<Option<SystemError>> {
    // The system would make a file.
    if agent::is_real(cx) && Run::of(cx).config.denied.disk && !name.starts_with('\0') {
        return Ok(Some(SystemError(Errno::EACCES)));
    }
    turns::yield_to_agents(cx)?;
    attach_new(cx, handle, |network| network.listen_unix(&name))
}

fn connect_unix(cx: Context<'_>, handle: Watcher, name: String, path: String) -> Result<Option<SystemError>> {
    turns::yield_to_agents(cx)?;
    let failure = attach_new(cx, handle, |network| network.connect_unix(&name))?;
    if matches!(&cx.state::<Sockets>().network, Network::Simulated(loopback) if !loopback.has_served_unix(&name)) {
        Run::of(cx).diagnostics.borrow_mut().note_absent_service(path);
    }
    Ok(failure)
}

fn set_option(cx: Context<'_>, handle: Watcher, name: String, value: Value<'_>) -> Result<Option<SystemError>> {
    let option = match name.as_str() {
        "keepAlive" => SocketOption::KeepAlive(value.to()?),
        "typeOfService" => SocketOption::TypeOfService(value.to()?),
        "receiveBuffer" => SocketOption::ReceiveBuffer(value.to()?),
        "sendBuffer" => SocketOption::SendBuffer(value.to()?),
        "broadcast" => SocketOption::Broadcast(value.to()?),
        "timeToLive" => SocketOption::TimeToLive(value.to()?),
        "multicastTimeToLive" => SocketOption::MulticastTimeToLive(value.to()?),
        "multicastLoopback" => SocketOption::MulticastLoopback(value.to()?),
        "multicastInterface" => SocketOption::MulticastInterface(value.to::<Ip>()?.0),
        _ => {
            let (joins, Ip(group), interface, source) = value.to::<(bool, Ip, Option<Ip>, Option<Ip>)>()?;
            SocketOption::Membership {
                joins,
                group,
                interface: interface.map(|ip| ip.0),
                source: source.map(|ip| ip.0),
            }
        }
    };
    let sockets = &mut cx.state::<Sockets>();
    Ok(sockets.socket_of(handle).and_then(|socket| sockets.network.set_option(socket, option).err()).map(SystemError))
}

fn accept(cx: Context<'_>, listener: Watcher, into: Watcher) -> Result<bool> {
    let accepted = with_socket(cx, listener, Network::accept).flatten();
    Ok(accepted.map(|socket| cx.state::<Sockets>().attach(into, socket)).is_some())
}

fn connect(cx: Context<'_>, handle: Watcher, Ip(ip): Ip, port: u16, from: Option<(Ip, u16)>) -> Result<Value<'_>> {
    turns::yield_to_agents(cx)?;
    let (address, from) = (SocketAddr::new(ip, port), from.map(|(Ip(ip), port)| SocketAddr::new(ip, port)));
    let Ok(made) = cx.state::<Sockets>().network.connect(address, from) else { return cx.value(false) };
    let socket = match made {
        Ok(socket) => socket,
        Err(errno) => return cx.value(SystemError(errno)),
    };
    if matches!(&cx.state::<Sockets>().network, Network::Simulated(loopback) if !loopback.has_served(port)) {
        Run::of(cx).diagnostics.borrow_mut().note_absent_service(address.to_string());
    }
    cx.state::<Sockets>().attach(handle, socket);
    send_packets(cx, handle);
    cx.value(true)
}

fn connect_result(cx: Context<'_>, handle: Watcher) -> Result<Option<SystemError>> {
    wait_for_reset(cx, handle)?;
    Ok(with_socket(cx, handle, Network::connect_result).flatten().and_then(|result| result.err()).map(SystemError))
}

fn read(cx: Context<'_>, handle: Watcher, limit: usize) -> Result<Value<'_>> {
    wait_for_packets(cx, handle, |_, socket, packet| packet.is_for(socket))?;
    match with_socket(cx, handle, |network, socket| network.read(socket, limit)).unwrap_or(Err(Errno::EBADF)) {
        Ok(Received::Data(bytes)) => cx.value(Bytes(bytes)),
        Ok(Received::End) => cx.value(Bytes::default()),
        Ok(Received::NothingYet) => Ok(cx.undefined()),
        Err(errno) => cx.value(SystemError(errno)),
    }
}

fn write<'js>(cx: Context<'js>, handle: Watcher, bytes: Value<'js>) -> Result<Value<'js>> {
    wait_for_reset(cx, handle)?;
    let written =
        with_socket(cx, handle, |network, socket| bytes.with_bytes(|bytes| network.write(socket, bytes)).ok());
    match written.unwrap_or(Some(Err(Errno::EBADF))).ok_or(Thrown)? {
        Ok(taken) => cx.value(taken),
        Err(errno) => cx.value(SystemError(errno)),
    }
}

/// It fails only on a connection that has been reset, and Node ignores that.
fn shutdown(cx: Context<'_>, handle: Watcher) -> Result<()> {
    turns::yield_to_agents(cx)?;
    with_socket(cx, handle, Network::shutdown);
    Ok(())
}

fn readiness(cx: Context<'_>, handle: Watcher) -> Result<(bool, bool, bool)> {
    let ask = |network: &mut Network, socket| {
        (network.is_readable(socket), network.is_writable(socket), network.is_broken(socket))
    };
    Ok(with_socket(cx, handle, ask).unwrap_or_default())
}

fn local_address(cx: Context<'_>, handle: Watcher) -> Result<Option<(String, u16)>> {
    Ok(with_socket(cx, handle, |network, socket| network.local_address(socket)).flatten().map(describe))
}

fn remote_address(cx: Context<'_>, handle: Watcher) -> Result<Option<(String, u16)>> {
    Ok(with_socket(cx, handle, |network, socket| network.remote_address(socket)).flatten().map(describe))
}

fn ip_family(_: Context<'_>, text: String) -> Result<u8> {
    Ok(parse_ip(&text).map_or(0, |ip| if ip.is_ipv4() { 4 } else { 6 }))
}

/// The address as it is usually written, and its bytes.
fn parse_address(_: Context<'_>, text: String) -> Result<Option<(String, Bytes)>> {
    Ok(parse_ip(&text).map(|ip| match ip {
        IpAddr::V4(ip) => (ip.to_string(), Bytes(ip.octets().into())),
        IpAddr::V6(ip) => (ip.to_string(), Bytes(ip.octets().into())),
    }))
}

fn is_listening_on(cx: Context<'_>, port: u16) -> Result<bool> {
    turns::yield_to_agents(cx)?;
    Ok(cx.state::<Sockets>().network.is_listening_on(port))
}

fn look_up(cx: Context<'_>, host: String, done: Callback) -> Result<()> {
    let asks_system = agent::is_real(cx) && !Run::of(cx).config.denied.network;
    let find = move || match asks_system {
        true => match real::look_up(&host) {
            Ok(addresses) => (addresses.iter().map(IpAddr::to_string).collect(), None),
            Err(code) => (Vec::new(), Some(code)),
        },
        false => (vec!["127.0.0.1".to_owned()], None),
    };
    pool::compute(cx, Computation::new("lookup", 0, find), done);
    Ok(())
}

/// Closes the sockets of a worker that has ended.
pub(crate) fn abandon(cx: Context<'_>) {
    let handles = cx.state::<Sockets>().watchers_of(cx.state::<Agent>().id);
    for handle in handles {
        close_socket(cx, handle, false);
        cx.state::<Sockets>().detach(handle);
    }
}

/// The socket stays open while another process holds it.
fn close_socket(cx: Context<'_>, handle: Watcher, reset: bool) {
    let socket = cx.state::<Sockets>().socket_of(handle);
    if socket.is_some_and(|socket| cx.state::<Sockets>().drop_reference(socket)) {
        with_socket(cx, handle, if reset { Network::reset } else { Network::close });
    }
}

/// Makes a system call, if the handle has a socket.
fn with_socket<T: Hash>(cx: Context<'_>, handle: Watcher, call: impl FnOnce(&mut Network, SocketId) -> T) -> Option<T> {
    let socket = cx.state::<Sockets>().socket_of(handle)?;
    let result = call(&mut cx.state::<Sockets>().network, socket);
    cx.state::<Timeline>().observe(&result);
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

impl<'js> FromJs<'js> for Watcher {
    fn from_js(value: &Value<'js>) -> Result<Watcher> {
        Ok(Watcher(value.context().state::<Agent>().id, HandleId(value.to()?)))
    }
}

struct Ip(IpAddr);

impl<'js> FromJs<'js> for Ip {
    fn from_js(value: &Value<'js>) -> Result<Ip> {
        parse_ip(&value.to::<String>()?).map(Ip).ok_or_else(|| value.mismatch("an IP address"))
    }
}

struct Flags(Binding);

impl<'js> FromJs<'js> for Flags {
    fn from_js(value: &Value<'js>) -> Result<Flags> {
        let (ipv6_only, reuse_address, reuse_port) = value.to()?;
        Ok(Flags(Binding { ipv6_only, reuse_address, reuse_port }))
    }
}

pub(crate) struct SystemError(pub Errno);

impl<'js> IntoJs<'js> for SystemError {
    fn into_js(self, cx: Context<'js>) -> Result<Value<'js>> {
        let error = cx.object()?;
        error.define("code", self.0.code())?;
        error.define("errno", -self.0.number())?;
        error.define("description", self.0.description())?;
        Ok(error)
    }
}
