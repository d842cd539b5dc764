//! The natives that `js/tree/tree.native.d.ts` declares.

use std::mem;

use everytick_dom::{
    Attribute, Element, HierarchyError, NodeData, NodeId, Notices, Placement, QualName, SelectorError, Selectors, Tree,
    is_plain_text, local_name, ns, parse_document, parse_fragment,
};
use everytick_engine::{Context, IntoJs, NativeModule, Result, natives};
use everytick_runtime::agent::errors::unsupported;

use super::collection::growing_tree;
use super::{MaybeNode, Node, Nullable, Page, document, edit, numbers, tree};
use crate::driver::ClosedRealms;

pub const NATIVES: NativeModule = natives!("browser/tree/tree.native", {
    "kindOf" => kind_of,
    "nodeType" => |cx, Node(id)| Ok(tree(cx).data(id).node_type()),
    "nodeName" => node_name,
    "elementName" => |cx, Node(id)| Ok(tree(cx).element(id).map(|element| name_parts(&element.name))),
    "doctypeIds" => doctype_ids,
    "isInQuirksMode" => |cx, Node(id)| Ok(tree(cx).is_in_quirks_mode(id)),

    "parent" => |cx, Node(id)| Ok(MaybeNode(tree(cx).parent(id))),
    "firstChild" => |cx, Node(id)| Ok(MaybeNode(tree(cx).first_child(id))),
    "lastChild" => |cx, Node(id)| Ok(MaybeNode(tree(cx).last_child(id))),
    "previousSibling" => |cx, Node(id)| Ok(MaybeNode(tree(cx).previous_sibling(id))),
    "nextSibling" => |cx, Node(id)| Ok(MaybeNode(tree(cx).next_sibling(id))),
    "previousElement" => previous_element,
    "nextElement" => next_element,
    "children" => |cx, Node(id)| numbers(tree(cx).children(id)),
    "childCount" => |cx, Node(id)| Ok(tree(cx).children(id).count()),
    "childAt" => |cx, Node(id), index| Ok(MaybeNode(tree(cx).children(id).nth(index))),
    "indexOf" => |cx, Node(id)| Ok(tree(cx).siblings_before(id).count()),
    "childElements" => child_elements,
    "inclusiveAncestors" => |cx, Node(id)| numbers(tree(cx).lineage(id)),
    "subtree" => |cx, Node(id)| numbers(tree(cx).subtree(id)),
    "documentOf" => |cx, Node(id)| Ok(tree(cx).document(id).number()),
    "isConnected" => |cx, Node(id)| Ok(tree(cx).is_connected(id)),
    "isInPage" => |cx, Node(id)| Ok(tree(cx).is_in_page(id)),
    "contains" => |cx, Node(id), Node(other)| Ok(tree(cx).contains(id, other)),
    "isOlder" => is_older,
    "isEqual" => |cx, Node(id), Node(other)| Ok(tree(cx).is_equal(id, other)),
    "templateContents" => |cx, Node(id)| Ok(MaybeNode(tree(cx).element(id).and_then(Element::template_contents))),

    "createElement" => create_element,
    "createText" => |cx, Node(document), text| Ok(growing_tree(cx)?.create(document, NodeData::Text(text)).number()),
    "createComment" => |cx, Node(document), text| Ok(growing_tree(cx)?.create(document, NodeData::Comment(text)).number()),
    "createFragment" => |cx, Node(document)| Ok(growing_tree(cx)?.create(document, NodeData::FRAGMENT).number()),
    "clone" => |cx, Node(id), Node(document), deep| Ok(growing_tree(cx)?.clone_node(id, document, deep).number()),

    "placementProblem" => placement_problem,
    "insert" => |cx, Node(parent), Node(id), MaybeNode(next)| edit(cx, |tree| tree.insert(parent, id, next)),
    "remove" => |cx, Node(id)| edit(cx, |tree| tree.remove(id)),
    "adopt" => |cx, Node(id), Node(document)| edit(cx, |tree| tree.adopt(id, document)),

    "text" => |cx, Node(id)| Ok(tree(cx).text_content(id)),
    "setText" => set_text,
    "replaceText" => replace_text,
    "innerHtml" => |cx, Node(id)| Ok(tree(cx).inner_html(id)),
    "outerHtml" => |cx, Node(id)| Ok(tree(cx).outer_html(id)),
    "parseFragment" => |cx, Node(id), markup: String| Ok(parse_fragment(&mut *growing_tree(cx)?, id, &markup).number()),
    "parseDocument" => |cx, markup: String| Ok(parse_document(&mut *growing_tree(cx)?, &markup).number()),

    "getAttribute" => get_attribute,
    "attributeNames" => attribute_names,
    "mayHaveHandlers" => may_have_handlers,
    "findAttribute" => find_attribute,
    "findAttributeIn" => find_attribute_in,
    "attributeAt" => attribute_at,
    "setAttribute" => set_attribute,
    "removeAttributeAt" => |cx, Node(id), index| edit(cx, |tree| tree.remove_attribute(id, index)),

    "selectorProblem" => selector_problem,
    "query" => |cx, Node(root), text| Ok(MaybeNode(selectors(cx, text)?.query(&tree(cx), root).next())),
    "queryAll" => |cx, Node(root), text| numbers(selectors(cx, text)?.query(&tree(cx), root)),
    "matches" => |cx, Node(id), text| Ok(selectors(cx, text)?.matches(&tree(cx), id)),
    "closest" => |cx, Node(id), text| Ok(MaybeNode(selectors(cx, text)?.closest(&tree(cx), id))),
    "elementById" => |cx, Node(root), id: String| Ok(MaybeNode(tree(cx).element_by_id(root, &id))),
    "namedElements" => named_elements,

    "hasNotices" => |cx| Ok(tree(cx).notices != Default::default()),
    "takeNotices" => take_notices,
    "pageDocument" => |cx| Ok(document(cx).number()),
    "closePage" => close_page,
});

