//! End-to-end tests of the real binary and the public APIs. They share one test binary, since
//! each further one costs a link.

mod buildings;
mod characters;
mod command_line;
mod export;
#[cfg(target_os = "linux")]
mod faults;
mod kept;
mod limits;
mod mutations;
mod outputs;
mod packs;
mod pictures;
mod playbooks;
mod raycasts_and_decals;
mod references;
mod samples;
mod shots;
mod simulate;
mod sports;
#[cfg(target_os = "linux")]
mod start_up;
mod time;
mod venues;
mod walking;
#[cfg(target_os = "linux")]
mod window;
