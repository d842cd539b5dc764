use everytick_compute::zlib::{Codec, Fault, Format, Settings};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn convert(compresses: bool, format: Format, input: &[u8], piece: usize, space: usize) -> Result<Vec<u8>, Fault> {
    let mut codec = Codec::new(Settings::new(compresses, format));
    let finish = if matches!(format, Format::Brotli | Format::Zstd) { 2 } else { 4 };
    let mut output = Vec::new();
    for (flush, piece) in input.chunks(piece).map(|piece| (0, piece)).chain([(finish, &[][..])]) {
        codec.feed(piece.to_vec());
        loop {
            let bytes = codec.advance(flush, space)?;
            output.extend(&bytes);
            if bytes.len() < space {
                break;
            }
        }
    }
    Ok(output)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn members_come_back_however_they_are_cut(
        members in prop::collection::vec(prop::collection::vec(0..4u8, 0..400), 1..4),
        piece in 1..50usize,
        space in 1..50usize,
    ) {
        let file: Vec<u8> = members.iter().flat_map(|each| convert(true, Format::Gzip, each, piece, space).unwrap()).collect();
        prop_assert_eq!(convert(false, Format::Either, &file, piece, space), Ok(members.concat()));
        let cut_short = convert(false, Format::Gzip, &file[..file.len() - 1], piece, space);
        prop_assert_eq!(cut_short.unwrap_err().code, "Z_BUF_ERROR");
    }

    #[test]
    fn brotli_and_zstandard_come_back_however_they_are_cut(
        format in prop::sample::select(vec![Format::Brotli, Format::Zstd]),
        text in prop::collection::vec(0..4u8, 0..400),
        piece in 1..50usize,
        space in 1..50usize,
        (place, damage) in (any::<prop::sample::Index>(), 1..=255u8),
    ) {
        let mut file = convert(true, format, &text, piece, space).unwrap();
        prop_assert_eq!(convert(false, format, &file, piece, space), Ok(text));
        prop_assert_eq!(convert(false, format, &file[..file.len() - 1], piece, space).unwrap_err().code, "Z_BUF_ERROR");
        // Neither has a checksum, so all that damage must do is not panic.
        *place.get_mut(&mut file) ^= damage;
        let _ = convert(false, format, &file, piece, 4096);
    }

    #[test]
    fn noise_is_a_fault(noise in prop::collection::vec(any::<u8>(), 0..200)) {
        prop_assert!(convert(false, Format::Either, &noise, 16, 64).is_err());
    }
}

#[test]
fn a_stream_may_be_tuned_between_any_two_pieces() {
    for (format, space) in
        [Format::Zlib, Format::Raw].into_iter().flat_map(|format| (7..24).map(move |space| (format, space)))
    {
        let mut codec = Codec::new(Settings::new(true, format));
        let mut file = Vec::new();
        for (flush, level) in [(2, 0), (2, 9), (4, 1)] {
            codec.feed(b"piece ".repeat(9));
            let mut is_full = true;
            while is_full {
                let bytes = codec.advance(flush, space).unwrap();
                is_full = bytes.len() == space;
                file.extend(bytes);
            }
            codec.tune(Some(level), 0);
        }
        assert_eq!(convert(false, format, &file, 9, 64), Ok(b"piece ".repeat(27)));
    }
}
