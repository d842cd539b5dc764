//! The calendar `islamic`, whose months follow the moon. ICU4X has other rules for it, and would be a day off.
//!
//! The model and its constants are those that ICU takes from Duffett-Smith, "Practical Astronomy with your Calculator".

/// 622-07-16 in the Julian calendar, in days since 1970.
const HIJRA: i64 = -492_148;
/// 1989-12-31, for which the angles below are given.
const MODEL_EPOCH: i64 = 7304;
const SYNODIC_MONTH: f64 = 29.530_588_853;

/// The year, the month and the day of the month. `day` counts from 1970.
pub(super) fn hijri_date(day: i64) -> (i32, u8, u8) {
    let mut month = ((day - HIJRA) as f64 / SYNODIC_MONTH).floor() as i64 + 1;
    while month_start(month) > day {
        month -= 1;
    }
    (month.div_euclid(12) as i32 + 1, month.rem_euclid(12) as u8 + 1, (day - month_start(month) + 1) as u8)
}

fn month_start(month: i64) -> i64 {
    let mut day = HIJRA + (month as f64 * SYNODIC_MONTH).floor() as i64;
    // ICU's search ends a day later when it goes forwards than when it goes back.
    let was_waxing = is_waxing(day);
    while is_waxing(day) == was_waxing {
        day += if was_waxing { -1 } else { 1 };
    }
    day + 1
}

/// At the start of the day, in UTC. Angles are in degrees.
fn is_waxing(day: i64) -> bool {
    let (days, sin) = ((day - MODEL_EPOCH) as f64, |angle: f64| angle.to_radians().sin());
    let sun_anomaly = 360.0 / 365.242_191 * days + 279.403_303 - 282.768_422;
    let sun = true_anomaly(sun_anomaly.to_radians(), 0.016_713).to_degrees() + 282.768_422;

    let mean = 13.176_396_6 * days + 318.351_648;
    let anomaly = mean - 0.111_404_1 * days - 36.340_410;
    let evection_and_annual = 1.2739 * sin(2.0 * (mean - sun) - anomaly) - 0.1858 * sin(sun_anomaly);
    let anomaly = anomaly + evection_and_annual - 0.37 * sin(sun_anomaly);
    let in_orbit = mean + evection_and_annual + 6.2886 * sin(anomaly) + 0.214 * sin(2.0 * anomaly);
    let in_orbit = in_orbit + 0.6583 * sin(2.0 * (in_orbit - sun));
    let node = 318.510_107 - 0.052_953_9 * days - 0.16 * sin(sun_anomaly);
    let (y, x) = (in_orbit - node).to_radians().sin_cos();
    let moon = (y * 5.145_366_f64.to_radians().cos()).atan2(x).to_degrees() + node;
    (moon - sun).rem_euclid(360.0) <= 180.0
}

/// Solves Kepler's equation. Angles are in radians.
fn true_anomaly(mean: f64, eccentricity: f64) -> f64 {
    let improve =
        |guess: f64, _| guess - (guess - eccentricity * guess.sin() - mean) / (1.0 - eccentricity * guess.cos());
    let eccentric = (0..3).fold(mean, improve);
    2.0 * ((eccentric / 2.0).tan() * ((1.0 + eccentricity) / (1.0 - eccentricity)).sqrt()).atan()
}
