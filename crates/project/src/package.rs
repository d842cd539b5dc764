//! A `package.json`, and the workspaces that belong to it.

use std::path::{Path, PathBuf};

use serde_json::Value;
use yaml_rust2::{Yaml, YamlLoader};

use crate::walk::selected_paths;

#[derive(Clone)]
pub(crate) struct Package {
    pub folder: PathBuf,
    pub json: Value,
}

impl Package {
    pub fn at(folder: &Path) -> Result<Option<Package>, String> {
        Ok(read_json(&folder.join("package.json"))?.map(|json| Package { folder: folder.to_owned(), json }))
    }

    pub fn nearest(folder: &Path) -> Result<Option<Package>, String> {
        folder.ancestors().find_map(|folder| Self::at(folder).transpose()).transpose()
    }

    pub fn name(&self) -> &str {
        self.json["name"].as_str().unwrap_or_default()
    }

    pub fn script(&self, name: &str) -> Option<&str> {
        self.json["scripts"][name].as_str()
    }

    pub fn script_names(&self) -> impl Iterator<Item = &String> {
        self.json["scripts"].as_object().into_iter().flat_map(|scripts| scripts.keys())
    }

    pub fn depends_on(&self, name: &str) -> bool {
        ["devDependencies", "dependencies"].iter().any(|kind| !self.json[kind][name].is_null())
    }

    pub fn workspaces(&self) -> Result<Vec<Package>, String> {
        let folders = self.workspace_folders()?;
        folders.iter().filter_map(|folder| Self::at(folder).transpose()).collect()
    }

    fn workspace_folders(&self) -> Result<Vec<PathBuf>, String> {
        let mut patterns = yaml_strings(&read_yaml(&self.folder.join("pnpm-workspace.yaml"))?["packages"]);
        patterns.extend(json_strings(&self.json["workspaces"]));
        patterns.extend(json_strings(&self.json["workspaces"]["packages"]));
        if let Some(lerna) = read_json(&self.folder.join("lerna.json"))? {
            patterns.extend(json_strings(&lerna["packages"]));
            patterns.extend(patterns.is_empty().then(|| "packages/*".to_owned()));
        }
        let mut folders = selected_paths(&self.folder, &patterns)?;
        folders.retain(|folder| *folder != self.folder && folder.join("package.json").is_file());
        Ok(folders)
    }

    /// The package of which this one is a workspace.
    pub fn workspace_root(&self) -> Result<Option<Package>, String> {
        // A broken `package.json` further up may have nothing to do with this project.
        for root in self.folder.ancestors().skip(1).filter_map(|folder| Self::at(folder).ok().flatten()) {
            if root.workspace_folders()?.contains(&self.folder) {
                return Ok(Some(root));
            }
        }
        Ok(None)
    }
}

/// `None` if there is no such file.
pub(crate) fn read_text(file: &Path) -> Result<Option<String>, String> {
    if !file.is_file() {
        return Ok(None);
    }
    let bytes = std::fs::read(file).map_err(|error| format!("cannot read {}: {error}.", file.display()))?;
    Ok(Some(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned()))
}

fn read_json(file: &Path) -> Result<Option<Value>, String> {
    let broken = |error| format!("{} is not valid JSON: {error}. Correct it there.", file.display());
    read_text(file)?.map(|text| serde_json::from_str(&text).map_err(broken)).transpose()
}

/// Null if there is no such file.
pub(crate) fn read_yaml(file: &Path) -> Result<Yaml, String> {
    let broken = |error| format!("{} is not valid YAML: {error}. Correct it there.", file.display());
    let documents = YamlLoader::load_from_str(&read_text(file)?.unwrap_or_default()).map_err(broken)?;
    Ok(documents.into_iter().next().unwrap_or(Yaml::Null))
}

/// The strings of a list, or a string by itself.
pub(crate) fn json_strings(value: &Value) -> Vec<String> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    items.iter().filter_map(Value::as_str).map(str::to_owned).collect()
}

pub(crate) fn yaml_strings(value: &Yaml) -> Vec<String> {
    let items = value.as_vec().map_or(std::slice::from_ref(value), Vec::as_slice);
    items.iter().filter_map(Yaml::as_str).map(str::to_owned).collect()
}
