//! `web/temporal.native`. Requests and answers are JSON.

use everytick_engine::{Context, NativeModule, Result, natives};
use everytick_temporal::{ErrorKind, perform};

pub const NATIVES: NativeModule = natives!("web/temporal.native", { "perform" => answer });

fn answer(cx: Context<'_>, request: String) -> Result<String> {
    let request =
        serde_json::from_str(&request).map_err(|error| cx.throw_range_error(format!("Temporal error: {error}")))?;
    perform(&request).map(|answer| answer.to_string()).map_err(|error| {
        let (kind, message) = (error.kind(), format!("Temporal error: {}", error.into_message()));
        if kind == ErrorKind::Type { cx.throw_type_error(message) } else { cx.throw_range_error(message) }
    })
}
