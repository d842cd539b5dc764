//! The properties that exist, read once for the whole process from the two tables beside this file.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::grammar::Grammar;
use super::value::{self, Values};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Longhand(u16);

#[derive(Debug)]
pub struct Definition {
    pub name: String,
    pub is_inherited: bool,
    pub changes_boxes: bool,
    pub initial: Values,
    pub(super) grammar: Grammar,
    /// The physical property that it sets in left-to-right and in right-to-left text: itself, unless it is flow-relative.
    pub physical: [Longhand; 2],
}

#[derive(Debug)]
pub struct Shorthand {
    pub name: String,
    pub form: Form,
    pub longhands: Vec<Longhand>,
}

/// How a shorthand's value is split among its longhands, and joined again.
#[derive(Clone, Copy, Debug)]
pub enum Form {
    /// It takes only the keywords that every property does.
    KeywordOnly,
    Sides,
    Radius,
    Line,
    Border,
    BorderImage,
    AnyOrder,
    Layers,
    Slashes,
    Flex,
    Font,
    Grid,
    WhiteSpace,
}

#[derive(Clone, Copy, Debug)]
pub enum Property {
    Long(Longhand),
    Short(&'static Shorthand),
}

#[derive(Default)]
struct Longhands {
    definitions: Vec<Definition>,
    by_name: FxHashMap<String, Longhand>,
}

static LONGHANDS: LazyLock<Longhands> = LazyLock::new(read_longhands);
/// Shorthands with more longhands come first, because serialization prefers them.
pub static SHORTHANDS: LazyLock<Vec<Shorthand>> = LazyLock::new(read_shorthands);

/// The families that Chromium also knows with `-webkit-` in front.
const PREFIXED: &str = "align animation appearance backface background-clip background-size border-radius box-shadow \
    box-sizing clip-path column filter flex font-feature justify-content mask order perspective print text-size \
    transform transition user-select";

impl Longhand {
    /// For a name that is written in this crate. Panics if there is no such longhand.
    pub(crate) fn known(name: &str) -> Longhand {
        LONGHANDS.by_name[name]
    }

    pub fn named(name: &str) -> Option<Longhand> {
        LONGHANDS.by_name.get(name).copied()
    }

    pub fn all() -> impl Iterator<Item = Longhand> {
        (0..LONGHANDS.definitions.len() as u16).map(Longhand)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn definition(self) -> &'static Definition {
        &LONGHANDS.definitions[self.index()]
    }

    pub fn name(self) -> &'static str {
        &self.definition().name
    }

    pub fn is_physical(self) -> bool {
        self.definition().physical[0] == self
    }
}

impl Property {
    /// The name must be in lower case.
    pub fn named(name: &str) -> Option<Property> {
        let is_prefixed = |plain: &&str| PREFIXED.split(' ').any(|family| plain.starts_with(family));
        let name = match name {
            "word-wrap" => "overflow-wrap",
            "grid-gap" | "grid-row-gap" | "grid-column-gap" => &name["grid-".len()..],
            _ => name.strip_prefix("-webkit-").filter(is_prefixed).unwrap_or(name),
        };
        let short = || SHORTHANDS.iter().find(|each| each.name == name).map(Property::Short);
        Longhand::named(name).map(Property::Long).or_else(short)
    }

    pub fn longhands(self) -> Vec<Longhand> {
        match self {
            Property::Long(longhand) => vec![longhand],
            Property::Short(shorthand) => shorthand.longhands.clone(),
        }
    }
}

/// Expands braces as a shell does.
fn names(pattern: &str) -> Vec<String> {
    let Some((before, rest)) = pattern.split_once('{') else { return vec![pattern.to_owned()] };
    let (options, after) = rest.split_once('}').expect("the tables' braces are closed");
    options.split(',').flat_map(|option| names(&format!("{before}{option}{after}"))).collect()
}

fn rows(table: &'static str) -> impl Iterator<Item = Vec<&'static str>> {
    table.lines().filter(|line| !line.starts_with('#')).map(|line| line.split([';', '=']).map(str::trim).collect())
}

fn read_longhands() -> Longhands {
    let mut table = Longhands::default();
    let mut grammars = Vec::new();
    for row in rows(include_str!("longhands.txt")) {
        for (index, name) in names(row[0]).into_iter().enumerate() {
            let id = Longhand(grammars.len() as u16);
            table.by_name.insert(name.clone(), id);
            let (traits, initial, grammar, physical) = match row[1..] {
                [traits, initial, grammar] => {
                    let initial = value::parse(initial).and_then(|values| Grammar::new(grammar).whole(&values));
                    (traits, initial.expect("an initial value fits its grammar").into(), grammar, [id; 2])
                }
                _ => {
                    let physical = &names(row[1])[index];
                    let mirrored = match physical.contains("left") {
                        true => physical.replace("left", "right"),
                        false => physical.replace("right", "left"),
                    };
                    let pair = [table.by_name[physical], table.by_name[&mirrored]];
                    ("", table.definitions[pair[0].index()].initial.clone(), grammars[pair[0].index()], pair)
                }
            };
            grammars.push(grammar);
            let (is_inherited, changes_boxes) = (traits.contains('i'), traits.contains('l'));
            let grammar = Grammar::new(grammar);
            table.definitions.push(Definition { name, is_inherited, changes_boxes, initial, grammar, physical });
        }
    }
    table
}

fn read_shorthands() -> Vec<Shorthand> {
    let covered = |each: &Longhand| each.is_physical() && !matches!(each.name(), "direction" | "unicode-bidi");
    let longhands = Longhand::all().filter(covered).collect();
    let mut all = vec![Shorthand { name: "all".into(), form: Form::KeywordOnly, longhands }];
    for row in rows(include_str!("shorthands.txt")) {
        let form = match row[1] {
            "sides" => Form::Sides,
            "radius" => Form::Radius,
            "line" => Form::Line,
            "border" => Form::Border,
            "border-image" => Form::BorderImage,
            "any" => Form::AnyOrder,
            "layers" => Form::Layers,
            "slashes" => Form::Slashes,
            "flex" => Form::Flex,
            "font" => Form::Font,
            "grid" => Form::Grid,
            "white-space" => Form::WhiteSpace,
            other => unreachable!("shorthands.txt has the unknown form {other}"),
        };
        for word in row.get(3).map_or("", |words| &words[2..]).split(' ') {
            let longhands = row[2].replace('@', word);
            let longhands = longhands.split(' ').flat_map(names).map(|name| LONGHANDS.by_name[&name]).collect();
            all.push(Shorthand { name: row[0].replace('@', word), form, longhands });
        }
    }
    all
}