fn kind_of(cx: Context<'_>, Node(id): Node) -> Result<String> {
    let tree = tree(cx);
    let kind = match tree.data(id) {
        NodeData::Element(element) => match (&element.name.ns, &element.name.local) {
            (&ns!(html), name) => name,
            (&ns!(svg), &local_name!("svg")) => "#svg",
            (&ns!(svg), name) => return Ok(format!("#svg-{name}")),
            _ => "#element",
        },
        NodeData::Document(_) if tree.xml_type(id).is_some() => "#xml-document",
        NodeData::Document(_) => "#document",
        NodeData::Fragment { .. } if tree.shadow_host(id).is_some() => "#shadow-root",
        NodeData::Fragment { .. } => "#document-fragment",
        NodeData::Doctype(_) => "#doctype",
        NodeData::Text(_) => "#text",
        NodeData::Comment(_) => "#comment",
        NodeData::Instruction { .. } => "#instruction",
    };
    Ok(kind.to_owned())
}

fn node_name(cx: Context<'_>, Node(id): Node) -> Result<String> {
    let is_html = tree(cx).xml_type(id).is_none();
    match tree(cx).data(id) {
        NodeData::Instruction { target, .. } => return Ok(target.to_string()),
        NodeData::Element(element) if is_html && element.is_html() => {
            return Ok(element.qualified_name().to_ascii_uppercase());
        }
        NodeData::Element(element) => return Ok(element.qualified_name()),
        NodeData::Doctype(doctype) => return Ok(doctype.name.clone()),
        NodeData::Document(_) => return Ok("#document".to_owned()),
        NodeData::Fragment { .. } => return Ok("#document-fragment".to_owned()),
        _ => {}
    }
    kind_of(cx, Node(id))
}

fn name_parts(name: &QualName) -> (String, String, String) {
    (name.ns.to_string(), name.prefix.as_deref().unwrap_or_default().to_owned(), name.local.to_string())
}

fn name_from(namespace: String, prefix: String, local: String) -> QualName {
    QualName::new((!prefix.is_empty()).then(|| prefix.into()), namespace.into(), local.into())
}

fn doctype_ids(cx: Context<'_>, Node(id): Node) -> Result<Option<(String, String)>> {
    Ok(match tree(cx).data(id) {
        NodeData::Doctype(doctype) => Some((doctype.public_id.clone(), doctype.system_id.clone())),
        _ => None,
    })
}

fn previous_element(cx: Context<'_>, Node(id): Node) -> Result<MaybeNode> {
    let tree = tree(cx);
    Ok(MaybeNode(tree.siblings_before(id).find(|&each| tree.element(each).is_some())))
}

fn next_element(cx: Context<'_>, Node(id): Node) -> Result<MaybeNode> {
    let tree = tree(cx);
    Ok(MaybeNode(tree.siblings_after(id).find(|&each| tree.element(each).is_some())))
}

fn child_elements(cx: Context<'_>, Node(id): Node) -> Result<Vec<u32>> {
    let tree = tree(cx);
    numbers(tree.children(id).filter(|&each| tree.element(each).is_some()))
}

fn create_element(
    cx: Context<'_>,
    Node(document): Node,
    namespace: String,
    prefix: String,
    local: String,
) -> Result<u32> {
    Ok(growing_tree(cx)?.create_element(document, name_from(namespace, prefix, local), Vec::new()).number())
}

