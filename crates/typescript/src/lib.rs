//! Turns TypeScript into JavaScript by blanking its types out in place, so that every line and column stays.
//!
//! As in Node, syntax that would need code to be generated is refused.

mod eraser;
mod text;

use oxc_allocator::Allocator;
use oxc_ast_visit::Visit;
use oxc_parser::{ParseOptions, Parser};
use oxc_span::SourceType;

use eraser::Eraser;

#[derive(Debug, PartialEq, Eq)]
pub struct StripError {
    /// The source is valid TypeScript, but erasing types is not enough to run it.
    pub is_valid: bool,
    pub message: String,
    /// In bytes.
    pub offset: usize,
}

pub fn strip(source: &str) -> Result<String, StripError> {
    let allocator = Allocator::default();
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    let parsed = Parser::new(&allocator, source, SourceType::ts().with_unambiguous(true)).with_options(options).parse();
    if let Some(error) = parsed.diagnostics.first() {
        let offset = error.labels.first().map_or(0, |label| label.offset() as usize);
        return Err(StripError { is_valid: false, message: error.message.to_string(), offset });
    }
    let mut eraser = Eraser::new(source);
    eraser.visit_program(&parsed.program);
    eraser.finish()
}
