//! Where the value of a handler attribute, such as `onclick`, stands in the page's file.

use super::Parser;
use crate::node::NodeId;
use crate::tree::Tree;

impl Parser {
    /// The line and the column in bytes, both from 1. None if a script has made the element or changed the value.
    pub fn handler_start(&self, tree: &Tree, element: NodeId, name: &str) -> Option<(u32, u32)> {
        let unread = *self.sink().source_after_handlers.borrow().get(&tree.serial(element))?;
        let read = self.source.get(..self.source.len().checked_sub(unread)?)?;
        let value = tree.element(element)?.attribute(&name.into())?;
        // html5ever keeps no positions, so this looks back from the end of the tag.
        let start = read.rmatch_indices('=').find_map(|(sign, _)| {
            let word =
                read[..sign].trim_end().rsplit(|each: char| each.is_whitespace() || "\"'/".contains(each)).next()?;
            let after = read[sign + 1..].trim_start();
            let written = after.strip_prefix(['"', '\'']).unwrap_or(after);
            word.eq_ignore_ascii_case(name).then_some(written)
        });
        let before = &read[..read.len() - start.filter(|written| could_give(written, value))?.len()];
        let line_start = before.rfind('\n').map_or(0, |at| at + 1);
        Some((before.matches('\n').count() as u32 + 1, (before.len() - line_start) as u32 + 1))
    }
}

/// Whether markup starts with `value`, up to the first character that the tokenizer replaces.
fn could_give(written: &str, value: &str) -> bool {
    let same = written.bytes().zip(value.bytes()).take_while(|(own, other)| own == other).count();
    same == value.len() || written.bytes().take(same + 1).any(|byte| matches!(byte, b'&' | b'\r'))
}
