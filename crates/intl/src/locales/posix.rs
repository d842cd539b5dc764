//! The names that `LANG` gives locales, such as `de_DE.UTF-8@euro`.

use super::canonicalize;

/// The tag that ICU makes of such a name, which is `und` if it makes no sense.
pub fn from_posix(name: &str) -> String {
    let (name, modifier) = name.split_once('@').unwrap_or((name, ""));
    let language = name.split('.').next().unwrap_or(name).replace('_', "-");
    if matches!(&*language, "C" | "POSIX" | "en-US" | "en-US-POSIX") && modifier.is_empty() {
        return "en-US".to_owned();
    }
    let modified = ["-", "-x-lvariant-"].map(|joint| format!("{language}{joint}{modifier}"));
    modified.iter().chain([&language]).find_map(|tag| canonicalize(tag)).unwrap_or_else(|| "und".to_owned())
}
