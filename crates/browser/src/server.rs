//! `browser/server.native`: who answers a page's request, and when the parts of the answer arrive.

use everytick_engine::{Bytes, Callback, Context, NativeModule, Result, natives};
use everytick_loop::browser::Source;
use everytick_loop::{Act, Expected, Lane, Response, SlotKind, Timeline};
use everytick_runtime::agent::{self, errors, turns};
use everytick_runtime::pending;
use everytick_runtime::{Ending, Entry, Run};
use everytick_web::outside;
use everytick_world::http::{Headers, Part, Request};
use url::Url;

use crate::driver::{PendingTask, Task};
use crate::folder::{self, EntryKind, ORIGIN};
use crate::scenario::responses::NETWORK_ERROR;
use crate::scenario::{LATENCY, RESPONSES};
use crate::{PageConfig, backend, browser, local_urls};

/// Keeps the lanes of replies apart from those of ports.
const REPLY_LANES: u64 = 1 << 62;

pub(crate) const NATIVES: NativeModule = natives!("browser/server.native", {
    "respond" => respond,
    "respondTo" => respond_to,
    "exchangeNow" => exchange_now,
    "isOutside" => is_outside,
    "receive" => receive,
    "receiveInOrder" => receive_in_order,
    "block" => turns::block,
});

/// A status, headers, a body, and how many milliseconds it usually takes.
type Reply<Body> = (u16, Vec<(String, String)>, Body, u32);

/// The URL and the text of the page.
pub(crate) fn open_page(cx: Context<'_>) -> Result<(String, String)> {
    let (run, browser) = (Run::of(cx), browser(cx));
    let PageConfig { root, entry, scenario, .. } = &*browser.page_config;
    let shown_root = root.strip_prefix(&run.config.cwd).unwrap_or(root).join("");
    run.sources.borrow_mut().shorten(ORIGIN.to_owned(), shown_root.display().to_string());
    let file = folder::entry_url(cx);
    if *entry == EntryKind::Script {
        let kind = if file.path().to_ascii_lowercase().ends_with(".mjs") { " type=\"module\"" } else { "" };
        let source = file.as_str().replace('&', "&amp;");
        let html = format!("<!doctype html><body><script{kind} src=\"{source}\"></script>");
        note_request(cx, "GET", folder::origin(), || Some(page_of(&html)));
        return Ok((ORIGIN.to_owned(), html));
    }
    let url = file.join("./").ok().filter(|_| *entry == EntryKind::Folder).unwrap_or_else(|| file.clone());
    let Some(html) = folder::open_html(cx, &file, &url) else {
        return Err(agent::end(cx, Ending::Failed("the page cannot be read from its root. Check --root.".to_owned())));
    };
    if scenario.url.is_none() {
        note_request(cx, "GET", &url, || matches!(run.config.entry, Entry::Source { .. }).then(|| page_of(&html)));
    }
    Ok((url.into(), html))
}

pub(crate) fn page_of(html: &str) -> Response {
    (200, vec![("content-type".to_owned(), "text/html; charset=utf-8".to_owned())], html.to_owned())
}

fn note_request(cx: Context<'_>, method: &str, url: &Url, response: impl FnOnce() -> Option<Response>) {
    let request = || Act::Request { method: method.to_uppercase(), url: url.to_string(), response: response() };
    cx.state::<Timeline>().note_step(request);
}

fn parse(cx: Context<'_>, address: &str) -> Result<Url> {
    let mut url = Url::parse(address).map_err(|error| cx.throw_type_error(format!("{address}: {error}")))?;
    url.set_fragment(None);
    Ok(url)
}

pub(crate) fn latency_of(cx: Context<'_>, method: &str, url: &Url) -> u32 {
    let browser = browser(cx);
    let Some((key, latency)) = browser.page_config.scenario.latency.look_up(method, url) else { return 0 };
    browser.used_keys.borrow_mut().insert((LATENCY, key));
    *latency
}

