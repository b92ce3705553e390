use std::fs;

use stadium_controller::Sport;
use stadium_controller::catalogue::{Catalogue, Team};

use super::*;
use crate::image::Texel;
use crate::mesh::Panel;

const GREEN: Texel = [0, 200, 0, 255];
const OWLS: &str = r##"[away]
name = "Millbrook Night Owls"
primary = "#402060"
secondary = "#fc0"
logo = "art/green.png"
placards.home_run = ['art\green.png']
"##;

fn load(toml: &[u8]) -> Result<Teams, TeamsError> {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("art")).unwrap();
    let green = image::RgbaImage::from_pixel(3, 2, image::Rgba(GREEN));
    green.save(folder.path().join("art/green.png")).unwrap();
    fs::write(folder.path().join("art/photo.jpg"), b"\xff\xd8\xff\xe0 and so on").unwrap();
    fs::write(folder.path().join("teams.toml"), toml).unwrap();
    Teams::load(&folder.path().join("teams.toml"), &Catalogue::builtin())
}

#[test]
fn a_users_colours_logo_and_placard_reach_their_teams_sheets_alone() {
    let catalogue = Catalogue::builtin();
    let PatternSheets { rows, art } = load(OWLS.as_bytes()).unwrap().paint(&catalogue);
    for (pattern, row) in catalogue.patterns.iter().zip(rows) {
        let middle = |panel: Panel| {
            let layer = u32::from(row.layers[panel as usize]);
            art.mips[0][((layer * art.side + art.side / 2) * art.side + art.side / 2) as usize]
        };
        let owls = pattern.team == Team::Away;
        assert_eq!([row.primary, row.secondary] == [[64, 32, 96, 255], [255, 204, 0, 255]], owls);
        assert_eq!(middle(Panel::CapLogo) == GREEN, owls);
        assert_eq!(middle(Panel::Placard) == GREEN, owls && pattern.placard == "home_run");
    }
}

#[test]
fn a_file_reads_the_same_as_windows_saves_it() {
    let windows = format!("\u{feff}{}", OWLS.replace('\n', "\r\n"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let plain = load(OWLS.as_bytes()).unwrap();
    assert_eq!(plain[Team::Away].short_name, "Owls");
    assert!(load(windows.as_bytes()).unwrap() == plain && load(&wide).unwrap() == plain);
}

#[test]
fn a_fault_is_reported_with_its_line_and_cause() {
    for (right, wrong, line, words) in [
        ("#402060", "purple", 3, "'purple' is no colour"),
        ("secondary", "secondry", 4, "unknown field `secondry`"),
        ("Millbrook Night Owls", " ", 2, "empty"),
        ("Owls", "梟", 2, "font has no '梟'"),
        ("art/green.png", "art/none.png", 5, "none.png"),
        ("art/green.png", "art/photo.jpg", 5, "not a whole PNG"),
        ("Owls", &"O".repeat(201), 2, "limit of 200 letters"),
        ("'art", &format!("{}'art", "'Go', ".repeat(16)), 6, "16 placards"),
        ("\"art/green.png", "\"art\\green.png", 5, "escape"),
        ("home_run", "homer", 6, "use one of celebrate"),
    ] {
        let error = load(OWLS.replace(right, wrong).as_bytes()).map(drop).expect_err(wrong);
        assert!(error.line == Some(line) && error.cause.contains(words), "{error}");
    }
    assert!(load(b"").is_err_and(|error| error.cause.contains("[home]")));
}

#[test]
fn no_other_sport_has_a_ballparks_logos_or_slogans() {
    let ballpark = Teams::default();
    for &sport in &Sport::ALL[1..] {
        let teams = Teams::for_sport(sport);
        for side in Team::ALL {
            assert!(Team::ALL.iter().all(|&other| teams[side].logo != ballpark[other].logo));
            let slogan = teams[side].placard(sport, "home_run", 0);
            assert_ne!(slogan, ballpark[side].placard(Sport::Baseball, "home_run", 0));
        }
    }
}

#[test]
fn a_side_that_a_file_leaves_out_is_the_sports_own_and_at_a_concert_the_band() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("teams.toml");
    fs::write(&path, "[home]\nname = 'Owls'\nprimary = '#402060'\nsecondary = '#fc0'").unwrap();
    let away = |sport| {
        let read = Teams::for_sport(sport).with_file(&path, &Catalogue::for_sport(sport));
        read.unwrap().0[Team::Away].short_name.clone()
    };
    assert_eq!([Sport::Football, Sport::Concert].map(away), ["Athletic", "Owls"]);
}
