//! The fields of a property bag, and those that a value's getters give.

use serde::Deserialize;
use serde_json::{Value as Json, json};
use temporal_rs::fields::{CalendarFields, DateTimeFields, ZonedDateTimeFields};
use temporal_rs::options::Overflow;
use temporal_rs::partial::PartialTime;
use temporal_rs::{PlainDate, PlainTime, TemporalError, TemporalResult};

use crate::operand::Value;
use crate::options::parsed;

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Fields {
    era: Option<String>,
    era_year: Option<f64>,
    year: Option<f64>,
    month: Option<f64>,
    month_code: Option<String>,
    day: Option<f64>,
    hour: Option<f64>,
    minute: Option<f64>,
    second: Option<f64>,
    millisecond: Option<f64>,
    microsecond: Option<f64>,
    nanosecond: Option<f64>,
    offset: Option<String>,
    pub time_zone: Option<String>,
    pub calendar: Option<String>,
}

// A cast from `f64` saturates, which leaves a number that is too large out of its range.
impl Fields {
    pub fn of_date(&self) -> TemporalResult<CalendarFields> {
        Ok(CalendarFields {
            year: self.year.map(|year| year as i32),
            month: self.month.map(|month| month as u8),
            month_code: self.month_code.as_deref().map(str::parse).transpose()?,
            day: self.day.map(|day| day as u8),
            era: parsed(&self.era)?,
            era_year: self.era_year.map(|year| year as i32),
        })
    }

    pub fn of_time(&self, overflow: Option<Overflow>) -> TemporalResult<PartialTime> {
        let all = [self.hour, self.minute, self.second, self.millisecond, self.microsecond, self.nanosecond];
        if overflow == Some(Overflow::Reject) && all.iter().flatten().any(|&each| each < 0.0) {
            return Err(TemporalError::range().with_message("IsoTime is not valid"));
        }
        let [hour, minute, second] = [self.hour, self.minute, self.second].map(|each| each.map(|each| each as u8));
        let [millisecond, microsecond, nanosecond] = [all[3], all[4], all[5]].map(|each| each.map(|each| each as u16));
        Ok(PartialTime { hour, minute, second, millisecond, microsecond, nanosecond })
    }

    pub fn of_date_time(&self, overflow: Option<Overflow>) -> TemporalResult<DateTimeFields> {
        Ok(DateTimeFields { calendar_fields: self.of_date()?, time: self.of_time(overflow)? })
    }

    pub fn of_zoned(&self, overflow: Option<Overflow>) -> TemporalResult<ZonedDateTimeFields> {
        let offset = self.offset.as_deref().map(str::parse).transpose()?;
        Ok(ZonedDateTimeFields { calendar_fields: self.of_date()?, time: self.of_time(overflow)?, offset })
    }
}

fn of_date(date: &PlainDate) -> Json {
    json!({
        "calendarId": date.calendar().identifier(), "era": date.era().as_deref(), "eraYear": date.era_year(),
        "year": date.year(), "month": date.month(), "monthCode": date.month_code().as_str(), "day": date.day(),
        "dayOfWeek": date.day_of_week(), "dayOfYear": date.day_of_year(), "weekOfYear": date.week_of_year(),
        "yearOfWeek": date.year_of_week(), "daysInWeek": date.days_in_week(), "daysInMonth": date.days_in_month(),
        "daysInYear": date.days_in_year(), "monthsInYear": date.months_in_year(), "inLeapYear": date.in_leap_year(),
    })
}

fn of_time(time: &PlainTime) -> Json {
    json!({
        "hour": time.hour(), "minute": time.minute(), "second": time.second(),
        "millisecond": time.millisecond(), "microsecond": time.microsecond(), "nanosecond": time.nanosecond(),
    })
}

/// A list of objects, which JavaScript merges.
pub(crate) fn getters(value: &Value) -> TemporalResult<Json> {
    Ok(match value {
        Value::PlainDate(date) => json!([of_date(date)]),
        Value::PlainTime(time) => json!([of_time(time)]),
        Value::PlainDateTime(both) => json!([of_date(&both.to_plain_date()), of_time(&both.to_plain_time())]),
        Value::PlainYearMonth(month) => json!([{
            "calendarId": month.calendar_id(), "era": month.era().as_deref(), "eraYear": month.era_year(),
            "year": month.year(), "month": month.month(), "monthCode": month.month_code().as_str(),
            "daysInMonth": month.days_in_month(), "daysInYear": month.days_in_year(),
            "monthsInYear": month.months_in_year(), "inLeapYear": month.in_leap_year(),
        }]),
        Value::PlainMonthDay(day) => {
            json!([{ "calendarId": day.calendar_id(), "monthCode": day.month_code().as_str(), "day": day.day() }])
        }
        Value::Instant(instant) => json!([{ "epochMilliseconds": instant.epoch_milliseconds() }]),
        Value::ZonedDateTime(zoned) => json!([of_date(&zoned.to_plain_date()), of_time(&zoned.to_plain_time()), {
            "timeZoneId": zoned.time_zone().identifier()?, "epochMilliseconds": zoned.epoch_milliseconds(),
            "offset": zoned.offset(), "offsetNanoseconds": zoned.offset_nanoseconds(),
        }]),
        Value::Duration(duration) => json!([{ "sign": duration.sign() as i8, "blank": duration.is_zero() }]),
    })
}