fn placement_problem(
    cx: Context<'_>,
    Node(parent): Node,
    Node(id): Node,
    placement: String,
    MaybeNode(child): MaybeNode,
) -> Result<Nullable<&'static str>> {
    let placement = match (placement.as_str(), child) {
        ("alone", _) => Placement::InsteadOfAll,
        (_, None) => Placement::Last,
        ("instead", Some(child)) => Placement::InsteadOf(child),
        (_, Some(child)) => Placement::Before(child),
    };
    Ok(Nullable(tree(cx).check_placement(parent, id, placement).err().map(|error| match error {
        HierarchyError::ParentIsALeaf => "leaf",
        HierarchyError::ContainsParent => "cycle",
        HierarchyError::NotAChild => "stranger",
        HierarchyError::WrongKind => "kind",
        HierarchyError::SecondRootElement => "second-root",
        HierarchyError::SecondDoctype => "second-doctype",
        HierarchyError::DoctypeAfterElement => "late-doctype",
    })))
}

fn set_text(cx: Context<'_>, Node(id): Node, text: String) -> Result<()> {
    if let Some(characters) = tree(cx).characters_mut(id) {
        *characters = text;
    }
    Ok(())
}

fn replace_text(cx: Context<'_>, Node(id): Node, text: String, is_markup: bool) -> Result<bool> {
    let mut tree = growing_tree(cx)?;
    Ok((!is_markup || is_plain_text(&tree, id, &text)) && tree.replace_text(id, text))
}

fn is_older(cx: Context<'_>, Node(id): Node, Node(other): Node) -> Result<bool> {
    let tree = tree(cx);
    Ok(tree.serial(id) < tree.serial(other))
}

fn attributes(tree: &Tree, id: NodeId) -> &[Attribute] {
    tree.element(id).map(Element::attributes).unwrap_or_default()
}

fn index(found: Option<usize>) -> Result<f64> {
    Ok(found.map_or(-1.0, |index| index as f64))
}

fn get_attribute(cx: Context<'_>, Node(id): Node, name: String) -> Result<Nullable<String>> {
    let value_in = |element: &Element| Some(element.attributes()[element.find_attribute(&name)?].value.clone());
    Ok(Nullable(tree(cx).element(id).and_then(value_in)))
}

fn attribute_names(cx: Context<'_>, Node(id): Node) -> Result<Vec<String>> {
    Ok(attributes(&tree(cx), id).iter().map(Attribute::qualified_name).collect())
}

fn may_have_handlers(cx: Context<'_>, Node(id): Node) -> Result<bool> {
    Ok(attributes(&tree(cx), id).iter().any(|each| each.name.local.starts_with("on")))
}

fn find_attribute(cx: Context<'_>, Node(id): Node, name: String) -> Result<f64> {
    index(tree(cx).element(id).and_then(|element| element.find_attribute(&name)))
}

fn find_attribute_in(cx: Context<'_>, Node(id): Node, namespace: String, local: String) -> Result<f64> {
    index(attributes(&tree(cx), id).iter().position(|each| *each.name.local == local && *each.name.ns == namespace))
}

fn attribute_at(cx: Context<'_>, Node(id): Node, index: usize) -> Result<Option<(String, String, String, String)>> {
    Ok(attributes(&tree(cx), id).get(index).map(|attribute| {
        let (namespace, prefix, local) = name_parts(&attribute.name);
        (namespace, prefix, local, attribute.value.clone())
    }))
}

fn set_attribute(
    cx: Context<'_>,
    Node(id): Node,
    namespace: String,
    prefix: String,
    local: String,
    value: String,
) -> Result<()> {
    edit(cx, |tree| tree.set_attribute(id, Attribute { name: name_from(namespace, prefix, local), value }))
}

fn take_notices(cx: Context<'_>) -> Result<impl IntoJs<'_>> {
    let Notices { names, connected, disconnected, images, slots } = mem::take(&mut tree(cx).notices);
    let names: Vec<_> = names.into_iter().map(|(document, name)| (document.number(), name)).collect();
    Ok((names, numbers(disconnected)?, numbers(connected)?, numbers(images)?, numbers(slots)?))
}

fn named_elements(cx: Context<'_>, name: String) -> Result<Vec<u32>> {
    let page = document(cx);
    numbers(tree(cx).named_elements(page, &name))
}

fn close_page(cx: Context<'_>) -> Result<()> {
    let page = document(cx);
    tree(cx).close_page(page);
    cx.state::<ClosedRealms>().0.push(cx.realm());
    Ok(())
}

fn selector_problem(cx: Context<'_>, text: String) -> Result<Nullable<String>> {
    let problem = cx.state::<Page>().selectors(&text).err();
    Ok(Nullable(match problem {
        Some(SelectorError::Invalid) => Some(String::new()),
        Some(SelectorError::Unsupported(name)) => Some(name),
        Some(SelectorError::TooLong) => {
            return Err(unsupported(cx, "A selector with over 256 combinators", "shorten it"));
        }
        None => None,
    }))
}

fn selectors(cx: Context<'_>, text: String) -> Result<Selectors> {
    let parsed = cx.state::<Page>().selectors(&text);
    parsed.map_err(|_| cx.throw_type_error(format!("'{text}' is not a valid selector")))
}
