//! The `everytick` command.

use everytick_engine::Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

fn main() -> std::process::ExitCode {
    Allocator::fit_address_space();
    everytick::cli::main()
}