/// The answer to a GET, with its body in one piece.
fn respond(cx: Context<'_>, address: String, is_navigation: Option<bool>) -> Result<Reply<Bytes>> {
    let ((status, headers, chunks, latency), interval) = respond_to(cx, "GET".to_owned(), address, is_navigation)?;
    let pauses = interval.saturating_mul(chunks.len().saturating_sub(1) as u32);
    let body = chunks.into_iter().flat_map(|chunk| chunk.0).collect();
    Ok((status, headers, Bytes(body), latency.saturating_add(pauses)))
}

/// Also gives the milliseconds from one chunk to the next.
fn respond_to(
    cx: Context<'_>,
    method: String,
    address: String,
    is_navigation: Option<bool>,
) -> Result<(Reply<Vec<Bytes>>, u32)> {
    let url = parse(cx, &address)?;
    if !matches!(url.scheme(), "http" | "https") {
        let found = |(kind, body): (String, Bytes)| {
            let length = (url.scheme() == "blob").then(|| ("content-length".to_owned(), body.0.len().to_string()));
            (200, length.into_iter().chain([("content-type".to_owned(), kind)]).collect(), vec![body], 0)
        };
        return Ok((local_urls::read(cx, &url)?.map(found).unwrap_or_default(), 0));
    }
    let (browser, latency) = (browser(cx), latency_of(cx, &method, &url));
    if let Some((key, responses)) = browser.page_config.scenario.responses.look_up(&method, &url) {
        let response = responses.nth(count_use(cx, (RESPONSES, key), responses.varies())?);
        note_request(cx, &method, &url, || Some((response.status(), response.headers(), response.chunks().concat())));
        let chunks = response.chunks().into_iter().map(|text| Bytes(text.into_bytes())).collect();
        return Ok(((response.status(), response.headers(), chunks, latency), response.interval));
    }
    let is_navigation = is_navigation == Some(true);
    if backend::port_for(cx, &method, &url, is_navigation).is_some() {
        let request = Request { method, url: url.into(), ..Request::default() };
        return Ok((reply_of(backend::exchange_now(cx, request, is_navigation)?, 0), 0));
    }
    if is_outside(cx, method.clone(), address)? {
        let request = Request { method, url: url.into(), ..Request::default() };
        return Ok((reply_of(outside::exchange_now(cx, request)?, latency), 0));
    }
    if !url.as_str().starts_with(ORIGIN) {
        let key = if method == "GET" { url.to_string() } else { format!("{} {url}", method.to_uppercase()) };
        let entry = serde_json::json!({ "responses": { key: { "status": 200, "body": "" } } });
        let advice = format!(
            "a simulated page reaches no outside host. Answer it from a recording with --har, or in a --scenario file: {entry}"
        );
        return Err(errors::unsupported(cx, &format!("A request to {url}"), &advice));
    }
    let fallback = || folder::fallback(cx).filter(|_| folder::read(cx, &url).is_none());
    let file = is_navigation.then(|| folder::page_for(cx, &url).or_else(fallback)).flatten();
    if let Some((status, headers, html)) = file.and_then(|file| Some(page_of(&folder::open_html(cx, &file, &url)?))) {
        note_request(cx, &method, &url, || Some(page_of(&html)));
        return Ok(((status, headers, vec![Bytes(html.into_bytes())], latency), 0));
    }
    note_request(cx, &method, &url, || None);
    let (kind, body) = folder::serve(cx, &url);
    let headers = vec![("content-type".to_owned(), kind)];
    Ok(((if body.is_some() { 200 } else { 404 }, headers, body.into_iter().map(Bytes).collect(), latency), 0))
}

/// Whether a real host answers, or a recording of one.
fn is_outside(cx: Context<'_>, method: String, address: String) -> Result<bool> {
    if address.starts_with(ORIGIN) {
        return Ok(false);
    }
    let Some(url) = Url::parse(&address).ok().filter(|url| matches!(url.scheme(), "http" | "https")) else {
        return Ok(false);
    };
    let is_ours =
        url.as_str().starts_with(ORIGIN) || browser(cx).page_config.scenario.responses.look_up(&method, &url).is_some();
    Ok(!is_ours && (agent::is_real(cx) || outside::uses_archive_for(cx, address)?))
}

