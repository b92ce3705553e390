//! Refuses a playbook in which a name matches nothing.
//!
//! One playbook may serve catalogues of several sizes, so a mood, face, placard or prop of the
//! built-in catalogue is no mistake even where the crowd's own catalogue lacks it.

use super::reactions::SituationId;
use crate::catalogue::{Catalogue, Posture};
use crate::error::Error;
use crate::playbook::{Playbook, Reaction};

type Names<'a> = Vec<&'a str>;

pub fn check(catalogue: &Catalogue, playbook: &Playbook) -> Result<(), Error> {
    situations(playbook)?;
    let builtin = Catalogue::builtin();
    let both = [catalogue, &builtin];
    let faces = both.iter().flat_map(|it| &it.faces).map(|face| &*face.name).collect();
    let placards = both.iter().flat_map(|it| &it.patterns).map(|art| &*art.placard).collect();
    let props = both.iter().flat_map(|it| &it.props).map(|prop| &*prop.name).collect();
    for row in &playbook.reactions {
        mood(row, &both)?;
        find("face", &row.face, &faces)?;
        row.placard.iter().try_for_each(|kind| find("placard", kind, &placards))?;
    }
    for name in playbook.brought.iter().map(|row| &row.prop).chain(&playbook.rain_gear) {
        find("prop", name, &props)?;
    }
    own_plays_have_motions(catalogue, playbook)
}

/// Something must lead to each row, and each `then` to some row.
fn situations(playbook: &Playbook) -> Result<(), Error> {
    let with_rows: Names = playbook.reactions.iter().map(|row| &*row.situation).collect();
    let sequels = || playbook.reactions.iter().filter_map(|row| row.then.as_deref());
    sequels().try_for_each(|name| find("situation", name, &with_rows))?;
    let plays = playbook.plays.iter().map(|play| &*play.name);
    let reached = plays.chain(SituationId::BUILT_IN).chain(sequels()).collect();
    with_rows.iter().try_for_each(|name| find("play or situation", name, &reached))
}

/// A play of the host's own may not lose all of its rows to a small catalogue.
fn own_plays_have_motions(catalogue: &Catalogue, playbook: &Playbook) -> Result<(), Error> {
    let builtin = Playbook::baseball().plays;
    for play in playbook.plays.iter().filter(|play| builtin.iter().all(|it| it.name != play.name)) {
        let rows = playbook.reactions.iter().filter(|row| row.situation == play.name);
        rows.map(|row| mood(row, &[catalogue])).reduce(Result::or).transpose()?;
    }
    Ok(())
}

fn mood(row: &Reaction, catalogues: &[&Catalogue]) -> Result<(), Error> {
    let motions = catalogues.iter().flat_map(|it| &it.motions);
    let moods = motions.filter(|motion| motion.from == row.posture).map(|motion| &*motion.mood);
    let kind = match row.posture {
        Posture::Seated => "seated mood",
        Posture::Standing => "standing mood",
        Posture::Walking => "walking mood",
    };
    find(kind, &row.mood, &moods.collect())
}

fn find(kind: &'static str, name: &str, known: &Names) -> Result<(), Error> {
    let unknown = || Error::unknown_name(kind, name, known.iter().copied());
    known.contains(&name).then_some(()).ok_or_else(unknown)
}
