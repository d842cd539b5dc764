//! Nodes back into markup: <https://html.spec.whatwg.org/#serialising-html-fragments>

use std::io;

use html5ever::serialize::{HtmlSerializer, SerializeOpts, Serializer, TraversalScope};

use crate::node::{Element, NodeData, NodeId};
use crate::tree::Tree;

enum Visit<'tree> {
    Enter(NodeId),
    Leave(&'tree Element),
}

impl Tree {
    pub fn inner_html(&self, id: NodeId) -> String {
        let scope =
            TraversalScope::ChildrenOnly(self.element(id).filter(|each| each.is_html()).map(|each| each.name.clone()));
        let mut visits = Vec::new();
        self.plan_children(id, &mut visits);
        self.markup(id, scope, visits)
    }

    pub fn outer_html(&self, id: NodeId) -> String {
        self.markup(id, TraversalScope::IncludeNode, vec![Visit::Enter(id)])
    }

    fn plan_children(&self, id: NodeId, visits: &mut Vec<Visit<'_>>) {
        let parent = self.element(id).and_then(Element::template_contents).unwrap_or(id);
        if let Some(last) = self.last_child(parent) {
            visits.extend([last].into_iter().chain(self.siblings_before(last)).map(Visit::Enter));
        }
    }

    fn markup<'tree>(&'tree self, id: NodeId, traversal_scope: TraversalScope, visits: Vec<Visit<'tree>>) -> String {
        let scripting_enabled = self.document(id) == NodeId::PAGE;
        let options = SerializeOpts { scripting_enabled, traversal_scope, create_missing_parent: true };
        let mut serializer = HtmlSerializer::new(Vec::new(), options);
        self.write(&mut serializer, visits).expect("writing to memory cannot fail");
        String::from_utf8(serializer.writer).expect("only text was written")
    }

    fn write<'tree>(&'tree self, out: &mut impl Serializer, mut visits: Vec<Visit<'tree>>) -> io::Result<()> {
        while let Some(visit) = visits.pop() {
            match visit {
                Visit::Leave(element) => out.end_elem(element.name.clone())?,
                Visit::Enter(id) => {
                    match self.data(id) {
                        NodeData::Element(element) => {
                            let attributes = element.attributes().iter().map(|each| (&each.name, each.value.as_str()));
                            out.start_elem(element.name.clone(), attributes)?;
                            visits.push(Visit::Leave(element));
                        }
                        NodeData::Text(text) => out.write_text(text)?,
                        NodeData::Comment(text) => out.write_comment(text)?,
                        NodeData::Doctype(doctype) => out.write_doctype(&doctype.name)?,
                        NodeData::Document(_) | NodeData::Fragment { .. } => {}
                    }
                    self.plan_children(id, &mut visits);
                }
            }
        }
        Ok(())
    }
}
