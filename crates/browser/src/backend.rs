//! `browser/backend.native`: the Node program that a scenario names as its server, and a page's connections to it.
//!
//! Each request has a connection of its own. It arrives whole, and so does each write of the server's, so that a search
//! varies the network's delays and not those of packets.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use everytick_engine::{Bytes, Callback, Context, NativeModule, Result, natives};
use everytick_loop::browser::Source;
use everytick_loop::node::Phase;
use everytick_loop::{Act, Job, Lane, Millis, Site, SlotKind, Timeline};
use everytick_runtime::agent::messaging::{self, AgentHandle, Delay};
use everytick_runtime::agent::{self, turns};
use everytick_runtime::server::{ClientAct, ServerEvent, ServerHost};
use everytick_runtime::{Config, Ending, Entry, Run};
use everytick_world::http::coding::Decoder;
use everytick_world::http::response::ResponseReader;
use everytick_world::http::{Head, Headers, Part, Request};
use everytick_world::lock;
use rustc_hash::FxHashMap;
use url::{Position, Url};

use crate::driver::{self, Loop, Task};
use crate::scenario::ServerProgram;
use crate::scenario::routes::as_requested;
use crate::{browser, folder, server};

pub(crate) const NATIVES: NativeModule = natives!("browser/backend.native", {
    "isForBackend" => |cx, method: String, address: String, is_navigation: bool| {
        let url = browser(cx).backend.borrow().as_ref().and_then(|_| Url::parse(&address).ok());
        Ok(url.is_some_and(|url| port_for(cx, &method, &url, is_navigation).is_some()))
    },
    "exchange" => |cx, method: String, url: String, headers: Headers, body: Bytes, is_navigation: bool, callback| {
        open(cx, Request { method, url, headers, body: body.0 }, is_navigation, Some(callback))
    },
    "write" => |cx, id: u32, bytes: Bytes| send(cx, id, "socket message", ClientAct::Write(bytes.0), None),
    "cancel" => cancel,
});

/// Keeps the lanes of connections apart from all others.
const LANES: u64 = 1 << 60;

/// A server that has been started.
#[derive(Clone)]
pub(crate) struct Backend {
    host: &'static dyn ServerHost,
    agent: AgentHandle,
    /// In the order in which it began to listen on them.
    ports: Vec<u16>,
    /// How many parts are on the network, in either direction.
    in_transit: usize,
    /// How often each method and URL has been asked for.
    requests: FxHashMap<String, usize>,
}

/// One agent's connections whose response has not ended.
#[derive(Clone, Default)]
pub(crate) struct Connections {
    open: FxHashMap<u32, Connection>,
    last_id: u32,
}

#[derive(Clone)]
struct Connection {
    /// None while the agent blocks for the whole response.
    callback: Option<Callback>,
    parts: VecDeque<Part>,
}

/// What a script of `--confirm` knows a request by.
#[derive(Clone)]
struct Name {
    key: String,
    nth: usize,
    port: u16,
}

impl Name {
    fn note(&self, cx: Context<'_>, event: &str) {
        let words = || vec![event.to_owned(), self.key.clone(), self.nth.to_string(), self.port.to_string()];
        cx.state::<Timeline>().note_step(|| Act::Input(words()));
    }
}

