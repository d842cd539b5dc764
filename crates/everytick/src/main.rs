//! The `everytick` command.

fn main() -> std::process::ExitCode {
    everytick::cli::main()
}
