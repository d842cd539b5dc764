//! HTTP Archives: the exchanges of a real run, kept so that a simulated run can answer from them.
//!
//! <http://www.softwareishard.com/blog/har-12-spec/>

mod archive;
mod container;
mod credentials;
mod entries;
mod fields;
mod forms;
mod matching;
mod recorder;
mod saved;
mod text;
mod writing;

pub use archive::{Archive, ReplayedResponse};
pub use matching::UsedEntries;
pub use recorder::{ExchangeId, Recorder};
use url::Url;

/// What our recordings have in `creator.name`.
const CREATOR: &str = "everytick";
/// The code in the `_error` of an exchange that the program gave up.
const HUNG_UP: &str = "ABORT_ERR";

/// A URL without what is never sent as part of it. None if it is not one of HTTP.
fn url_as_sent(url: &str) -> Option<Url> {
    let mut url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
    url.set_fragment(None);
    url.set_username("").and_then(|()| url.set_password(None)).ok()?;
    Some(url)
}
