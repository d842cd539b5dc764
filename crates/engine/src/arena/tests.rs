use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::*;

#[derive(Clone, Debug)]
enum Operation {
    Allocate(usize),
    Resize(Index, usize),
    Free(Index),
}

fn operation() -> impl Strategy<Value = Operation> {
    let size = || prop_oneof![0..64usize, 3500..4200usize, 0..100_000usize];
    prop_oneof![
        size().prop_map(Operation::Allocate),
        size().prop_map(Operation::Allocate),
        (any::<Index>(), size()).prop_map(|(which, size)| Operation::Resize(which, size)),
        any::<Index>().prop_map(Operation::Free),
    ]
}

/// An allocation, with what was written to it.
#[derive(Clone)]
struct Filled(NonNull<u8>, Vec<u8>);

impl Filled {
    fn new(payload: NonNull<u8>, size: usize, byte: u8) -> Self {
        assert_eq!(payload.addr().get() % ALIGNMENT, 0);
        // SAFETY: the allocation is live, and its size is checked before it is written.
        unsafe {
            assert!(Arena::usable_size(payload) >= size);
            payload.write_bytes(byte, size);
        }
        Self(payload, vec![byte; size])
    }

    fn is_intact(&self) -> bool {
        // SAFETY: the allocation is live, and at least that long.
        self.1 == unsafe { std::slice::from_raw_parts(self.0.as_ptr(), self.1.len()) }
    }
}

fn perform(arena: &Arena, live: &mut Vec<Filled>, operations: &[Operation]) {
    for (number, operation) in operations.iter().enumerate() {
        match *operation {
            Operation::Allocate(size) => {
                live.extend(arena.allocate(size).map(|new| Filled::new(new, size, number as u8)))
            }
            _ if live.is_empty() => {}
            Operation::Resize(which, size) => {
                let filled = which.get_mut(live);
                // SAFETY: the allocation is live, and its pointer is replaced if it moves.
                if let Some(payload) = unsafe { arena.reallocate(filled.0, size) } {
                    filled.1.truncate(size);
                    assert!(Filled(payload, filled.1.clone()).is_intact());
                    *filled = Filled::new(payload, size, number as u8);
                }
            }
            Operation::Free(which) => {
                let filled = live.swap_remove(which.index(live.len()));
                assert!(filled.is_intact());
                // SAFETY: the allocation is live, and is forgotten here.
                unsafe { arena.free(filled.0) };
            }
        }
    }
    assert!(live.iter().all(Filled::is_intact));
}

/// Small enough that some sequences fill it.
const CAPACITY: usize = 1 << 20;

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(100) })]

    #[test]
    fn allocations_never_overlap_and_all_memory_comes_back(operations in prop::collection::vec(operation(), 0..300)) {
        let (arena, mut live) = (Arena::new(CAPACITY).unwrap(), Vec::new());
        perform(&arena, &mut live, &operations);
        for filled in live {
            // SAFETY: the allocation is live, and is forgotten here.
            unsafe { arena.free(filled.0) };
        }
        prop_assert_eq!(arena.live_bytes(), 0);
        prop_assert_eq!(arena.used_bytes(), FIRST_BLOCK);
        prop_assert_eq!(arena.state().occupied_bins.get(), 0);
    }

    #[test]
    fn a_restored_arena_repeats_itself(
        before in prop::collection::vec(operation(), 0..100),
        after in prop::collection::vec(operation(), 0..100),
    ) {
        let (arena, mut live) = (Arena::new(CAPACITY).unwrap(), Vec::new());
        perform(&arena, &mut live, &before);
        let saved = arena.save_to(Saved::default());
        let addresses = [(); 2].map(|()| {
            // SAFETY: the bytes are this arena's, and only the allocations that were live then are used.
            unsafe { arena.restore(&saved) };
            let mut live = live.clone();
            perform(&arena, &mut live, &after);
            Vec::from_iter(live.iter().map(|filled| filled.0))
        });
        prop_assert_eq!(&addresses[0], &addresses[1]);
    }
}

#[test]
fn holes_are_filled_before_the_prefix_grows() {
    let arena = Arena::new(CAPACITY).unwrap();
    let blocks: Vec<_> = (0..101).map(|_| arena.allocate(4000).unwrap()).collect();
    let prefix = arena.used_bytes();
    for &block in blocks.iter().skip(1).step_by(2) {
        // SAFETY: each is freed once.
        unsafe { arena.free(block) };
    }
    for _ in 0..50 {
        arena.allocate(3900).unwrap();
    }
    assert_eq!(arena.used_bytes(), prefix);
}

#[test]
fn impossible_sizes_are_refused() {
    let arena = Arena::new(CAPACITY).unwrap();
    assert_eq!([CAPACITY, usize::MAX].map(|size| arena.allocate(size)), [None, None]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(4) })]

    #[test]
    fn a_large_arena_is_restored_exactly_whichever_pages_were_written(
        steps in proptest::collection::vec((0..8u8, 0..3usize, 0..5usize << 20, 0..2usize << 20), 150),
    ) {
        const FIXED: usize = 5 << 20;
        let arena = Arena::new(16 << 20).unwrap();
        let block = arena.allocate(FIXED).unwrap();
        // SAFETY: the prefix is mapped.
        let contents = || unsafe { std::slice::from_raw_parts(arena.base.as_ptr(), arena.used_bytes()) }.to_vec();
        let mut copies = [(); 3].map(|()| (arena.save_to(Saved::default()), contents()));
        for (number, (action, slot, offset, size)) in steps.into_iter().enumerate() {
            // SAFETY: the first block is live in every copy, and the write stays within it.
            unsafe { block.add(offset).write_bytes(number as u8, (size / 16).min(FIXED - offset)) };
            match action {
                0 => copies[slot] = (arena.save_to(std::mem::take(&mut copies[slot].0)), contents()),
                1 => _ = arena.allocate(size),
                _ => {
                    // SAFETY: the copy is this arena's.
                    unsafe { arena.restore(&copies[slot].0) };
                    prop_assert!(contents() == copies[slot].1, "step {number}");
                }
            }
        }
    }
}
