//! Nodes back into markup: <https://html.spec.whatwg.org/#serialising-html-fragments>

use std::borrow::Cow;
use std::io;

use html5ever::serialize::{HtmlSerializer, SerializeOpts, Serializer, TraversalScope};
use html5ever::{QualName, local_name, ns};

use crate::node::{Attribute, Element, NodeData, NodeId};
use crate::shadow::Shadow;
use crate::tree::Tree;

/// html5ever knows the prefixes of only a few namespaces.
fn as_written(attribute: &Attribute) -> Cow<'_, Attribute> {
    match attribute.name.ns {
        ns!() | ns!(xml) | ns!(xmlns) | ns!(xlink) => Cow::Borrowed(attribute),
        _ => Cow::Owned(Attribute::plain(&attribute.qualified_name(), &attribute.value)),
    }
}

enum Visit<'tree> {
    Enter(NodeId),
    Leave(&'tree Element),
    EnterShadow(Shadow),
    LeaveShadow,
}

impl Tree {
    pub fn inner_html(&self, id: NodeId) -> String {
        self.inner_html_with(id, &[])
    }

    /// Writes the given shadow roots too, as the templates that would declare them.
    pub fn inner_html_with(&self, id: NodeId, shadows: &[NodeId]) -> String {
        let scope =
            TraversalScope::ChildrenOnly(self.element(id).filter(|each| each.is_html()).map(|each| each.name.clone()));
        let mut visits = Vec::new();
        self.plan_children(id, shadows, &mut visits);
        self.markup(id, scope, shadows, visits)
    }

    pub fn outer_html(&self, id: NodeId) -> String {
        self.markup(id, TraversalScope::IncludeNode, &[], vec![Visit::Enter(id)])
    }

    fn plan_children(&self, id: NodeId, shadows: &[NodeId], visits: &mut Vec<Visit<'_>>) {
        let parent = self.element(id).and_then(Element::template_contents).unwrap_or(id);
        if let Some(last) = self.last_child(parent) {
            visits.extend([last].into_iter().chain(self.siblings_before(last)).map(Visit::Enter));
        }
        let shadow = self.element(id).and_then(|element| element.shadow);
        visits.extend(shadow.filter(|shadow| shadows.contains(&shadow.root)).map(Visit::EnterShadow));
    }

    fn markup<'tree>(
        &'tree self,
        id: NodeId,
        traversal_scope: TraversalScope,
        shadows: &[NodeId],
        visits: Vec<Visit<'tree>>,
    ) -> String {
        let scripting_enabled = self.is_page(self.document(id));
        let options = SerializeOpts { scripting_enabled, traversal_scope, create_missing_parent: true };
        let mut serializer = HtmlSerializer::new(Vec::new(), options);
        self.write(&mut serializer, shadows, visits).expect("writing to memory cannot fail");
        String::from_utf8(serializer.writer).expect("only text was written")
    }

    fn write<'tree>(
        &'tree self,
        out: &mut impl Serializer,
        shadows: &[NodeId],
        mut visits: Vec<Visit<'tree>>,
    ) -> io::Result<()> {
        let template = || QualName::new(None, ns!(html), local_name!("template"));
        while let Some(visit) = visits.pop() {
            match visit {
                Visit::Leave(element) => out.end_elem(element.name.clone())?,
                Visit::LeaveShadow => out.end_elem(template())?,
                Visit::EnterShadow(shadow) => {
                    let attributes = declaration(shadow);
                    out.start_elem(template(), attributes.iter().map(|each| (&each.name, each.value.as_str())))?;
                    visits.extend([Visit::LeaveShadow, Visit::Enter(shadow.root)]);
                }
                Visit::Enter(id) => {
                    match self.data(id) {
                        NodeData::Element(element) => {
                            let is = element.customization.as_ref().and_then(|custom| custom.is.as_ref());
                            let is = is.filter(|_| !element.has(&"is".into())).map(|is| Attribute::plain("is", is));
                            let attributes = Vec::from_iter(is.iter().chain(element.attributes()).map(as_written));
                            let attributes = attributes.iter().map(|each| (&each.name, each.value.as_str()));
                            out.start_elem(element.name.clone(), attributes)?;
                            visits.push(Visit::Leave(element));
                        }
                        NodeData::Text(text) => out.write_text(text)?,
                        NodeData::Comment(text) => out.write_comment(text)?,
                        NodeData::Instruction { target, text } => out.write_processing_instruction(target, text)?,
                        NodeData::Doctype(doctype) => out.write_doctype(&doctype.name)?,
                        NodeData::Document(_) | NodeData::Fragment { .. } => {}
                    }
                    self.plan_children(id, shadows, &mut visits);
                }
            }
        }
        Ok(())
    }
}

fn declaration(Shadow { options, .. }: Shadow) -> Vec<Attribute> {
    let mode = Attribute::plain("shadowrootmode", if options.closed { "closed" } else { "open" });
    let flags = [
        ("shadowrootdelegatesfocus", options.delegates_focus),
        ("shadowrootserializable", options.serializable),
        ("shadowrootclonable", options.clonable),
    ];
    [mode].into_iter().chain(flags.iter().filter(|(_, on)| *on).map(|(name, _)| Attribute::plain(name, ""))).collect()
}
