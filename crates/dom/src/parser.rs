//! HTML parsing that stops at each script, and takes what the script writes.

mod builder;
mod depth;
mod handlers;
mod sink;

use std::borrow::Cow;
use std::iter::from_fn;
use std::mem;
use std::rc::Rc;

use encoding_rs::{Encoding, UTF_8};
use html5ever::TokenizerResult;
use html5ever::buffer_queue::BufferQueue;
use html5ever::tendril::StrTendril;
use html5ever::tokenizer::{Tokenizer, TokenizerOpts};
use html5ever::tree_builder::{TreeBuilder, TreeBuilderOpts};
use html5ever::{LocalName, QualName, local_name, ns};

use crate::collection::Tenure;
use crate::node::{Flag, NodeData, NodeId};
use crate::tree::Tree;
use builder::PausingBuilder;
pub use sink::Change;
use sink::Sink;

/// A place in the page's file. Both count from 1, the column in UTF-16 units as in a stack trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// A script or a frame whose end tag has just been read, or a custom element whose start tag has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Script {
    pub element: NodeId,
    /// Where its text begins, unless another script wrote it.
    pub start: Option<Position>,
}

type HtmlTokenizer = Tokenizer<PausingBuilder>;

/// The parser of one document.
pub struct Parser {
    tokenizer: HtmlTokenizer,
    source: StrTendril,
    unread_source: Rc<BufferQueue>,
    /// Unread text that scripts wrote: a queue for each running script, above one for what finished scripts left.
    written: Vec<BufferQueue>,
    /// The last position worked out, and its offset, so that lines are counted only once.
    counted: (usize, Position),
    finished: bool,
    /// In a copy of a parser: the source that its tokenizer must replay to reach the original's state.
    to_replay: Option<StrTendril>,
}

impl Parser {
    /// A parser that will fill the empty `document` of a page.
    pub fn new(document: NodeId, source: &str) -> Parser {
        Parser::for_document(document, source, true)
    }

    fn for_document(document: NodeId, source: &str, is_page: bool) -> Parser {
        Parser::reading_from(0, document, source.into(), is_page)
    }

    fn reading_from(offset: u32, document: NodeId, source: StrTendril, is_page: bool) -> Parser {
        let unread_source = Rc::new(queue_of(source.subtendril(offset, source.len32() - offset)));
        let mut sink = Sink::new(document, Rc::clone(&unread_source));
        sink.declares_shadows = is_page;
        let builder = TreeBuilder::new(sink, builder_options(is_page));
        Parser {
            tokenizer: Tokenizer::new(PausingBuilder(builder), tokenizer_options()),
            source,
            unread_source,
            written: vec![BufferQueue::default()],
            counted: (0, Position { line: 1, column: 1 }),
            finished: false,
            to_replay: None,
        }
    }

    /// A page's parser for a copy of its tree. html5ever's state cannot be copied, so the copy rebuilds it by replaying the
    /// source against the nodes that exist. None if written text or a declared shadow root has shaped that state too.
    pub fn copy(&self) -> Option<Parser> {
        let (sink, unread) = (self.sink(), BufferQueue::clone(&self.unread_source));
        let offset = self.source.len32() - from_fn(|| unread.pop_front()).map(|text| text.len32()).sum::<u32>();
        let is_all_read = self.written.iter().all(BufferQueue::is_empty);
        let made = if self.finished { Vec::new() } else { sink.made.borrow().clone().filter(|_| is_all_read)? };
        let copy = Parser::reading_from(offset, sink.root, self.source.clone(), true);
        copy.sink().made.replace(Some(made));
        copy.sink().newest_runnable.set(sink.newest_runnable.get());
        copy.sink().source_after_handlers.replace(sink.source_after_handlers.borrow().clone());
        copy.sink().depth.replace(sink.depth.borrow().clone());
        copy.sink().records_changes.set(sink.records_changes.get());
        let to_replay = (!self.finished).then(|| self.source.subtendril(0, offset));
        Some(Parser { counted: self.counted, finished: self.finished, to_replay, ..copy })
    }

    fn replay(&mut self, tree: &mut Tree) {
        if let Some(read) = self.to_replay.take().map(queue_of) {
            self.sink().replayed.set(Some(0));
            while feed(&self.tokenizer, &read, tree).is_some() {}
            self.sink().replayed.set(None);
        }
    }

    /// Parses up to the end of the next script. `None` means that the document is complete.
    pub fn advance(&mut self, tree: &mut Tree) -> Option<Script> {
        if self.finished {
            return None;
        }
        if let Some(script) = self.advance_written(tree) {
            return Some(script);
        }
        self.sink().source_after_script_tag.set(None);
        let Some(element) = feed(&self.tokenizer, &self.unread_source, tree) else {
            self.finished = true;
            with_tree(&self.tokenizer, tree, || self.tokenizer.end());
            return None;
        };
        let left = self.sink().source_after_script_tag.get();
        let start = left.map(|left| self.position_at(self.source.len().saturating_sub(left)));
        Some(Script { element, start })
    }

