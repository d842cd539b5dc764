//! XML documents: <https://html.spec.whatwg.org/#xml-parser>

use html5ever::{Namespace, QualName, ns};
use roxmltree::{Document, Node, NodeType, ParsingOptions};
use rustc_hash::FxHashMap;

use crate::node::{Attribute, Flag, NodeData, NodeId};
use crate::tree::Tree;

/// Entities that each repeat another let a short text grow without bound. Browsers refuse that too.
const MAX_ENTITY_BYTES: usize = 64 << 20;
/// roxmltree follows no longer chain of entities.
const MAX_ENTITY_DEPTH: usize = 10;

impl Tree {
    pub fn create_xml_document(&mut self, content_type: &str) -> NodeId {
        let document = self.create_document();
        self.xml_types.insert(document, content_type.to_owned());
        document
    }

    /// The content type of the node's document, unless that is an HTML document.
    pub fn xml_type(&self, id: NodeId) -> Option<&str> {
        self.xml_types.get(&self.document(id)).map(String::as_str)
    }
}

/// Fills an empty document, or says why the text is not well formed. Its scripts never run.
pub fn parse_xml(tree: &mut Tree, document: NodeId, source: &str) -> Result<(), String> {
    if bytes_from_entities(source) > MAX_ENTITY_BYTES {
        return Err("its entities expand to more than 64 MiB".to_owned());
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let parsed = Document::parse_with_options(source, options).map_err(|error| error.to_string())?;
    let mut unfilled = vec![(parsed.root(), document)];
    while let Some((original, parent)) = unfilled.pop() {
        for child in original.children() {
            let copy = create(tree, document, child);
            tree.insert(parent, copy, None);
            unfilled.push((child, copy));
        }
    }
    Ok(())
}

/// An upper bound on what the entities of a document expand to.
fn bytes_from_entities(source: &str) -> usize {
    let declarations = source.split("<!ENTITY").skip(1).filter_map(|rest| {
        let start = rest.find(['"', '\''])?;
        let name = rest[..start].trim().trim_start_matches('%').trim();
        Some((name, rest[start + 1..].split(&rest[start..=start]).next()?))
    });
    let expansion = |text: &str, sizes: &FxHashMap<&str, usize>| {
        let referred = text.split('&').skip(1).filter_map(|rest| sizes.get(rest.split_once(';')?.0));
        referred.fold(0_usize, |sum, &size| sum.saturating_add(size))
    };
    let (declarations, mut sizes) = (Vec::from_iter(declarations), FxHashMap::default());
    for &(name, text) in declarations.iter().cycle().take(declarations.len() * MAX_ENTITY_DEPTH) {
        let size = expansion(text, &sizes).saturating_add(text.len());
        sizes.entry(name).and_modify(|known| *known = size.max(*known)).or_insert(size);
    }
    expansion(source, &sizes)
}

fn create(tree: &mut Tree, document: NodeId, node: Node) -> NodeId {
    let text = || node.text().unwrap_or_default().to_owned();
    let data = match (node.node_type(), node.pi()) {
        (_, Some(pi)) => NodeData::Instruction { target: pi.target.into(), text: pi.value.unwrap_or_default().into() },
        (NodeType::Text, _) => NodeData::Text(text()),
        (NodeType::Comment, _) => NodeData::Comment(text()),
        _ => {
            let name = name_in(node, node.tag_name().namespace(), node.tag_name().name());
            let element = tree.create_element(document, name, attributes_of(node));
            tree.set_flag(element, Flag::AlreadyStarted, true);
            return element;
        }
    };
    tree.create(document, data)
}

fn name_in(element: Node, namespace: Option<&str>, local: &str) -> QualName {
    let prefix = namespace.and_then(|uri| element.lookup_prefix(uri));
    QualName::new(prefix.map(Into::into), namespace.map(Namespace::from).unwrap_or_default(), local.into())
}

/// The namespaces that the element declares are attributes too.
fn attributes_of(element: Node) -> Vec<Attribute> {
    let inherited = |wanted| element.parent().is_some_and(|parent| parent.namespaces().any(|each| each == wanted));
    let declared = element.namespaces().filter(|&each| !inherited(each)).map(|each| Attribute {
        name: QualName::new(each.name().map(|_| "xmlns".into()), ns!(xmlns), each.name().unwrap_or("xmlns").into()),
        value: each.uri().to_owned(),
    });
    let own = element.attributes().map(|each| Attribute {
        name: name_in(element, each.namespace(), each.name()),
        value: each.value().to_owned(),
    });
    declared.chain(own).collect()
}
