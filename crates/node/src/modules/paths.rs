//! Absolute POSIX paths, and file URLs.

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use url::Url;

pub const ENCODED_SEPARATOR: &str = r#"must not include encoded "/" or "\" characters"#;

/// What Node escapes in a path, which is more than a URL parser would.
const ESCAPED: &AsciiSet = &{
    let mut set = CONTROLS.add(b' ');
    let mut marks: &[u8] = br##""#%<>?[\]^`{|}~"##;
    while let [mark, rest @ ..] = marks {
        set = set.add(*mark);
        marks = rest;
    }
    set
};

pub fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash.max(1))]
}

/// The folder itself, then each one above it.
pub fn ancestors(folder: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder), |folder| Some(folder_of(folder)).filter(|above| above.len() < folder.len()))
}

/// Follows `path` from `folder` by their text alone. The result has no dots and no trailing slash.
pub fn join(folder: &str, path: &str) -> String {
    let start = if path.starts_with('/') { "" } else { folder };
    let mut joined = String::with_capacity(start.len() + path.len() + 1);
    for part in start.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." => joined.truncate(joined.rfind('/').unwrap_or(0)),
            name => joined.extend(["/", name]),
        }
    }
    if joined.is_empty() { "/".to_owned() } else { joined }
}

pub fn is_path(specifier: &str) -> bool {
    matches!(specifier.split('/').next(), Some("" | "." | "..")) && !specifier.is_empty()
}

/// Where packages are looked for, nearest first.
pub fn package_folders(folder: &str) -> impl Iterator<Item = String> {
    ancestors(folder).filter(|folder| !folder.ends_with("/node_modules")).map(|folder| join(folder, "node_modules"))
}

pub fn file_url(path: &str) -> String {
    format!("file://{}", utf8_percent_encode(path, ESCAPED))
}

/// Follows a relative URL from a folder.
pub fn url_within(folder: &str, relative: &str) -> Url {
    let base = file_url(folder.trim_end_matches('/'));
    Url::parse(&format!("{base}/{relative}")).expect("a file URL with no host has no invalid form")
}

/// None if the URL escapes a separator, which would let one name stand for several.
pub fn path_of(url: &Url) -> Option<String> {
    let lower = url.path().to_ascii_lowercase();
    let is_plain = !lower.contains("%2f") && !lower.contains("%5c");
    is_plain.then(|| percent_decode_str(url.path()).decode_utf8_lossy().into_owned())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn nothing_is_above_the_root() {
        assert_eq!(join("/a", "../../b/./"), "/b");
        assert_eq!(ancestors("/a/b").collect::<Vec<_>>(), ["/a/b", "/a", "/"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_path_survives_being_a_url(folder in r"/dir[\x01-\x7fé😀&&[^/\\]]{0,12}") {
            prop_assert_eq!(path_of(&url_within(&folder, "./a%20b.js")), Some(format!("{folder}/a b.js")));
        }
    }
}
