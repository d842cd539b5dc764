//! The tables of a scenario whose keys name requests.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use url::Url;

const METHODS: [&str; 7] = ["DELETE", "GET", "HEAD", "OPTIONS", "PATCH", "POST", "PUT"];

/// The members of a JSON object, sorted by name. Unlike a map, it keeps those that have the same name.
#[derive(Clone, Debug)]
pub(crate) struct Members<T>(pub Vec<(String, T)>);

impl<T> Default for Members<T> {
    fn default() -> Self {
        Members(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Members<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Reader<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for Reader<T> {
            type Value = Members<T>;

            fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str("an object")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Members<T>, A::Error> {
                let members = std::iter::from_fn(|| map.next_entry().transpose());
                let mut members: Vec<(String, T)> = members.collect::<Result<_, _>>()?;
                members.sort_by(|a, b| a.0.cmp(&b.0));
                Ok(Members(members))
            }
        }
        deserializer.deserialize_map(Reader(PhantomData))
    }
}

impl<T> Members<T> {
    /// A key is a URL or a path from the root, which may follow a method. One with no query stands for any query, and
    /// one with no method for any method. The most exact key wins, and is given by its place.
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
            self.0.iter().enumerate().filter_map(|(place, (key, value))| Some((exactness(key)?, place, value)));
        fitting.max_by_key(|found| found.0).map(|(_, place, value)| (place, value))
    }
}

/// Any other word in lower case begins a path with a space in it.
fn is_method(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_uppercase()) || METHODS.iter().any(|each| each.eq_ignore_ascii_case(word))
}
