//! The natives that `js/style/sheets.native.d.ts` declares.

use std::cell::RefMut;

use everytick_dom::css::block::{Block, names_of};
use everytick_dom::css::properties::Longhand;
use everytick_dom::css::rules::{RuleId, import_of};
use everytick_dom::style::Sheets;
use everytick_engine::{Context, FromJs, IntoJs, NativeModule, Result, Value, natives};

use super::{Node, Page};

pub const NATIVES: NativeModule = natives!("browser/style/sheets.native", {
    "isProperty" => |_, name: String| Ok(!names_of(&name).is_empty()),
    "longhands" => |_| Ok(Vec::from_iter(Longhand::all().map(Longhand::name))),
    "declaredNames" => |cx, source| read(cx, source, |block| Vec::from_iter(block.names().map(str::to_owned))),
    "declaredValue" => |cx, source, name: String| read(cx, source, |block| block.value(&name)),
    "isImportant" => |cx, source, name: String| read(cx, source, |block| block.is_important(&name)),
    "declaredText" => declared_text,
    "declare" => declare,
    "replaceDeclarations" => |cx, Rule(id), text: String| edit(cx, |sheets| sheets.edit()[id].block = Block::parse(&text)),
    "sheetOf" => sheet_of,
    "setSheetText" => |cx, Node(id), text| edit(cx, |sheets| sheets.set_text(id, text)),
    "createSheet" => |cx| edit(cx, |sheets| sheets.edit().parse_sheet("")),
    "replaceSheet" => |cx, Rule(id), text: String| edit(cx, |sheets| sheets.edit().replace(id, &text)),
    "adoptSheets" => |cx, Node(root), all: Vec<Rule>| edit(cx, |sheets| sheets.adopt(root, all.iter().map(|each| each.0).collect())),
    "importUrl" => |cx, Rule(id)| Ok(import_of(&sheets(cx).rules()[id].prelude).map(|(url, _)| url)),
    "setImported" => |cx, Rule(id), text: String| edit(cx, |sheets| sheets.import(id, &text)),
    "importedBy" => |cx, Rule(id)| Ok(sheets(cx).imported_by(id)),
    "isDisabled" => |cx, Rule(id)| Ok(sheets(cx).is_disabled(id)),
    "setDisabled" => |cx, Rule(id), is_disabled| edit(cx, |sheets| sheets.set_disabled(id, is_disabled)),
    "describeRule" => describe_rule,
    "childRules" => |cx, Rule(id)| Ok(sheets(cx).rules()[id].children.clone()),
    "ruleCount" => |cx, Rule(id)| Ok(sheets(cx).rules()[id].children.len()),
    "descriptors" => |cx, Rule(id)| Ok(sheets(cx).rules()[id].descriptors.clone()),
    "ruleText" => |cx, Rule(id)| Ok(sheets(cx).rules().text(id)),
    "setPrelude" => |cx, Rule(id), text: String| edit(cx, |sheets| sheets.edit().set_prelude(id, &text)),
    "insertRule" => |cx, Rule(id), text: String, index: usize| {
        edit(cx, |sheets| index <= sheets.rules()[id].children.len() && sheets.edit().insert(id, &text, index))
    },
    "removeRule" => |cx, Rule(id), index: usize| {
        edit(cx, |sheets| (index < sheets.rules()[id].children.len()).then(|| sheets.edit().remove(id, index)))
    },
});

struct Rule(RuleId);

impl<'js> FromJs<'js> for Rule {
    fn from_js(value: &Value<'js>) -> Result<Rule> {
        let id = value.to()?;
        if sheets(value.context()).rules().contains(id) { Ok(Rule(id)) } else { Err(value.mismatch("a rule")) }
    }
}

/// Where declarations are.
enum DeclarationSource {
    Attribute(String),
    Rule(RuleId),
}

impl<'js> FromJs<'js> for DeclarationSource {
    fn from_js(value: &Value<'js>) -> Result<DeclarationSource> {
        Ok(if value.is_string() {
            DeclarationSource::Attribute(value.to()?)
        } else {
            DeclarationSource::Rule(value.to::<Rule>()?.0)
        })
    }
}

fn sheets(cx: Context<'_>) -> RefMut<'_, Sheets> {
    RefMut::map(cx.state::<Page>(), |page| &mut page.sheets)
}

fn edit<T>(cx: Context<'_>, change: impl FnOnce(&mut Sheets) -> T) -> Result<T> {
    Ok(change(&mut sheets(cx)))
}

fn read<T>(cx: Context<'_>, source: DeclarationSource, get: impl FnOnce(&Block) -> T) -> Result<T> {
    edit(cx, |sheets| match source {
        DeclarationSource::Attribute(text) => get(&sheets.block(&text)),
        DeclarationSource::Rule(id) => get(&sheets.rules()[id].block),
    })
}

fn declared_text(cx: Context<'_>, source: DeclarationSource) -> Result<String> {
    match source {
        DeclarationSource::Rule(id) => Ok(sheets(cx).rules().declarations_text(id)),
        _ => read(cx, source, Block::text),
    }
}

fn declare(
    cx: Context<'_>,
    source: DeclarationSource,
    name: String,
    value: String,
    is_important: bool,
) -> Result<Option<String>> {
    let change = |block: &mut Block| {
        if value.is_empty() { block.remove(&name) } else { _ = block.set(&name, &value, is_important) }
    };
    sheets(cx).check_depth(&value);
    edit(cx, |sheets| match source {
        DeclarationSource::Rule(id) => {
            change(&mut sheets.edit()[id].block);
            None
        }
        DeclarationSource::Attribute(text) => {
            let before = sheets.block(&text);
            let mut after = Block::clone(&before);
            change(&mut after);
            (after != *before).then(|| after.text()).inspect(|text| drop(sheets.remember(text.clone(), after)))
        }
    })
}

fn sheet_of(cx: Context<'_>, Node(id): Node) -> Result<Option<RuleId>> {
    let Page { tree, sheets, .. } = &mut *cx.state::<Page>();
    Ok(sheets.of_element(tree, id))
}

fn describe_rule(cx: Context<'_>, Rule(id): Rule) -> Result<impl IntoJs<'_>> {
    let sheets = sheets(cx);
    let rule = &sheets.rules()[id];
    Ok((rule.kind, rule.prelude.clone(), rule.parent, rule.is_statement))
}
