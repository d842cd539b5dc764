//! Builds QuickJS from the source inside the crate `rquickjs-sys`, with `patches/` applied and `c/` appended.

#![allow(clippy::disallowed_methods, reason = "a build script works on the real disk")]

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use diffy::patch_set::{FileOperation, ParseOptions, PatchSet};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The text of each file, by its name.
type Sources = BTreeMap<String, String>;

const PROBE_MANIFEST: &str = r#"
[package]
name = "probe"
edition = "2024"

[lib]
path = "lib.rs"

[dependencies]
rquickjs-sys = "=0.15.0"

[workspace]
"#;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=patches");
    println!("cargo::rerun-if-changed=c");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let upstream = locate_upstream(&out.join("probe"))?;

    let mut sources = read_files(&upstream.join("quickjs"), &["c", "h"])?;
    for (name, patch) in read_files(Path::new("patches"), &["patch"])? {
        apply(&patch, &mut sources).map_err(|error| format!("patches/{name} does not apply: {error}"))?;
    }
    sources.extend(read_files(Path::new("c"), &["c", "h"])?);
    let patched = out.join("quickjs");
    fs::create_dir_all(&patched)?;
    for (name, text) in &sources {
        fs::write(patched.join(name), text)?;
    }
    compile(&patched)?;

    let target = env::var("TARGET")?;
    fs::copy(upstream.join(format!("src/bindings/{target}.rs")), out.join("bindings.rs"))
        .map_err(|error| format!("QuickJS has no bindings for {target}: {error}"))?;
    Ok(())
}

/// Cargo tells a build script nothing about where a dependency's files are, so this asks about a throwaway package.
fn locate_upstream(probe: &Path) -> Result<PathBuf> {
    fs::create_dir_all(probe)?;
    fs::write(probe.join("Cargo.toml"), PROBE_MANIFEST)?;
    let output = Command::new(env::var("CARGO")?)
        .args(["metadata", "--offline", "--format-version=1", "--filter-platform", &env::var("HOST")?])
        .arg("--manifest-path")
        .arg(probe.join("Cargo.toml"))
        .output()?;
    if !output.status.success() {
        return Err(format!("cannot locate rquickjs-sys: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let folder = packages
        .find(|package| package["name"] == "rquickjs-sys")
        .and_then(|package| Path::new(package["manifest_path"].as_str()?).parent());
    Ok(folder.ok_or("cargo metadata does not list rquickjs-sys")?.to_owned())
}

fn read_files(folder: &Path, extensions: &[&str]) -> Result<Sources> {
    let mut files = Sources::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.path().extension().is_some_and(|found| extensions.iter().any(|wanted| found == *wanted)) {
            files.insert(entry.file_name().to_string_lossy().into_owned(), fs::read_to_string(entry.path())?);
        }
    }
    Ok(files)
}

fn apply(patch: &str, sources: &mut Sources) -> Result<()> {
    for file in PatchSet::parse(patch, ParseOptions::unidiff()) {
        let file = file?;
        let FileOperation::Modify { modified: name, .. } = file.operation().strip_prefix(1) else {
            return Err("a patch may only change files; new ones belong in c/".into());
        };
        let text = sources.get_mut(name.as_ref()).ok_or_else(|| format!("QuickJS has no file {name}"))?;
        *text = diffy::apply(text, file.patch().as_text().ok_or("it is not text")?)?;
    }
    Ok(())
}

fn compile(patched: &Path) -> Result<()> {
    // A release build makes a second copy, for build scripts, which only compiles the built-in JavaScript. In a debug
    // build one copy serves both ends, and an unoptimised interpreter would be too slow to test with.
    let only_for_build_scripts = env::var("PROFILE")? == "release" && env::var("OPT_LEVEL")? == "0";
    // Relative names let a compiler cache share the result between build folders.
    env::set_current_dir(patched)?;
    cc::Build::new()
        .files(["unit.c", "libregexp.c", "libunicode.c", "dtoa.c"])
        .define("_GNU_SOURCE", None)
        .define("NDEBUG", None)
        .opt_level(if only_for_build_scripts { 0 } else { 3 })
        // Position-independent code may otherwise not inline a function that it exports, such as JS_FreeValue.
        .flag_if_supported("-fno-semantic-interposition")
        // Merging the ends of the interpreter's cases leaves one jump for the processor to predict, in place of many.
        .flag_if_supported("-fno-crossjumping")
        .flag_if_supported("-fno-gcse")
        .warnings(false)
        .try_compile("everytick_quickjs")?;
    Ok(())
}
