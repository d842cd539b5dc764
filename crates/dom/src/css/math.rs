//! Units, and `calc()` with its relatives: <https://drafts.csswg.org/css-values-4/#math>

use std::f64::consts::{E, PI};

use super::value::{Value, split_commas};

/// Each unit of a fixed size, as a multiple of its kind's main unit.
const FIXED: &[(&str, f64, &str)] = &[
    ("px", 1.0, "px"),
    ("in", 96.0, "px"),
    ("cm", 96.0 / 2.54, "px"),
    ("mm", 96.0 / 25.4, "px"),
    ("q", 96.0 / 101.6, "px"),
    ("pt", 96.0 / 72.0, "px"),
    ("pc", 16.0, "px"),
    ("s", 1.0, "s"),
    ("ms", 0.001, "s"),
    ("deg", 1.0, "deg"),
    ("grad", 0.9, "deg"),
    ("rad", 180.0 / PI, "deg"),
    ("turn", 360.0, "deg"),
    ("dppx", 1.0, "dppx"),
    ("x", 1.0, "dppx"),
    ("dpi", 1.0 / 96.0, "dppx"),
    ("dpcm", 2.54 / 96.0, "dppx"),
    ("fr", 1.0, "fr"),
];
const RELATIVE: &str = "em rem ex ch ic cap lh rlh vw vh vi vb vmin vmax svw svh svmin svmax lvw lvh lvmin lvmax \
    dvw dvh dvmin dvmax cqw cqh cqi cqb cqmin cqmax";
const FUNCTIONS: &str = "calc -webkit-calc min max clamp abs sign round mod rem sqrt pow hypot exp sin cos tan";

pub fn known_unit(unit: &str) -> Option<&'static str> {
    FIXED.iter().map(|each| each.0).chain(RELATIVE.split(' ')).find(|each| each.eq_ignore_ascii_case(unit))
}

pub type Quantity = (f64, &'static str);

/// Converts a quantity to the canonical unit of its kind, unless its unit is relative.
pub fn fixed((number, unit): Quantity) -> Quantity {
    FIXED.iter().find(|each| each.0 == unit).map_or((number, unit), |&(_, factor, main)| (number * factor, main))
}

/// What relative lengths are relative to, in pixels.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub font_size: f64,
    pub root_font_size: f64,
    pub line_height: f64,
    pub digit_width: f64,
    pub x_height: f64,
    pub viewport: (f64, f64),
    /// The size of the nearest query container.
    pub container: (f64, f64),
}

impl Scale {
    pub fn initial(viewport: (f64, f64)) -> Scale {
        Scale {
            font_size: 16.0,
            root_font_size: 16.0,
            line_height: 18.0,
            digit_width: 8.0,
            x_height: 7.34375,
            viewport,
            container: viewport,
        }
    }

    pub fn absolute(&self, (number, unit): Quantity) -> Quantity {
        let whole = if unit.starts_with("cq") { self.container } else { self.viewport };
        let (width, height) = (whole.0 / 100.0, whole.1 / 100.0);
        let size = match unit {
            "em" | "ic" => self.font_size,
            "rem" => self.root_font_size,
            "ex" => self.x_height,
            "ch" => self.digit_width,
            "cap" => self.font_size * 0.66,
            "lh" => self.line_height,
            "rlh" => self.root_font_size * 1.125,
            "vw" | "vi" | "svw" | "lvw" | "dvw" | "cqw" | "cqi" => width,
            "vh" | "vb" | "svh" | "lvh" | "dvh" | "cqh" | "cqb" => height,
            _ if unit.ends_with("min") => width.min(height),
            _ if unit.ends_with("max") => width.max(height),
            _ => return fixed((number, unit)),
        };
        (number * size, "px")
    }
}

pub fn is_math(value: &Value) -> bool {
    matches!(value, Value::Function(name, _) if FUNCTIONS.split(' ').any(|each| each == &**name))
}

/// Whether it is `anchor()` or `anchor-size()`, or a calculation with one.
pub fn is_anchored(value: &Value) -> bool {
    let Value::Function(name, inside) = value else { return false };
    matches!(&**name, "anchor" | "anchor-size") || (name.is_empty() || is_math(value)) && inside.iter().any(is_anchored)
}

/// The main unit of a number or a calculation, with percentages taken as `percent_as`.
pub fn kind_of(value: &Value, percent_as: &'static str) -> Option<&'static str> {
    let scale = Scale::initial((100.0, 100.0));
    let convert =
        |quantity: Quantity| if quantity.1 == "%" { (quantity.0, percent_as) } else { scale.absolute(quantity) };
    let is_numeric = matches!(value, Value::Number(..)) || is_math(value);
    single(&Calculator(&convert).term(value).filter(|_| is_numeric)?).map(|(_, unit)| unit)
}

/// A computed length or percentage in pixels. `None` for a keyword.
pub fn resolve(value: &Value, basis: f64) -> Option<f64> {
    let convert = |(number, unit): Quantity| if unit == "%" { (number * basis / 100.0, "px") } else { (number, unit) };
    single(&Calculator(&convert).term(value)?).map(|(number, _)| finite(number))
}

/// Works a calculation out as far as `convert` allows: to a number, or else to a `calc()` with one term for each unit.
pub fn simplify(value: &Value, convert: &dyn Fn(Quantity) -> Quantity) -> Option<Value> {
    let mut sum = Calculator(convert).term(value)?;
    if let Some((number, unit)) = single(&sum) {
        return Some(Value::Number(finite(number), unit));
    }
    sum.sort_by_key(|term| term.1);
    let mut terms = vec![Value::Number(finite(sum[0].0), sum[0].1)];
    for &(number, unit) in &sum[1..] {
        terms.extend([Value::Delim(if number < 0.0 { '-' } else { '+' }), Value::Number(finite(number.abs()), unit)]);
    }
    Some(Value::Function("calc".into(), terms.into()))
}

/// The largest length that Chromium's layout holds.
pub const MAX_LENGTH: f64 = 33_554_428.0;

fn finite(number: f64) -> f64 {
    match number {
        _ if number.is_nan() => 0.0,
        _ if number.is_infinite() => MAX_LENGTH.copysign(number),
        _ => number,
    }
}

type Sum = Vec<Quantity>;

fn single(sum: &[Quantity]) -> Option<Quantity> {
    if let [only] = sum { Some(*only) } else { None }
}

struct Calculator<'a>(&'a dyn Fn(Quantity) -> Quantity);