/// Blocks until the scenario's server or an outside host has answered. Also gives the reason that goes with the status.
fn exchange_now(
    cx: Context<'_>,
    method: String,
    url: String,
    headers: Headers,
    body: Bytes,
    is_navigation: bool,
) -> Result<(Reply<Vec<Bytes>>, String)> {
    let port = backend::port_for(cx, &method, &parse(cx, &url)?, is_navigation);
    let request = Request { method, url, headers, body: body.0 };
    let parts = match port {
        Some(_) => backend::exchange_now(cx, request, is_navigation)?,
        None => outside::exchange_now(cx, request)?,
    };
    let reason = if let Some(Part::Head(head)) = parts.first() { head.status_text.clone() } else { String::new() };
    Ok((reply_of(parts, 0), reason))
}

fn reply_of(parts: Vec<Part>, latency: u32) -> Reply<Vec<Bytes>> {
    let (mut status, mut headers, mut chunks) = (NETWORK_ERROR, Vec::new(), Vec::new());
    for part in parts {
        match part {
            Part::Head(head) => (status, headers) = (head.status, head.headers),
            Part::Chunk(bytes) => chunks.push(Bytes(bytes)),
            Part::Failure(..) => status = NETWORK_ERROR,
            Part::End => {}
        }
    }
    (status, headers.into_iter().map(|(name, value)| (name.to_ascii_lowercase(), value)).collect(), chunks, latency)
}

/// Notes that a key of the scenario answers a request. If its answer `varies`, gives how many it has answered before.
pub(crate) fn count_use(cx: Context<'_>, key: (&'static str, usize), varies: bool) -> Result<usize> {
    let browser = browser(cx);
    browser.used_keys.borrow_mut().insert(key);
    if !varies {
        return Ok(0);
    }
    // A worker may have asked earlier.
    turns::yield_to_agents(cx)?;
    let mut counts = browser.requests.borrow_mut();
    let count = counts.entry(key).or_default();
    *count += 1;
    Ok(*count - 1)
}

/// Runs `callback` in a networking task, once part of a reply has arrived.
fn receive(cx: Context<'_>, part: String, usual: u32, callback: Callback) -> Result<()> {
    pending::expect(cx, expect_part(cx, &part, usual), PendingTask(Source::Networking, Task::Call(callback)));
    Ok(())
}

/// As [`receive`], for parts that must arrive in order.
fn receive_in_order(cx: Context<'_>, parts: Vec<(String, u32, Callback)>) -> Result<()> {
    let mut lane = None;
    for (part, usual, callback) in parts {
        let expected = expect_part(cx, &part, usual);
        lane.get_or_insert(Lane(REPLY_LANES | expected.job.serial));
        pending::expect(cx, Expected { lane, ..expected }, PendingTask(Source::Networking, Task::Call(callback)));
    }
    Ok(())
}

fn expect_part(cx: Context<'_>, part: &str, usual: u32) -> Expected {
    // A delivery comes from another process or thread of the browser, and not over the network.
    let (noun, kind) = match part {
        "blob" => ("file read", SlotKind::Delivery),
        "window" => ("fullscreen change", SlotKind::Delivery),
        "compositor" => ("start of an animation", SlotKind::Delivery),
        "upload" => ("upload", SlotKind::Network),
        "body" => ("response body", SlotKind::Network),
        "end" => ("response end", SlotKind::Network),
        "script" => ("script", SlotKind::Network),
        "image" => ("image", SlotKind::Network),
        "sheet" => ("style sheet", SlotKind::Network),
        "frame" => ("frame's page", SlotKind::Network),
        "page" => ("page", SlotKind::Network),
        _ => ("response", SlotKind::Network),
    };
    let job = agent::new_job(cx, Source::Networking, noun);
    let mut time = cx.state::<Timeline>();
    let longest = if kind == SlotKind::Delivery { time.bounds().lag } else { time.bounds().network };
    let from = time.update_time(job.site);
    Expected { to: time.current(), job, kind, lane: None, from, usual: usual.into(), longest }
}