/// Calls `on_ready` in the page's agent once the server listens.
pub(crate) fn start(cx: Context<'_>, program: &ServerProgram, on_ready: fn(Context<'_>)) -> Result<()> {
    let (run, browser, page) = (Run::of(cx), browser(cx), AgentHandle::of(cx));
    let added = program.env.iter().map(|(name, value)| (name.clone(), value.clone()));
    let kept = run.config.environment.iter().filter(|(name, _)| !program.env.contains_key(name)).cloned();
    let config = Arc::new(Config {
        entry: Entry::File(program.file.clone()),
        arguments: program.args.clone(),
        environment: kept.chain(added).collect(),
        cwd: program.cwd.clone().unwrap_or_else(|| run.config.cwd.clone()),
        harness: None,
        functions: Vec::new(),
        ..Config::clone(&run.config)
    });
    let on_event = move |cx: Context<'_>, event| match event {
        ServerEvent::Listening(port) => {
            let was_ready = own_port(cx).is_some();
            with_backend(cx, |backend| backend.ports.push(port));
            if !was_ready && own_port(cx).is_some() {
                messaging::deliver(cx, &page, None, on_ready);
            }
        }
        ServerEvent::Exited(code) => note_exit(cx, code),
    };
    let host = browser.page_config.server_host;
    let agent = host.start(cx, config, Arc::new(on_event))?;
    browser.backend.replace(Some(Backend {
        host,
        agent,
        ports: Vec::new(),
        in_transit: 0,
        requests: FxHashMap::default(),
    }));
    Ok(())
}

/// The server's agents have no browser among their own states.
fn with_backend<T>(cx: Context<'_>, action: impl FnOnce(&mut Backend) -> T) -> Option<T> {
    crate::browser_of_run(cx).backend.borrow_mut().as_mut().map(action)
}

fn own_port(cx: Context<'_>) -> Option<u16> {
    let wanted = crate::browser_of_run(cx).page_config.scenario.server.as_ref()?.port;
    with_backend(cx, |backend| backend.ports.iter().copied().find(|&port| wanted.is_none_or(|only| only == port)))?
}

fn note_exit(cx: Context<'_>, code: i32) {
    let run = Run::of(cx);
    if run.ending().is_some() {
        return;
    }
    let problem = format!("the scenario's server has ended, with exit code {code}");
    match describe_wait(cx) {
        Some(advice) => run.end(Ending::Failed(format!("{problem}, and {advice}"))),
        None => drop(crate::unfinished::fail(cx, &problem)),
    }
}

/// Why the page has not begun to load, if it waits for its server.
pub(crate) fn describe_wait(cx: Context<'_>) -> Option<String> {
    let program = crate::browser_of_run(cx).page_config.scenario.server.clone().filter(|_| own_port(cx).is_none())?;
    let port = program.port.map_or("a port".to_owned(), |port| format!("port {port}"));
    Some(format!(
        "{} never listened on {port}. Name the file that starts the server, and its port",
        program.file.display()
    ))
}

pub(crate) fn is_busy(cx: Context<'_>) -> bool {
    with_backend(cx, |backend| backend.in_transit > 0) == Some(true)
}

/// None unless the server answers this request.
pub(crate) fn port_for(cx: Context<'_>, method: &str, url: &Url, is_navigation: bool) -> Option<u16> {
    let (browser, url) = (browser(cx), as_requested(url.clone()));
    let scenario = &browser.page_config.scenario;
    let program = scenario.server.as_ref().filter(|_| scenario.responses.look_up(method, &url).is_none())?;
    if url.origin() == folder::origin().origin() {
        let has_file = || folder::read(cx, &url).is_some() || is_navigation && folder::page_for(cx, &url).is_some();
        own_port(cx).filter(|_| !(matches!(method, "GET" | "HEAD") && has_file()))
    } else if program.origins.iter().any(|origin| as_requested(origin.clone()).origin() == url.origin()) {
        own_port(cx)
    } else {
        let is_local = matches!(url.host_str(), Some("localhost" | "127.0.0.1" | "[::1]"));
        url.port().filter(|port| is_local && with_backend(cx, |backend| backend.ports.contains(port)) == Some(true))
    }
}

fn to_bytes(Request { method, headers, body, .. }: &Request, url: &Url) -> Vec<u8> {
    let (target, host) =
        (&url[Position::BeforePath..Position::AfterQuery], &url[Position::BeforeHost..Position::AfterPort]);
    let mut head = format!("{method} {target} HTTP/1.1\r\nHost: {host}\r\n");
    if !headers.iter().any(|(name, _)| name == "connection") {
        head += "Connection: keep-alive\r\n";
    }
    if !body.is_empty() || matches!(&**method, "POST" | "PUT") {
        head += &format!("Content-Length: {}\r\n", body.len());
    }
    head.extend(headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).chain(["\r\n".to_owned()]));
    head.chars().map(|character| character as u8).chain(body.iter().copied()).collect()
}