    /// Sets the insertion point for a script that is about to run.
    pub fn enter_script(&mut self) {
        self.written.push(BufferQueue::default());
    }

    /// Restores the previous insertion point. What the script wrote and is still unread comes next.
    pub fn leave_script(&mut self) {
        if let [.., outer, inner] = self.written.as_slice() {
            while let Some(text) = outer.pop_front() {
                inner.push_back(text);
            }
            outer.swap_with(inner);
            self.written.pop();
        }
    }

    /// Adds text at the insertion point, without parsing it yet.
    pub fn write(&mut self, text: &str) {
        if let Some(queue) = self.written.last() {
            queue.push_back(text.into());
        }
    }

    /// Parses up to the end of the next script, or else to the insertion point.
    pub fn advance_written(&mut self, tree: &mut Tree) -> Option<Script> {
        self.replay(tree);
        let queue = self.written.last().filter(|_| !self.finished)?;
        self.sink().made.borrow_mut().take_if(|_| !queue.is_empty());
        self.sink().reads_source.set(false);
        let script = feed(&self.tokenizer, queue, tree);
        self.sink().reads_source.set(true);
        script.map(|element| Script { element, start: None })
    }

    /// The `src` of each script in the source that is still unread, for fetching while the parser is blocked.
    pub fn upcoming_scripts(&self) -> Vec<String> {
        let unread = BufferQueue::clone(&self.unread_source);
        let source: String = from_fn(|| unread.pop_front()).map(String::from).collect();
        let (mut tree, mut preload_scanner) = (Tree::new(), Parser::new(NodeId::PAGE, &source));
        let scripts: Vec<Script> = from_fn(|| preload_scanner.advance(&mut tree)).collect();
        let is_live = |id: &NodeId| tree.is_in_page(*id) && tree.is(*id, &local_name!("script"));
        let live = scripts.iter().map(|script| script.element).filter(is_live);
        live.filter_map(|id| Some(tree.element(id)?.attribute(&local_name!("src"))?.to_owned())).collect()
    }

    /// Starts or stops keeping a list of edits, for mutation observers.
    pub fn record_changes(&mut self, on: bool) {
        self.sink().records_changes.set(on);
    }

    pub fn take_changes(&mut self) -> Vec<Change> {
        self.sink().changes.take()
    }

    fn sink(&self) -> &Sink {
        &self.tokenizer.sink.0.sink
    }

    fn position_at(&mut self, offset: usize) -> Position {
        let (from, mut position) = self.counted;
        let Some(passed) = self.source.get(from..offset) else { return position };
        let mut characters = passed.chars().peekable();
        while let Some(character) = characters.next() {
            match character {
                '\r' if characters.peek() == Some(&'\n') => {}
                '\r' | '\n' => position = Position { line: position.line + 1, column: 1 },
                _ => position.column += character.len_utf16() as u32,
            }
        }
        self.counted = (offset, position);
        position
    }
}

/// Parses a whole document whose scripts never run, as `DOMParser` does.
pub fn parse_document(tree: &mut Tree, source: &str) -> NodeId {
    let document = tree.create_document();
    let mut parser = Parser::for_document(document, source, false);
    while let Some(script) = parser.advance(tree) {
        tree.set_flag(script.element, Flag::AlreadyStarted, true);
    }
    document
}

/// Parses markup as if inside the element `context`, into a new fragment. Its scripts never run.
pub fn parse_fragment(tree: &mut Tree, context: NodeId, markup: &str) -> NodeId {
    read_fragment(tree, context, markup, false)
}

/// Like [`parse_fragment`], but templates may declare shadow roots.
pub fn parse_fragment_with_shadows(tree: &mut Tree, context: NodeId, markup: &str) -> NodeId {
    read_fragment(tree, context, markup, true)
}

/// Whether markup, as the whole content of the element `context`, makes one text node with the very same characters.
pub fn is_plain_text(tree: &Tree, context: NodeId, markup: &str) -> bool {
    // These drop text, wrap it in elements, or keep it elsewhere than among their children.
    let is_ordinary = |name: &str| {
        !matches!(name, "html" | "frameset" | "template" | "table" | "thead" | "tbody" | "tfoot" | "tr" | "colgroup")
    };
    let has_syntax =
        markup.starts_with('\u{feff}') || markup.bytes().any(|byte| matches!(byte, b'<' | b'&' | b'\r' | 0));
    !markup.is_empty() && !has_syntax && tree.element(context).is_some_and(|element| is_ordinary(&element.name.local))
}

