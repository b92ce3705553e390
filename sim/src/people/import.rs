//! Baking characters from files.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde::Serialize;
use stadium_assets::import::{ClipReport, Fault, Import, Refusal, Report, Request, is_model};
use stadium_assets::pack::Pack;
use stadium_controller::Sport;

use super::Bar;
use crate::output::note;

#[derive(clap::Args)]
#[command(next_help_heading = "Characters from files")]
pub struct ImportArgs {
    /// TOML that says what cannot be guessed about characters, and which clips to add as motions
    #[arg(long, value_name = "FILE")]
    pub manifest: Option<PathBuf>,

    /// Mix in the built-in people
    #[arg(long)]
    with_builtin: bool,

    /// Leave out files that are refused, instead of failing
    #[arg(long)]
    skip_bad: bool,

    /// Let a model read buffers outside its own folder, and textures outside the folders named
    #[arg(long)]
    allow_outside: bool,
}

/// What `bake --stats` adds for files.
#[derive(Default, Serialize)]
pub struct Reports {
    characters: Vec<Report>,
    clips: Vec<ClipReport>,
    skipped: Vec<String>,
}

/// Whether an argument is a file or a folder, and no choice of built-in models.
pub fn names_a_file(argument: &Path) -> bool {
    argument.exists()
        || is_model(argument)
        || argument.to_str().is_none_or(|text| text.contains(std::path::is_separator))
}

impl ImportArgs {
    pub fn read(&self, paths: &[PathBuf], sport: Sport) -> Result<Import> {
        let mut request = Request::new(paths);
        (request.manifest, request.sport) = (self.manifest.clone(), sport);
        (request.with_builtin, request.allow_outside) = (self.with_builtin, self.allow_outside);
        let bar = Bar::default();
        Ok(Import::read(&request, &|progress| bar.show_as("reading", progress))?)
    }

    pub fn bake(&self, mut import: Import, lite: bool) -> Result<(Pack, Reports)> {
        let skipped: Vec<String> = import.refusals().iter().map(explain).collect();
        if import.is_empty() || !(self.skip_bad || skipped.is_empty()) {
            let advice = if import.is_empty() { "" } else { "\n--skip-bad bakes the rest." };
            bail!(
                "nothing was written, because of these files:\n  {}{advice}",
                skipped.join("\n  ")
            );
        }
        skipped.iter().for_each(|refusal| note!("Skipped {refusal}"));

        let bar = Bar::default();
        let pack = import.bake(super::set(lite), &|progress| bar.show(progress))?;
        let (characters, clips) = (import.reports(), import.clip_reports());
        let checks = characters.iter().map(|it| (&it.file, &it.pose_check));
        for (file, check) in checks.chain(clips.iter().map(|it| (&it.file, &it.pose_check))) {
            if !check.faults.is_empty() {
                note!(
                    "warning: {file} poses wrongly: {}. Look at it with `stadium inspect`, and \
                     correct any wrong joint under `joints` in a manifest.",
                    check.faults.join(", ")
                );
            }
        }
        Ok((pack, Reports { characters, clips, skipped }))
    }
}

fn explain(refusal: &Refusal) -> String {
    match refusal.fault {
        Fault::Outside(_) => format!("{refusal}; --allow-outside permits files there"),
        _ => refusal.to_string(),
    }
}

impl Display for Reports {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.characters.iter().try_for_each(|report| writeln!(f, "{report}"))?;
        self.clips.iter().try_for_each(|report| writeln!(f, "{report}"))
    }
}
