//! Language tags, for `js/intl/locales.js`.

use everytick_engine::{Context, NativeModule, Result, natives};
use everytick_intl::locales::{self, Service};

use super::{cached, throw_unsupported};
use everytick_runtime::Run;

pub const NATIVES: NativeModule = natives!("web/intl/locales.native", {
    "defaultLocale" => default_locale,
    "canonicalize" => |_, tag: String| Ok(locales::canonicalize(&tag)),
    "bestAvailable" => best_available,
    "isNumberingSystem" => |_, name: String| Ok(locales::digits(&name).is_some()),
    "defaultNumberingSystem" => default_numbering_system,
});

fn default_locale(cx: Context<'_>) -> Result<String> {
    Ok(Run::of(cx).config.locale.clone())
}

fn best_available(_: Context<'_>, class: String, tag: String) -> Result<Option<String>> {
    Ok(locales::best_available(Service::of_class(&class), &tag).map(str::to_owned))
}

fn default_numbering_system(cx: Context<'_>, locale: String) -> Result<String> {
    struct NumberingSystem(String);
    let find = || {
        locales::default_numbering_system(&locale)
            .map(NumberingSystem)
            .map_err(|unsupported| throw_unsupported(cx, unsupported))
    };
    Ok(cached(&locale, find)?.0.clone())
}
