//! The part of an outcome's output by which a list can tell it from another.

use serde::Serialize;

const MOST_LINES: usize = 8;
const WIDEST_LINE: usize = 200;

#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Printed {
    /// How many lines come before `lines`, and after them.
    before: usize,
    lines: Vec<String>,
    after: usize,
    /// The index in `lines` of the first that the other outcome does not have in its place.
    differs_at: Option<usize>,
}

impl Printed {
    pub fn against(own: &str, other: &str) -> Printed {
        let shared = own.lines().zip(other.lines()).take_while(|(own, other)| own == other).count();
        let (total, differs) = (own.lines().count(), own != other);
        let before = if differs { shared.saturating_sub(1).min(total.saturating_sub(MOST_LINES)) } else { 0 };
        let cut = |line: &str| match line.char_indices().nth(WIDEST_LINE) {
            Some((end, _)) => format!("{}…", &line[..end]),
            None => line.to_owned(),
        };
        let lines: Vec<String> = own.lines().skip(before).take(MOST_LINES).map(cut).collect();
        let differs_at = (differs && shared < total).then(|| shared - before);
        Printed { before, after: total - before - lines.len(), lines, differs_at }
    }
}

#[cfg(test)]
mod tests {
    use super::Printed;

    #[test]
    fn a_long_output_is_shown_from_just_before_it_differs() {
        let usual: String = (0..30).map(|number| format!("{number}\n")).collect();
        let Printed { before, lines, after, differs_at } = Printed::against(&usual.replace("15", "late"), &usual);
        assert_eq!((before, after, differs_at), (14, 8, Some(1)));
        assert_eq!(lines[..3], ["14", "late", "16"]);
    }
}
