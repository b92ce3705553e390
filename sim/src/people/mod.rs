//! The pack and the teams that a command draws with.

mod files;
mod import;

use std::sync::OnceLock;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use stadium_assets::bake::{self, Progress, Selection, Set};
use stadium_assets::cache::{Cache, CacheEvent, FOLDER_VARIABLE};
pub use stadium_assets::description::{Description, takeover_pixels};
use stadium_assets::pack::Pack;
use stadium_controller::Sport;

pub use self::files::{PeopleFiles, read_playbook};
pub use self::import::{ImportArgs, Reports, names_a_file};
use crate::output::note;
use crate::progress::Reporter;

/// The built-in pack, from the cache.
fn builtin_pack(sport: Sport, lite: bool, reporter: &Reporter) -> Result<Pack> {
    reporter.begin("Reading the people");
    let bar = Bar::default();
    let pack = Cache::default().for_sport(sport).builtin(set(lite), &|event| match event {
        CacheEvent::Baking(progress) => {
            if progress.done == 0 {
                note!("Baking the built-in people. Later runs take them from the cache.");
            }
            bar.show(progress);
            reporter.advance("Baking the people", progress.done as f64 / progress.total as f64);
        }
        CacheEvent::Waiting => {
            note!("Waiting for another process that is baking the people.");
            reporter.begin("Waiting for another process to bake the people");
        }
        CacheEvent::Damaged(error) => {
            note!("Replacing {}, which is damaged.", error.path.display())
        }
        CacheEvent::NotKept(error) => note!(
            "warning: cannot write {error}. The next run will bake again, unless \
             {FOLDER_VARIABLE} names a folder that can be written."
        ),
        _ => {}
    });
    Ok(pack?)
}

/// Bakes built-in people afresh.
pub fn bake(selection: &Selection) -> Result<Pack> {
    let bar = Bar::default();
    Ok(bake::builtin(selection, &|progress| bar.show(progress))?)
}

/// A progress bar on standard error. It appears with the first report, and is cleared on drop.
#[derive(Default)]
struct Bar(OnceLock<ProgressBar>);

impl Bar {
    fn show(&self, progress: Progress) {
        self.show_as("baking", progress);
    }

    fn show_as(&self, work: &'static str, Progress { done, total, .. }: Progress) {
        let bar = self.0.get_or_init(|| {
            let style = ProgressStyle::with_template("{prefix} {wide_bar} {pos}/{len}, {eta} left");
            ProgressBar::new(total as u64)
                .with_style(style.expect("the template is well formed"))
                .with_prefix(work)
        });
        bar.set_position(bar.position().max(done as u64));
    }
}

/// What `--lite` asks for.
pub fn set(lite: bool) -> Set {
    if lite { Set::Lite } else { Set::Full }
}
