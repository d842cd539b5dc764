//! HTTP Archives: the exchanges of a real run, kept so that a simulated run can answer from them.
//!
//! <http://www.softwareishard.com/blog/har-12-spec/>

mod archive;
mod recorder;

pub use archive::Archive;
pub use recorder::Recorder;
use url::Url;

/// A URL without what is never sent as part of it.
fn as_sent(url: &str) -> Option<Url> {
    let mut url = Url::parse(url).ok()?;
    url.set_fragment(None);
    url.set_username("").and_then(|()| url.set_password(None)).ok()?;
    Some(url)
}
