//! The methods. Those that follow from others are in `web/js/temporal`.

use serde::Deserialize;
use serde_json::{Value as Json, json};
use temporal_rs::options::{Disambiguation, DisplayOffset, DisplayTimeZone, OffsetDisambiguation, RelativeTo};
use temporal_rs::{PlainTime, TemporalError, TemporalResult};

use crate::fields::{Fields, getters};
use crate::operand::Value::{
    Duration, Instant, PlainDate, PlainDateTime, PlainMonthDay, PlainTime as Time, PlainYearMonth, ZonedDateTime,
};
use crate::operand::{Operand, Value, calendar_of, zone_of};
use crate::options::{Options, or_default, parsed, required};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Method {
    From,
    Getters,
    ToString,
    Compare,
    Add,
    Since,
    Until,
    Round,
    Total,
    With,
    WithCalendar,
    WithPlainTime,
    ToPlainDate,
    ToPlainDateTime,
    ToPlainMonthDay,
    ToPlainYearMonth,
    ToZonedDateTime,
    HoursInDay,
    PrimaryTimeZone,
    GetTimeZoneTransition,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    method: Method,
    this: Operand,
    other: Option<Operand>,
    relative_to: Option<Operand>,
    #[serde(default)]
    fields: Fields,
    #[serde(default)]
    options: Options,
}

fn mismatch() -> TemporalError {
    TemporalError::r#type().with_message("The method is not one of this type.")
}

/// Gives a primitive, the getters, or a value as an operand.
pub fn perform(request: &Request) -> TemporalResult<Json> {
    let Request { options, fields, .. } = request;
    let this = request.this.value(options)?;
    let other = request.other.as_ref().map(|other| other.value(&Options::default())).transpose()?;
    let time = if let Some(Time(time)) = other { Some(time) } else { None };
    let result = match (request.method, &this) {
        (Method::From, _) => this,
        (Method::Getters, _) => return getters(&this),
        (Method::ToString, _) => return to_string(&this, options).map(Json::from),
        (Method::Compare, _) => return compare(&this, &required(other)?, relative_to(request)?).map(Json::from),
        (Method::Add, _) => add(&this, &required(other)?, options)?,
        (Method::Since, _) => difference(&this, &required(other)?, options, false)?,
        (Method::Until, _) => difference(&this, &required(other)?, options, true)?,
        (Method::With, _) => with(&this, fields, options)?,
        (Method::Round, Duration(it)) => Duration(it.round(options.rounding()?, relative_to(request)?)?),
        (Method::Round, Instant(it)) => Instant(it.round(options.rounding()?)?),
        (Method::Round, PlainDateTime(it)) => PlainDateTime(it.round(options.rounding()?)?),
        (Method::Round, Time(it)) => Time(it.round(options.rounding()?)?),
        (Method::Round, ZonedDateTime(it)) => ZonedDateTime(it.round(options.rounding()?)?),
        (Method::Total, Duration(it)) => {
            return Ok(json!(it.total(required(parsed(&options.unit)?)?, relative_to(request)?)?.as_inner()));
        }
        (Method::HoursInDay, ZonedDateTime(it)) => return it.hours_in_day().map(Json::from),
        (Method::PrimaryTimeZone, ZonedDateTime(it)) => {
            return it.time_zone().primary_identifier()?.identifier().map(Json::from);
        }
        (Method::GetTimeZoneTransition, ZonedDateTime(it)) => {
            let Some(transition) = it.get_time_zone_transition(required(parsed(&options.direction)?)?)? else {
                return Ok(Json::Null);
            };
            ZonedDateTime(transition)
        }
        (method, _) => convert(method, &this, time, fields, options)?,
    };
    result.to_json()
}

fn relative_to(request: &Request) -> TemporalResult<Option<RelativeTo>> {
    let Some(operand) = &request.relative_to else { return Ok(None) };
    if let Some(text) = &operand.text {
        return RelativeTo::try_from_str(text).map(Some);
    }
    match operand.value(&Options::default())? {
        PlainDate(date) => Ok(Some(date.into())),
        ZonedDateTime(zoned) => Ok(Some(zoned.into())),
        _ => Err(mismatch()),
    }
}

fn to_string(this: &Value, options: &Options) -> TemporalResult<String> {
    let (precision, calendar) = (options.precision()?, or_default(&options.calendar_name)?);
    match this {
        Duration(it) => it.as_temporal_string(precision),
        Instant(it) => {
            let zone = options.time_zone.is_some().then(|| zone_of(&options.time_zone)).transpose()?;
            it.to_ixdtf_string(zone, precision)
        }
        PlainDate(it) => Ok(it.to_ixdtf_string(calendar)),
        PlainDateTime(it) => it.to_ixdtf_string(precision, calendar),
        PlainMonthDay(it) => Ok(it.to_ixdtf_string(calendar)),
        Time(it) => it.to_ixdtf_string(precision),
        PlainYearMonth(it) => Ok(it.to_ixdtf_string(calendar)),
        ZonedDateTime(it) => {
            let offset = parsed(&options.offset)?.unwrap_or(DisplayOffset::Auto);
            let zone = parsed(&options.time_zone_name)?.unwrap_or(DisplayTimeZone::Auto);
            it.to_ixdtf_string(offset, zone, calendar, precision)
        }
    }
}

