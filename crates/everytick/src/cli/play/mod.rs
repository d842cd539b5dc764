//! `everytick play`: serves the playground to this machine alone.

pub mod job;

use std::io::{Cursor, Read, Write};
use std::net::Ipv4Addr;
use std::process::{Command, Stdio};
use std::sync::mpsc;

use everytick_playground::{PlayRequest, has_editor, write_page};
use tiny_http::{Header, Method, Request, Response, Server};

use super::flags::PlayFlags;
use super::say;

const LARGEST_REQUEST: u64 = 2 << 20;
/// Several threads serve, so that the page still loads while a job runs.
const THREADS: usize = 3;

type HttpResponse = Response<Cursor<Vec<u8>>>;

struct Playground {
    /// The values of `Host` that mean this server.
    hosts: [String; 2],
    token: String,
    page: Vec<u8>,
}

pub fn serve(flags: PlayFlags) -> super::CommandResult {
    let server = Server::http((Ipv4Addr::LOCALHOST, flags.port.unwrap_or(0)))
        .map_err(|error| format!("cannot listen on that port: {error}. Give --port another, or leave it out."))?;
    let port = server.server_addr().to_ip().map_or(0, |address| address.port());
    let token = [(); 2].map(|()| format!("{:016x}", everytick_world::real::random_bits())).concat();
    let mut playground =
        Playground { hosts: ["127.0.0.1", "localhost"].map(|host| format!("{host}:{port}")), token, page: Vec::new() };
    write_page(&mut playground.page).map_err(|error| error.to_string())?;
    let _ = writeln!(std::io::stdout(), "http://{}/?token={}", playground.hosts[0], playground.token);
    say("open that address in a browser. Ctrl-C stops the playground.");
    if !has_editor() {
        say("this build has a plain text box in place of CodeMirror. Build with npm on the PATH to get that.");
    }
    let work = || {
        for mut request in server.incoming_requests() {
            let answer = playground.answer(&mut request);
            // A browser that has gone away needs no answer.
            let _ = request.respond(answer);
        }
    };
    std::thread::scope(|scope| (0..THREADS).for_each(|_| drop(scope.spawn(work))));
    Ok(0)
}

impl Playground {
    fn answer(&self, request: &mut Request) -> HttpResponse {
        let header =
            |name| request.headers().iter().find(|header| header.field.equiv(name)).map(|header| header.value.as_str());
        let is_ours = |host: Option<&str>| self.hosts.iter().any(|ours| Some(ours.as_str()) == host);
        // A foreign name that resolves to this machine shows in Host, and a foreign page in Origin.
        if !is_ours(header("Host")) || header("Origin").is_some_and(|origin| !is_ours(origin.strip_prefix("http://"))) {
            return refuse(403, "The playground answers only its own page.");
        }
        let (path, token) = request.url().split_once("?token=").unwrap_or_default();
        if !self.is_token(token) {
            return refuse(403, "The token is missing or out of date. Open the address that `everytick play` printed.");
        }
        match (request.method(), path) {
            (Method::Get, "/") => respond(200, "text/html", self.page.clone()),
            (Method::Post, "/run") if request.body_length().is_some_and(|length| length as u64 <= LARGEST_REQUEST) => {
                match serde_json::from_reader(request.as_reader().take(LARGEST_REQUEST)) {
                    Ok(play) => run_in_child(&play),
                    Err(error) => refuse(400, &format!("The request is malformed: {error}.")),
                }
            }
            (Method::Post, "/run") => {
                refuse(413, "The playground takes programs of up to 2 MiB. Use the command line.")
            }
            _ => refuse(404, "There is no such page."),
        }
    }

    /// Compares in constant time, so that timing does not reveal the token.
    fn is_token(&self, given: &str) -> bool {
        given.len() == self.token.len() && given.bytes().zip(self.token.bytes()).fold(0, |sum, (a, b)| sum | a ^ b) == 0
    }
}

/// Each job has a process of its own, which can be killed whatever it is doing.
fn run_in_child(play: &PlayRequest) -> HttpResponse {
    let attempt = || {
        let mut command = Command::new(std::env::current_exe()?);
        let mut child =
            command.arg("play-once").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        child.stdin.take().map(|mut stdin| stdin.write_all(&serde_json::to_vec(play)?)).transpose()?;
        let (stdout, (sender, receiver)) = (child.stdout.take(), mpsc::channel());
        std::thread::spawn(move || {
            let mut bytes = Vec::new();
            sender.send(stdout.map(|mut stdout| stdout.read_to_end(&mut bytes)).map(|_| bytes))
        });
        let answer = receiver.recv_timeout(3 * job::TIME).ok().flatten();
        if answer.is_none() {
            child.kill()?;
        }
        Ok::<_, std::io::Error>((answer.filter(|bytes| !bytes.is_empty()), child.wait()?))
    };
    match attempt() {
        Ok((Some(content), status)) if status.success() => respond(200, "application/json", content),
        Ok((Some(problem), _)) => respond(422, "text/plain", problem),
        Ok((None, _)) => {
            refuse(422, "The program was stopped, for taking more time or memory than the playground gives.")
        }
        Err(error) => refuse(500, &format!("The program could not be started: {error}.")),
    }
}

fn refuse(status: u16, reason: &str) -> HttpResponse {
    respond(status, "text/plain", reason.into())
}

fn respond(status: u16, kind: &str, body: Vec<u8>) -> HttpResponse {
    let headers = [
        ("Content-Type", &*format!("{kind}; charset=utf-8")),
        ("X-Content-Type-Options", "nosniff"),
        ("X-Frame-Options", "DENY"),
        ("Referrer-Policy", "same-origin"),
        ("Cache-Control", "no-store"),
    ]
    .map(|(name, value)| Header::from_bytes(name, value));
    headers.into_iter().flatten().fold(Response::from_data(body).with_status_code(status), Response::with_header)
}
