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
use everytick_engine::{Bytes, Context, IntoJs, NativeModule, Result, Value, fiber, natives};
use everytick_runtime::agent::end;
use everytick_runtime::{Ending, Run};
use everytick_world::{Errno, Files};
use url::Url;

use export_names::ExportNames;
pub use package::Packages;
use resolver::{Failure, Resolved, Resolver};

const DEEPEST_TYPESCRIPT: usize = 200_000;
/// Only the pages that the parser uses cost memory.
const STACK_PER_LEVEL: usize = 4096;

/// Needs [`Files`] and [`Packages`] in the host's state.
pub const NATIVES: NativeModule = natives!("node/modules/resolve.native", {
    "resolveRequire" => resolve_require,
    "resolveImport" => resolve_import,
    "formatOf" => format_of,
    "packageOf" => package_of,
    "packageFolders" => package_folders,
    "sharedFolders" => shared_folders,
    "readSource" => read_source,
    "stripTypes" => strip_types,
    "readDataUrl" => read_data_url,
    "absolutePath" => absolute_path,
    "fileUrlOf" => file_url_of,
    "pathOfFileUrl" => path_of_file_url,
    "findExportNames" => find_export_names,
});

/// A failure reaches JavaScript as its code and message, since errors with codes are built there.
struct Answer<T>(Resolved<T>);

impl<'js, T: IntoJs<'js>> IntoJs<'js> for Answer<T> {
    fn into_js(self, cx: Context<'js>) -> Result<Value<'js>> {
        match self.0 {
            Ok(value) => value.into_js(cx),
            Err(Failure { code, message }) => (code, message).into_js(cx),
        }
    }
}

fn with_resolver<T>(cx: Context<'_>, specifier: &str, builtins: &[String], work: impl FnOnce(Resolver) -> T) -> T {
    let (files, packages) = (&mut *cx.state::<Files>(), &mut *cx.state::<Packages>());
    work(Resolver { files, packages, specifier, builtins, importer: None, asker: None })
}

fn resolve_require(
    cx: Context<'_>,
    request: String,
    asker: Option<String>,
    folders: Vec<String>,
    extensions: Vec<String>,
    builtins: Vec<String>,
) -> Result<Answer<Option<String>>> {
    let folders: Vec<_> = folders.iter().map(|folder| from_working_directory(cx, folder)).collect();
    let extensions: Vec<_> = extensions.iter().map(String::as_str).collect();
    let find = |resolver: Resolver| Resolver { asker, ..resolver }.require(&folders, &extensions);
    Ok(Answer(with_resolver(cx, &request, &builtins, find)))
}

fn resolve_import(
    cx: Context<'_>,
    specifier: String,
    importer: String,
    must_exist: bool,
    builtins: Vec<String>,
) -> Result<Answer<String>> {
    let find = |resolver: Resolver| Resolver { importer: Some(&importer), ..resolver }.import(&importer, must_exist);
    Ok(Answer(with_resolver(cx, &specifier, &builtins, find)))
}

fn format_of(cx: Context<'_>, path: String) -> Result<Answer<&'static str>> {
    Ok(Answer(with_resolver(cx, &path, &[], |mut resolver| resolver.format(&path))))
}

fn package_of(cx: Context<'_>, path: String) -> Result<Option<String>> {
    Ok(with_resolver(cx, &path, &[], |mut resolver| Some(resolver.scope(&path).ok()??.path())))
}

fn package_folders(cx: Context<'_>, folder: String) -> Result<Vec<String>> {
    Ok(paths::package_folders(&from_working_directory(cx, &folder)).collect())
}

fn shared_folders(cx: Context<'_>) -> Result<Vec<String>> {
    let run = Run::of(cx);
    let lists = run.config.environment.iter().filter(|(name, _)| name == "NODE_PATH");
    Ok(lists.flat_map(|(_, list)| list.split(':')).filter(|folder| !folder.is_empty()).map(str::to_owned).collect())
}

fn read_source(cx: Context<'_>, path: String) -> Result<Answer<String>> {
    let text = read_text(&mut cx.state::<Files>(), &path);
    Ok(Answer(text.map_err(|errno| Failure {
        code: errno.code(),
        message: format!("{}: {}, open '{path}'", errno.code(), errno.description()),
    })))
}

/// Errors and reports go on to show the text as it was written.
fn strip_types(cx: Context<'_>, path: String, source: String) -> Result<Answer<String>> {
    let (run, text) = (Run::of(cx), std::sync::Arc::<str>::from(source));
    let mut sources = run.sources.borrow_mut();
    [paths::file_url(&path), path.clone()].iter().for_each(|name| sources.add_text(name, text.clone(), (1, 1)));
    // The parser recurses without a limit of its own.
    let depth = typescript::most_depth(&text);
    if depth > DEEPEST_TYPESCRIPT {
        return Err(
            cx.throw_range_error(format!("{path} has a statement too long or too deep to erase its types. Split it."))
        );
    }
    let stripped = fiber::on_stack_of(depth * STACK_PER_LEVEL, || everytick_typescript::strip(&text));
    Ok(Answer(stripped.map_err(|error| end(cx, Ending::Failed(error.to_string())))?.map_err(|refusal| {
        let before = &text[..text.floor_char_boundary(refusal.offset)];
        let (line, column) =
            (before.split('\n').count(), before.bytes().rev().take_while(|&each| each != b'\n').count());
        let code = if refusal.is_valid { "ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX" } else { "ERR_INVALID_TYPESCRIPT_SYNTAX" };
        Failure {
            code,
            message: format!("{}\n{}", refusal.message, sources.excerpt(&path, line as u32, column as u32 + 1)),
        }
    })))
}

fn read_data_url(_: Context<'_>, url: String) -> Result<Option<(String, Bytes)>> {
    let read = |data: DataUrl| Some((data.mime_type().to_string(), Bytes(data.decode_to_vec().ok()?.0)));
    Ok(DataUrl::process(&url).ok().and_then(read))
}

fn absolute_path(cx: Context<'_>, path: String) -> Result<String> {
    Ok(from_working_directory(cx, &path))
}

fn file_url_of(_: Context<'_>, path: String) -> Result<String> {
    Ok(paths::file_url(&path))
}

fn path_of_file_url(_: Context<'_>, url: String) -> Result<Option<String>> {
    Ok(Url::parse(&url).ok().filter(|url| url.scheme() == "file" && !url.has_host()).as_ref().and_then(paths::path_of))
}

fn find_export_names(cx: Context<'_>, source: String) -> Result<Value<'_>> {
    let ExportNames { names, forwarded, .. } = ExportNames::find(&source);
    cx.value((names, forwarded))
}

fn from_working_directory(cx: Context<'_>, path: &str) -> String {
    paths::join(&cx.state::<Files>().cwd().to_string_lossy(), path)
}

fn read_text(files: &mut Files, path: &str) -> std::result::Result<String, Errno> {
    Ok(encoding_rs::UTF_8.decode_with_bom_removal(&files.read_whole(Path::new(path))?).0.into_owned())
}
