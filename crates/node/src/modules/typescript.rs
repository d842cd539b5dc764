//! Runs the TypeScript type stripper, on a stack that is deep enough for the file's nesting.

use everytick_engine::{Context, Result, fiber};
use everytick_runtime::agent::end;
use everytick_runtime::{Ending, Run};

use super::resolver::ResolveError;
use super::tokens::{is_name, tokenize};
use super::{Resolution, paths};

const DEEPEST_TYPESCRIPT: usize = 200_000;
/// Only the pages that the parser uses cost memory.
const STACK_PER_LEVEL: usize = 4096;

/// After a semicolon or a closing brace, these go on with what came before.
const CONTINUING: [&str; 8] = ["else", "while", "catch", "finally", "as", "satisfies", "in", "instanceof"];

/// The original text is registered, so that errors and reports show it as it was written.
pub(super) fn strip_types(cx: Context<'_>, path: String, source: String) -> Result<Resolution<String>> {
    let (run, text) = (Run::of(cx), std::sync::Arc::<str>::from(source));
    let mut sources = run.sources.borrow_mut();
    for name in [&paths::file_url(&path), &path] {
        sources.add_text(name, text.clone(), (1, 1));
    }
    // The parser recurses without a limit of its own.
    let depth = most_depth(&text);
    if depth > DEEPEST_TYPESCRIPT {
        return Err(
            cx.throw_range_error(format!("{path} has a statement too long or too deep to erase its types. Split it."))
        );
    }
    let stripped = fiber::on_stack_of(depth * STACK_PER_LEVEL, || everytick_typescript::strip(&text));
    Ok(Resolution(stripped.map_err(|error| end(cx, Ending::Failed(error.to_string())))?.map_err(|refusal| {
        let before = &text[..text.floor_char_boundary(refusal.offset)];
        let (line, column) =
            (before.split('\n').count(), before.bytes().rev().take_while(|&each| each != b'\n').count());
        let code = if refusal.is_valid { "ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX" } else { "ERR_INVALID_TYPESCRIPT_SYNTAX" };
        ResolveError {
            code,
            message: format!("{}\n{}", refusal.message, sources.excerpt(&path, line as u32, column as u32 + 1)),
        }
    })))
}

/// An upper bound on how deep a parser recurses. Any token may open a level, which lasts until its statement, list item
/// or bracket ends.
fn most_depth(source: &str) -> usize {
    let tokens = tokenize(source);
    let (mut starts, mut depth, mut most) = (Vec::new(), 0, 0);
    for (&token, &next) in tokens.iter().zip(tokens.iter().skip(1).chain([&""])) {
        if token.starts_with([')', ']', '}']) {
            depth = starts.pop().unwrap_or(0);
        }
        depth += 1;
        most = depth.max(most);
        let ends_statement = (token == ";" || (token == "}" && is_name(next))) && !CONTINUING.contains(&next);
        if token == "," || ends_statement {
            depth = starts.last().copied().unwrap_or(0);
        } else if matches!(token, "(" | "[" | "{") || token.ends_with("${") {
            starts.push(depth);
        }
    }
    most
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nesting_counts_and_length_does_not() {
        for level in ["(", "!", "a => ", "`${", "A<", "1 + ", "a ? {} : ", "if (a) b; else ", "if (a) {} else ", "[1, "]
        {
            assert!(most_depth(&level.repeat(1000)) >= 1000, "{level}");
        }
        for item in ["a = f(`${b}c`);", "function f() { return 1 }\n", "{ a: [1] }, ", "')';"] {
            assert!(most_depth(&item.repeat(1000)) < 20, "{item}");
        }
    }
}
