//! The network as a page sees it: its folder at a virtual origin, and the scenario's responses.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use everytick_engine::{Bytes, Callback, Context, NativeModule, Result, natives};
use everytick_loop::browser::Source;
use everytick_loop::{Act, Expected, Lane, Response, SlotKind, Timeline};
use everytick_runtime::agent::{self, errors, turns};
use everytick_runtime::pending;
use everytick_runtime::{Ending, Entry, Run};
use everytick_web::outside;
use everytick_world::Files;
use everytick_world::http::{Headers, Part, Request};
use url::Url;

use crate::driver::{PendingTask, Task};
use crate::scenario::responses::NETWORK_ERROR;
use crate::scenario::{LATENCY, RESPONSES};
use crate::{browser, local_urls};

const ORIGIN: &str = "http://localhost/";
const INDEX: &str = "index.html";
const INHERIT_CHARSET: [&str; 2] = ["text/javascript", "text/css"];
/// Keeps the lanes of replies apart from those of ports.
const REPLY_LANES: u64 = 1 << 62;

pub(crate) const NATIVES: NativeModule = natives!("browser/server.native", {
    "respond" => respond,
    "respondTo" => respond_to,
    "askOutside" => ask_outside,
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
    let root = &browser.page_config.root;
    let shown_root = root.strip_prefix(&run.config.cwd).unwrap_or(root).join("");
    run.sources.borrow_mut().shorten(ORIGIN.to_owned(), shown_root.display().to_string());
    let url = entry_url(&run.config.entry, root);
    if browser.page_config.is_bare_script {
        let kind = if url.path().to_ascii_lowercase().ends_with(".mjs") { " type=\"module\"" } else { "" };
        let source = url.as_str().replace('&', "&amp;");
        let html = format!("<!doctype html><body><script{kind} src=\"{source}\"></script>");
        note_request(cx, "GET", origin(), || Some(page_of(&html)));
        return Ok((ORIGIN.to_owned(), html));
    }
    let Some(bytes) = read(cx, &url) else {
        return Err(agent::end(cx, Ending::Failed("the page cannot be read from its root. Check --root.".to_owned())));
    };
    let html = everytick_dom::decode_page(&bytes).to_string();
    run.sources.borrow_mut().add_text(url.as_str(), html.as_str().into(), (1, 1));
    note_request(cx, "GET", &url, || matches!(run.config.entry, Entry::Source { .. }).then(|| page_of(&html)));
    Ok((url.into(), html))
}

fn page_of(html: &str) -> Response {
    (200, vec![("content-type".to_owned(), "text/html; charset=utf-8".to_owned())], html.to_owned())
}

fn note_request(cx: Context<'_>, method: &str, url: &Url, response: impl FnOnce() -> Option<Response>) {
    let request = || Act::Request { method: method.to_uppercase(), url: url.to_string(), response: response() };
    cx.state::<Timeline>().note_step(request);
}

fn origin() -> &'static Url {
    static PARSED: LazyLock<Url> =
        LazyLock::new(|| Url::parse(ORIGIN).unwrap_or_else(|_| unreachable!("the origin is a URL")));
    &PARSED
}

fn entry_url(entry: &Entry, root: &Path) -> Url {
    let path = match entry {
        Entry::File(path) => path.strip_prefix(root).unwrap_or(path),
        Entry::Source { name, .. } => Path::new(name),
    };
    let mut url = origin().clone();
    if let Ok(mut segments) = url.path_segments_mut() {
        segments.clear().extend(path.iter().map(|name| name.to_string_lossy()));
    }
    url
}

/// The answer to a GET, with its body in one piece.
fn respond(cx: Context<'_>, address: String) -> Result<Reply<Bytes>> {
    let ((status, headers, chunks, latency), interval) = respond_to(cx, "GET".to_owned(), address)?;
    let pauses = interval.saturating_mul(chunks.len().saturating_sub(1) as u32);
    let body = chunks.into_iter().flat_map(|chunk| chunk.0).collect();
    Ok((status, headers, Bytes(body), latency.saturating_add(pauses)))
}

