//! Source text with edits that move nothing.

use oxc_span::Span;

/// Stands for the later bytes of a character that has become one space. No UTF-8 holds it.
const GONE: u8 = 0xff;

pub(crate) struct EditedText<'a> {
    source: &'a str,
    edited: Vec<u8>,
}

impl<'a> EditedText<'a> {
    pub fn new(source: &'a str) -> EditedText<'a> {
        EditedText { source, edited: source.into() }
    }

    pub fn finish(mut self) -> String {
        self.edited.retain(|&byte| byte != GONE);
        String::from_utf8_lossy(&self.edited).into_owned()
    }

    pub fn blank(&mut self, span: Span) {
        for index in span.start as usize..span.end as usize {
            if !matches!(self.edited[index], b'\n' | b'\r' | b'\t') {
                self.edited[index] = if self.source.is_char_boundary(index) { b' ' } else { GONE };
            }
        }
    }

    /// The semicolon keeps what comes before from running into what comes after.
    pub fn blank_statement(&mut self, span: Span) {
        self.blank(span);
        self.put(span.start, b';');
    }

    pub fn blank_list_item(&mut self, span: Span) {
        self.blank(span);
        self.blank_next(span.end, b",");
    }

    /// Blanks the token after `position`, if it is one of `marks`.
    pub fn blank_next(&mut self, position: u32, marks: &[u8]) {
        let at = self.next_token(position);
        if self.is_at(at, marks) {
            self.put(at, b' ');
        }
    }

    pub fn put(&mut self, position: u32, byte: u8) {
        self.edited[position as usize] = byte;
    }

    pub fn is_at(&self, position: u32, marks: &[u8]) -> bool {
        self.source.as_bytes().get(position as usize).is_some_and(|byte| marks.contains(byte))
    }

    pub fn has_line_break(&self, span: Span) -> bool {
        span.source_text(self.source).contains('\n')
    }

    /// Skips white space and comments.
    pub fn next_token(&self, position: u32) -> u32 {
        let mut rest = self.source[position as usize..].trim_start();
        while let Some(end) =
            [("//", "\n"), ("/*", "*/")].iter().find_map(|(start, end)| Some((rest.strip_prefix(start)?, end)))
        {
            rest = end.0.split_once(end.1).map_or("", |(_, after)| after).trim_start();
        }
        (self.source.len() - rest.len()) as u32
    }

    /// The words that `span` starts with.
    pub fn words(&self, span: Span) -> Vec<(&'a str, Span)> {
        let (mut words, mut at) = (Vec::new(), self.next_token(span.start));
        while at < span.end {
            let length = self.source[at as usize..span.end as usize].bytes().take_while(u8::is_ascii_lowercase).count();
            let word = Span::sized(at, length as u32);
            words.push((word.source_text(self.source), word));
            at = if length == 0 { span.end } else { self.next_token(word.end) };
        }
        words
    }
}
