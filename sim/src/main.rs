//! The `stadium` command.

fn main() {}