fn compare(this: &Value, other: &Value, relative_to: Option<RelativeTo>) -> TemporalResult<i8> {
    Ok(match (this, other) {
        (Duration(one), Duration(two)) => one.compare(two, relative_to)?,
        (Instant(one), Instant(two)) => one.cmp(two),
        (PlainDate(one), PlainDate(two)) => one.compare_iso(two),
        (PlainDateTime(one), PlainDateTime(two)) => one.compare_iso(two),
        (Time(one), Time(two)) => one.cmp(two),
        (PlainYearMonth(one), PlainYearMonth(two)) => one.compare_iso(two),
        (ZonedDateTime(one), ZonedDateTime(two)) => one.compare_instant(two),
        _ => return Err(mismatch()),
    } as i8)
}

fn add(this: &Value, other: &Value, options: &Options) -> TemporalResult<Value> {
    let (Duration(duration), overflow) = (other, parsed(&options.overflow)?) else { return Err(mismatch()) };
    match this {
        Duration(it) => it.add(duration).map(Duration),
        Instant(it) => it.add(duration).map(Instant),
        PlainDate(it) => it.add(duration, overflow).map(PlainDate),
        PlainDateTime(it) => it.add(duration, overflow).map(PlainDateTime),
        Time(it) => it.add(duration).map(Time),
        PlainYearMonth(it) => it.add(duration, overflow.unwrap_or_default()).map(PlainYearMonth),
        ZonedDateTime(it) => it.add(duration, overflow).map(ZonedDateTime),
        PlainMonthDay(_) => Err(mismatch()),
    }
}

fn difference(this: &Value, other: &Value, options: &Options, is_until: bool) -> TemporalResult<Value> {
    let settings = options.difference()?;
    macro_rules! of_kinds {
        ($($kind:ident)+) => {
            match (this, other) {
                $(($kind(one), $kind(two)) => if is_until { one.until(two, settings) } else { one.since(two, settings) },)+
                _ => Err(mismatch()),
            }
        };
    }
    of_kinds!(Instant PlainDate PlainDateTime Time PlainYearMonth ZonedDateTime).map(Duration)
}

fn with(this: &Value, fields: &Fields, options: &Options) -> TemporalResult<Value> {
    let overflow = parsed(&options.overflow)?;
    match this {
        PlainDate(it) => it.with(fields.of_date()?, overflow).map(PlainDate),
        PlainDateTime(it) => it.with(fields.of_date_time(overflow)?, overflow).map(PlainDateTime),
        PlainMonthDay(it) => it.with(fields.of_date()?, overflow).map(PlainMonthDay),
        Time(it) => it.with(fields.of_time(overflow)?, overflow).map(Time),
        PlainYearMonth(it) => it.with(fields.of_date()?.into(), overflow).map(PlainYearMonth),
        ZonedDateTime(it) => {
            let offset = parsed(&options.offset)?.or(Some(OffsetDisambiguation::Prefer));
            let disambiguation = parsed(&options.disambiguation)?;
            it.with(fields.of_zoned(overflow)?, disambiguation, offset, overflow).map(ZonedDateTime)
        }
        Duration(_) | Instant(_) => Err(mismatch()),
    }
}

fn convert(
    method: Method,
    this: &Value,
    time: Option<PlainTime>,
    fields: &Fields,
    options: &Options,
) -> TemporalResult<Value> {
    let calendar = calendar_of(&options.calendar)?;
    Ok(match (method, this) {
        (Method::WithCalendar, PlainDate(it)) => PlainDate(it.with_calendar(calendar)),
        (Method::WithCalendar, PlainDateTime(it)) => PlainDateTime(it.with_calendar(calendar)),
        (Method::WithCalendar, ZonedDateTime(it)) => ZonedDateTime(it.with_calendar(calendar)),
        (Method::WithPlainTime, PlainDateTime(it)) => PlainDateTime(it.with_time(time)?),
        (Method::WithPlainTime, ZonedDateTime(it)) => ZonedDateTime(it.with_plain_time(time)?),
        (Method::ToPlainDate, PlainMonthDay(it)) => PlainDate(it.to_plain_date(Some(fields.of_date()?))?),
        (Method::ToPlainDate, PlainYearMonth(it)) => PlainDate(it.to_plain_date(Some(fields.of_date()?))?),
        (Method::ToPlainDateTime, PlainDate(it)) => PlainDateTime(it.to_plain_date_time(time)?),
        (Method::ToPlainDateTime, ZonedDateTime(it)) => PlainDateTime(it.to_plain_date_time()),
        (Method::ToPlainMonthDay, PlainDate(it)) => PlainMonthDay(it.to_plain_month_day()?),
        (Method::ToPlainYearMonth, PlainDate(it)) => PlainYearMonth(it.to_plain_year_month()?),
        (Method::ToZonedDateTime, PlainDate(it)) => {
            ZonedDateTime(it.to_zoned_date_time(zone_of(&options.time_zone)?, time)?)
        }
        (Method::ToZonedDateTime, PlainDateTime(it)) => {
            let disambiguation = parsed(&options.disambiguation)?.unwrap_or(Disambiguation::Compatible);
            ZonedDateTime(it.to_zoned_date_time(zone_of(&options.time_zone)?, disambiguation)?)
        }
        _ => return Err(mismatch()),
    })
}
