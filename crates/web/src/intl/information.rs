//! What `js/intl/locale.js` does to a tag, and learns of one.

use everytick_engine::{Context, NativeModule, Result, natives};
use everytick_intl::locales::{self, information};

use super::throw_unsupported;

pub const NATIVES: NativeModule = natives!("web/intl/information.native", {
    "withOptions" => with_options,
    "maximize" => |_, tag: String| Ok(locales::maximize(&tag).unwrap_or(tag)),
    "minimize" => |_, tag: String| Ok(locales::minimize(&tag).unwrap_or(tag)),
    "calendars" => |_, tag: Option<String>| Ok(information::calendars(tag.as_deref())),
    "hourCycle" => |_, tag: String| Ok(information::hour_cycle(&tag)),
    "numberingSystem" => numbering_system,
    "numberingSystems" => |_| Ok(information::numbering_systems()),
    "timeZones" => |_, region: Option<String>| Ok(information::time_zones(region.as_deref())),
    "isRightToLeft" => |_, tag: String| Ok(information::is_right_to_left(&tag)),
    "week" => |_, tag: String| Ok(information::week(&tag).to_vec()),
});

fn with_options(
    _: Context<'_>,
    tag: String,
    (language, script, region): (Option<String>, Option<String>, Option<String>),
    keywords: Vec<(String, String)>,
) -> Result<Option<String>> {
    Ok(locales::with_options(&tag, [&language, &script, &region].map(Option::as_deref), &keywords))
}

fn numbering_system(cx: Context<'_>, tag: String) -> Result<String> {
    information::numbering_system(&tag).map_err(|unsupported| throw_unsupported(cx, unsupported))
}
