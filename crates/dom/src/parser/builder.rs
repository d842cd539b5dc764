//! html5ever's tree builder, made to pause for custom elements, frames and the scripts of SVG as it does for other scripts.

use html5ever::tokenizer::{EndTag, Token, TokenSink, TokenSinkResult};
use html5ever::tree_builder::TreeBuilder;

use super::sink::Sink;
use crate::node::NodeId;

pub(super) struct PausingBuilder(pub TreeBuilder<NodeId, Sink>);

impl TokenSink for PausingBuilder {
    type Handle = NodeId;

    fn process_token(&self, token: Token, line: u64) -> TokenSinkResult<NodeId> {
        let is_tag = matches!(token, Token::TagToken(_));
        let ended = match &token {
            Token::TagToken(tag) if tag.kind == EndTag => Some(tag.name.clone()),
            _ => None,
        };
        self.0.sink.depth.borrow_mut().note_token(match &token {
            Token::TagToken(tag) if ended.is_none() => Some(&tag.name),
            _ => None,
        });
        let result = self.0.process_token(token, line);
        let tree = self.0.sink.tree.borrow();
        let is_custom = |&id: &NodeId| is_tag && tree.has_definition(id) && tree.is_in_page(id);
        let has_ended =
            |&id: &NodeId| ended.is_some() && tree.element(id).map(|each| &each.name.local) == ended.as_ref();
        let whole = self.0.sink.newest_runnable.get().filter(has_ended);
        match (result, self.0.sink.newest_element.take().filter(is_custom).or(whole)) {
            (TokenSinkResult::Continue, Some(element)) => TokenSinkResult::Script(element),
            (result, _) => result,
        }
    }

    fn end(&self) {
        self.0.end();
    }

    fn adjusted_current_node_present_but_not_in_html_namespace(&self) -> bool {
        self.0.adjusted_current_node_present_but_not_in_html_namespace()
    }
}
