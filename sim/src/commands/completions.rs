//! `stadium completions`

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use super::CommandLine;
use crate::output::print;

#[derive(clap::Args)]
pub struct Args {
    /// The shell to write the script for
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: Args) -> Result<()> {
    // The generator panics if it cannot write, as to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut CommandLine::command(), "stadium", &mut script);
    print(String::from_utf8(script)?.trim_end())
}
