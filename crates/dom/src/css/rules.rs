//! Style sheets as trees of rules. Rules are never freed and are named by numbers, which is all that a script holds.

use cssparser::{Delimiter, ParseError, Parser, Token};

use super::block::{Block, read_declaration};
use super::conditions::evaluate_media;
use super::value::{self, Value, split_commas, text_of};
use super::{MAX_DEPTH, is_too_deep};
use crate::selector::{Nesting, Selectors};

pub type RuleId = usize;

const GROUPS: [&str; 7] = ["media", "supports", "layer", "container", "scope", "starting-style", "keyframes"];
const STATEMENTS: [&str; 3] = ["import", "namespace", "layer"];
/// The at-rules whose blocks hold descriptors, which are kept as they were written.
const DESCRIBED: [&str; 4] = ["font-face", "property", "page", "counter-style"];

#[derive(Clone, Debug, Default)]
pub struct Rule {
    /// `sheet`, `style`, `keyframe`, `declarations` (those that follow a nested rule), or the name of an at-rule.
    pub kind: &'static str,
    /// What stands before the block, in its normal form. For a sheet, its media.
    pub prelude: String,
    pub block: Block,
    pub descriptors: Vec<(String, String)>,
    pub children: Vec<RuleId>,
    pub parent: Option<RuleId>,
    pub is_statement: bool,
    pub(crate) selectors: Option<Selectors>,
}

#[derive(Clone, Debug, Default)]
pub struct Rules {
    all: Vec<Rule>,
    /// Some text was nested too deep, and has been left out.
    pub(crate) is_cut_short: bool,
}

impl std::ops::Index<RuleId> for Rules {
    type Output = Rule;

    fn index(&self, id: RuleId) -> &Rule {
        &self.all[id]
    }
}

impl std::ops::IndexMut<RuleId> for Rules {
    fn index_mut(&mut self, id: RuleId) -> &mut Rule {
        &mut self.all[id]
    }
}

impl Rules {
    pub fn contains(&self, id: RuleId) -> bool {
        id < self.all.len()
    }

    fn add(&mut self, rule: Rule) -> RuleId {
        self.all.push(rule);
        self.all.len() - 1
    }

    pub fn parse_sheet(&mut self, text: &str) -> RuleId {
        let sheet = self.add(Rule { kind: "sheet", ..Rule::default() });
        self.replace(sheet, text);
        sheet
    }

    pub fn replace(&mut self, sheet: RuleId, text: &str) {
        self[sheet].children.clear();
        if is_too_deep(text) {
            self.is_cut_short = true;
            return;
        }
        self.read_body(sheet, &mut Parser::new(text.trim_start_matches('\u{feff}')));
    }

    /// Reads exactly one rule, and says whether it could. The index must be in range.
    pub fn insert(&mut self, parent: RuleId, text: &str, index: usize) -> bool {
        self.is_cut_short |= is_too_deep(text);
        let mut input = Parser::new(text);
        let rule = self.read_rule(parent, &mut input).filter(|_| input.is_exhausted());
        rule.inspect(|&rule| self[parent].children.insert(index, rule)).is_some()
    }

    pub fn remove(&mut self, parent: RuleId, index: usize) {
        let rule = self[parent].children.remove(index);
        self[rule].parent = None;
    }

    fn lineage(&self, id: RuleId) -> impl Iterator<Item = &Rule> {
        std::iter::successors(Some(&self[id]), |rule| rule.parent.map(|parent| &self[parent]))
    }

    /// Says whether the text is valid for this kind of rule. If it is not, nothing changes.
    pub fn set_prelude(&mut self, id: RuleId, text: &str) -> bool {
        let nesting = self.lineage(id).skip(1).find_map(|rule| match rule.kind {
            "style" => Some(Nesting::InRule),
            "scope" => Some(Nesting::InScope),
            _ => None,
        });
        let rule = &mut self[id];
        rule.prelude = match rule.kind {
            "style" => {
                let Some(selectors) = Selectors::parse_for_rule(text, nesting.unwrap_or(Nesting::None)) else {
                    return false;
                };
                rule.selectors.insert(selectors).text()
            }
            "keyframe" => {
                let Some(offsets) = keyframe_offsets(text) else { return false };
                Vec::from_iter(offsets.iter().map(|offset| Value::Number(offset * 100.0, "%").to_string())).join(", ")
            }
            "media" | "sheet" => evaluate_media(text, (0.0, 0.0)).0,
            "keyframes" => match value::parse(text).as_deref() {
                Some([Value::Word(name) | Value::Text(name)]) => name.to_string(),
                _ => return false,
            },
            "import" => match import_of(text) {
                Some((url, rest)) => format!("url({}) {rest}", Value::Text(url.into())).trim_end().to_owned(),
                None => return false,
            },
            "layer" => value::parse(text).map_or_else(String::new, |names| text_of(&names).replace(" . ", ".")),
            _ => text.trim().to_owned(),
        };
        true
    }

