//! Lists the lessons' files, and gets CodeMirror, which its makers publish only through npm. A build without npm has a
//! plain text box instead.

#![allow(clippy::disallowed_methods, reason = "a build script works on the real disk")]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const SCRIPTS: &[&str] = &[
    "lib/codemirror.js",
    "mode/xml/xml.js",
    "mode/css/css.js",
    "mode/javascript/javascript.js",
    "mode/htmlmixed/htmlmixed.js",
    "addon/edit/matchbrackets.js",
];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=package-lock.json");
    println!("cargo::rerun-if-changed=lessons");
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    let (script, style) = install(&out).unwrap_or_else(|error| {
        println!("cargo::warning=npm could not install CodeMirror ({error}), so the playground has a plain text box");
        Default::default()
    });
    fs::write(out.join("lessons.rs"), lesson_files()?)?;
    fs::write(out.join("editor.js"), script)?;
    fs::write(out.join("editor.css"), style)
}

/// A slice of names and texts, as Rust.
fn lesson_files() -> io::Result<String> {
    let mut entries = Vec::new();
    for folder in ["", "res/"] {
        for entry in fs::read_dir(Path::new("lessons").join(folder))? {
            let entry = entry?;
            let name = format!("{folder}{}", entry.file_name().display());
            if entry.file_type()?.is_file() && !name.ends_with(".expected.json") {
                entries.push(format!("({name:?}, {:?})", fs::read_to_string(entry.path())?));
            }
        }
    }
    entries.sort();
    Ok(format!("&[{}]", entries.join(",")))
}

fn install(out: &Path) -> io::Result<(String, String)> {
    for name in ["package.json", "package-lock.json"] {
        fs::copy(name, out.join(name))?;
    }
    let flags = ["ci", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund", "--fetch-retries=0"];
    let status = Command::new("npm").args(flags).current_dir(out).output()?.status;
    if !status.success() {
        return Err(io::Error::other(status.to_string()));
    }
    let read = |name: &&str| fs::read_to_string(out.join("node_modules/codemirror").join(name));
    Ok((SCRIPTS.iter().map(read).collect::<io::Result<_>>()?, read(&"lib/codemirror.css")?))
}