fn read_fragment(tree: &mut Tree, context: NodeId, markup: &str, declares_shadows: bool) -> NodeId {
    let document = tree.document(context);
    if is_plain_text(tree, context, markup) {
        let [fragment, text] =
            [NodeData::FRAGMENT, NodeData::Text(markup.to_owned())].map(|data| tree.create(document, data));
        tree.insert(fragment, text, None);
        return fragment;
    }
    let context = match tree.element(context) {
        Some(_) => context,
        None => tree.create_element(document, html_name(local_name!("body")), Vec::new()),
    };
    // The tree builder wants a document to put its root element in; a fragment serves, and keeps that root unconnected.
    let fragment = tree.create(document, NodeData::FRAGMENT);
    let form = tree.lineage(context).find(|&each| tree.is(each, &local_name!("form")));
    let input = Rc::new(queue_of(markup.into()));
    let mut sink = Sink::new(fragment, Rc::clone(&input));
    sink.declares_shadows = declares_shadows;
    let mut options = builder_options(tree.is_page(document));
    if let NodeData::Document(mode) = tree.data(document) {
        options.quirks_mode = *mode;
    }

    mem::swap(tree, &mut sink.tree.borrow_mut());
    let builder = TreeBuilder::new_for_fragment(sink, context, form, options);
    let initial_state = Some(builder.tokenizer_state_for_context_elem(options.scripting_enabled));
    let tokenizer = Tokenizer::new(PausingBuilder(builder), TokenizerOpts { initial_state, ..tokenizer_options() });
    while !matches!(tokenizer.feed(&input), TokenizerResult::Done) {}
    tokenizer.end();
    *tree = tokenizer.sink.0.sink.tree.take();

    if let Some(root) = tree.first_child(fragment) {
        tree.remove(root);
        while let Some(child) = tree.first_child(root) {
            tree.insert(fragment, child, None);
        }
    }
    fragment
}

/// The text of a page: in the encoding of its byte order mark, else the one that a `meta` declares, else UTF-8.
pub fn decode_page(bytes: &[u8]) -> Cow<'_, str> {
    declared_encoding(bytes).unwrap_or(UTF_8).decode(bytes).0
}

pub fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    /// <https://html.spec.whatwg.org/#charset1024>
    const DECLARATION_LIMIT: usize = 1024;
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(DECLARATION_LIMIT)]);
    if !start.to_ascii_lowercase().contains("charset") {
        return None;
    }
    let parser = Parser::new(NodeId::PAGE, &start);
    with_tree(&parser.tokenizer, &mut Tree::new(), || {
        loop {
            match parser.tokenizer.feed(&parser.unread_source) {
                TokenizerResult::Done => return None,
                TokenizerResult::Script(_) => {}
                // A declaration that could be read as ASCII cannot truly be UTF-16.
                TokenizerResult::EncodingIndicator(label) => {
                    return Encoding::for_label(label.as_bytes()).map(Encoding::output_encoding);
                }
            }
        }
    })
}

fn html_name(local: LocalName) -> QualName {
    QualName::new(None, ns!(html), local)
}

fn queue_of(text: StrTendril) -> BufferQueue {
    let queue = BufferQueue::default();
    queue.push_back(text);
    queue
}

fn builder_options(scripting_enabled: bool) -> TreeBuilderOpts {
    TreeBuilderOpts { scripting_enabled, ..TreeBuilderOpts::default() }
}

fn tokenizer_options() -> TokenizerOpts {
    // Decoding has dealt with the byte order mark, and the tokenizer would look for another after every script.
    TokenizerOpts { discard_bom: false, ..TokenizerOpts::default() }
}

/// Lends the tree to the tokenizer's sink, which outlives any one borrow of it.
fn with_tree<T>(tokenizer: &HtmlTokenizer, tree: &mut Tree, work: impl FnOnce() -> T) -> T {
    let lent = &tokenizer.sink.0.sink.tree;
    tree.tenure = if tree.is_page(tokenizer.sink.0.sink.root) { Tenure::Pinned } else { Tenure::WhileReachable };
    mem::swap(tree, &mut lent.borrow_mut());
    let result = work();
    mem::swap(tree, &mut lent.borrow_mut());
    tree.tenure = Tenure::WhileReachable;
    result
}

/// Parses until a script ends or the input does.
fn feed(tokenizer: &HtmlTokenizer, input: &BufferQueue, tree: &mut Tree) -> Option<NodeId> {
    with_tree(tokenizer, tree, || {
        loop {
            match tokenizer.feed(input) {
                TokenizerResult::Done => return None,
                TokenizerResult::Script(element) => return Some(element),
                TokenizerResult::EncodingIndicator(_) => {}
            }
        }
    })
}
