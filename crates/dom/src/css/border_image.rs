//! The `border-image` shorthand, whose slice, width and outset are set apart by slashes.

use super::grammar::Grammar;
use super::shorthands::{Parts, any};
use super::value::{SLASH, Value};

/// `grammars` are those of the source, slice, width, outset and repeat.
pub(super) fn split(grammars: &[&Grammar], values: &[Value]) -> Option<Parts> {
    let (mut values, mut sizes) = (values.to_vec(), [None, None]);
    if let Some(slash) = values.iter().position(|value| *value == SLASH) {
        grammars[1].whole(&values[slash.checked_sub(1)?..slash]).or(values[slash - 1].is("fill").then(Vec::new))?;
        for (size, grammar) in sizes.iter_mut().zip(&grammars[2..]) {
            if values.get(slash) == Some(&SLASH) {
                let found = grammar.prefix(&values[slash + 1..]);
                values.drain(slash..=slash + found.as_ref().map_or(0, |found| found.0));
                *size = found.map(|found| found.1);
            }
        }
        sizes.iter().flatten().next()?;
    }
    let mut parts = any(&[grammars[0], grammars[1], grammars[4]], &values)?;
    parts.splice(2..2, sizes);
    Some(parts)
}
