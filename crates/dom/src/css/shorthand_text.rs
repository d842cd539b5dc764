//! Joining longhands into a shorthand's text, in the forms that Chromium chooses.

use super::properties::{Form, Shorthand};
use super::shorthands::{BORDER_LINES, WHITE_SPACE};
use super::value::{Value, Values, split_commas, text_of};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Specified,
    Computed,
}

/// One longhand's text, and whether a shorthand can leave it out.
#[derive(Clone)]
struct LonghandText {
    text: String,
    is_initial: bool,
}

impl Shorthand {
    /// `None` if the shorthand cannot express these values.
    pub fn join(&self, values: &[Values], stage: Stage) -> Option<String> {
        let parts: Vec<LonghandText> =
            values.iter().enumerate().map(|(index, value)| self.part(index, value)).collect();
        let texts: Vec<&str> = parts.iter().map(|part| part.text.as_str()).collect();
        let is_full = stage == Stage::Computed && !self.name.starts_with("text-");
        Some(match self.form {
            Form::Sides => shortest_sides(&texts),
            Form::Radius => {
                let axis = |pick: fn(&[Value]) -> &[Value]| {
                    let corners: Vec<String> = values.iter().map(|corner| text_of(pick(corner))).collect();
                    shortest_sides(&corners.iter().map(String::as_str).collect::<Vec<_>>())
                };
                let (across, down) = (axis(|corner| &corner[..1]), axis(|corner| &corner[corner.len() - 1..]));
                if across == down { across } else { format!("{across} / {down}") }
            }
            Form::Border if !is_full && !parts[BORDER_LINES..].iter().all(|part| part.is_initial) => return None,
            Form::BorderImage if parts[if is_full { 0..1 } else { 0..5 }].iter().all(|part| part.is_initial) => {
                "none".into()
            }
            Form::BorderImage => format!("{} {} {}", texts[0], texts[1..4].join(" / "), texts[4]),
            Form::Line | Form::Border => {
                let parts = &parts[..parts.len().min(BORDER_LINES)];
                let groups = parts.chunks(parts.len() / 3);
                let same = |sides: &[LonghandText]| {
                    sides.iter().all(|side| side.text == sides[0].text).then(|| sides[0].clone())
                };
                given(&groups.map(same).collect::<Option<Vec<_>>>()?, is_full)
            }
            Form::AnyOrder => given(&parts, is_full),
            Form::Flex => texts.join(" "),
            Form::Slashes => {
                let is_implied = |index: usize| {
                    let opposite = &values[index.saturating_sub(values.len() / 2)];
                    let is_name = self.name != "container" && matches!(opposite[..], [Value::Word(_)]);
                    if is_name { values[index] == *opposite } else { parts[index].is_initial }
                };
                texts[..=(1..texts.len()).rfind(|&index| !is_implied(index)).unwrap_or(0)].join(" / ")
            }
            Form::Font => {
                let is_plain = |text: &&str| matches!(*text, "normal" | "100%") || (is_full && *text == "400");
                let mut words: Vec<&str> = texts[..4].iter().copied().filter(|text| !is_plain(text)).collect();
                words.push(texts[4]);
                words.extend(["/", texts[5]].into_iter().filter(|_| !parts[5].is_initial));
                words.push(texts[6]);
                words.join(" ")
            }
            Form::Grid if parts.iter().all(|part| part.is_initial) => "none".to_owned(),
            Form::Grid if parts[2..].iter().all(|part| part.is_initial) => texts[..2].join(" / "),
            Form::Layers => self.join_layers(values, stage)?,
            Form::WhiteSpace => WHITE_SPACE
                .iter()
                .find(|each| each.1[..] == texts)
                .map_or_else(|| texts.join(" "), |each| each.0.into()),
            _ => return None,
        })
    }

    fn part(&self, index: usize, values: &[Value]) -> LonghandText {
        LonghandText { text: text_of(values), is_initial: *values == *self.longhands[index].definition().initial }
    }

    fn join_layers(&self, values: &[Values], stage: Stage) -> Option<String> {
        let lists: Vec<Vec<&[Value]>> = values.iter().map(|list| split_commas(list).collect()).collect();
        let count = lists[0].len();
        let is_color = |index: usize| self.longhands[index].name() == "background-color";
        if stage == Stage::Specified && (0..lists.len()).any(|index| lists[index].len() != count && !is_color(index)) {
            return None;
        }
        let layer = |layer: usize| {
            let mut parts: Vec<LonghandText> =
                lists.iter().enumerate().map(|(index, list)| self.part(index, list[layer % list.len()])).collect();
            match &*self.name {
                "transition" => {
                    parts.swap(0, 4);
                    parts[1].is_initial &= parts[3].is_initial;
                    given(&parts, false)
                }
                "animation" if stage == Stage::Specified => given(&parts, true),
                "animation" if parts.iter().all(|part| part.is_initial) => "none".to_owned(),
                "animation" => {
                    parts[0].is_initial &= parts[2].is_initial;
                    given(&parts, false)
                }
                name => {
                    let is_full = stage == Stage::Computed && name == "background";
                    parts[1].is_initial &= parts[2].is_initial;
                    parts[2].text.insert_str(0, "/ ");
                    if name == "background" && layer + 1 < count {
                        parts.pop();
                    } else if is_full {
                        parts.rotate_right(1);
                    }
                    given(&parts, is_full)
                }
            }
        };
        Some((0..count).map(layer).collect::<Vec<_>>().join(", "))
    }
}

/// The parts that differ from their initial values, or else the first.
fn given(parts: &[LonghandText], is_full: bool) -> String {
    let shown: Vec<&str> = parts.iter().filter(|part| is_full || !part.is_initial).map(|part| &*part.text).collect();
    if shown.is_empty() { parts[0].text.clone() } else { shown.join(" ") }
}

fn shortest_sides(sides: &[&str]) -> String {
    let last = (1..sides.len()).rfind(|&index| sides[index] != sides[index.saturating_sub(2)]);
    sides[..=last.unwrap_or(0)].join(" ")
}
