//! How one output differs from another, briefly.

use similar::{Algorithm, DiffTag};

const MOST_LINES: usize = 14;
const WIDEST_LINE: usize = 160;
/// Comparing more lines than this, past the first that differs, could take minutes.
const MOST_COMPARED: usize = 2000;

/// The first lines of `text`.
pub(super) fn excerpt(text: &str) -> Vec<String> {
    shorten(text.lines().map(|line| format!("  {line}")).collect())
}

/// The changed lines, marked with `-` and `+`, each group with a line around it.
pub(super) fn difference(old: &str, new: &str) -> Vec<String> {
    let same = old.lines().zip(new.lines()).take_while(|(old, new)| old == new).count().saturating_sub(1);
    let [old, new] = [old, new].map(|text| text.lines().skip(same).take(MOST_COMPARED).collect::<Vec<_>>());
    let mut lines = Vec::new();
    for group in similar::group_diff_ops(similar::capture_diff_slices(Algorithm::Myers, &old, &new), 1) {
        if !lines.is_empty() || same > 0 {
            lines.push("  ...".to_owned());
        }
        for (tag, in_old, in_new) in group.iter().map(similar::DiffOp::as_tag_tuple) {
            let mark = if tag == DiffTag::Equal { ' ' } else { '-' };
            lines.extend(old[in_old].iter().map(|line| format!("{mark} {line}")));
            lines.extend(new[in_new].iter().filter(|_| tag != DiffTag::Equal).map(|line| format!("+ {line}")));
        }
    }
    shorten(lines)
}

fn shorten(mut lines: Vec<String>) -> Vec<String> {
    if lines.len() > MOST_LINES + 1 {
        let more = lines.split_off(MOST_LINES).len();
        lines.push(format!("  ... and {more} more lines"));
    }
    lines.iter().map(|line| printable(line)).collect()
}

/// One line of the program's text, which can neither flood a terminal nor give it commands.
pub fn printable(line: &str) -> String {
    let shown = escaped(&line.chars().take(WIDEST_LINE).collect::<String>());
    if line.chars().nth(WIDEST_LINE).is_some() { shown + "..." } else { shown }
}

/// Spells out the characters that a terminal, XML or YAML would refuse, or take for the end of a line.
pub fn escaped(line: &str) -> String {
    let mut shown = String::new();
    for each in line.chars() {
        let is_special = each.is_control() || matches!(each, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}');
        if is_special && each != '\t' { shown.extend(each.escape_default()) } else { shown.push(each) }
    }
    shown
}