fn open(cx: Context<'_>, request: Request, is_navigation: bool, callback: Option<Callback>) -> Result<u32> {
    let url = Url::parse(&request.url).map_err(|error| cx.throw_type_error(format!("{}: {error}", request.url)))?;
    let is_socket = url.scheme().starts_with("ws");
    let port = port_for(cx, if is_socket { "" } else { &request.method }, &url, is_navigation).unwrap_or(0);
    let latency = server::latency_of(cx, &request.method, &url);
    let id = {
        let Connections { open, last_id } = &mut *cx.state::<Connections>();
        *last_id += 1;
        open.insert(*last_id, Connection { callback, parts: VecDeque::new() });
        *last_id
    };
    let key = format!("{} {}", request.method, &url[..Position::AfterQuery]);
    let count = |backend: &mut Backend| *backend.requests.entry(key.clone()).and_modify(|nth| *nth += 1).or_insert(1);
    let name = (!is_socket).then(|| Name { nth: with_backend(cx, count).unwrap_or(1), key: key.clone(), port });
    let fallback = folder::fallback(cx).filter(|_| is_navigation && request.method == "GET");
    let receiver = Mutex::new(Receiver {
        id,
        client: AgentHandle::of(cx),
        reader: ResponseReader::new(request.method.clone()),
        decoder: Decoder::default(),
        site: agent::site(cx).or_else(|| cx.state::<Timeline>().task().site),
        latency: latency.into(),
        is_socket,
        fallback: fallback.and_then(|file| folder::open_html(cx, &file, &url)),
        is_over: false,
        name: name.clone(),
    });
    let on_bytes = Arc::new(move |cx: Context<'_>, bytes: Vec<u8>| lock(&receiver).take(cx, &bytes));
    send(cx, id, "request", ClientAct::Connect(port, to_bytes(&request, &url), on_bytes), name)?;
    Ok(id)
}

fn lane(client: &AgentHandle, id: u32, is_to_server: bool) -> Lane {
    Lane(LANES | u64::from(client.number()) << 33 | u64::from(id) << 1 | u64::from(is_to_server))
}

fn cross_network(
    cx: Context<'_>,
    to: &AgentHandle,
    (job, lane, usual): (Job, Lane, Millis),
    arrive: impl FnOnce(Context<'_>) + Clone + Send + 'static,
) {
    let longest = cx.state::<Timeline>().bounds().network.max(usual);
    with_backend(cx, |backend| backend.in_transit += 1);
    let delay = Delay { job, kind: SlotKind::Network, lane: Some(lane), shortest: 0, usual, longest };
    messaging::deliver(cx, to, Some(delay), move |cx| {
        with_backend(cx, |backend| backend.in_transit -= 1);
        arrive(cx);
    });
}

fn send(cx: Context<'_>, id: u32, noun: &'static str, act: ClientAct, name: Option<Name>) -> Result<()> {
    turns::yield_to_agents(cx)?;
    let Some((host, agent)) = with_backend(cx, |backend| (backend.host, backend.agent.clone())) else { return Ok(()) };
    let (job, lane) = (agent::new_job(cx, Phase::Poll, noun), lane(&AgentHandle::of(cx), id, true));
    cross_network(cx, &agent, (job, lane, 0), move |cx| {
        name.inspect(|name| name.note(cx, "toServer"));
        host.act(cx, lane.0, act, job);
    });
    Ok(())
}

fn cancel(cx: Context<'_>, id: u32) -> Result<()> {
    let Some(connection) = cx.state::<Connections>().open.remove(&id) else { return Ok(()) };
    connection.callback.inspect(|&callback| cx.release_callback(callback));
    send(cx, id, "end of the connection", ClientAct::Close, None)
}

/// Reads the server's bytes in its own agent, and sends each part to the client's.
struct Receiver {
    id: u32,
    client: AgentHandle,
    reader: ResponseReader,
    decoder: Decoder,
    /// Of the request.
    site: Option<Site>,
    latency: Millis,
    is_socket: bool,
    /// The page of a single-page app, which takes the place of a 404.
    fallback: Option<String>,
    is_over: bool,
    /// Until the head has been sent.
    name: Option<Name>,
}

impl Receiver {
    fn take(&mut self, cx: Context<'_>, bytes: &[u8]) {
        let parts = if self.is_over { Vec::new() } else { self.reader.take(bytes) };
        let mut parts = Vec::from_iter(parts.into_iter().flat_map(|part| self.decoder.take(part)));
        if let Some(Part::Head(Head { status: 404, .. })) = parts.first()
            && let Some(html) = self.fallback.take()
        {
            let (status, headers, _) = server::page_of("");
            let head = Head { status, status_text: "OK".to_owned(), headers };
            (parts, self.is_over) = (vec![Part::Head(head), Part::Chunk(html.into_bytes()), Part::End], true);
        }
        let has_head = matches!(parts.first(), Some(Part::Head(_)));
        let body = parts.split_off(has_head.into());
        let nouns = if self.is_socket { ["socket's opening", "socket message"] } else { ["response", "response body"] };
        for (noun, parts) in nouns.into_iter().zip([parts, body]).filter(|(_, parts)| !parts.is_empty()) {
            let source = if self.is_socket { Source::WebSocket } else { Source::Networking };
            let (id, job) = (self.id, cx.state::<Timeline>().new_job(source, noun, self.site));
            let (way, name) = ((job, lane(&self.client, id, false), self.latency), self.name.take());
            cross_network(cx, &self.client, way, move |cx| {
                name.inspect(|name| name.note(cx, "fromServer"));
                arrive(cx, id, source, job, parts);
            });
        }
    }
}

fn arrive(cx: Context<'_>, id: u32, source: Source, job: Job, parts: Vec<Part>) {
    let mut connections = cx.state::<Connections>();
    let connection = connections.open.get_mut(&id);
    let has_callback = connection.is_some_and(|connection| {
        connection.parts.extend(parts);
        connection.callback.is_some()
    });
    if has_callback {
        cx.state::<Loop>().queue(source, job, Task::Native(deliver, id));
    } else {
        cx.state::<Timeline>().cancel_job(job);
    }
}

/// Gives the callback a head, or else all of the body that has come.
fn deliver(cx: Context<'_>, id: u32) -> Result<()> {
    let take = |connection: &mut Connection| {
        let is_head = matches!(connection.parts.front()?, Part::Head(_));
        let count = if is_head { 1 } else { connection.parts.len() };
        Some((connection.callback?, Vec::from_iter(connection.parts.drain(..count))))
    };
    let Some((callback, parts)) = cx.state::<Connections>().open.get_mut(&id).and_then(take) else { return Ok(()) };
    cx.state::<Timeline>().observe(parts.len());
    let is_last = parts.last().is_some_and(Part::is_last);
    let values =
        parts.into_iter().map(|part| everytick_web::outside::value_of(cx, part)).collect::<Result<Vec<_>>>()?;
    if is_last {
        cx.state::<Connections>().open.remove(&id);
    }
    let result = driver::call_unless_closed(cx, callback, &[cx.value(values)?]);
    if is_last {
        cx.release_callback(callback);
    }
    result
}

/// Blocks until the whole response has come.
pub(crate) fn exchange_now(cx: Context<'_>, request: Request, is_navigation: bool) -> Result<Vec<Part>> {
    let awaited = format!("the server's answer to {}", request.url);
    let id = open(cx, request, is_navigation, None)?;
    while !cx.state::<Connections>().open[&id].parts.back().is_some_and(Part::is_last) {
        turns::block_until_woken(cx, None, &awaited)?;
    }
    Ok(cx.state::<Connections>().open.remove(&id).map(|connection| connection.parts.into()).unwrap_or_default())
}
