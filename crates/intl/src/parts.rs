//! Formatted text, in the pieces that `formatToParts` gives.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// The `type` of ECMA-402, such as `literal` or `integer`.
    pub kind: &'static str,
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Parts(pub Vec<Part>);

impl Parts {
    /// Empty text adds nothing, and a literal joins a literal before it.
    pub fn push(&mut self, kind: &'static str, text: &str) {
        match self.0.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if kind == "literal" && last.kind == kind => last.text += text,
            _ => self.0.push(Part { kind, text: text.to_owned() }),
        }
    }

    pub fn append(&mut self, other: &Self) {
        for part in &other.0 {
            self.push(part.kind, &part.text);
        }
    }

    /// In characters.
    pub fn length(&self) -> usize {
        self.0.iter().map(|part| part.text.chars().count()).sum()
    }

    pub fn text(&self) -> String {
        self.0.iter().map(|part| part.text.as_str()).collect()
    }
}
