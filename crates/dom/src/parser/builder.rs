//! html5ever's tree builder, made to pause for custom elements as it does for scripts.

use html5ever::tokenizer::{Token, TokenSink, TokenSinkResult};
use html5ever::tree_builder::TreeBuilder;

use super::sink::Sink;
use crate::node::NodeId;

pub(super) struct Builder(pub TreeBuilder<NodeId, Sink>);

impl TokenSink for Builder {
    type Handle = NodeId;

    fn process_token(&self, token: Token, line: u64) -> TokenSinkResult<NodeId> {
        let is_tag = matches!(token, Token::TagToken(_));
        let result = self.0.process_token(token, line);
        let tree = self.0.sink.tree.borrow();
        let is_custom = |&id: &NodeId| is_tag && tree.has_definition(id) && tree.is_in_page(id);
        match (result, self.0.sink.newest_element.take().filter(is_custom)) {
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
