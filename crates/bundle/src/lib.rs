//! Compiles a crate's built-in JavaScript to bytecode. The crate's build script calls [`write`], and its library
//! embeds the result with `everytick_engine::include_bundle!()`.

#![allow(clippy::disallowed_methods, reason = "a build script works on the real disk")]

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use everytick_engine::{Context, Engine};

const HEAP_LIMIT_BYTES: usize = 256 << 20;

/// Compiles `js/**/*.js`, giving `js/a/b.js` the id `PREFIX/a/b.js`. A fault in any file fails the build.
pub fn write(prefix: &str) {
    println!("cargo::rerun-if-changed=js");
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR for build scripts");
    if let Err(error) = write_bundle(Path::new("js"), prefix, Path::new(&out)) {
        for line in error.to_string().lines() {
            println!("cargo::error={line}");
        }
    }
}

fn write_bundle(sources: &Path, prefix: &str, out: &Path) -> Result<(), Box<dyn Error>> {
    let mut engine = Engine::new(HEAP_LIMIT_BYTES)?;
    let scripts = find_scripts(sources, prefix).map_err(|error| format!("{}: {error}", sources.display()))?;
    let mut entries = String::new();
    for (index, (id, path)) in scripts.iter().enumerate() {
        let in_file = |error: String| format!("{}: {error}", path.display());
        let source = fs::read_to_string(path).map_err(|error| in_file(error.to_string()))?;
        let bytecode = engine.enter(&(), |cx| cx.compile_builtin(id, &source).map_err(|_| describe_exception(cx)));
        fs::write(out.join(format!("{index}.bytecode")), bytecode.map_err(in_file)?)?;
        entries += &format!("    ({id:?}, include_bytes!(\"{index}.bytecode\")),\n");
    }
    Ok(fs::write(out.join("bundle.rs"), format!("&[\n{entries}]\n"))?)
}

/// The id and path of each script, in an order that does not depend on the file system.
fn find_scripts(folder: &Path, prefix: &str) -> io::Result<Vec<(String, PathBuf)>> {
    let mut scripts = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (id, path) = (format!("{prefix}/{}", entry.file_name().display()), entry.path());
        if path.is_dir() {
            scripts.extend(find_scripts(&path, &id)?);
        } else if id.ends_with(".js") {
            scripts.push((id, path));
        }
    }
    scripts.sort();
    Ok(scripts)
}

/// A syntax error's stack has its line and column.
fn describe_exception(cx: Context<'_>) -> String {
    let error = cx.catch();
    let message = error.to_text().unwrap_or_else(|_| "out of memory".to_owned());
    let stack = error.get("stack").and_then(|stack| stack.to_text()).unwrap_or_default();
    if stack.contains(&message) { stack } else { format!("{message}\n{stack}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bundle(files: &[(&str, &str)]) -> Result<String, String> {
        let (sources, out) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        for (name, text) in files {
            let path = sources.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        write_bundle(sources.path(), "node", out.path()).map_err(|error| error.to_string())?;
        Ok(fs::read_to_string(out.path().join("bundle.rs")).unwrap())
    }

    #[test]
    fn lists_scripts_by_id_and_skips_declarations() {
        let list = bundle(&[("fs/promises.js", ""), ("fs.js", ""), ("fs.native.d.ts", "export {}")]).unwrap();
        let ids: Vec<_> = list.lines().filter_map(|line| line.split('"').nth(1)).collect();
        assert_eq!(ids, ["node/fs.js", "node/fs/promises.js"]);
    }

    #[test]
    fn names_the_file_and_line_of_a_syntax_error() {
        let error = bundle(&[("fs/broken.js", "'use strict';\n\nconst = 1;\n")]).unwrap_err();
        assert!(error.contains("SyntaxError") && error.contains("node/fs/broken.js:3:7"), "{error}");
    }
}
