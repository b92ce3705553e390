use glam::Vec3Swizzles;

use super::plan::PlanIndex;
use super::*;
use crate::{Catalogue, Team};

const SIZES: [usize; 9] = [1, 2, 90, 1_500, 2_000, 9_000, 40_000, 52_000, 130_000];

#[test]
fn a_ballpark_of_any_size_has_a_few_seats_to_spare() {
    for wanted in SIZES.into_iter().chain([1_000_000]) {
        let venue = Venue::ballpark(wanted);
        let spare = venue.seats.len() - wanted;
        assert!(spare > 0 && spare < 30 + wanted / 8, "{spare} to spare of {wanted}");
        assert!(venue.sections.iter().all(|s| (1..=Section::MAX_SEATS).contains(&s.seats.len())));
    }
}

#[test]
fn every_seat_has_a_way_out_and_a_gate() {
    for wanted in SIZES {
        let venue = std::sync::Arc::new(Venue::ballpark(wanted));
        assert!(!venue.concessions.is_empty());
        let walking = crate::walking::Walking::new(venue, &Catalogue::builtin(), true).unwrap();
        assert_eq!(walking.unreachable_seats().count(), 0, "of {wanted}");
        assert!((0..walking.network.doors.len() as u32).all(|door| walking.gate(door).is_some()));
    }
}

#[test]
fn no_seat_stands_in_a_passage_or_on_another() {
    let venue = Venue::ballpark(60_000);
    let (mut passages, mut rows) = (PlanIndex::default(), PlanIndex::default());
    for (index, passage) in venue.passages.iter().enumerate() {
        passages.insert(index, passage.corners().map(Vec3::xz));
    }
    for (index, row) in venue.rows.iter().enumerate() {
        rows.insert(index, row.tread.map(Vec3::xz));
    }
    for (index, row) in venue.rows.iter().enumerate() {
        for seat in [row.seats.start, row.seats.end - 1].map(|seat| venue.seats[seat].position) {
            for passage in passages.near(seat.xz()).iter().map(|&i| &venue.passages[i]) {
                let along =
                    (seat - passage.ends[0]).xz().dot(passage.direction()) / passage.length();
                let over = seat.y - passage.ends[0].lerp(passage.ends[1], along).y;
                let inside = plan::contains(&passage.corners().map(Vec3::xz), seat.xz());
                assert!(!inside || over.abs() > 2.3, "{seat} is in {passage:?}");
            }
            for other in
                rows.near(seat.xz()).iter().filter(|&&i| i != index).map(|&i| &venue.rows[i])
            {
                let inside = plan::contains(&other.tread.map(Vec3::xz), seat.xz());
                assert!(
                    !inside || (seat.y - other.tread[0].y).abs() > 2.3,
                    "{seat} is in {other:?}"
                );
            }
        }
    }
}

#[test]
fn the_usual_park_has_two_decks_unequal_sections_and_narrow_ways() {
    let venue = Venue::ballpark(40_000);
    let sizes = || venue.sections.iter().map(|section| section.seats.len());
    assert!(sizes().min() < Some(30) && sizes().max() > Some(190));
    assert_eq!(venue.sections.iter().map(|section| section.level).max(), Some(1));
    for team in [Team::Home, Team::Away] {
        assert!(venue.sections.iter().any(|section| section.team == Some(team)));
    }
    for (kind, widest) in [(PassageKind::Aisle, 1.4), (PassageKind::Vomitory, 3.0)] {
        assert!(
            venue.passages.iter().all(|passage| passage.kind != kind || passage.width <= widest)
        );
    }
    let labels: std::collections::HashSet<_> =
        SeatId::range(0..venue.seats.len()).map(|s| venue.seat_labels(s)).collect();
    assert_eq!(labels.len(), venue.seats.len());
}

#[test]
fn the_largest_ballpark_is_within_the_limits() {
    let park = Venue::ballpark(usize::MAX);
    assert!(park.seats.len() >= 1_000_000);
    assert_eq!(park.check_seating().and(park.check_walkways()), Ok(()));
}
