//! The tables of a scenario whose keys name requests.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use url::Url;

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

impl<T> JsonMembers<T> {
    /// A key is a URL or a path from the root, optionally after a method. Without a query it matches any query, and
    /// without a method any method. Gives the index and the value of the most exact key.
    pub fn look_up(&self, origin: &Url, method: &str, url: &Url) -> Option<(usize, &T)> {
        let mut bare = url.clone();
        bare.set_query(None);
        let exactness = |key: &str| {
            let (only, address) = match key.trim().split_once(char::is_whitespace) {
                Some((word, address)) if is_method(word) => (Some(word), address),
                _ => (None, key),
            };
            let mut address = origin.join(address).ok()?;
            address.set_fragment(None);
            let fits =
                only.is_none_or(|only| only.eq_ignore_ascii_case(method)) && (address == *url || address == bare);
            fits.then_some((address == *url, only.is_some()))
        };
        let fitting =
            self.0.iter().enumerate().filter_map(|(index, (key, value))| Some((exactness(key)?, index, value)));
        fitting.max_by_key(|found| found.0).map(|(_, index, value)| (index, value))
    }
}

/// A word in lower case that is not a known method is the start of a path with a space in it.
fn is_method(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_uppercase()) || METHODS.iter().any(|each| each.eq_ignore_ascii_case(word))
}
