//! The `deiri` binary.

fn main() -> std::process::ExitCode {
    go_cli::run(go_engine::Registry::new(go_cli::ENGINES))
}
