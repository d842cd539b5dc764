//! How deep a parser may recurse on a text, judged from its tokens.

use super::tokens::{is_name, tokenize};

/// After a semicolon or a closing brace, these go on with what came before.
const CONTINUING: [&str; 8] = ["else", "while", "catch", "finally", "as", "satisfies", "in", "instanceof"];

/// Any token may open a level, which lasts until its statement, list item or bracket ends.
pub fn most_depth(source: &str) -> usize {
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
