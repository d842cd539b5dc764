//! Reads another program's command line, of which we know only the options that take a value.

#[derive(Default)]
pub(super) struct Options {
    /// Each option's name, and its value if it has one.
    pub named: Vec<(String, Option<String>)>,
    pub operands: Vec<String>,
    /// What follows `--`, or the last operand that was asked for.
    pub rest: Vec<String>,
}

impl Options {
    /// `with_value` lists, between spaces, the options whose value may be the next word.
    pub fn parse(words: &[String], with_value: &str) -> Options {
        Self::parse_until(words, with_value, usize::MAX)
    }

    /// Stops after `operands` operands.
    pub fn parse_until(words: &[String], with_value: &str, operands: usize) -> Options {
        let (mut options, mut words) = (Options::default(), words.iter().cloned());
        while options.operands.len() < operands
            && let Some(word) = words.next().filter(|word| word != "--")
        {
            match word.split_once('=') {
                _ if !word.starts_with('-') => options.operands.push(word),
                Some((name, value)) => options.named.push((name.to_owned(), Some(value.to_owned()))),
                None => {
                    let value = is_among(&word, with_value).then(|| words.next()).flatten();
                    options.named.push((word, value));
                }
            }
        }
        options.rest = words.collect();
        options
    }

    pub fn has(&self, names: &str) -> bool {
        self.named.iter().any(|(name, _)| is_among(name, names))
    }

    pub fn values(&self, names: &str) -> Vec<String> {
        self.named.iter().filter(|(name, _)| is_among(name, names)).filter_map(|(_, value)| value.clone()).collect()
    }

    pub fn value(&self, names: &str) -> Option<String> {
        self.values(names).pop()
    }

    /// The operands and the rest, as the command that a wrapper runs.
    pub fn command(&self) -> Vec<String> {
        [&self.operands[..], &self.rest].concat()
    }
}

pub(super) fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|each| each == word)
}

/// An option and its value, as one word.
pub(super) fn flag((name, value): &(String, Option<String>)) -> String {
    value.as_ref().map_or(name.clone(), |value| format!("{name}={value}"))
}
