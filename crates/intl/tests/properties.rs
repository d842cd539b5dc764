//! What must hold for any input.

use everytick_intl::numbers::{self, Digits, Grouping, Notation, Number, NumberFormat};
use everytick_intl::segments::{self, Granularity, Segmenter};
use everytick_intl::{collation, locales};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn number_format(locale: &str, notation: Notation, digits: Digits) -> NumberFormat {
    let options =
        numbers::Options { locale: locale.to_owned(), numbering_system: "latn".to_owned(), ..Default::default() };
    NumberFormat::new(&numbers::Options { notation, digits, use_grouping: Grouping::Never, ..options }).unwrap()
}

fn notations() -> impl Strategy<Value = Notation> {
    prop::sample::select(vec![Notation::Standard, Notation::Scientific, Notation::Engineering, Notation::Compact])
}

/// Of the scripts that have rules of their own, with lone surrogates.
fn texts() -> impl Strategy<Value = Vec<u16>> {
    let units = prop_oneof![
        0x20..0x7f_u16,
        0xe01..0xe5c_u16,
        0x3041..0x3100_u16,
        0x4e00..0x4f00_u16,
        0xff66..0xffa0_u16,
        0xd83c..0xd842_u16,
        0xdc00..0xdf00_u16,
        0x200c..0x200e_u16
    ];
    prop_oneof![prop::collection::vec(units, 0..40), prop::collection::vec(0xe01..0xe4f_u16, 0..40)]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_double_with_all_its_digits_reads_back(number in prop::num::f64::NORMAL | prop::num::f64::SUBNORMAL, is_scientific: bool) {
        let notation = if is_scientific { Notation::Scientific } else { Notation::Standard };
        let format = number_format("en", notation, Digits { maximum_significant_digits: Some(21), ..Digits::default() });
        prop_assert_eq!(format.format(number.into()).parse(), Ok(number));
    }

    #[test]
    fn any_text_is_formatted_or_refused(text in "[-+]?[0-9]{0,4}\\.?[0-9]{0,4}([eE][-+]?(3199|3200|)[0-9]{0,12})?.?", notation in notations()) {
        let format = number_format("fr", notation, Digits { maximum_fraction_digits: 100, ..Digits::default() });
        if let Ok(number) = Number::parse(&text) {
            prop_assert_eq!(format.format_to_parts(number.clone()).text(), format.format(number));
        }
    }

    #[test]
    fn a_canonical_tag_stays_as_it_is(tag in "(en|iw|sh|und|[a-zA-Z]{1,9})(-(u|t|x|ca|tz|posix|[a-zA-Z0-9é]{0,9})){0,6}") {
        if let Some(canonical) = locales::canonicalize(&tag) {
            prop_assert_eq!(locales::canonicalize(&canonical), Some(canonical.clone()));
            prop_assert!(locales::minimize(&canonical).is_some());
            prop_assert!(locales::information::week(&canonical).iter().all(|day| (1..=7).contains(day)));
        }
    }

    #[test]
    fn segments_cover_the_text(text in texts(), granularity in prop::sample::select(vec![Granularity::Grapheme, Granularity::Word, Granularity::Sentence])) {
        let segmenter = Segmenter::new(&segments::Options { locale: "en".to_owned(), granularity }).unwrap();
        let ends: Vec<_> = [0].into_iter().chain(segmenter.segment(&text).unwrap().iter().map(|it| it.end)).collect();
        prop_assert!(ends.is_sorted_by(|before, after| before < after), "{ends:?}");
        prop_assert_eq!(ends.last(), Some(&text.len()));
    }

    #[test]
    fn a_comparison_turns_round_with_its_arguments(left in texts(), right in texts(), searches: bool) {
        let usage = if searches { collation::Usage::Search } else { collation::Usage::Sort };
        let collator = collation::Collator::new(&collation::Options { locale: "ja".to_owned(), usage, ..Default::default() }).unwrap();
        prop_assert_eq!(collator.compare(&left, &right).unwrap(), collator.compare(&right, &left).unwrap().reverse());
    }
}

#[test]
fn the_longest_numbers_are_formatted_in_any_notation() {
    for notation in [Notation::Standard, Notation::Scientific, Notation::Engineering, Notation::Compact] {
        let format =
            number_format("ru", notation, Digits { maximum_significant_digits: Some(21), ..Digits::default() });
        for text in ["9".repeat(32_000), format!("0.{}", "9".repeat(32_000)), "1e-32000".to_owned()] {
            assert!(format.format(Number::parse(&text).unwrap()).contains('1'));
        }
    }
    assert!(Number::parse(&"9".repeat(32_001)).is_err());
}
