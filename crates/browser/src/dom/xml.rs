//! The natives that `js/tree/xml.native.d.ts` declares.

use everytick_dom::{Doctype, NodeData, parse_xml};
use everytick_engine::{Context, NativeModule, Result, natives};

use super::{Node, tree};

pub const NATIVES: NativeModule = natives!("browser/tree/xml.native", {
    "createXmlDocument" => |cx, content_type: String| Ok(tree(cx).create_xml_document(&content_type).number()),
    "xmlType" => |cx, Node(id)| Ok(tree(cx).xml_type(id).map(str::to_owned)),
    "parseXml" => |cx, Node(document), source: String| Ok(parse_xml(&mut tree(cx), document, &source).err()),
    "createInstruction" => create_instruction,
    "createDoctype" => create_doctype,
});

fn create_instruction(cx: Context<'_>, Node(document): Node, target: String, text: String) -> Result<u32> {
    Ok(tree(cx).create(document, NodeData::Instruction { target: target.into(), text }).number())
}

fn create_doctype(
    cx: Context<'_>,
    Node(document): Node,
    name: String,
    public_id: String,
    system_id: String,
) -> Result<u32> {
    Ok(tree(cx).create(document, NodeData::Doctype(Box::new(Doctype { name, public_id, system_id }))).number())
}
