//! The fields of `package.json` that resolution reads.

use std::collections::BTreeMap;
use std::rc::Rc;

use everytick_world::Files;
use rustc_hash::FxHashMap;
use serde_json::Value;
use serde_json::value::RawValue;

use super::paths::join;

pub struct Package {
    pub folder: String,
    pub name: Option<String>,
    pub main: Option<String>,
    /// What `type` makes of a `.js` file.
    pub format: Option<&'static str>,
    pub exports: Option<Value>,
    pub imports: Option<Value>,
}

impl Package {
    fn parse(folder: &str, text: &str) -> serde_json::Result<Self> {
        // Most of the file is of no interest here, so it is only skimmed.
        let fields: BTreeMap<String, &RawValue> = serde_json::from_str(text)?;
        let value = |name| fields.get(name).map_or(Ok(None), |raw| serde_json::from_str(raw.get()));
        let string = |name| fields.get(name).and_then(|raw| serde_json::from_str::<String>(raw.get()).ok());
        Ok(Self {
            folder: folder.to_owned(),
            name: string("name"),
            main: string("main").filter(|main| !main.is_empty()),
            format: string("type").and_then(|given| ["commonjs", "module"].into_iter().find(|&known| known == given)),
            exports: value("exports")?,
            imports: value("imports")?,
        })
    }

    pub fn path(&self) -> String {
        join(&self.folder, "package.json")
    }
}

/// What each folder was found to hold. Like Node, a run reads a `package.json` once and never sees it change.
#[derive(Clone, Default)]
pub struct Packages(Rc<FxHashMap<String, Option<Rc<Package>>>>);

impl Packages {
    pub fn read(&mut self, files: &mut Files, folder: &str) -> serde_json::Result<Option<Rc<Package>>> {
        if let Some(known) = self.0.get(folder) {
            return Ok(known.clone());
        }
        let text = super::read_text(files, &join(folder, "package.json")).ok();
        let package = text.map(|text| Package::parse(folder, &text)).transpose()?.map(Rc::new);
        Rc::make_mut(&mut self.0).insert(folder.to_owned(), package.clone());
        Ok(package)
    }
}

/// Splits `@scope/name/part` into the package's name and `./part`.
pub fn split_specifier(specifier: &str) -> Option<(&str, String)> {
    let scope = if specifier.starts_with('@') { specifier.find('/')? + 1 } else { 0 };
    let (name, rest) = specifier.split_at(specifier[scope..].find('/').map_or(specifier.len(), |slash| scope + slash));
    (!name.starts_with('.') && !name.contains(['%', '\\'])).then(|| (name, format!(".{rest}")))
}
