//! Stadium beside its peers. Each row is a ratio of two medians from one run.

mod game;
mod measure;
mod peers;
mod report;
mod rows;

use std::io::Write;

use anyhow::Result;
use clap::Parser;
use clap::builder::PossibleValuesParser;

/// Compares Stadium with what its users would take instead.
#[derive(Parser)]
struct Args {
    /// The rows to run [default: all that need no earlier release]
    #[arg(value_name = "NAME", value_parser = PossibleValuesParser::new(rows::ALL.iter().chain(rows::ON_REQUEST).map(|row| row.0)))]
    names: Vec<String>,

    /// Print JSON, and the table to standard error
    #[arg(long)]
    json: bool,

    /// For the `scale` rows, which measure memory in a process of its own
    #[arg(long, hide = true, value_name = "TAKES_CHANGES")]
    bytes_a_person: Option<bool>,
}

fn main() -> Result<()> {
    let args = Args::parse();
    if let Some(takes_changes) = args.bytes_a_person {
        return Ok(writeln!(std::io::stdout(), "{}", rows::scale::bytes_a_person(takes_changes)?)?);
    }
    if cfg!(debug_assertions) {
        eprintln!("warning: this is not a release build, so the figures mean little");
    }
    let mut table: Box<dyn Write> =
        if args.json { Box::new(std::io::stderr()) } else { Box::new(std::io::stdout()) };
    writeln!(table, "{}", report::heading())?;
    let mut results = Vec::new();
    let on_request = rows::ON_REQUEST.iter().filter(|_| !args.names.is_empty());
    for &(name, compare) in rows::ALL.iter().chain(on_request) {
        if args.names.is_empty() || args.names.iter().any(|wanted| wanted == name) {
            let row = results.push_mut(report::Row::new(name, compare()?));
            // As it comes, so that a run that is stopped loses nothing.
            writeln!(table, "{row}")?;
        }
    }
    if args.json {
        writeln!(std::io::stdout(), "{}", serde_json::to_string_pretty(&results)?)?;
    }
    Ok(())
}
