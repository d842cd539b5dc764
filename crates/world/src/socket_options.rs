//! What a program can set on a socket.

use std::net::IpAddr;

/// What must be set before a socket is bound.
#[derive(Clone, Copy, Debug, Default)]
pub struct Binding {
    /// `::` does not cover IPv4.
    pub ipv6_only: bool,
    /// For UDP. A listener always has it.
    pub reuse_address: bool,
    pub reuse_port: bool,
}

/// None of these changes what a loopback does, so only a real socket is given them.
#[derive(Clone, Copy, Debug)]
pub enum SocketOption {
    /// The seconds before the first probe, or none for no probes.
    KeepAlive(Option<u32>),
    TypeOfService(u32),
    ReceiveBuffer(usize),
    SendBuffer(usize),
    Broadcast(bool),
    TimeToLive(u32),
    MulticastTimeToLive(u32),
    MulticastLoopback(bool),
    MulticastInterface(IpAddr),
    Membership {
        joins: bool,
        group: IpAddr,
        interface: Option<IpAddr>,
        source: Option<IpAddr>,
    },
}
