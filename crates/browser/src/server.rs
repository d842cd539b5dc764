//! The network as a page sees it: its folder at a virtual origin, and the scenario's responses.

use std::path::{Path, PathBuf};

use everytick_engine::{Bytes, Callback, Context, NativeModule, Result, natives};
use everytick_loop::browser::Source;
use everytick_loop::{Expected, SlotKind, Timeline};
use everytick_web::agent::{self, errors};
use everytick_web::{Ending, Entry};
use everytick_world::Files;
use url::Url;

use crate::driver::{self, Task};
use crate::scenario::Fixture;
use crate::{browser, local_urls};

const ORIGIN: &str = "http://localhost/";

pub(crate) const NATIVES: NativeModule = natives!("browser/server.native", {
    "respond" => respond,
    "receive" => receive,
});

/// A status (0 for a network error), headers, a body, and how many milliseconds it usually takes.
type Reply = (u16, Vec<(String, String)>, Bytes, u32);

/// The URL and the text of the page.
pub(crate) fn open_page(cx: Context<'_>) -> Result<(String, String)> {
    let (execution, browser) = (agent::execution(cx), browser(cx));
    let root = &browser.surroundings.root;
    let shown_root = root.strip_prefix(&execution.program.cwd).unwrap_or(root).join("");
    execution.sources.borrow_mut().shorten(ORIGIN.to_owned(), shown_root.display().to_string());
    let url = entry_url(&execution.program.entry, root);
    if browser.surroundings.is_bare_script {
        let kind = if url.path().ends_with(".mjs") { " type=\"module\"" } else { "" };
        let source = url.as_str().replace('&', "&amp;");
        return Ok((ORIGIN.to_owned(), format!("<!doctype html><body><script{kind} src=\"{source}\"></script>")));
    }
    let Some(bytes) = read(cx, &url) else {
        return Err(agent::end(cx, Ending::Failed("the page cannot be read from its root. Check --root.".to_owned())));
    };
    let html = everytick_dom::decode_page(&bytes).to_string();
    execution.sources.borrow_mut().add_text(url.as_str(), html.as_str().into(), (1, 1));
    Ok((url.into(), html))
}

fn origin() -> Url {
    Url::parse(ORIGIN).unwrap_or_else(|_| unreachable!("the origin is a URL"))
}

fn entry_url(entry: &Entry, root: &Path) -> Url {
    let path = match entry {
        Entry::File(path) => path.strip_prefix(root).unwrap_or(path),
        Entry::Source { name, .. } => Path::new(name),
    };
    let mut url = origin();
    if let Ok(mut segments) = url.path_segments_mut() {
        segments.clear().extend(path.iter().map(|name| name.to_string_lossy()));
    }
    url
}

fn respond(cx: Context<'_>, address: String) -> Result<Reply> {
    let mut url = Url::parse(&address).map_err(|error| cx.throw_type_error(format!("{address}: {error}")))?;
    url.set_fragment(None);
    if !matches!(url.scheme(), "http" | "https") {
        let found = |(kind, body)| (200, vec![("content-type".to_owned(), kind)], body, 0);
        return Ok(local_urls::read(cx, &url)?.map(found).unwrap_or_default());
    }
    let browser = browser(cx);
    let scenario = &browser.surroundings.scenario;
    let latency = look_up(&scenario.latency, &url).copied().unwrap_or(0);
    if let Some(fixture) = look_up(&scenario.responses, &url) {
        return Ok(from_fixture(fixture, latency));
    }
    if !url.as_str().starts_with(ORIGIN) {
        let entry = serde_json::json!({ "responses": { url.as_str(): { "status": 200, "body": "" } } });
        let advice = format!("a simulated page reaches no outside host. Answer it in a --scenario file: {entry}");
        return Err(errors::unsupported(cx, &format!("A request to {url}"), &advice));
    }
    let kind = mime_guess::from_path(url.path()).first_raw().unwrap_or("text/plain");
    let body = read(cx, &url);
    let headers = vec![("content-type".to_owned(), format!("{kind}; charset=utf-8"))];
    Ok((if body.is_some() { 200 } else { 404 }, headers, Bytes(body.unwrap_or_default()), latency))
}

/// A key is a URL, or a path from the root. One with no query stands for any query.
fn look_up<'a, T>(table: &'a std::collections::BTreeMap<String, T>, url: &Url) -> Option<&'a T> {
    let find = |url: &Url| table.iter().find(|(key, _)| origin().join(key).as_ref() == Ok(url)).map(|(_, found)| found);
    find(url).or_else(|| {
        let mut bare = url.clone();
        bare.set_query(None);
        find(&bare)
    })
}

fn from_fixture(fixture: &Fixture, latency: u32) -> Reply {
    let (kind, body) = match &fixture.body {
        serde_json::Value::Null => ("text/plain", String::new()),
        serde_json::Value::String(text) => ("text/plain", text.clone()),
        json => ("application/json", json.to_string()),
    };
    let mut headers: Vec<_> =
        fixture.headers.iter().map(|(name, value)| (name.to_lowercase(), value.clone())).collect();
    if !headers.iter().any(|(name, _)| name == "content-type") {
        headers.push(("content-type".to_owned(), kind.to_owned()));
    }
    (fixture.status.unwrap_or(200), headers, Bytes(body.into_bytes()), latency)
}

fn read(cx: Context<'_>, url: &Url) -> Option<Vec<u8>> {
    let (execution, browser) = (agent::execution(cx), browser(cx));
    let root = &browser.surroundings.root;
    if let entry @ Entry::Source { text, .. } = &execution.program.entry
        && entry_url(entry, root) == *url
    {
        return Some(text.clone().into_bytes());
    }
    let relative = percent_encoding::percent_decode_str(url.path()).decode_utf8_lossy();
    let index = if relative.ends_with('/') { "index.html" } else { "" };
    let path = root.join(PathBuf::from(format!("{}{index}", relative.trim_start_matches('/'))));
    let mut files = cx.state::<Files>();
    // Neither an encoded `..` nor a link leads out of the root.
    let real = files.realpath(&path).ok().filter(|real| real.starts_with(root))?;
    files.read_whole(&real).ok().map(|bytes| bytes.to_vec())
}

/// Runs `callback` in a networking task, once part of a reply has arrived.
fn receive(cx: Context<'_>, part: String, usual: u32, callback: Callback) -> Result<()> {
    let noun = match part.as_str() {
        "body" => "response body",
        "script" => "script",
        _ => "response",
    };
    let job = agent::new_job(cx, Source::Networking.name(), noun);
    let expected = {
        let mut time = cx.state::<Timeline>();
        let (to, from, longest) = (time.current(), time.mark(job.site), time.bounds().network);
        Expected { to, job, kind: SlotKind::Network, lane: None, from, usual: usual.into(), longest }
    };
    driver::send(cx, expected, Source::Networking, Task::Call(callback));
    Ok(())
}
