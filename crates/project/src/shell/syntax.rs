//! Splits a script into commands and words. Words keep their quotes, because `sh` itself expands them.

const DEEPEST: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Word {
    pub text: String,
    /// The script of each `$(…)` in it.
    pub substitutions: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Command {
    /// Its words, without redirections.
    Simple(Vec<Word>),
    Subshell(Vec<Step>),
    For {
        variable: String,
        values: Vec<Word>,
        body: Vec<Step>,
    },
}

/// The operator before a command.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Link {
    /// `&&`, `;`, `&` or a new line.
    Then,
    Or,
    Pipe,
}

pub(crate) type Step = (Link, Command);

enum Token {
    Word(Word),
    Link(Link),
    Open,
    Close,
}

/// The commands of all branches of an `if` or a `while` are given in a row, with those of the condition.
pub(crate) fn parse(script: &str) -> Result<Vec<Step>, String> {
    let mut tokens = Lexer { rest: script, substitutions: Vec::new() }.tokens()?.into_iter().peekable();
    steps(&mut tokens, None, 0)
}

type Tokens = std::iter::Peekable<std::vec::IntoIter<Token>>;

fn steps(tokens: &mut Tokens, end: Option<&str>, depth: usize) -> Result<Vec<Step>, String> {
    if depth > DEEPEST {
        return Err(format!("it is nested more than {DEEPEST} deep"));
    }
    let (mut all, mut link) = (Vec::new(), Link::Then);
    while let Some(token) = tokens.next() {
        let command = match token {
            Token::Link(next) => {
                link = if next == Link::Then { link } else { next };
                continue;
            }
            Token::Open => Command::Subshell(steps(tokens, Some(")"), depth + 1)?),
            Token::Close if end == Some(")") => return Ok(all),
            Token::Close => return Err("a `)` has no `(`".to_owned()),
            Token::Word(first) => match first.text.as_str() {
                "done" if end == Some("done") => return Ok(all),
                "if" | "then" | "elif" | "else" | "fi" | "do" | "{" | "}" | "!" => continue,
                "while" | "until" => Command::Subshell(steps(tokens, Some("done"), depth + 1)?),
                "for" => {
                    let mut header = words(tokens).into_iter();
                    let variable = header.next().ok_or("a `for` has no variable")?.text;
                    let values = header.skip(1).collect();
                    Command::For { variable, values, body: steps(tokens, Some("done"), depth + 1)? }
                }
                _ => Command::Simple([vec![first], words(tokens)].concat()),
            },
        };
        all.push((std::mem::replace(&mut link, Link::Then), command));
    }
    end.map_or(Ok(all), |end| Err(format!("a `{end}` is missing")))
}

fn words(tokens: &mut Tokens) -> Vec<Word> {
    let mut words = Vec::new();
    while let Some(Token::Word(word)) = tokens.next_if(|token| matches!(token, Token::Word(_))) {
        words.push(word);
    }
    words
}

struct Lexer<'a> {
    rest: &'a str,
    substitutions: Vec<String>,
}

impl Lexer<'_> {
    fn tokens(mut self) -> Result<Vec<Token>, String> {
        let mut tokens = Vec::new();
        loop {
            self.rest = self.rest.trim_start_matches([' ', '\t', '\r']);
            let after_number = self.rest.trim_start_matches(|each: char| each.is_ascii_digit());
            if self.rest.is_empty() {
                return Ok(tokens);
            } else if self.rest.starts_with('#') {
                self.rest = self.rest.trim_start_matches(|each| each != '\n');
            } else if after_number.starts_with(['<', '>']) || self.rest.starts_with("&>") {
                self.rest = after_number.trim_start_matches(['<', '>', '&', '|']).trim_start_matches(' ');
                self.word()?;
            } else if !self.eat("\\\n") {
                tokens.push(self.token()?);
            }
        }
    }

    fn token(&mut self) -> Result<Token, String> {
        Ok(match () {
            () if self.eat("||") => Token::Link(Link::Or),
            () if self.eat("|") => Token::Link(Link::Pipe),
            () if self.eat("&") || self.eat(";") || self.eat("\n") => Token::Link(Link::Then),
            () if self.eat("(") => Token::Open,
            () if self.eat(")") => Token::Close,
            () => Token::Word(self.word()?),
        })
    }

    fn eat(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    fn word(&mut self) -> Result<Word, String> {
        let start = self.rest;
        while self.rest.starts_with(|next| !" \t\r\n&|;()<>".contains(next)) {
            self.skip_part(false, 0)?;
        }
        let text = start[..start.len() - self.rest.len()].to_owned();
        Ok(Word { text, substitutions: std::mem::take(&mut self.substitutions) })
    }

    /// Skips a character, or all of the quotation or expansion that it opens.
    fn skip_part(&mut self, is_quoted: bool, depth: usize) -> Result<(), String> {
        if !is_quoted && self.eat("'") {
            self.rest = self.rest.split_once('\'').ok_or("a `'` is missing")?.1;
        } else if self.eat("\"") {
            self.skip_to("\"", true, depth)?;
        } else if self.eat("${") {
            self.skip_to("}", is_quoted, depth)?;
        } else if let Some((_, end)) = [("$(", ")"), ("`", "`")].into_iter().find(|(start, _)| self.eat(start)) {
            let start = self.rest;
            self.skip_to(end, false, depth)?;
            self.substitutions.push(start[..start.len() - self.rest.len() - 1].to_owned());
        } else if !is_quoted && self.eat("(") {
            self.skip_to(")", false, depth)?;
        } else {
            self.eat("\\");
            let mut characters = self.rest.chars();
            characters.next();
            self.rest = characters.as_str();
        }
        Ok(())
    }

    fn skip_to(&mut self, end: &str, is_quoted: bool, depth: usize) -> Result<(), String> {
        if depth > DEEPEST {
            return Err(format!("it is nested more than {DEEPEST} deep"));
        }
        while !self.eat(end) {
            if self.rest.is_empty() {
                return Err(format!("a `{end}` is missing"));
            }
            self.skip_part(is_quoted, depth + 1)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn each_word_that_is_found_is_one_word(script in r#"([a2é #&|;<>(){}$`'"\\\n]|for |done|\$\(){0,16}"#) {
            for (_, command) in parse(&script).unwrap_or_default() {
                let Command::Simple(words) = command else { continue };
                for word in words {
                    let again = parse(&format!("x {}", word.text)).unwrap();
                    prop_assert!(matches!(&again[..], [(_, Command::Simple(words))] if words[1..] == [word]));
                }
            }
        }

        #[test]
        fn quoted_words_come_back(commands in prop::collection::vec(prop::collection::vec("[ -~é\n]{0,6}", 0..4), 1..4)) {
            let commands: Vec<_> = commands.into_iter().map(|words| [vec!["x".to_owned()], words].concat()).collect();
            let lines: Vec<_> = commands.iter().map(|words| crate::shell::join(words)).collect();
            let found = parse(&lines.join(" 2>&1 && ")).unwrap().into_iter().map(|(_, command)| match command {
                Command::Simple(words) => words.iter().flat_map(|word| shlex::split(&word.text).unwrap()).collect(),
                _ => Vec::new(),
            });
            prop_assert_eq!(found.collect::<Vec<_>>(), commands);
        }
    }

    #[test]
    fn deep_nesting_is_refused() {
        for start in ["(", "$(", "\"${", "for x; "] {
            assert_eq!(parse(&start.repeat(100_000)), Err("it is nested more than 32 deep".to_owned()));
        }
    }
}
