//! The folder that is served to a page, at a virtual origin.

use std::path::Path;
use std::sync::LazyLock;

use everytick_engine::Context;
use everytick_runtime::{Entry, Run};
use everytick_world::Files;
use url::Url;

use crate::browser;

pub(crate) const ORIGIN: &str = "http://localhost/";
pub const INDEX: &str = "index.html";
const INHERIT_CHARSET: [&str; 2] = ["text/javascript", "text/css"];

/// What a user has named as the program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EntryKind {
    Page,
    /// It runs in an empty page.
    Script,
    /// The entry is its `index.html`, which also answers for the routes of a single-page app.
    Folder,
}

pub(crate) fn origin() -> &'static Url {
    static PARSED: LazyLock<Url> =
        LazyLock::new(|| Url::parse(ORIGIN).unwrap_or_else(|_| unreachable!("the origin is a URL")));
    &PARSED
}

/// The URL of the entry's file.
pub(crate) fn entry_url(cx: Context<'_>) -> Url {
    let (run, browser) = (Run::of(cx), browser(cx));
    let path = match &run.config.entry {
        Entry::File(path) => path.strip_prefix(&browser.page_config.root).unwrap_or(path),
        Entry::Source { name, .. } => Path::new(name),
    };
    let mut url = origin().clone();
    if let Ok(mut segments) = url.path_segments_mut() {
        segments.clear().extend(path.iter().map(|name| name.to_string_lossy()));
    }
    url
}

pub(crate) fn read(cx: Context<'_>, url: &Url) -> Option<Vec<u8>> {
    let (run, browser) = (Run::of(cx), browser(cx));
    let root = &browser.page_config.root;
    if let Entry::Source { text, .. } = &run.config.entry
        && entry_url(cx).path() == url.path()
    {
        return Some(text.clone().into_bytes());
    }
    let relative = percent_encoding::percent_decode_str(url.path()).decode_utf8_lossy();
    let index = if relative.ends_with('/') { INDEX } else { "" };
    let path = root.join(format!("{}{index}", relative.trim_start_matches('/')));
    let mut files = cx.state::<Files>();
    // Neither an encoded `..` nor a link leads out of the root.
    let real = files.realpath(&path).ok().filter(|real| real.starts_with(root))?;
    files.read_whole(&real).ok().map(|bytes| bytes.to_vec())
}

/// The file's content type, and its content if it exists.
pub(crate) fn serve(cx: Context<'_>, url: &Url) -> (String, Option<Vec<u8>>) {
    let name = if url.path().ends_with('/') { INDEX } else { url.path() };
    let kind = mime_guess::from_path(name).first_raw().unwrap_or("text/plain");
    let in_utf8 = |body| if INHERIT_CHARSET.contains(&kind) { from_charset_of_page(cx, body) } else { body };
    (format!("{kind}; charset=utf-8"), read(cx, url).map(in_utf8))
}

/// Scripts and style sheets are in the charset that their page declares, and are served as UTF-8.
fn from_charset_of_page(cx: Context<'_>, body: Vec<u8>) -> Vec<u8> {
    let declared = || everytick_dom::declared_encoding(&read(cx, &entry_url(cx))?);
    let charset = if body.is_ascii() { None } else { declared() };
    charset.map(|charset| charset.decode(&body).0.into_owned().into_bytes()).unwrap_or(body)
}

/// The HTML file that a navigation to `url` gets. As on a static host, `/a` finds `a.html` or `a/index.html`.
pub(crate) fn page_for(cx: Context<'_>, url: &Url) -> Option<Url> {
    let path = url.path().trim_end_matches('/');
    let is_html = mime_guess::from_path(path).first_raw() == Some("text/html");
    let paths = if is_html { vec![path.to_owned()] } else { vec![format!("{path}/{INDEX}"), format!("{path}.html")] };
    let at = |path: &String| Url::parse(&format!("{ORIGIN}{}", path.trim_start_matches('/'))).ok();
    paths.iter().filter_map(at).find(|file| read(cx, file).is_some())
}

/// The HTML file for a route that has none of its own.
pub(crate) fn fallback(cx: Context<'_>) -> Option<Url> {
    (browser(cx).page_config.entry == EntryKind::Folder).then(|| entry_url(cx))
}

/// The text of the HTML `file`, which is to be shown at `url`.
pub(crate) fn open_html(cx: Context<'_>, file: &Url, url: &Url) -> Option<String> {
    let html = everytick_dom::decode_page(&read(cx, file)?).to_string();
    let run = Run::of(cx);
    let mut sources = run.sources.borrow_mut();
    sources.add_text(url.as_str(), html.as_str().into(), (1, 1));
    sources.add_alias(url.as_str(), file.as_str());
    Some(html)
}
