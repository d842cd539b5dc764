//! What only the simulated network can be made to do at will.

use std::net::SocketAddr;

use everytick_world::{Binding, Errno, Loopback, OutsideHost, Received, SocketId};

fn at(address: &str) -> SocketAddr {
    address.parse().unwrap()
}

/// Delivers everything in the order sent, and returns the sockets that got news.
fn settle(network: &mut Loopback) -> Vec<SocketId> {
    let mut ready = Vec::new();
    loop {
        let packets = network.take_packets();
        if packets.is_empty() {
            return ready;
        }
        ready.extend(packets.into_iter().filter_map(|packet| network.deliver(packet)));
    }
}

fn connected() -> (Loopback, SocketId, SocketId) {
    let mut network = Loopback::new();
    let listener = network.listen(at("[::]:80"), Binding::default()).unwrap();
    let client = network.connect(at("127.0.0.1:80"), None).unwrap().unwrap();
    assert_eq!(network.connect_result(client), None);
    assert_eq!(settle(&mut network), [listener, client]);
    assert_eq!(network.connect_result(client), Some(Ok(())));
    let server = network.accept(listener).unwrap();
    (network, client, server)
}

#[test]
fn data_can_arrive_in_two_parts() {
    let (mut network, client, server) = connected();
    network.write(client, b"hello").unwrap();
    let mut first = network.take_packets().remove(0);
    let second = first.split().unwrap();
    assert_eq!(first.lane(), second.lane());
    for (packet, part) in [(first, "he"), (second, "llo")] {
        assert_eq!(network.deliver(packet), Some(server));
        assert_eq!(network.read(server, 99), Ok(Received::Data(part.into())));
    }
}

#[test]
fn the_second_write_to_a_closed_peer_fails() {
    let (mut network, client, server) = connected();
    network.close(server);
    assert_eq!(network.write(client, b"1"), Ok(1));
    settle(&mut network);
    assert_eq!(network.write(client, b"2"), Err(Errno::EPIPE));
}

#[test]
fn a_connection_is_refused_before_listen_and_reset_after_close() {
    let mut network = Loopback::new();
    let early = network.connect(at("127.0.0.1:80"), None).unwrap().unwrap();
    let listener = network.listen(at("127.0.0.1:80"), Binding::default()).unwrap();
    let late = network.connect(at("127.0.0.1:80"), None).unwrap().unwrap();
    network.close(listener);
    settle(&mut network);
    assert_eq!(network.connect_result(early), Some(Err(Errno::ECONNREFUSED)));
    assert_eq!(network.connect_result(late), Some(Err(Errno::ECONNRESET)));
}

#[test]
fn addresses_are_checked() {
    let mut network = Loopback::new();
    let listener = network.listen(at("0.0.0.0:0"), Binding::default()).unwrap();
    assert_eq!(network.local_address(listener), Some(at("0.0.0.0:32768")));
    assert_eq!(network.listen(at("[::]:32768"), Binding::default()), Err(Errno::EADDRINUSE));
    assert_eq!(network.listen(at("127.0.0.1:32768"), Binding::default()), Err(Errno::EADDRINUSE));
    assert!(network.listen(at("[::1]:32768"), Binding::default()).is_ok());
    assert_eq!(network.listen(at("192.0.2.1:80"), Binding::default()), Err(Errno::EADDRNOTAVAIL));
    assert_eq!(network.connect(at("192.0.2.1:80"), None), Err(OutsideHost(at("192.0.2.1:80"))));
}
