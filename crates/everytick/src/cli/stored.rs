//! Reads the JSON files that earlier jobs have written.

use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

pub struct JsonFile<'a> {
    path: &'a Path,
    json: serde_json::Value,
}

impl JsonFile<'_> {
    pub fn read(path: &Path) -> Result<JsonFile<'_>, String> {
        let bytes = everytick_world::Disk::new().read(path);
        let bytes = bytes
            .map_err(|errno| format!("cannot read {}: {}. Check the path.", path.display(), errno.description()))?;
        JsonFile::of(path, &bytes)
    }

    pub fn of<'a>(path: &'a Path, bytes: &[u8]) -> Result<JsonFile<'a>, String> {
        let json = serde_json::from_str(&encoding_rs::UTF_8.decode(bytes).0).map_err(|error| {
            let fault = if error.is_eof() { "is cut short" } else { "is not JSON" };
            format!("{} {fault}: {error}. Check that the whole of the right file is there.", path.display())
        })?;
        Ok(JsonFile { path, json })
    }

    pub fn has(&self, field: &str) -> bool {
        self.json.get(field).is_some()
    }

    pub fn parse<T: DeserializeOwned>(&self, what: &str) -> Result<T, String> {
        T::deserialize(&self.json).map_err(|error| format!("{} is not {what}: {error}.", self.path.display()))
    }

    /// Parses one of our own formats, and refuses a version after `newest`.
    pub fn parse_format<T: DeserializeOwned>(&self, what: &str, newest: u32) -> Result<T, String> {
        match Option::<u64>::deserialize(&self.json["format"]).unwrap_or_default() {
            Some(format) if format > newest.into() => Err(format!(
                "{} has format {format}, and this everytick reads format {newest}. Upgrade everytick.",
                self.path.display()
            )),
            _ => self.parse(what),
        }
    }
}