impl Calculator<'_> {
    fn sum(&self, values: &[Value]) -> Option<Sum> {
        let mut total = Sum::new();
        let mut sign = 1.0;
        for part in values.split_inclusive(|value| matches!(value, Value::Delim('+' | '-'))) {
            let (product, next_sign) = match part {
                [product @ .., Value::Delim('+')] => (product, 1.0),
                [product @ .., Value::Delim('-')] => (product, -1.0),
                _ => (part, 0.0),
            };
            for (number, unit) in self.product(product)? {
                match total.iter_mut().find(|term| term.1 == unit) {
                    Some(term) => term.0 += sign * number,
                    None => total.push((sign * number, unit)),
                }
            }
            sign = next_sign;
        }
        (sign == 0.0).then_some(total)
    }

    fn product(&self, values: &[Value]) -> Option<Sum> {
        let times = |sum: &Sum, factor: f64| sum.iter().map(|&(number, unit)| (number * factor, unit)).collect();
        let (first, rest) = values.split_first()?;
        rest.chunks(2).try_fold(self.term(first)?, |left, pair| {
            let [Value::Delim(sign), right] = pair else { return None };
            let right = self.term(right)?;
            match (sign, single(&left), single(&right)) {
                ('*', _, Some((factor, ""))) => Some(times(&left, factor)),
                ('*', Some((factor, "")), _) => Some(times(&right, factor)),
                ('/', _, Some((divisor, ""))) => Some(times(&left, 1.0 / divisor)),
                ('/', Some(above), Some(below)) if above.1 == below.1 => Some(vec![(above.0 / below.0, "")]),
                _ => None,
            }
        })
    }

    fn term(&self, value: &Value) -> Option<Sum> {
        let quantity = match value {
            Value::Number(number, unit) => self.0((*number, unit)),
            Value::Function(name, inside) if matches!(&**name, "" | "calc" | "-webkit-calc") => {
                return self.sum(inside);
            }
            Value::Function(name, arguments) => self.function(name, arguments)?,
            _ => {
                let constants = [("pi", PI), ("e", E), ("infinity", f64::INFINITY), ("-infinity", f64::NEG_INFINITY)];
                (constants.into_iter().find(|(name, _)| value.is(name))?.1, "")
            }
        };
        Some(vec![quantity])
    }

    fn function(&self, name: &str, arguments: &[Value]) -> Option<Quantity> {
        let (rounding, arguments): (fn(f64) -> f64, _) = match (name, arguments.first()?.as_word()) {
            ("round", "up") => (f64::ceil, arguments.get(2..)?),
            ("round", "down") => (f64::floor, arguments.get(2..)?),
            ("round", "to-zero") => (f64::trunc, arguments.get(2..)?),
            ("round", "nearest") => (|number| (number + 0.5).floor(), arguments.get(2..)?),
            _ => (|number| (number + 0.5).floor(), arguments),
        };
        let given: Sum = split_commas(arguments).map(|each| single(&self.sum(each)?)).collect::<Option<_>>()?;
        let unit = given[0].1;
        let numbers: Vec<f64> = given.iter().map(|each| (each.1 == unit).then_some(each.0)).collect::<Option<_>>()?;
        let radians = |angle: f64| if unit == "deg" { angle.to_radians() } else { angle };
        Some(match (name, &numbers[..]) {
            ("min", _) => (numbers.into_iter().reduce(f64::min)?, unit),
            ("max", _) => (numbers.into_iter().reduce(f64::max)?, unit),
            ("hypot", _) => (numbers.into_iter().fold(0.0, f64::hypot), unit),
            ("clamp", &[least, wanted, most]) => (wanted.min(most).max(least), unit),
            ("abs", &[number]) => (number.abs(), unit),
            ("sign", &[number]) => (if number == 0.0 { 0.0 } else { number.signum() }, ""),
            ("round", &[number]) => (rounding(number), unit),
            ("round", &[number, step]) => (rounding(number / step) * step, unit),
            ("mod", &[number, step]) => (number - step * (number / step).floor(), unit),
            ("rem", &[number, step]) => (number % step, unit),
            ("sqrt", &[number]) => (number.sqrt(), ""),
            ("exp", &[number]) => (number.exp(), ""),
            ("pow", &[base, power]) => (base.powf(power), ""),
            ("sin", &[angle]) => (radians(angle).sin(), ""),
            ("cos", &[angle]) => (radians(angle).cos(), ""),
            ("tan", &[angle]) => (radians(angle).tan(), ""),
            _ => return None,
        })
    }
}
