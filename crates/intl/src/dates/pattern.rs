//! Date patterns such as `d 'de' MMMM`: <https://unicode.org/reports/tr35/tr35-dates.html#Date_Format_Patterns>.

/// A run of one letter, or the text between two such runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Item {
    Field {
        letter: char,
        width: usize,
    },
    /// As the pattern spells it, with its quotes.
    Text(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct DatePattern(pub Vec<Item>);

impl DatePattern {
    pub fn parse(text: &str) -> DatePattern {
        let (mut items, mut is_quoted) = (Vec::new(), false);
        for each in text.chars() {
            is_quoted ^= each == '\'';
            match (each.is_ascii_alphabetic() && !is_quoted, items.last_mut()) {
                (true, Some(Item::Field { letter, width })) if *letter == each => *width += 1,
                (true, _) => items.push(Item::Field { letter: each, width: 1 }),
                (false, Some(Item::Text(text))) => text.push(each),
                (false, _) => items.push(Item::Text(each.to_string())),
            }
        }
        DatePattern(items)
    }

    /// Fills `{0}`, `{1}` and so on in a pattern that joins others. No filling holds such a placeholder itself.
    pub fn join(glue: &str, fillings: &[&dyn ToString]) -> DatePattern {
        let fill = |text: String, (index, filling): (usize, &&dyn ToString)| {
            text.replace(&format!("{{{index}}}"), &filling.to_string())
        };
        DatePattern::parse(&fillings.iter().enumerate().fold(glue.to_owned(), fill))
    }

    /// The letter and the width of each field.
    pub fn fields(&self) -> impl Iterator<Item = (char, usize)> {
        self.0
            .iter()
            .filter_map(|item| if let Item::Field { letter, width } = item { Some((*letter, *width)) } else { None })
    }

    /// The first of its letters that is one of these.
    pub fn find(&self, letters: &str) -> Option<char> {
        self.fields().map(|(letter, _)| letter).find(|&letter| letters.contains(letter))
    }

    pub fn map_fields(&self, change: impl Fn(char, usize) -> (char, usize)) -> DatePattern {
        let change = |item: &Item| match *item {
            Item::Field { letter, width } => {
                let (letter, width) = change(letter, width);
                Item::Field { letter, width }
            }
            Item::Text(_) => item.clone(),
        };
        DatePattern(self.0.iter().map(change).collect())
    }
}

impl std::fmt::Display for DatePattern {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.iter().try_for_each(|item| match item {
            Item::Field { letter, width } => (0..*width).try_for_each(|_| write!(f, "{letter}")),
            Item::Text(text) => f.write_str(text),
        })
    }
}

/// What an [`Item::Text`] prints.
pub(super) fn unquote(text: &str) -> String {
    text.split("''").map(|piece| piece.replace('\'', "")).collect::<Vec<_>>().join("'")
}
