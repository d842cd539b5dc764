//! Copies the files that `Intl` needs out of ICU's data archive. The others would double its size in the binary.

#![allow(clippy::disallowed_methods, reason = "a build script works on the real disk")]

mod cities;
#[path = "../src/languages.rs"]
mod languages;
mod names;

use std::error::Error;
use std::ffi::CStr;
use std::path::PathBuf;
use std::{env, fs};

use deno_core_icudata::ICU_DATA;

const UNUSED_FOLDERS: [&str; 4] = ["brkitr/", "coll/", "rbnf/", "translit/"];
const UNUSED_BUNDLES: [&str; 6] =
    ["currencyNumericCodes.res", "langInfo.res", "metadata.res", "units.res", "windowsZones.res", "zone/tzdbNames.res"];
const ALSO_USED: [&str; 3] = ["brkitr/cjdict.dict", "brkitr/thaidict.dict", "coll/res_index.res"];

fn is_used(name: &str) -> bool {
    let is_unused = UNUSED_BUNDLES.contains(&name) || UNUSED_FOLDERS.iter().any(|folder| name.starts_with(folder));
    let language = name.rsplit('/').next().and_then(|file| file.split(['_', '.']).next()).unwrap_or(name);
    let is_partial = language.len() <= 3 && !name.ends_with("res_index.res") && !languages::has_data(language);
    ALSO_USED.contains(&name) || name.ends_with(".res") && !is_unused && !is_partial
}

/// The archive and each file in it start with a header, which starts with its own length.
fn after_header(bytes: &[u8]) -> &[u8] {
    &bytes[usize::from(u16::from_le_bytes([bytes[0], bytes[1]]))..]
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build");
    let archive = after_header(ICU_DATA);
    let word = |index: usize| u32::from_le_bytes(archive.as_chunks().0[index]) as usize;
    let (count, mut files, mut index) = (word(0), Vec::new(), String::new());
    for entry in 0..count {
        let path = CStr::from_bytes_until_nul(&archive[word(1 + 2 * entry)..])?.to_str()?;
        let name = path.split_once('/').ok_or("a file is outside the archive's folder")?.1;
        if is_used(name) {
            let end = if entry + 1 < count { word(4 + 2 * entry) } else { archive.len() };
            files.extend(after_header(&archive[word(2 + 2 * entry)..end]));
            index += &format!("{name} {}\n", files.len());
        }
        if let Some(locale) = name.strip_prefix("zone/").and_then(|name| name.strip_suffix(".res")) {
            // Not every bundle is named after a locale.
            files.extend(cities::own_names(locale).unwrap_or_default().into_bytes());
            index += &format!("cities/{locale} {}\n", files.len());
        }
    }
    for (locale, lines) in names::by_locale()? {
        files.extend(lines.as_bytes());
        index += &format!("names/{locale}.txt {}\n", files.len());
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("files.bin"), files)?;
    Ok(fs::write(out.join("index.txt"), index)?)
}
