//! The numberings that some dates have in place of digits.

/// None where `numbering`, such as `d=hanidays`, leaves this field its digits.
pub(super) fn spell(numbering: &str, letter: char, number: i64) -> Option<String> {
    match (numbering, letter, number) {
        ("y=jpanyear", 'y', 1) => Some("元".to_owned()),
        ("d=hanidays", 'd', 1..=30) => Some(chinese_day(number as usize)),
        ("hebr", 'y' | 'd', 1..) => Some(hebrew(if number > 5000 && number < 6000 { number - 5000 } else { number })),
        _ => None,
    }
}

fn chinese_day(day: usize) -> String {
    let digit = |number: usize| "十一二三四五六七八九".chars().nth(number % 10).unwrap_or_default();
    let tens = match day {
        ..=10 => '初',
        20 | 30 => digit(day / 10),
        11..=19 => '十',
        _ => '廿',
    };
    String::from_iter([tens, digit(day)])
}

fn hebrew(number: i64) -> String {
    if number > 1000 {
        return hebrew(number / 1000) + &hebrew(number % 1000);
    }
    let pick = |letters: &str, digit: i64| letters.chars().nth((digit as usize).checked_sub(1)?);
    // 15 and 16 are written 9+6 and 9+7.
    let [tens, ones] = match number % 100 {
        rest @ (15 | 16) => [Some('ט'), pick("אבגדהוזחט", rest - 9)],
        rest => [pick("יכלמנסעפצ", rest / 10), pick("אבגדהוזחט", rest % 10)],
    };
    let hundreds = std::iter::repeat_n('ת', (number / 400) as usize).chain(pick("קרש", number % 400 / 100));
    let mut letters = Vec::from_iter(hundreds.chain(tens).chain(ones));
    match letters.len() {
        0 => {}
        1 => letters.push('׳'),
        count => letters.insert(count - 1, '״'),
    }
    String::from_iter(letters)
}
