//! `[appearance]`.

use stadium_controller::venue::{FieldSurface, ReadOptions, Roof, Venue};

use crate::game;

const ARENA: &str = include_str!("../../../docs/arena.toml");

#[test]
fn the_arena_in_the_docs_has_no_fault_and_an_export_keeps_its_appearance() {
    assert!(include_str!("../../../docs/venues.md").contains(ARENA));
    let (venue, folder) = (game::read(ARENA).unwrap(), tempfile::tempdir().unwrap());
    assert_eq!(venue.faults().unwrap(), []);
    let appearance = &venue.appearance;
    assert_eq!((appearance.surface, appearance.roof), (Some(FieldSurface::Stage), Roof::Closed));
    assert_eq!(appearance.adverts[1].background, [0xb0, 0x1e, 0x24]);
    let create = |name| std::fs::File::create(folder.path().join(name)).unwrap();
    venue.write_description(create("venue.toml"), "seats.csv").unwrap();
    venue.write_seats(create("seats.csv")).unwrap();
    assert_eq!(Venue::read(folder.path(), ReadOptions::default()).unwrap().appearance, *appearance);
}

#[test]
fn a_wrong_appearance_is_refused_with_its_line_and_cause() {
    let (long, many) = ("x".repeat(41), "{ text = 'a' }, ".repeat(10) + "{ text = \"F");
    for (right, wrong, words) in [
        ("\"stage\"", "\"rink\"", "line 9: unknown variant `rink`"),
        ("\"stage\"", "\"diamond\"", "line 8: this surface needs `home_plate`"),
        ("stage = ", "band = ", "line 8: this surface needs `stage`"),
        ("#1c1e26", "#+c1e26", "line 12: this is no colour"),
        ("FOUNDRY LIVE", &long, "line 8: the number of letters in an advert is 41"),
        ("{ text = \"F", &many, "line 8: the number of adverts is 12"),
    ] {
        let error = game::read(&ARENA.replace(right, wrong)).unwrap_err();
        assert!(error.contains(words), "{error}");
    }
}