/// Also gives the milliseconds from one chunk to the next.
fn respond_to(cx: Context<'_>, method: String, address: String) -> Result<(Reply<Vec<Bytes>>, u32)> {
    let mut url = Url::parse(&address).map_err(|error| cx.throw_type_error(format!("{address}: {error}")))?;
    url.set_fragment(None);
    if !matches!(url.scheme(), "http" | "https") {
        let found = |(kind, body): (String, Bytes)| {
            let length = (url.scheme() == "blob").then(|| ("content-length".to_owned(), body.0.len().to_string()));
            (200, length.into_iter().chain([("content-type".to_owned(), kind)]).collect(), vec![body], 0)
        };
        return Ok((local_urls::read(cx, &url)?.map(found).unwrap_or_default(), 0));
    }
    let browser = browser(cx);
    let scenario = &browser.page_config.scenario;
    let (latency, response) =
        (scenario.latency.look_up(origin(), &method, &url), scenario.responses.look_up(origin(), &method, &url));
    let used = [latency.map(|found| (LATENCY, found.0)), response.map(|found| (RESPONSES, found.0))];
    browser.used_keys.borrow_mut().extend(used.into_iter().flatten());
    let latency = latency.map_or(0, |found| *found.1);
    if let Some((key, responses)) = response {
        let response = responses.nth(if responses.varies() { count_request(cx, key)? } else { 0 });
        note_request(cx, &method, &url, || Some((response.status(), response.headers(), response.chunks().concat())));
        let chunks = response.chunks().into_iter().map(|text| Bytes(text.into_bytes())).collect();
        return Ok(((response.status(), response.headers(), chunks, latency), response.interval));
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
    note_request(cx, &method, &url, || None);
    let name = if url.path().ends_with('/') { INDEX } else { url.path() };
    let kind = mime_guess::from_path(name).first_raw().unwrap_or("text/plain");
    let body =
        read(cx, &url).map(|body| if INHERIT_CHARSET.contains(&kind) { from_charset_of_page(cx, body) } else { body });
    let headers = vec![("content-type".to_owned(), format!("{kind}; charset=utf-8"))];
    Ok(((if body.is_some() { 200 } else { 404 }, headers, body.into_iter().map(Bytes).collect(), latency), 0))
}

/// Scripts and style sheets are in the charset that their page declares, and are served as UTF-8.
fn from_charset_of_page(cx: Context<'_>, body: Vec<u8>) -> Vec<u8> {
    let page = entry_url(&Run::of(cx).config.entry, &browser(cx).page_config.root);
    let charset =
        if body.is_ascii() { None } else { read(cx, &page).and_then(|page| everytick_dom::declared_encoding(&page)) };
    charset.map(|charset| charset.decode(&body).0.into_owned().into_bytes()).unwrap_or(body)
}

/// Whether a real host answers, or a recording of one.
fn is_outside(cx: Context<'_>, method: String, address: String) -> Result<bool> {
    if address.starts_with(ORIGIN) {
        return Ok(false);
    }
    let Some(mut url) = Url::parse(&address).ok().filter(|url| matches!(url.scheme(), "http" | "https")) else {
        return Ok(false);
    };
    url.set_fragment(None);
    let is_ours = url.as_str().starts_with(ORIGIN)
        || browser(cx).page_config.scenario.responses.look_up(origin(), &method, &url).is_some();
    Ok(!is_ours && (agent::is_real(cx) || outside::uses_archive_for(cx, address)?))
}

/// Blocks until an outside host has answered. Also gives the reason that goes with the status.
fn ask_outside(
    cx: Context<'_>,
    method: String,
    url: String,
    headers: Headers,
    body: Bytes,
) -> Result<(Reply<Vec<Bytes>>, String)> {
    let parts = outside::exchange_now(cx, Request { method, url, headers, body: body.0 })?;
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

/// How many requests the scenario has answered under `key` before this one.
fn count_request(cx: Context<'_>, key: usize) -> Result<usize> {
    // A worker may have asked earlier.
    turns::yield_to_agents(cx)?;
    let browser = browser(cx);
    let mut counts = browser.requests.borrow_mut();
    let count = counts.entry(key).or_default();
    *count += 1;
    Ok(*count - 1)
}

fn read(cx: Context<'_>, url: &Url) -> Option<Vec<u8>> {
    let (run, browser) = (Run::of(cx), browser(cx));
    let root = &browser.page_config.root;
    if let entry @ Entry::Source { text, .. } = &run.config.entry
        && entry_url(entry, root) == *url
    {
        return Some(text.clone().into_bytes());
    }
    let relative = percent_encoding::percent_decode_str(url.path()).decode_utf8_lossy();
    let index = if relative.ends_with('/') { INDEX } else { "" };
    let path = root.join(PathBuf::from(format!("{}{index}", relative.trim_start_matches('/'))));
    let mut files = cx.state::<Files>();
    // Neither an encoded `..` nor a link leads out of the root.
    let real = files.realpath(&path).ok().filter(|real| real.starts_with(root))?;
    files.read_whole(&real).ok().map(|bytes| bytes.to_vec())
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
        _ => ("response", SlotKind::Network),
    };
    let job = agent::new_job(cx, Source::Networking, noun);
    let mut time = cx.state::<Timeline>();
    let longest = if kind == SlotKind::Delivery { time.bounds().lag } else { time.bounds().network };
    let from = time.update_time(job.site);
    Expected { to: time.current(), job, kind, lane: None, from, usual: usual.into(), longest }
}
