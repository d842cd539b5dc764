//! A value as JavaScript holds it or as a program gives it, and the value that it stands for.

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use temporal_rs::options::{Disambiguation, DisplayCalendar, OffsetDisambiguation, Overflow};
use temporal_rs::partial::{PartialDate, PartialDateTime, PartialYearMonth, PartialZonedDateTime};
use temporal_rs::{
    Calendar, Duration, Instant, PlainDate, PlainDateTime, PlainMonthDay, PlainTime, PlainYearMonth, TemporalResult,
    TimeZone, ZonedDateTime,
};

use crate::fields::Fields;
use crate::options::{Options, parsed, required};

#[derive(Clone, Copy, Deserialize, Serialize)]
pub(crate) enum Kind {
    Duration,
    Instant,
    PlainDate,
    PlainDateTime,
    PlainMonthDay,
    PlainTime,
    PlainYearMonth,
    ZonedDateTime,
}

pub(crate) enum Value {
    Duration(Duration),
    Instant(Instant),
    PlainDate(PlainDate),
    PlainDateTime(PlainDateTime),
    PlainMonthDay(PlainMonthDay),
    PlainTime(PlainTime),
    PlainYearMonth(PlainYearMonth),
    ZonedDateTime(ZonedDateTime),
}

#[derive(Deserialize)]
pub(crate) struct Operand {
    kind: Kind,
    pub text: Option<String>,
    /// The arguments of a constructor.
    numbers: Option<Vec<f64>>,
    nanoseconds: Option<String>,
    #[serde(default)]
    pub fields: Fields,
}

pub(crate) fn calendar_of(text: &Option<String>) -> TemporalResult<Calendar> {
    text.as_deref().map_or(Ok(Calendar::ISO), str::parse)
}

pub(crate) fn zone_of(text: &Option<String>) -> TemporalResult<TimeZone> {
    TimeZone::try_from_str(required(text.as_deref())?)
}

impl Operand {
    pub fn value(&self, options: &Options) -> TemporalResult<Value> {
        if let Some(text) = &self.text {
            return self.parse(text, options);
        }
        if let Some(numbers) = &self.numbers {
            return self.construct(numbers);
        }
        let Some(digits) = &self.nanoseconds else { return self.gather(options) };
        let instant = Instant::try_new(digits.parse().unwrap_or(i128::MAX))?;
        if let Kind::Instant = self.kind {
            return Ok(Value::Instant(instant));
        }
        let (zone, calendar) = (zone_of(&self.fields.time_zone)?, calendar_of(&self.fields.calendar)?);
        ZonedDateTime::try_new_from_instant(instant, zone, calendar).map(Value::ZonedDateTime)
    }

    fn parse(&self, text: &str, options: &Options) -> TemporalResult<Value> {
        Ok(match self.kind {
            Kind::Duration => Value::Duration(text.parse()?),
            Kind::Instant => Value::Instant(text.parse()?),
            Kind::PlainDate => Value::PlainDate(text.parse()?),
            Kind::PlainDateTime => Value::PlainDateTime(text.parse()?),
            Kind::PlainMonthDay => Value::PlainMonthDay(text.parse()?),
            Kind::PlainTime => Value::PlainTime(text.parse()?),
            Kind::PlainYearMonth => Value::PlainYearMonth(text.parse()?),
            Kind::ZonedDateTime => Value::ZonedDateTime(ZonedDateTime::from_utf8(
                text.as_bytes(),
                parsed(&options.disambiguation)?.unwrap_or(Disambiguation::Compatible),
                parsed(&options.offset)?.unwrap_or(OffsetDisambiguation::Reject),
            )?),
        })
    }

