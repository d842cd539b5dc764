//! Glob patterns as Node reads them: wildcards, classes, braces, and groups such as `@(test|spec)`.

use std::collections::BTreeSet;
use std::iter::Peekable;
use std::str::Chars;

use regex_lite::Regex;

const MOST_ALTERNATIVES: usize = 1000;
const DEEPEST_GROUP: usize = 4;

/// What stands between two slashes.
pub enum Segment {
    Literal(String),
    /// `**`: any number of folders.
    Globstar,
    Wildcard(Vec<Token>),
}

pub enum Token {
    Char(char),
    AnyChar,
    Star,
    Class(Regex),
    /// One of `@?*+!`, and the alternatives in its brackets.
    Group(char, Vec<Vec<Token>>),
}

/// One list of segments for each alternative of the pattern's braces.
pub(crate) fn parse(pattern: &str) -> Result<Vec<Vec<Segment>>, String> {
    alternatives(pattern)?.iter().map(|each| each.split('/').map(Segment::parse).collect()).collect()
}

/// The patterns without braces that it stands for.
pub fn alternatives(pattern: &str) -> Result<Vec<String>, String> {
    let (mut unexpanded, mut expanded) = (vec![pattern.to_owned()], Vec::new());
    while let Some(pattern) = unexpanded.pop() {
        match expand_braces(&pattern) {
            Some(alternatives) => unexpanded.extend(alternatives),
            None => expanded.push(pattern),
        }
        if unexpanded.len() + expanded.len() > MOST_ALTERNATIVES {
            return Err(format!("its braces have more than {MOST_ALTERNATIVES} alternatives"));
        }
    }
    Ok(expanded)
}

/// Expands the first pair of braces to close that holds a comma or a range of numbers.
fn expand_braces(pattern: &str) -> Option<Vec<String>> {
    let mut open = Vec::new();
    for (end, brace) in pattern.match_indices(['{', '}']) {
        if brace == "{" {
            open.push(end);
        } else if let Some(start) = open.pop() {
            let inside = &pattern[start + 1..end];
            let range =
                inside.split_once("..").and_then(|(low, high)| Some(low.parse::<u32>().ok()?..=high.parse().ok()?));
            let parts: Vec<String> = match range {
                Some(range) => range.take(MOST_ALTERNATIVES + 1).map(|number| number.to_string()).collect(),
                None if inside.contains(',') => inside.split(',').map(str::to_owned).collect(),
                None => continue,
            };
            return Some(parts.iter().map(|part| [&pattern[..start], part, &pattern[end + 1..]].concat()).collect());
        }
    }
    None
}

impl Segment {
    pub fn parse(text: &str) -> Result<Segment, String> {
        if text == "**" {
            return Ok(Segment::Globstar);
        }
        let tokens = parse_tokens(&mut text.chars().peekable(), 0)?;
        let is_literal = tokens.iter().all(|token| matches!(token, Token::Char(_)));
        Ok(if is_literal { Segment::Literal(text.to_owned()) } else { Segment::Wildcard(tokens) })
    }
}

/// Within a group, it stops before the end of an alternative.
fn parse_tokens(text: &mut Peekable<Chars<'_>>, depth: usize) -> Result<Vec<Token>, String> {
    let mut tokens = Vec::new();
    while let Some(first) = text.next_if(|next| depth == 0 || !matches!(next, '|' | ')')) {
        tokens.push(match first {
            '@' | '?' | '*' | '+' | '!' if text.next_if_eq(&'(').is_some() => {
                Token::Group(first, parse_group(text, depth + 1)?)
            }
            '?' => Token::AnyChar,
            '*' => Token::Star,
            '[' if text.clone().skip(1).any(|later| later == ']') => parse_class(text)?,
            _ => Token::Char(first),
        });
    }
    Ok(tokens)
}

fn parse_group(text: &mut Peekable<Chars<'_>>, depth: usize) -> Result<Vec<Vec<Token>>, String> {
    if depth > DEEPEST_GROUP {
        return Err(format!("its groups are more than {DEEPEST_GROUP} deep"));
    }
    let mut alternatives = vec![parse_tokens(text, depth)?];
    while text.next().ok_or("a group has no closing bracket")? == '|' {
        alternatives.push(parse_tokens(text, depth)?);
    }
    Ok(alternatives)
}

/// A class is written as in a regular expression, but for `!` in place of `^`.
fn parse_class(text: &mut Peekable<Chars<'_>>) -> Result<Token, String> {
    let mut class = if text.next_if(|next| matches!(next, '!' | '^')).is_some() { "[^" } else { "[" }.to_owned();
    let start = class.len();
    loop {
        let next = text.next().ok_or("a class has no closing bracket")?;
        let is_last = next == ']' && class.len() > start && !(class.ends_with(':') && class.contains("[:"));
        class.push(next);
        if is_last {
            return Regex::new(&class).map(Token::Class).map_err(|error| format!("{class} is no class: {error}"));
        }
    }
}

