//! `node/fs/glob.native`: glob patterns, as the search for test files reads them.

use everytick_engine::{Context, NativeModule, Result, natives};
use everytick_project::glob::{self, Segment};
use everytick_runtime::agent::errors;

pub(crate) const NATIVES: NativeModule = natives!("node/fs/glob.native", {
    "alternatives" => alternatives,
    "select" => select,
    "fits" => |_: Context<'_>, pattern: String, path: String| Ok(glob::fits(&pattern, &path)),
});

/// The segments of each alternative of the pattern's braces, and whether each is to be taken as it is.
fn alternatives(cx: Context<'_>, pattern: String) -> Result<Vec<Vec<(String, bool)>>> {
    let refuse = |problem: String| errors::unsupported(cx, &format!("The pattern {pattern}"), &problem);
    let segment =
        |text: &str| Ok((text.to_owned(), matches!(Segment::parse(text).map_err(refuse)?, Segment::Literal(_))));
    glob::alternatives(&pattern).map_err(refuse)?.iter().map(|each| each.split('/').map(segment).collect()).collect()
}

/// Which of the names fit one segment.
fn select(_: Context<'_>, segment: String, names: Vec<String>) -> Result<Vec<bool>> {
    let Ok(Segment::Wildcard(tokens)) = Segment::parse(&segment) else { return Ok(vec![false; names.len()]) };
    Ok(names.iter().map(|name| glob::is_match(&tokens, name)).collect())
}
