//! Splits JavaScript into words, strings and single marks, well enough to find what a CommonJS module exports.

/// After these words a slash starts a regular expression.
const BEFORE_EXPRESSION: [&str; 14] = [
    "await",
    "case",
    "delete",
    "do",
    "else",
    "in",
    "instanceof",
    "new",
    "of",
    "return",
    "throw",
    "typeof",
    "void",
    "yield",
];

/// Comments are dropped, and strings keep their quotes. The source need not be valid.
pub fn tokenize(source: &str) -> Vec<&str> {
    let mut scanner = Scanner { rest: source, tokens: Vec::new(), open: Vec::new(), expects_operand: true };
    if source.starts_with("#!") {
        scanner.skip_past("\n");
    }
    while scanner.step().is_some() {}
    scanner.tokens
}

pub fn is_name(token: &str) -> bool {
    token.starts_with(|first: char| is_word_part(first) && !first.is_ascii_digit())
}

fn is_word_part(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// What an open bracket began, which decides how to read on once it closes.
#[derive(Clone, Copy, PartialEq)]
enum Opened {
    /// A block or the head of a statement: another statement follows.
    Statement,
    /// An operator follows.
    Value,
    /// The rest of a template follows.
    Substitution,
}

struct Scanner<'a> {
    rest: &'a str,
    tokens: Vec<&'a str>,
    open: Vec<Opened>,
    expects_operand: bool,
}

impl<'a> Scanner<'a> {
    fn step(&mut self) -> Option<()> {
        self.rest = self.rest.trim_start();
        match self.rest.chars().next()? {
            '/' if self.rest.starts_with("//") => self.skip_past("\n"),
            '/' if self.rest.starts_with("/*") => {
                self.rest = &self.rest[2..];
                self.skip_past("*/");
            }
            '/' if self.expects_operand => self.regular_expression(),
            quote @ ('"' | '\'') => self.literal(|character, _| character == quote || character == '\n'),
            '`' => self.template(),
            '(' | '[' | '{' => self.open_bracket(),
            ')' | ']' | '}' => match self.open.pop() {
                Some(Opened::Substitution) => self.template(),
                opened => self.take(1, opened == Some(Opened::Statement)),
            },
            _ if self.rest.starts_with("++") || self.rest.starts_with("--") => self.take(2, false),
            first if is_word_part(first) => self.word(),
            mark => self.take(mark.len_utf8(), true),
        }
        Some(())
    }

    fn skip_past(&mut self, end: &str) {
        self.rest = self.rest.split_once(end).map_or("", |(_, rest)| rest);
    }

    fn take(&mut self, length: usize, expects_operand: bool) {
        let (token, rest) = self.rest.split_at(length);
        self.tokens.push(token);
        self.rest = rest;
        self.expects_operand = expects_operand;
    }

    fn previous(&self) -> &'a str {
        self.tokens.last().copied().unwrap_or(";")
    }

    fn word(&mut self) {
        let length = self.rest.find(|character| !is_word_part(character)).unwrap_or(self.rest.len());
        self.take(length, self.previous() != "." && BEFORE_EXPRESSION.contains(&&self.rest[..length]));
    }

    fn open_bracket(&mut self) {
        let is_statement = matches!(
            (self.previous(), &self.rest[..1]),
            ("if" | "for" | "while" | "with", "(") | (")" | ";" | "{" | "}" | ">" | "else" | "catch" | "finally", "{")
        );
        self.open.push(if is_statement { Opened::Statement } else { Opened::Value });
        self.take(1, true);
    }

    /// Takes everything up to the first unescaped character that `ends` accepts, given the unescaped one before it.
    fn literal(&mut self, mut ends: impl FnMut(char, Option<char>) -> bool) {
        let mut characters = self.rest.char_indices().skip(1);
        let mut before = None;
        while let Some((index, character)) = characters.next() {
            if character == '\\' {
                // A line continuation may be CRLF.
                characters.nth(usize::from(self.rest[index..].starts_with("\\\r\n")));
            } else if ends(character, before) {
                return self.take(index + character.len_utf8(), false);
            }
            before = Some(character);
        }
        self.take(self.rest.len(), false);
    }

    fn regular_expression(&mut self) {
        let mut in_class = false;
        self.literal(|character, _| {
            in_class = character == '[' || (in_class && character != ']');
            character == '\n' || (character == '/' && !in_class)
        });
    }

    fn template(&mut self) {
        self.literal(|character, before| character == '`' || (before, character) == (Some('$'), '{'));
        if self.previous().ends_with("${") {
            self.open.push(Opened::Substitution);
            self.expects_operand = true;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::tokenize;

    #[test]
    fn a_slash_divides_only_after_a_value() {
        assert_eq!(tokenize("a++ / b.in / 2"), ["a", "++", "/", "b", ".", "in", "/", "2"]);
        assert_eq!(tokenize("if (a) /[/']/"), ["if", "(", "a", ")", "/[/']/"]);
    }

    #[test]
    fn templates_nest() {
        assert_eq!(tokenize(r"`\${a${{b: `}`}}c` d"), [r"`\${a${", "{", "b", ":", "`}`", "}", "}c`", "d"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_text_splits_into_pieces_of_itself(source in r#"[a1é😀 \r\n\\/*'"`${}()\[\]+#!]{0,40}"#) {
            let mut rest = source.as_str();
            for token in tokenize(&source) {
                prop_assert!(!token.is_empty());
                rest = rest.split_once(token).expect("tokens come in the source's order").1;
            }
        }
    }
}
