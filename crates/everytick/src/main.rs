//! The `everytick` command.

use everytick_engine::HugePagesForLargeVectors;

#[global_allocator]
static ALLOCATOR: HugePagesForLargeVectors = HugePagesForLargeVectors;

fn main() -> std::process::ExitCode {
    everytick::cli::main()
}
