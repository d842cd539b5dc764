//! One suite for the simulated network and for real sockets on loopback.

use std::net::SocketAddr;
use std::time::Duration;

use everytick_world::real::Reactor;
use everytick_world::{Binding, Errno, Loopback, Network, Received, SocketId};
use rustix::net::SendFlags;

struct Rig {
    network: Network,
    reactor: Reactor,
}

fn in_both_worlds(test: fn(&mut Rig)) {
    let reactor = || Reactor::new().unwrap();
    test(&mut Rig { network: Network::Simulated(Loopback::new()), reactor: reactor() });
    let reactor = reactor();
    test(&mut Rig { network: Network::Real(reactor.network().unwrap()), reactor });
}

impl Rig {
    /// Lets the network work until `attempt` gives something.
    #[track_caller]
    fn until<T>(&mut self, mut attempt: impl FnMut(&mut Network) -> Option<T>) -> T {
        for _ in 0..1000 {
            if let Some(found) = attempt(&mut self.network) {
                return found;
            }
            match &mut self.network {
                Network::Simulated(loopback) => {
                    for packet in loopback.take_packets() {
                        loopback.deliver(packet);
                    }
                }
                Network::Real(real) => {
                    self.reactor.wait(Some(Duration::from_millis(20))).into_iter().for_each(|news| real.note(news));
                }
            }
        }
        panic!("it never happened");
    }

    fn listen(&mut self) -> (SocketId, SocketAddr) {
        let listener = self.network.listen("127.0.0.1:0".parse().unwrap(), Binding::default()).unwrap();
        (listener, self.network.local_address(listener).unwrap())
    }

    /// The client's end and the server's.
    fn connect(&mut self) -> (SocketId, SocketId) {
        let (listener, address) = self.listen();
        let client = self.network.connect(address, None).unwrap().unwrap();
        assert_eq!(self.until(|network| network.connect_result(client)), Ok(()));
        (client, self.until(|network| network.accept(listener)))
    }

    fn read(&mut self, socket: SocketId) -> Result<Received, Errno> {
        self.until(|network| Some(network.read(socket, 1 << 20)).filter(|got| *got != Ok(Received::NothingYet)))
    }
}

#[test]
fn each_end_knows_the_others_address() {
    in_both_worlds(|rig| {
        let (client, server) = rig.connect();
        assert_eq!(rig.network.local_address(client).unwrap(), rig.network.remote_address(server).unwrap());
        assert_eq!(rig.network.remote_address(client).unwrap(), rig.network.local_address(server).unwrap());
    });
}

#[test]
fn a_half_closed_connection_still_carries_the_answer() {
    in_both_worlds(|rig| {
        let (client, server) = rig.connect();
        assert_eq!(rig.network.read(server, 99), Ok(Received::NothingYet));
        rig.network.write(client, b"ping").unwrap();
        rig.network.shutdown(client).unwrap();
        assert_eq!([rig.read(server), rig.read(server)], [Ok(Received::Data(b"ping".into())), Ok(Received::End)]);
        assert_eq!(rig.network.write(client, b"more"), Err(Errno::EPIPE));
        rig.network.write(server, b"pong").unwrap();
        rig.network.close(server);
        assert_eq!([rig.read(client), rig.read(client)], [Ok(Received::Data(b"pong".into())), Ok(Received::End)]);
    });
}

#[test]
fn a_writer_waits_for_a_slow_reader() {
    in_both_worlds(|rig| {
        let (client, server) = rig.connect();
        let mut unread = rig.network.write(client, &vec![0; 64 << 20]).unwrap();
        assert!(unread < 64 << 20 && !rig.network.is_writable(client));
        while unread > 0 {
            let Ok(Received::Data(bytes)) = rig.read(server) else { panic!("data was lost") };
            unread -= bytes.len();
        }
        rig.until(|network| network.is_writable(client).then_some(()));
        assert_eq!(rig.network.write(client, b"x"), Ok(1));
    });
}

#[test]
fn closing_with_data_unread_resets() {
    in_both_worlds(|rig| {
        let (client, server) = rig.connect();
        rig.network.write(client, b"ignored").unwrap();
        rig.until(|network| network.is_readable(server).then_some(()));
        rig.network.close(server);
        assert_eq!(rig.read(client), Err(Errno::ECONNRESET));
        assert_eq!(rig.network.write(client, b"x"), Err(Errno::EPIPE));
    });
}

#[test]
fn a_port_is_taken_until_it_is_closed_and_then_refuses() {
    in_both_worlds(|rig| {
        let (listener, address) = rig.listen();
        assert_eq!(rig.network.listen(address, Binding::default()), Err(Errno::EADDRINUSE));
        rig.network.close(listener);
        let client = rig.network.connect(address, None).unwrap().unwrap();
        assert_eq!(rig.until(|network| network.connect_result(client)), Err(Errno::ECONNREFUSED));
    });
}

#[test]
fn a_real_socket_stays_readable_after_a_short_read_that_leaves_data() {
    let reactor = Reactor::new().unwrap();
    let mut rig = Rig { network: Network::Real(reactor.network().unwrap()), reactor };
    let (listener, address) = rig.listen();
    let client = std::net::TcpStream::connect(address).unwrap();
    client.set_nodelay(true).unwrap();
    // A read stops short at an urgent byte.
    for (bytes, flags) in [("ab", SendFlags::empty()), ("!", SendFlags::OOB), ("cd", SendFlags::empty())] {
        rustix::net::send(&client, bytes.as_bytes(), flags).unwrap();
    }
    let server = rig.until(|network| network.accept(listener));
    for expected in ["ab", "cd"] {
        rig.until(|network| network.is_readable(server).then_some(()));
        assert_eq!(rig.network.read(server, 99), Ok(Received::Data(expected.into())));
    }
    assert!(!rig.network.is_readable(server));
}