    fn read_body(&mut self, parent: RuleId, input: &mut Parser<'_>) {
        let kind = self[parent].kind;
        let is_described = DESCRIBED.contains(&kind);
        let declares =
            is_described || self.lineage(parent).any(|rule| matches!(rule.kind, "style" | "keyframe" | "scope"));
        let mut target = matches!(kind, "style" | "keyframe").then_some(parent);
        while !input.is_exhausted() {
            let declaration = |input: &mut Parser<'_>| {
                let read = input.parse_until_after(Delimiter::Semicolon, read_declaration);
                read.map(|(name, text, is_important)| (name, text.to_owned(), is_important))
            };
            match declares.then(|| input.try_parse(declaration)) {
                Some(Ok((name, text, _))) if is_described => self[parent].descriptors.push((name, text)),
                Some(Ok((name, text, is_important))) => {
                    let target = *target.get_or_insert_with(|| {
                        let rule = self.add(Rule { kind: "declarations", parent: Some(parent), ..Rule::default() });
                        self[parent].children.push(rule);
                        rule
                    });
                    self[target].block.append(&name, &text, is_important);
                }
                _ => {
                    let is_late = |rules: &Rules| rules[parent].children.iter().any(|&each| !rules[each].is_statement);
                    let rule = self.read_rule(parent, input);
                    if let Some(rule) = rule.filter(|&rule| self[rule].kind != "import" || !is_late(self)) {
                        self[parent].children.push(rule);
                        target = None;
                    }
                }
            }
        }
    }

    /// Consumes one rule, valid or not.
    fn read_rule(&mut self, parent: RuleId, input: &mut Parser<'_>) -> Option<RuleId> {
        input.skip_whitespace();
        let mut start = input.position();
        let before = input.state();
        let at_name = match input.next().ok()? {
            Token::CDO | Token::CDC => return None,
            Token::AtKeyword(name) => Some(name.to_ascii_lowercase().replace("-webkit-key", "key")),
            _ => None,
        };
        if at_name.is_some() {
            start = input.position()
        } else {
            input.reset(&before)
        }
        let may_end_early = at_name.is_some() || self[parent].kind != "sheet";
        let ends = Delimiter::CurlyBracketBlock | if may_end_early { Delimiter::Semicolon } else { Delimiter::None };
        let skip = |prelude: &mut Parser<'_>| {
            while prelude.next().is_ok() {}
            Ok::<(), ParseError<()>>(())
        };
        input.parse_until_before(ends, skip).ok()?;
        let prelude = input.slice_from(start);
        let is_statement = !matches!(input.next(), Ok(Token::CurlyBracketBlock));
        let kind = match at_name {
            Some(name) if is_statement => STATEMENTS.into_iter().find(|each| *each == name)?,
            Some(name) => GROUPS.into_iter().chain(DESCRIBED).find(|each| *each == name)?,
            None if is_statement => return None,
            None if self[parent].kind == "keyframes" => "keyframe",
            None => "style",
        };
        let rule = self.add(Rule { kind, parent: Some(parent), is_statement, ..Rule::default() });
        if self.lineage(rule).count() > MAX_DEPTH || !self.set_prelude(rule, prelude) {
            return None;
        }
        if !is_statement {
            let read = |body: &mut Parser<'_>| {
                self.read_body(rule, body);
                Ok::<(), ParseError<()>>(())
            };
            input.parse_nested_block(read).ok()?;
        }
        Some(rule)
    }

    /// The text of a rule's declarations or descriptors.
    pub fn declarations_text(&self, id: RuleId) -> String {
        let described = self[id].descriptors.iter().map(|(name, text)| format!("{name}: {text};"));
        described.collect::<Vec<_>>().join(" ") + &self[id].block.text()
    }

    /// What `cssText` gives.
    pub fn text(&self, id: RuleId) -> String {
        let Rule { kind, prelude, children, .. } = &self[id];
        let head = match *kind {
            "declarations" => return self.declarations_text(id),
            "style" | "keyframe" => prelude.clone(),
            _ => format!("@{kind} {prelude}").trim_end().to_owned(),
        };
        let own = Some(self.declarations_text(id)).filter(|text| !text.is_empty());
        let lines = own.into_iter().chain(children.iter().map(|&child| self.text(child)));
        if self[id].is_statement {
            format!("{head};")
        } else if children.is_empty() && !GROUPS.contains(kind) {
            format!("{head} {{ {}}}", lines.map(|line| line + " ").collect::<String>())
        } else {
            let space = if *kind == "keyframes" { " " } else { "" };
            format!("{head} {{{space}\n{}}}", lines.map(|line| format!("  {line}\n")).collect::<String>())
        }
    }
}

/// From 0 to 1.
pub fn keyframe_offsets(text: &str) -> Option<Vec<f64>> {
    let offset = |selector: &[Value]| match selector {
        [Value::Number(percent @ 0.0..=100.0, "%")] => Some(percent / 100.0),
        [word] => [("from", 0.0), ("to", 1.0)].into_iter().find(|each| word.is(each.0)).map(|each| each.1),
        _ => None,
    };
    split_commas(&value::parse(text)?).map(offset).collect()
}

/// The URL in an `@import`'s prelude, and the text after it.
pub fn import_of(prelude: &str) -> Option<(String, &str)> {
    let mut input = Parser::new(prelude);
    let url = input.expect_url_or_string().ok()?.to_string();
    Some((url, prelude[input.position().byte_index()..].trim()))
}
