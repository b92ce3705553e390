//! Stadium beside its peers.

fn main() {}