/// Whether all of `path` fits `pattern`, whatever is on the disk. Nothing fits a broken pattern.
pub fn fits(pattern: &str, path: &str) -> bool {
    let names: Vec<&str> = path.split('/').collect();
    let fits_all = |segments: &Vec<Segment>| {
        let ends = segments.iter().fold(BTreeSet::from([0]), |starts, segment| {
            let step = |fits: &dyn Fn(&str) -> bool| {
                starts.iter().filter(|&&at| names.get(at).is_some_and(|name| fits(name))).map(|at| at + 1).collect()
            };
            match segment {
                Segment::Literal(text) => step(&|name| name == text),
                Segment::Wildcard(tokens) => step(&|name| is_match(tokens, name)),
                Segment::Globstar => starts.first().into_iter().flat_map(|&first| first..=names.len()).collect(),
            }
        });
        ends.contains(&names.len())
    };
    parse(pattern).is_ok_and(|alternatives| alternatives.iter().any(fits_all))
}

/// As in a shell, a name that starts with a dot must be asked for with one.
pub fn is_match(tokens: &[Token], name: &str) -> bool {
    let name: Vec<char> = name.chars().collect();
    (name.first() != Some(&'.') || starts_with_dot(tokens)) && ends(tokens, &name, [0].into()).contains(&name.len())
}

fn starts_with_dot(tokens: &[Token]) -> bool {
    match tokens.first() {
        Some(Token::Group(kind, alternatives)) => *kind != '!' && alternatives.iter().any(|each| starts_with_dot(each)),
        first => matches!(first, Some(Token::Char('.'))),
    }
}

/// Where in `name` the tokens can end, if they start at any of `starts`. Sets of places need no backtracking.
fn ends(tokens: &[Token], name: &[char], starts: BTreeSet<usize>) -> BTreeSet<usize> {
    tokens.iter().fold(starts, |starts, token| {
        let step = |fits: &dyn Fn(char) -> bool| {
            starts.iter().filter(|&&at| name.get(at).copied().is_some_and(fits)).map(|at| at + 1).collect()
        };
        match token {
            Token::Char(wanted) => step(&|each| each == *wanted),
            Token::AnyChar => step(&|_| true),
            Token::Class(class) => step(&|each| class.is_match(&each.to_string())),
            Token::Star => starts.first().into_iter().flat_map(|&first| first..=name.len()).collect(),
            Token::Group(kind, alternatives) => ends_of_group(*kind, alternatives, name, starts),
        }
    })
}

fn ends_of_group(kind: char, alternatives: &[Vec<Token>], name: &[char], starts: BTreeSet<usize>) -> BTreeSet<usize> {
    let once = |starts: &BTreeSet<usize>| -> BTreeSet<usize> {
        alternatives.iter().flat_map(|tokens| ends(tokens, name, starts.clone())).collect()
    };
    if kind == '!' {
        let others = |&start: &usize| &BTreeSet::from_iter(start..=name.len()) - &once(&[start].into());
        return starts.iter().flat_map(others).collect();
    }
    let mut all = once(&starts);
    let mut newest = all.clone();
    while matches!(kind, '*' | '+') && !newest.is_empty() {
        newest = &once(&newest) - &all;
        all.extend(&newest);
    }
    if matches!(kind, '*' | '?') { &all | &starts } else { all }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn matches(pattern: &str, name: &str) -> Result<bool, String> {
        Ok(parse(pattern)?.iter().any(|segments| match &segments[..] {
            [Segment::Wildcard(tokens)] => is_match(tokens, name),
            [Segment::Literal(text)] => text == name,
            _ => false,
        }))
    }

    #[test]
    fn patterns_match_what_they_match_in_node() {
        let cases = [
            ("*.@(test|spec).js", "a.spec.js", "a.specs.js"),
            ("+(ab|c).js", "abcab.js", ".js"),
            ("x*(ab).js", "x.js", "xa.js"),
            ("a?(.test).js", "a.js", "a.test.test.js"),
            ("!(*.d).ts", "a.ts", "a.d.ts"),
            ("*[._-]test.js", "a_test.js", "atest.js"),
            ("[!a-c]?", "dx", "bx"),
            ("[[:digit:]].js", "7.js", "x.js"),
            ("{a,b{1..3}}.js", "b2.js", "b4.js"),
            ("*.js", "a.js", ".a.js"),
            (".*.js", ".a.js", "a.js"),
            ("[a.js", "[a.js", "a.js"),
        ];
        for (pattern, fitting, other) in cases {
            assert_eq!((matches(pattern, fitting), matches(pattern, other)), (Ok(true), Ok(false)), "{pattern}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_negated_group_matches_what_the_group_does_not(pattern in r"[ab*?@+!()|\[\]é-]{0,12}", name in "[abé]{0,6}") {
            let balanced = !pattern.contains(['(', ')', '[']);
            let [plain, negated] = ['@', '!'].map(|kind| matches(&format!("{kind}({pattern})"), &name));
            prop_assert!(!balanced || plain.unwrap() != negated.unwrap());
        }

        #[test]
        fn braces_give_an_answer_or_an_error(pattern in r"[a1,.{}/*é]{0,24}") {
            let has_braces = pattern.contains('{');
            prop_assert!(parse(&pattern).map_or(has_braces, |all| all.len() == 1 || has_braces));
        }
    }
}
