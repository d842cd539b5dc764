//! A server on loopback that answers with the very bytes that a test gives.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;

/// Given a request's head and body, it gives the answer. An answer with no stated length ends its connection.
type Answer = dyn Fn(&str) -> Vec<u8> + Send + Sync;

/// Gives the origin. It serves until the tests end.
pub fn serve(answer: impl Fn(&str) -> Vec<u8> + Send + Sync + 'static) -> String {
    format!("http://127.0.0.1:{}", serve_through(|socket| socket, answer))
}

/// Gives the port.
pub fn serve_through<Stream: Read + Write + Send + 'static>(
    wrap: impl Fn(TcpStream) -> Stream + Send + 'static,
    answer: impl Fn(&str) -> Vec<u8> + Send + Sync + 'static,
) -> u16 {
    let (listener, answer) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(answer));
    let port = listener.local_addr().unwrap().port();
    std::thread::spawn(move || {
        for stream in listener.incoming().flatten().map(wrap) {
            let answer = answer.clone();
            std::thread::spawn(move || converse(BufReader::new(stream), &*answer));
        }
    });
    port
}

fn converse(mut stream: BufReader<impl Read + Write>, answer: &Answer) -> Option<()> {
    loop {
        let mut request = String::new();
        while !request.ends_with("\r\n\r\n") {
            stream.read_line(&mut request).ok().filter(|&count| count > 0)?;
        }
        let length =
            request.lines().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
        let mut body = vec![0; length.unwrap_or(0)];
        stream.read_exact(&mut body).ok()?;
        let bytes = answer(&(request + &String::from_utf8_lossy(&body)));
        stream.get_mut().write_all(&bytes).and_then(|()| stream.get_mut().flush()).ok()?;
        String::from_utf8_lossy(&bytes).contains("Content-Length").then_some(())?;
    }
}

/// `head` is a status, with any headers on further lines.
pub fn reply(head: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    let (head, body) = (head.replace('\n', "\r\n"), body.as_ref());
    [format!("HTTP/1.1 {head}\r\nContent-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat()
}