    fn construct(&self, numbers: &[f64]) -> TemporalResult<Value> {
        let calendar = calendar_of(&self.fields.calendar)?;
        let at = |index: usize| numbers.get(index).copied().unwrap_or_default();
        // A negative field must be out of range too.
        let word = |index| if at(index) < 0.0 { u16::MAX } else { at(index) as u16 };
        let byte = |index| u8::try_from(word(index)).unwrap_or(u8::MAX);
        let time =
            |at| PlainTime::try_new(byte(at), byte(at + 1), byte(at + 2), word(at + 3), word(at + 4), word(at + 5));
        let date = || PlainDate::try_new(at(0) as i32, byte(1), byte(2), calendar.clone());
        Ok(match self.kind {
            Kind::PlainDate => Value::PlainDate(date()?),
            Kind::PlainTime => Value::PlainTime(time(0)?),
            Kind::PlainDateTime => Value::PlainDateTime(PlainDateTime::from_date_and_time(date()?, time(3)?)?),
            Kind::PlainYearMonth => {
                Value::PlainYearMonth(PlainYearMonth::try_new(at(0) as i32, byte(1), Some(byte(2)), calendar)?)
            }
            Kind::PlainMonthDay => {
                let year = Some(at(2) as i32);
                Value::PlainMonthDay(PlainMonthDay::new_with_overflow(
                    byte(0),
                    byte(1),
                    calendar,
                    Overflow::Reject,
                    year,
                )?)
            }
            Kind::Duration | Kind::Instant | Kind::ZonedDateTime => {
                let [years, months, weeks, days, hours, minutes, seconds, millis] =
                    std::array::from_fn(|n| at(n) as i64);
                let (micros, nanos) = (at(8) as i128, at(9) as i128);
                Value::Duration(Duration::new(
                    years, months, weeks, days, hours, minutes, seconds, millis, micros, nanos,
                )?)
            }
        })
    }

    fn gather(&self, options: &Options) -> TemporalResult<Value> {
        let (given, overflow) = (&self.fields, parsed(&options.overflow)?);
        let calendar = calendar_of(&given.calendar)?;
        let date = PartialDate { calendar_fields: given.of_date()?, calendar: calendar.clone() };
        Ok(match self.kind {
            Kind::PlainDate => Value::PlainDate(PlainDate::from_partial(date, overflow)?),
            Kind::PlainMonthDay => Value::PlainMonthDay(PlainMonthDay::from_partial(date, overflow)?),
            Kind::PlainTime => Value::PlainTime(PlainTime::from_partial(given.of_time(overflow)?, overflow)?),
            Kind::PlainYearMonth => {
                let partial = PartialYearMonth { calendar_fields: date.calendar_fields.into(), calendar };
                Value::PlainYearMonth(PlainYearMonth::from_partial(partial, overflow)?)
            }
            Kind::PlainDateTime => {
                let partial = PartialDateTime { fields: given.of_date_time(overflow)?, calendar };
                Value::PlainDateTime(PlainDateTime::from_partial(partial, overflow)?)
            }
            Kind::Duration | Kind::Instant | Kind::ZonedDateTime => {
                let (fields, timezone) = (given.of_zoned(overflow)?, Some(zone_of(&given.time_zone)?));
                let (disambiguation, offset) = (parsed(&options.disambiguation)?, parsed(&options.offset)?);
                let partial = PartialZonedDateTime { fields, timezone, calendar };
                Value::ZonedDateTime(ZonedDateTime::from_partial(partial, overflow, disambiguation, offset)?)
            }
        })
    }
}

impl Value {
    /// The operand that gives exactly this value.
    pub fn to_json(&self) -> TemporalResult<Json> {
        let always = DisplayCalendar::Always;
        let (kind, text) = match self {
            Value::PlainDate(date) => (Kind::PlainDate, date.to_ixdtf_string(always)),
            Value::PlainDateTime(both) => (Kind::PlainDateTime, both.to_ixdtf_string(Default::default(), always)?),
            Value::PlainMonthDay(day) => (Kind::PlainMonthDay, day.to_ixdtf_string(always)),
            Value::PlainTime(time) => (Kind::PlainTime, time.to_ixdtf_string(Default::default())?),
            Value::PlainYearMonth(month) => (Kind::PlainYearMonth, month.to_ixdtf_string(always)),
            Value::Instant(instant) => {
                return Ok(json!({ "kind": Kind::Instant, "nanoseconds": instant.as_i128().to_string() }));
            }
            Value::ZonedDateTime(zoned) => {
                let fields =
                    json!({ "timeZone": zoned.time_zone().identifier()?, "calendar": zoned.calendar().identifier() });
                let nanoseconds = zoned.to_instant().as_i128().to_string();
                return Ok(json!({ "kind": Kind::ZonedDateTime, "nanoseconds": nanoseconds, "fields": fields }));
            }
            Value::Duration(it) => {
                let whole = [
                    it.years(),
                    it.months(),
                    it.weeks(),
                    it.days(),
                    it.hours(),
                    it.minutes(),
                    it.seconds(),
                    it.milliseconds(),
                ];
                let all = whole.map(i128::from).into_iter().chain([it.microseconds(), it.nanoseconds()]);
                return Ok(
                    json!({ "kind": Kind::Duration, "numbers": all.map(|each| each as f64).collect::<Vec<_>>() }),
                );
            }
        };
        Ok(json!({ "kind": kind, "text": text }))
    }
}
