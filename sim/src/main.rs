//! The `stadium` command. It is all in the library, where the benchmark can reach the ballpark.

fn main() -> std::process::ExitCode {
    stadium::run()
}
