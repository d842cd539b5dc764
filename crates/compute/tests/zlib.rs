use everytick_compute::zlib::{Codec, Fault, Format, Settings};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn convert(compresses: bool, format: Format, input: &[u8], piece: usize, space: usize) -> Result<Vec<u8>, Fault> {
    let settings =
        Settings { compresses, format, level: None, window_bits: 15, dictionary: None, single_member: false };
    let mut codec = Codec::new(settings);
    let mut output = Vec::new();
    for (flush, piece) in input.chunks(piece).map(|piece| (0, piece)).chain([(4, &[][..])]) {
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
    fn noise_is_a_fault(noise in prop::collection::vec(any::<u8>(), 0..200)) {
        prop_assert!(convert(false, Format::Either, &noise, 16, 64).is_err());
    }
}
