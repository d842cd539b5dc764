//! `everytick play`: serves the playground to this machine alone.

pub mod job;
mod tabs;
mod watch;

use std::io::{Cursor, Read, Write};
use std::net::Ipv4Addr;

use everytick_playground::{has_editor, write_empty_viewer, write_page};
use tabs::{Answer, Tabs, Ticket};
use tiny_http::{HTTPVersion, Header, Method, Request, Response, Server};

use super::flags::PlayFlags;
use super::say;

const LARGEST_REQUEST: u64 = 2 << 20;
/// A browser keeps a learner's programs by port, and a shared link names it. So it stays the same where it can.
const USUAL_PORT: u16 = 8425;

type HttpResponse = Response<Cursor<Vec<u8>>>;

struct Playground {
    /// The values of `Host` that mean this server.
    hosts: [String; 2],
    token: String,
    page: Vec<u8>,
    empty_viewer: Vec<u8>,
    tabs: Tabs,
}

pub fn serve(flags: PlayFlags) -> super::CommandResult {
    let listen = |port| Server::http((Ipv4Addr::LOCALHOST, port));
    let server = flags
        .port
        .map_or_else(|| listen(USUAL_PORT).or_else(|_| listen(0)), listen)
        .map_err(|error| format!("cannot listen on that port: {error}. Give --port another, or leave it out."))?;
    let port = server.server_addr().to_ip().map_or(0, |address| address.port());
    let token = [(); 2].map(|()| format!("{:016x}", everytick_world::real::random_bits())).concat();
    let (mut page, mut empty_viewer) = (Vec::new(), Vec::new());
    write_page(&mut page).and(write_empty_viewer(&mut empty_viewer)).map_err(|error| error.to_string())?;
    let hosts = ["127.0.0.1", "localhost"].map(|host| format!("{host}:{port}"));
    let playground = &Playground { hosts, token, page, empty_viewer, tabs: Tabs::default() };
    let _ = writeln!(std::io::stdout(), "http://{}/?token={}", playground.hosts[0], playground.token);
    say("open that address in a browser. Ctrl-C stops the playground.");
    if flags.port.is_none() && port != USUAL_PORT {
        say(&format!(
            "port {USUAL_PORT} is taken. The programs that your browser keeps for it do not show on this one."
        ));
    }
    if !has_editor() {
        say("this build has a plain text box in place of CodeMirror. Build with npm on the PATH to get that.");
    }
    std::thread::scope(|scope| {
        // Each request has a thread, so that Stop is heard however many jobs are running.
        for mut request in server.incoming_requests() {
            scope.spawn(move || {
                let answer = playground.answer(&mut request);
                // A browser that has gone away needs no answer.
                let _ = send(answer, request);
            });
        }
    });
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
        let (path, query) = request.url().split_once('?').unwrap_or((request.url(), ""));
        let field = |name: &str| query.split('&').find_map(|field| field.strip_prefix(name)?.strip_prefix('='));
        let [tab, number] = ["tab", "number"].map(|name| field(name).and_then(|text| text.parse().ok()).unwrap_or(0));
        match (request.method(), path) {
            // These hold no secret and run nothing. So a shared link, which has no token, can open.
            (Method::Get, "/") => respond(200, "text/html", self.page.clone()),
            (Method::Get, "/viewer") => respond(200, "text/plain", self.empty_viewer.clone()),
            _ if !self.is_token(field("token").unwrap_or_default()) => refuse(
                403,
                "This browser may not run programs yet. Open the address that `everytick play` printed, then run again.",
            ),
            (Method::Post, "/run") => self.run(Ticket { tab, number }, request),
            (Method::Post, "/stop") => {
                self.tabs.stop(Ticket { tab, number });
                respond(200, "text/plain", Vec::new())
            }
            _ => refuse(404, "There is no such page."),
        }
    }

    fn run(&self, ticket: Ticket, request: &mut Request) -> HttpResponse {
        if request.body_length().is_none_or(|length| length as u64 > LARGEST_REQUEST) {
            return refuse(413, "The playground takes programs of up to 2 MiB. Use the command line.");
        }
        let play = match serde_json::from_reader(request.as_reader().take(LARGEST_REQUEST)) {
            Ok(play) => play,
            Err(error) => return refuse(400, &format!("The request is malformed: {error}.")),
        };
        match self.tabs.run(ticket, &play) {
            Ok(Answer::Content(content)) => respond(200, "application/json", content),
            Ok(Answer::Problem(problem)) => respond(422, "text/plain", problem),
            Ok(Answer::OverLimits) => {
                refuse(422, "The program was stopped, for taking more time or memory than the playground gives.")
            }
            Ok(Answer::Ended) => refuse(409, "The run was stopped."),
            Err(error) => refuse(500, &format!("The program could not be started: {error}.")),
        }
    }

    /// Compares in constant time, so that timing does not reveal the token.
    fn is_token(&self, given: &str) -> bool {
        given.len() == self.token.len() && given.bytes().zip(self.token.bytes()).fold(0, |sum, (a, b)| sum | a ^ b) == 0
    }
}

/// In HTTP/1.0, so that the browser closes the connection. Of connections that come at once, tiny_http may leave one
/// unread until another closes, and it will not send `Connection: close`.
fn send(response: HttpResponse, request: Request) -> std::io::Result<()> {
    let mut out = request.into_writer();
    response.raw_print(&mut out, HTTPVersion(1, 0), &[], false, None).and_then(|()| out.flush())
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
