//! The natives that `js/style/values.native.d.ts` declares. They need no page, so a worker has them too.

use everytick_dom::layout::values::{is_value, measure_text, parse_color, parse_font, parse_transform};
use everytick_engine::{NativeModule, natives};

pub const NATIVES: NativeModule = natives!("browser/style/values.native", {
    "parseTransform" => |_, text: String| {
        Ok(parse_transform(&text).map(|each| (each.elements.to_vec(), each.is_2d, each.is_absolute)))
    },
    "parseColor" => |_, text: String| Ok(parse_color(&text)),
    "parseFont" => |_, text: String, size: f64| Ok(parse_font(&text, size)),
    "measureText" => |_, font: String, text: String| Ok(measure_text(&font, &text).to_vec()),
    "isValue" => |_, name: String, text: String| Ok(is_value(&name, &text)),
});
