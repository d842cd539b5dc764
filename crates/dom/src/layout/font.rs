//! The size of text. There are three typefaces, with the measures that Chromium gives Times, Arial and its monospace.
//! Kerning and ligatures are left out, and a character outside ASCII is as wide as an `n` or, if it is wide, an em.

use crate::css::math::Scale;
use crate::css::value::Value;
use crate::style::Computed;

const UNITS_PER_EM: f32 = 2048.0;
const MONOSPACE_WIDTH: u16 = 1233;

/// The advance of each character from the space to the tilde: serif, bold serif, sans-serif and bold sans-serif.
#[rustfmt::skip]
const WIDTHS: [[u16; 95]; 4] = [
    [
        512, 682, 836, 1024, 1024, 1706, 1593, 369, 682, 682, 1024, 1155, 512, 682, 512, 569, 1024, 1024, 1024, 1024,
        1024, 1024, 1024, 1024, 1024, 1024, 569, 569, 1155, 1155, 1155, 909, 1886, 1479, 1366, 1366, 1479, 1251, 1139,
        1479, 1479, 682, 797, 1479, 1251, 1821, 1479, 1479, 1139, 1479, 1366, 1139, 1251, 1479, 1479, 1933, 1479,
        1479, 1251, 682, 569, 682, 961, 1024, 682, 909, 1024, 909, 1024, 909, 682, 1024, 1024, 569, 569, 1024, 569,
        1593, 1024, 1024, 1024, 1024, 682, 797, 569, 1024, 1024, 1479, 1024, 1024, 909, 983, 410, 983, 1108,
    ],
    [
        512, 682, 1137, 1024, 1024, 2048, 1706, 569, 682, 682, 1024, 1167, 512, 682, 512, 569, 1024, 1024, 1024, 1024,
        1024, 1024, 1024, 1024, 1024, 1024, 682, 682, 1167, 1167, 1167, 1024, 1905, 1479, 1366, 1479, 1479, 1366,
        1251, 1593, 1593, 797, 1024, 1593, 1366, 1933, 1479, 1593, 1251, 1593, 1479, 1139, 1366, 1479, 1479, 2048,
        1479, 1479, 1366, 682, 569, 682, 1190, 1024, 682, 1024, 1139, 909, 1139, 909, 682, 1024, 1139, 569, 682, 1139,
        569, 1706, 1139, 1024, 1139, 1139, 909, 797, 682, 1139, 1024, 1479, 1024, 1024, 909, 807, 451, 807, 1065,
    ],
    [
        569, 569, 727, 1139, 1139, 1821, 1366, 391, 682, 682, 797, 1196, 569, 682, 569, 569, 1139, 1139, 1139, 1139,
        1139, 1139, 1139, 1139, 1139, 1139, 569, 569, 1196, 1196, 1196, 1139, 2079, 1366, 1366, 1479, 1479, 1366,
        1251, 1593, 1479, 569, 1024, 1366, 1139, 1706, 1479, 1593, 1366, 1593, 1479, 1366, 1251, 1479, 1366, 1933,
        1366, 1366, 1251, 569, 569, 569, 961, 1139, 682, 1139, 1139, 1024, 1139, 1139, 569, 1139, 1139, 455, 455,
        1024, 455, 1706, 1139, 1139, 1139, 1139, 682, 1024, 569, 1139, 1024, 1479, 1024, 1024, 1024, 684, 532, 684,
        1196,
    ],
    [
        569, 682, 971, 1139, 1139, 1821, 1479, 487, 682, 682, 797, 1196, 569, 682, 569, 569, 1139, 1139, 1139, 1139,
        1139, 1139, 1139, 1139, 1139, 1139, 682, 682, 1196, 1196, 1196, 1251, 1997, 1479, 1479, 1479, 1479, 1366,
        1251, 1593, 1479, 569, 1139, 1479, 1251, 1706, 1479, 1593, 1366, 1593, 1479, 1366, 1251, 1479, 1366, 1933,
        1366, 1366, 1251, 682, 569, 682, 1196, 1139, 682, 1139, 1251, 1139, 1251, 1139, 682, 1251, 1251, 569, 569,
        1139, 569, 1821, 1251, 1251, 1251, 1251, 797, 1139, 682, 1251, 1139, 1593, 1139, 1139, 1024, 797, 573, 797,
        1196,
    ],
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Face {
    Serif,
    Sans,
    Monospace,
}

#[derive(Clone, Copy, Debug)]
pub struct Font {
    face: Face,
    is_bold: bool,
    pub size: f64,
    /// None for `normal`.
    line_height: Option<f64>,
}

impl Default for Font {
    fn default() -> Font {
        Font { face: Face::Serif, is_bold: false, size: 16.0, line_height: None }
    }
}

impl Font {
    pub(crate) fn of(style: &Computed) -> Font {
        let face = |family: &Value| {
            let (Value::Word(name) | Value::Text(name)) = family else { return None };
            match &*name.to_ascii_lowercase() {
                "serif" | "times" | "times new roman" => Some(Face::Serif),
                "sans-serif" | "arial" | "helvetica" | "system-ui" => Some(Face::Sans),
                "monospace" | "courier" | "courier new" => Some(Face::Monospace),
                _ => None,
            }
        };
        let size = style.first("font-size").as_number().unwrap_or(16.0);
        let line_height = match style.first("line-height") {
            Value::Number(factor, "") => Some(factor * size),
            other => other.as_number(),
        };
        let face = style.get("font-family").iter().find_map(face).unwrap_or(Face::Serif);
        Font { face, is_bold: style.length("font-weight", 0.0) >= 600.0, size, line_height }
    }

    pub(crate) fn scale(&self, outer: &Scale) -> Scale {
        let (line_height, digit_width, x_height) =
            (self.line_height().into(), self.width('0').into(), self.x_height().into());
        Scale { font_size: self.size, line_height, digit_width, x_height, ..*outer }
    }

    /// Ascent, descent, the gap between lines and the height of an `x`.
    fn measures(&self) -> [f32; 4] {
        let units = match self.face {
            Face::Serif => [1825.0, 443.0, 87.0, 940.0],
            Face::Sans => [1854.0, 434.0, 67.0, 1082.0],
            Face::Monospace => [1901.0, 483.0, 0.0, 1120.0],
        };
        units.map(|each| each * self.size as f32 / UNITS_PER_EM)
    }

    pub(super) fn ascent(&self) -> f32 {
        self.measures()[0].round()
    }

    pub(super) fn descent(&self) -> f32 {
        self.measures()[1].round()
    }

    pub(super) fn x_height(&self) -> f32 {
        self.measures()[3]
    }

    pub(super) fn line_height(&self) -> f32 {
        self.line_height.map_or((self.ascent() + self.descent() + self.measures()[2]).round(), |height| height as f32)
    }

    /// How far its line reaches above the baseline.
    pub(super) fn baseline(&self) -> f32 {
        self.ascent() + ((self.line_height() - self.ascent() - self.descent()) / 2.0).floor()
    }

    pub(super) fn width(&self, character: char) -> f32 {
        let table = &WIDTHS[usize::from(self.face == Face::Sans) * 2 + usize::from(self.is_bold)];
        let units = match character {
            '\u{200b}'..='\u{200d}'
            | '\u{300}'..='\u{36f}'
            | '\u{ad}'
            | '\u{2060}'
            | '\u{feff}'
            | '\u{fe00}'..='\u{fe0f}' => 0,
            _ if is_wide(character) => UNITS_PER_EM as u16,
            _ if self.face == Face::Monospace => MONOSPACE_WIDTH,
            ' '..='~' => table[character as usize - 32],
            '\u{a0}' => table[0],
            _ => table[usize::from(b'n') - 32],
        };
        f32::from(units) * self.size as f32 / UNITS_PER_EM
    }

    pub(super) fn text_width(&self, text: &str) -> f32 {
        text.chars().map(|character| self.width(character)).sum()
    }
}

/// Ideographs and emoji. A line may break beside one.
pub(super) fn is_wide(character: char) -> bool {
    character >= '\u{2e80}' && character != '\u{feff}'
}
