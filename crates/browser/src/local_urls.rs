//! `browser/local-urls.native`: `data:` and `blob:` URLs, which are answered without a network.

use std::sync::{Arc, Mutex};

use data_url::DataUrl;
use everytick_engine::{Bytes, Context, NativeModule, Result, natives};
use everytick_runtime::agent::turns;
use everytick_world::lock;
use rustc_hash::FxHashMap;
use url::Url;

use crate::browser;

pub(crate) const NATIVES: NativeModule = natives!("browser/local-urls.native", {
    "addBlobUrl" => add_blob_url,
    "removeBlobUrl" => remove_blob_url,
});

/// A content type and a body.
type Resource = (String, Bytes);

pub(crate) type BlobUrls = Arc<Mutex<FxHashMap<String, Resource>>>;

/// Gives nothing for a URL that is malformed, revoked or of another scheme.
pub(crate) fn read(cx: Context<'_>, url: &Url) -> Result<Option<Resource>> {
    if let Ok(data) = DataUrl::process(url.as_str()) {
        return Ok(data.decode_to_vec().ok().map(|(body, _)| (data.mime_type().to_string(), Bytes(body))));
    }
    turns::yield_to_agents(cx)?;
    Ok(lock(&browser(cx).blob_urls).get(url.as_str()).cloned())
}

fn add_blob_url(cx: Context<'_>, url: String, kind: String, body: Bytes) -> Result<()> {
    lock(&browser(cx).blob_urls).insert(url, (kind, body));
    Ok(())
}

fn remove_blob_url(cx: Context<'_>, url: String) -> Result<()> {
    turns::yield_to_agents(cx)?;
    lock(&browser(cx).blob_urls).remove(&url);
    Ok(())
}
