//! `setsockopt`.

use std::net::{IpAddr, Ipv4Addr};
use std::time::Duration;

use socket2::TcpKeepalive;

use super::RealNetwork;
use crate::{Errno, SocketId, SocketOption};

impl RealNetwork {
    pub fn set_option(&mut self, id: SocketId, option: SocketOption) -> Result<(), Errno> {
        use SocketOption::*;
        let (socket, is_ipv6) = (self.socket(id)?, self.local_address(id).is_some_and(|address| address.is_ipv6()));
        Ok(match option {
            KeepAlive(None) => socket.set_keepalive(false),
            KeepAlive(Some(0)) => socket.set_keepalive(true),
            KeepAlive(Some(delay)) => {
                socket.set_tcp_keepalive(&TcpKeepalive::new().with_time(Duration::from_secs(delay.into())))
            }
            TypeOfService(class) if is_ipv6 => socket.set_tclass_v6(class),
            TypeOfService(class) => socket.set_tos_v4(class),
            ReceiveBuffer(size) => socket.set_recv_buffer_size(size),
            SendBuffer(size) => socket.set_send_buffer_size(size),
            Broadcast(is_on) => socket.set_broadcast(is_on),
            TimeToLive(hops) if is_ipv6 => socket.set_unicast_hops_v6(hops),
            TimeToLive(hops) => socket.set_ttl_v4(hops),
            MulticastTimeToLive(hops) if is_ipv6 => socket.set_multicast_hops_v6(hops),
            MulticastTimeToLive(hops) => socket.set_multicast_ttl_v4(hops),
            MulticastLoopback(is_on) if is_ipv6 => socket.set_multicast_loop_v6(is_on),
            MulticastLoopback(is_on) => socket.set_multicast_loop_v4(is_on),
            MulticastInterface(IpAddr::V4(interface)) => socket.set_multicast_if_v4(&interface),
            MulticastInterface(IpAddr::V6(_)) => socket.set_multicast_if_v6(0),
            Membership { joins: true, group: IpAddr::V6(group), source: None, .. } => {
                socket.join_multicast_v6(&group, 0)
            }
            Membership { group: IpAddr::V6(group), source: None, .. } => socket.leave_multicast_v6(&group, 0),
            Membership { joins, group, interface, source } => {
                let (group, interface) = (ipv4(group)?, interface.map_or(Ok(Ipv4Addr::UNSPECIFIED), ipv4)?);
                match (joins, source.map(ipv4).transpose()?) {
                    (true, None) => socket.join_multicast_v4(&group, &interface),
                    (false, None) => socket.leave_multicast_v4(&group, &interface),
                    (true, Some(source)) => socket.join_ssm_v4(&source, &group, &interface),
                    (false, Some(source)) => socket.leave_ssm_v4(&source, &group, &interface),
                }
            }
        }?)
    }
}

fn ipv4(ip: IpAddr) -> Result<Ipv4Addr, Errno> {
    if let IpAddr::V4(ip) = ip { Ok(ip) } else { Err(Errno::ENOTSUP) }
}
