//! Finds and reads modules in the run's files, for the loaders in `js/modules`.

mod export_names;
mod import;
mod maps;
mod package;
mod paths;
mod require;
mod resolver;
mod tokens;
mod typescript;

use std::path::Path;

use data_url::DataUrl;
use everytick_engine::{Bytes, Context, IntoJs, NativeModule, Result, Value, natives};
use everytick_world::{Errno, Files};
use url::Url;

use export_names::ExportNames;
pub use package::Packages;
use resolver::{ResolveError, Resolved, Resolver};

/// Needs [`Files`] and [`Packages`] in the host's state.
pub const NATIVES: NativeModule = natives!("node/modules/resolve.native", {
    "resolveRequire" => resolve_require,
    "resolveImport" => resolve_import,
    "formatOf" => format_of,
    "packageOf" => package_of,
    "packageFolders" => package_folders,
    "readSource" => read_source,
    "stripTypes" => typescript::strip_types,
    "readDataUrl" => read_data_url,
    "absolutePath" => absolute_path,
    "fileUrlOf" => |_, path: String| Ok(paths::file_url(&path)),
    "pathOfFileUrl" => path_of_file_url,
    "findExportNames" => find_export_names,
});

/// A failure reaches JavaScript as its code and message, since errors with codes are built there.
struct Resolution<T>(Resolved<T>);

impl<'js, T: IntoJs<'js>> IntoJs<'js> for Resolution<T> {
    fn into_js(self, cx: Context<'js>) -> Result<Value<'js>> {
        match self.0 {
            Ok(value) => value.into_js(cx),
            Err(ResolveError { code, message }) => (code, message).into_js(cx),
        }
    }
}

/// The names of built-in modules, the conditions, and whether symbolic links are kept.
type Rules = (Vec<String>, Vec<String>, bool);

fn with_resolver<T>(cx: Context<'_>, specifier: &str, rules: &Rules, work: impl FnOnce(Resolver) -> T) -> T {
    let (files, packages) = (&mut *cx.state::<Files>(), &mut *cx.state::<Packages>());
    let &(ref builtins, ref conditions, keeps_links) = rules;
    work(Resolver { files, packages, specifier, builtins, conditions, keeps_links, importer: None, parent_path: None })
}

fn resolve_require(
    cx: Context<'_>,
    request: String,
    parent_path: Option<String>,
    folders: Vec<String>,
    extensions: Vec<String>,
    rules: Rules,
) -> Result<Resolution<Option<String>>> {
    let folders: Vec<_> = folders.iter().map(|folder| from_working_directory(cx, folder)).collect();
    let extensions: Vec<_> = extensions.iter().map(String::as_str).collect();
    let find = |resolver: Resolver| Resolver { parent_path, ..resolver }.require(&folders, &extensions);
    Ok(Resolution(with_resolver(cx, &request, &rules, find)))
}

fn resolve_import(
    cx: Context<'_>,
    specifier: String,
    importer: String,
    must_exist: bool,
    rules: Rules,
) -> Result<Resolution<String>> {
    let find = |resolver: Resolver| Resolver { importer: Some(&importer), ..resolver }.import(&importer, must_exist);
    Ok(Resolution(with_resolver(cx, &specifier, &rules, find)))
}

fn format_of(cx: Context<'_>, path: String) -> Result<Resolution<&'static str>> {
    Ok(Resolution(with_resolver(cx, &path, &Rules::default(), |mut resolver| resolver.format(&path))))
}

fn package_of(cx: Context<'_>, path: String) -> Result<Option<String>> {
    Ok(with_resolver(cx, &path, &Rules::default(), |mut resolver| Some(resolver.scope(&path).ok()??.path())))
}

fn package_folders(cx: Context<'_>, folder: String) -> Result<Vec<String>> {
    Ok(paths::package_folders(&from_working_directory(cx, &folder)).collect())
}

fn read_source(cx: Context<'_>, path: String) -> Result<Resolution<String>> {
    let text = read_text(&mut cx.state::<Files>(), &path);
    Ok(Resolution(text.map_err(|errno| ResolveError {
        code: errno.code(),
        message: format!("{}: {}, open '{path}'", errno.code(), errno.description()),
    })))
}

fn read_data_url(_: Context<'_>, url: String) -> Result<Option<(String, Bytes)>> {
    let read = |data: DataUrl| Some((data.mime_type().to_string(), Bytes(data.decode_to_vec().ok()?.0)));
    Ok(DataUrl::process(&url).ok().and_then(read))
}

fn absolute_path(cx: Context<'_>, path: String) -> Result<String> {
    Ok(from_working_directory(cx, &path))
}

fn path_of_file_url(_: Context<'_>, url: String) -> Result<Option<String>> {
    Ok(Url::parse(&url).ok().filter(|url| url.scheme() == "file" && !url.has_host()).as_ref().and_then(paths::path_of))
}

fn find_export_names(cx: Context<'_>, source: String) -> Result<Value<'_>> {
    let ExportNames { names, reexports, .. } = ExportNames::find(&source);
    cx.value((names, reexports))
}

fn from_working_directory(cx: Context<'_>, path: &str) -> String {
    paths::join(&cx.state::<Files>().cwd().to_string_lossy(), path)
}

fn read_text(files: &mut Files, path: &str) -> std::result::Result<String, Errno> {
    Ok(encoding_rs::UTF_8.decode_with_bom_removal(&files.read_whole(Path::new(path))?).0.into_owned())
}
