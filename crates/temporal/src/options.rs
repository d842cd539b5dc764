//! The options of all methods. JavaScript has checked their values.

use std::str::FromStr;

use serde::Deserialize;
use temporal_rs::options::{DifferenceSettings, RoundingIncrement, RoundingOptions, ToStringRoundingOptions};
use temporal_rs::parsers::Precision;
use temporal_rs::{TemporalError, TemporalResult};

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Options {
    pub overflow: Option<String>,
    pub disambiguation: Option<String>,
    pub offset: Option<String>,
    pub calendar_name: Option<String>,
    pub time_zone_name: Option<String>,
    pub time_zone: Option<String>,
    pub calendar: Option<String>,
    pub direction: Option<String>,
    pub unit: Option<String>,
    largest_unit: Option<String>,
    smallest_unit: Option<String>,
    rounding_mode: Option<String>,
    rounding_increment: Option<f64>,
    fractional_second_digits: Option<u8>,
}

pub(crate) fn parsed<T: FromStr>(text: &Option<String>) -> TemporalResult<Option<T>> {
    text.as_deref().map(str::parse).transpose().map_err(|_| TemporalError::range().with_message("Invalid option."))
}

pub(crate) fn or_default<T: FromStr + Default>(text: &Option<String>) -> TemporalResult<T> {
    parsed(text).map(Option::unwrap_or_default)
}

pub(crate) fn required<T>(value: Option<T>) -> TemporalResult<T> {
    value.ok_or_else(|| TemporalError::r#type().with_message("A required argument is missing."))
}

impl Options {
    pub fn rounding(&self) -> TemporalResult<RoundingOptions> {
        let mut options = RoundingOptions::default();
        options.largest_unit = parsed(&self.largest_unit)?;
        options.smallest_unit = parsed(&self.smallest_unit)?;
        options.rounding_mode = parsed(&self.rounding_mode)?;
        options.increment = self.rounding_increment.map(RoundingIncrement::try_from).transpose()?;
        Ok(options)
    }

    pub fn difference(&self) -> TemporalResult<DifferenceSettings> {
        let (given, mut settings) = (self.rounding()?, DifferenceSettings::default());
        (settings.largest_unit, settings.smallest_unit) = (given.largest_unit, given.smallest_unit);
        (settings.rounding_mode, settings.increment) = (given.rounding_mode, given.increment);
        Ok(settings)
    }

    pub fn precision(&self) -> TemporalResult<ToStringRoundingOptions> {
        Ok(ToStringRoundingOptions {
            precision: self.fractional_second_digits.map_or(Precision::Auto, Precision::Digit),
            smallest_unit: parsed(&self.smallest_unit)?,
            rounding_mode: parsed(&self.rounding_mode)?,
        })
    }
}
