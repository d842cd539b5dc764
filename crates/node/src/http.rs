//! `node/http.native`: the parser of HTTP/1.

use everytick_engine::{Context, NativeModule, Result, Value, natives};
use everytick_world::http::framing::{self, Field, Malformed, MessageHead, MessagePart, ParseStep, Phase, Rules};

pub(crate) const NATIVES: NativeModule = natives!("node/http.native", {
    "advance" => advance,
    "methods" => methods,
    "drainTicks" => |cx| crate::ticks::drain(cx, None),
});

// Positions in `VALIDATIONS` of `js/http/parser.js`.
const RELAXED: u8 = 1;
const INSECURE: u8 = 2;

/// A phase is numbered by its place here. JavaScript knows the first five and the last.
const PHASES: [fn(u64) -> Phase; 11] = [
    |_| Phase::Complete,
    |_| Phase::RequestHead,
    |_| Phase::ResponseHead,
    |_| Phase::Closed,
    |_| Phase::BodyUntilClose,
    Phase::Body,
    |_| Phase::ChunkSize,
    Phase::Chunk,
    |_| Phase::ChunkEnd,
    |_| Phase::Trailers,
    |_| Phase::Unframed,
];

/// A part that no longer borrows from the engine's bytes. Its text is in `strings`.
enum OwnedPart {
    Head { status: u16, version: (u8, u8), flags: u8, method: &'static str, strings: Vec<String> },
    Trailers(Vec<String>),
    Body,
    Nothing,
}

fn advance<'js>(
    cx: Context<'js>,
    bytes: Value<'js>,
    offset: usize,
    phase: usize,
    left: u64,
    (reads_requests, head_limit, leniency): (bool, usize, u8),
) -> Result<Value<'js>> {
    let rules =
        Rules { reads_requests, head_limit, allows_control_bytes: leniency >= RELAXED, lenient: leniency >= INSECURE };
    let phase = PHASES.get(phase).ok_or_else(|| cx.throw_range_error("no such phase"))?(left);
    let outcome = bytes.with_bytes(|bytes| {
        let step = framing::advance(phase, bytes.get(offset..).unwrap_or_default(), rules);
        step.map(|step| step.map(|ParseStep { part, used, next }| (to_owned_part(part), offset + used, next)))
    })?;
    let (part, end, next) = match outcome {
        Ok(Some(step)) => step,
        Ok(None) => return Ok(cx.undefined()),
        Err(Malformed { code, reason, at }) => return cx.value(("malformed", offset + at, code, reason)),
    };
    let left = if let Phase::Body(left) | Phase::Chunk(left) = next { left } else { 0 };
    let next = PHASES.iter().position(|phase| phase(left) == next);
    match part {
        OwnedPart::Head { status, version: (major, minor), flags, method, mut strings } => {
            let first = if method.is_empty() { cx.value(status)? } else { cx.value(method)? };
            cx.value(("head", end, next, left, (first, strings.pop(), major, minor, flags), strings))
        }
        OwnedPart::Trailers(strings) => cx.value(("trailers", end, next, left, strings)),
        OwnedPart::Body => cx.value(("body", end, next, left)),
        OwnedPart::Nothing => cx.value(("nothing", end, next, left)),
    }
}

fn to_owned_part(part: MessagePart<'_>) -> OwnedPart {
    match part {
        MessagePart::Head(MessageHead { start, fields, keeps_alive, upgrades, is_plain }) => {
            let flags = u8::from(keeps_alive) | u8::from(upgrades) << 1 | u8::from(is_plain) << 2;
            let strings =
                names_and_values(&fields).chain([encoding_rs::mem::decode_latin1(start.text).into_owned()]).collect();
            OwnedPart::Head { status: start.status, version: start.version, flags, method: start.method, strings }
        }
        MessagePart::Trailers(fields) => OwnedPart::Trailers(names_and_values(&fields).collect()),
        MessagePart::Body => OwnedPart::Body,
        MessagePart::Nothing => OwnedPart::Nothing,
    }
}

fn names_and_values(fields: &[Field<'_>]) -> impl Iterator<Item = String> {
    fields.iter().flat_map(|field| <[String; 2]>::from(field.to_pair()))
}

fn methods(_: Context<'_>) -> Result<Vec<&'static str>> {
    Ok(framing::METHODS.to_vec())
}
