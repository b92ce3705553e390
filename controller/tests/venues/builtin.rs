//! The built-in venue of each sport.

use stadium_controller::Sport;
use stadium_controller::venue::{Accommodation, Venue};

const SPORTS: [Sport; 3] = [Sport::Football, Sport::Basketball, Sport::Concert];

#[test]
fn each_has_two_tiers_no_fault_and_what_its_sport_needs() {
    let [football, basketball, concert] = SPORTS.map(Venue::for_sport);
    let count = |venue: &Venue, accommodation| -> usize {
        let sections = venue.sections.iter().filter(|it| it.accommodation == accommodation);
        sections.map(|section| section.seats.len()).sum()
    };
    for venue in [&football, &basketball, &concert] {
        assert_eq!(venue.faults().unwrap(), []);
        assert_eq!(venue.sections.iter().map(|it| it.level).max(), Some(1));
    }
    assert!(football.seats.len() > 30_000 && count(&football, Accommodation::Terrace) > 2000);
    assert!(basketball.seats.iter().filter(|seat| seat.position.y == 0.0).count() > 100);
    assert!(concert.point("stage").is_some() && count(&concert, Accommodation::Terrace) > 2500);
}

#[test]
fn each_is_sized_for_its_crowd_with_no_fault() {
    for (sport, people) in SPORTS.into_iter().flat_map(|it| [4500, 7000, 20_000].map(|n| (it, n))) {
        let venue = Venue::for_sport_seating(sport, people);
        let seats = venue.seats.len();
        assert!((people..people + 1500).contains(&seats), "{sport:?}: {seats} for {people}");
        assert_eq!(venue.faults().unwrap(), [], "{sport:?} for {people}");
    }
}

#[test]
#[ignore = "takes minutes"]
fn no_size_of_any_has_a_fault() {
    for sport in SPORTS {
        let (mut seats, mut sizes) = (0, 0);
        loop {
            let venue = Venue::for_sport_seating(sport, seats + 1);
            if venue.seats.len() <= seats {
                break;
            }
            (seats, sizes) = (venue.seats.len(), sizes + 1);
            assert_eq!(venue.faults().unwrap(), [], "{sport:?} with {seats} seats");
        }
        println!("{sport:?}: {sizes} sizes, up to {seats} seats");
    }
}
