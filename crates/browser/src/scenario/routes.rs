//! The tables of a scenario whose keys name requests.

use std::fmt;
use std::marker::PhantomData;

use regex_lite::Regex;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use url::Url;

use crate::folder::origin;

const METHODS: [&str; 7] = ["DELETE", "GET", "HEAD", "OPTIONS", "PATCH", "POST", "PUT"];

/// The members of a JSON object, sorted by name. Unlike a map, it keeps those that have the same name.
#[derive(Clone, Debug)]
pub(crate) struct JsonMembers<T>(pub Vec<(String, T)>);

impl<T> Default for JsonMembers<T> {
    fn default() -> Self {
        JsonMembers(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for JsonMembers<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct MembersVisitor<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for MembersVisitor<T> {
            type Value = JsonMembers<T>;

            fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str("an object")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<JsonMembers<T>, A::Error> {
                let members = std::iter::from_fn(|| map.next_entry().transpose());
                let mut members: Vec<(String, T)> = members.collect::<Result<_, _>>()?;
                members.sort_by(|a, b| a.0.cmp(&b.0));
                Ok(JsonMembers(members))
            }
        }
        deserializer.deserialize_map(MembersVisitor(PhantomData))
    }
}

/// A key is a URL or a path from the root, optionally after a method. Without a query it matches any query, and without a
/// method any method.
#[derive(Clone, Debug)]
pub(crate) struct Routes<T>(Vec<Route<T>>);

#[derive(Clone, Debug)]
struct Route<T> {
    key: String,
    method: Option<String>,
    address: Option<Url>,
    /// If the key has a `*`.
    pattern: Option<Regex>,
    value: T,
}

impl<T> Default for Routes<T> {
    fn default() -> Self {
        Routes(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Routes<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let members = JsonMembers::deserialize(deserializer)?;
        Ok(Routes(members.0.into_iter().map(|(key, value)| Route::new(key, value)).collect()))
    }
}

impl<T> Route<T> {
    fn new(key: String, value: T) -> Route<T> {
        let (method, written) = match key.trim().split_once(char::is_whitespace) {
            Some((word, address)) if is_method(word) => (Some(word.to_owned()), address.trim()),
            _ => (None, &*key),
        };
        let address = origin().join(written).ok().map(as_requested);
        let whole = address.as_ref().filter(|_| !written.starts_with("**")).map_or(written, Url::as_str);
        let pattern = whole.contains('*').then(|| glob(whole, whole.find('?').unwrap_or(whole.len()))).flatten();
        Route { key, method, address, pattern, value }
    }

    /// Greater for a more specific key. None if it does not match.
    fn specificity(&self, method: &str, url: &Url, bare: &Url) -> Option<impl Ord + Copy + use<T>> {
        let is = |url: &Url| self.address.as_ref() == Some(url);
        let matches = |url: &Url| self.pattern.as_ref().is_some_and(|pattern| pattern.is_match(url.as_str()));
        let is_literal = is(url) || is(bare);
        let fits = self.method.as_ref().is_none_or(|only| only.eq_ignore_ascii_case(method))
            && (is_literal || matches(url) || matches(bare));
        let has_query = is(url) || !is_literal && self.key.contains('?');
        let length =
            self.key.len() - self.key.matches('*').count() - self.method.as_ref().map_or(0, |only| only.len() + 1);
        fits.then_some((has_query, is_literal, if is_literal { 0 } else { length }, self.method.is_some()))
    }
}

impl<T> Routes<T> {
    /// Gives the index and the value of the most specific key.
    pub fn look_up(&self, method: &str, url: &Url) -> Option<(usize, &T)> {
        if self.0.is_empty() {
            return None;
        }
        let url = as_requested(url.clone());
        let mut bare = url.clone();
        bare.set_query(None);
        let rated = |(index, route): (usize, &Route<T>)| Some((route.specificity(method, &url, &bare)?, index));
        let (_, index) = self.0.iter().enumerate().filter_map(rated).max()?;
        Some((index, &self.0[index].value))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.0.iter().map(|route| (&*route.key, &route.value))
    }
}

/// A request has no fragment, and that of a WebSocket is one of HTTP.
pub(crate) fn as_requested(mut url: Url) -> Url {
    url.set_fragment(None);
    if let Some(rest) = url.scheme().strip_prefix("ws") {
        url.set_scheme(&format!("http{rest}")).ok();
    }
    url
}

/// `**` stands for any text. So does `*`, except that within the first `path_length` bytes it stops at a `/` or a `?`.
pub(super) fn glob(pattern: &str, path_length: usize) -> Option<Regex> {
    let (path, rest) = pattern.split_at(path_length);
    let with = |text: &str, star: &str| Vec::from_iter(text.split('*').map(regex_lite::escape)).join(star);
    let path = Vec::from_iter(path.split("**").map(|part| with(part, "[^/?]*"))).join(".*");
    Regex::new(&format!("(?s)^{path}{}$", with(rest, ".*"))).ok()
}

/// A word in lower case that is not a known method is the start of a path with a space in it.
fn is_method(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_uppercase()) || METHODS.iter().any(|each| each.eq_ignore_ascii_case(word))
}
