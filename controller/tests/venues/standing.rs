//! Terraces, floors, and seated sections that stand.

use stadium_controller::catalogue::Posture;
use stadium_controller::glam::Vec3Swizzles;
use stadium_controller::playbook::{Play, Reaction, situation};
use stadium_controller::venue::{Accommodation, ReadOptions, SeatId, Venue};
use stadium_controller::*;

use crate::game;

const FLOOR: &str = "version = 1\n[[standing]]\nname = 'Floor'\n\
    outline = [[-8, 0, 10], [8, 0, 10], [8, 0, 16], [-8, 0, 16]]\n\
    density = 2.5\nconcourse = 4\nconcessions = 1\n";
/// Of its sections, A stands and B sits.
const STAND: &str = "[[stand]]\nsections = ['A', 'B']\nfrom = [-9, 1, -10]\nto = [9, 1, -10]\n\
    rows = 4\nconcourse = 4\nconcessions = 1\n[[section]]\nlabels = ['A']\nstanding = true\nteam = 'away'\n";

fn venue() -> Venue {
    game::read(&format!("{FLOOR}{STAND}")).unwrap()
}

/// Fails if any motion that shows on someone in a standing section needs a seat. Returns how many
/// of the others sit.
fn check_postures(crowd: &Crowd) -> usize {
    let mut seated = 0;
    for record in crowd.frame().people().filter(|it| !it.flags.contains(Flags::STAFF)) {
        let motions = record.body.map(|id| &crowd.catalogue().motions[id.index()]);
        let sits = motions.iter().any(|it| it.from == Posture::Seated || it.to == Posture::Seated);
        let section =
            &crowd.venue().sections[crowd.spectators()[record.id.index()].section.index()];
        assert!(!(sits && section.stands()), "{motions:?} at {} s", crowd.frame().time());
        seated += usize::from(sits);
    }
    seated
}

fn watch(crowd: &mut Crowd, seconds: u32) {
    for _ in 0..5 * seconds {
        crowd.step(0.2).unwrap();
        crowd.finish().unwrap();
        check_postures(crowd);
    }
}

fn playing(crowd: &Crowd, people: &[SpectatorId], mood: &str) -> usize {
    let motions =
        people.iter().filter_map(|&id| Some(crowd.frame().record(id)?.leading_motion().0));
    motions.filter(|id| crowd.catalogue().motions[id.index()].mood == mood).count()
}

fn standers(crowd: &Crowd) -> Vec<SpectatorId> {
    let stands = |who: &&Spectator| crowd.venue().sections[who.section.index()].stands();
    crowd.spectators().iter().filter(stands).map(|who| who.id).collect()
}

#[test]
fn a_floor_has_its_density_and_its_people_are_out_of_line_but_apart() {
    for density in [1.0, 2.5, 4.0] {
        let venue = game::read(&FLOOR.replace("2.5", &density.to_string())).unwrap();
        let measured = venue.seats.len() as f32 / ((16.0 - 1.2) * 6.0);
        assert!((0.9..=1.01).contains(&(measured / density)), "{measured} for {density}");
        let places = Vec::from_iter(venue.seats.iter().map(|seat| seat.position.xz()));
        assert!(
            places
                .iter()
                .all(|at| (0.6..8.0).contains(&at.x.abs()) && (10.0..16.0).contains(&at.y))
        );
        let pairs = (1..places.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let nearest = pairs.map(|(a, b)| places[a].distance(places[b])).fold(f32::MAX, f32::min);
        assert!(nearest > 0.24, "two are {nearest} m apart at {density}");
        let strays = (0..places.len())
            .filter(|&it| places[it].distance(venue.in_line(it).position.xz()) > 0.1);
        assert!(strays.count() * 10 > places.len() * 6);
    }
}

#[test]
fn standing_sections_read_back_from_an_export_as_they_were() {
    let (venue, folder) = (venue(), tempfile::tempdir().unwrap());
    let create = |name| std::fs::File::create(folder.path().join(name)).unwrap();
    venue.write_description(create("venue.toml"), "seats.csv").unwrap();
    venue.write_seats(create("seats.csv")).unwrap();
    let read = Venue::read(folder.path(), ReadOptions::default()).unwrap();
    let places = |it: &Venue| Vec::from_iter(it.seats.iter().map(|seat| (seat.position, seat.yaw)));
    assert!(places(&read) == places(&venue) && read.passages == venue.passages);
    use Accommodation::*;
    let kinds = Vec::from_iter(read.sections.iter().map(|it| (it.accommodation, it.team)));
    assert_eq!(
        kinds,
        [(Standing, Some(Team::Away)), (Seated, None), (Terrace, None), (Terrace, None)]
    );
}

#[test]
fn nobody_who_stands_sits_down_in_a_whole_game() {
    let mut crowd = Crowd::builder(venue()).start_outside(true).threads(0).build().unwrap();
    let people = standers(&crowd);
    crowd.post(Event::GatesOpen).unwrap();
    watch(&mut crowd, 240);
    assert!(check_postures(&crowd) > 30);
    crowd.post(Event::play("home_run", Team::Home)).unwrap();
    watch(&mut crowd, 3);
    assert!(playing(&crowd, &people, "cheer") > 30);
    let middle = crowd.venue().seats[people[people.len() / 2].index()].position;
    for event in [Event::wave(middle, 30), Event::chant(Team::Neutral, 120.0), Event::Rain(true)] {
        crowd.post(event).unwrap();
        watch(&mut crowd, 10);
    }

    let (some, walk) =
        (Vec::from_iter(people.iter().copied().step_by(20)), Order::Walk(Destination::Concession));
    crowd.direct(Selection::People(&some), walk).unwrap();
    watch(&mut crowd, 150);
    let is_back = |id: &&SpectatorId| crowd.status(**id).unwrap().activity == Activity::Standing;
    assert!(some.iter().filter(is_back).count() + 2 > some.len());
    crowd.direct(Selection::People(&some), walk).unwrap();
    watch(&mut crowd, 6);
    assert!(!crowd.seat_walkers(Selection::People(&some), 1.0).unwrap().is_empty());
    check_postures(&crowd);
    crowd.cut(Cut::reacting(Selection::People(&people), "pitch", Team::Home)).unwrap();
    check_postures(&crowd);
    watch(&mut crowd, 2);

    let clap = Order::Play(crowd.catalogue().motion("sit_clap").unwrap(), FaceId(0));
    crowd.direct(Selection::People(&some), clap).unwrap();
    watch(&mut crowd, 2);
    assert_eq!(playing(&crowd, &some, "clap"), some.len());
    crowd.step(600.0).unwrap();
    watch(&mut crowd, 2);

    let mut loaded =
        Crowd::builder(venue()).threads(0).load(crowd.save().unwrap()).build().unwrap();
    check_postures(&loaded);
    loaded.cut(Cut::reacting(Selection::People(&people), "pitch", Team::Home)).unwrap();
    check_postures(&loaded);
    watch(&mut loaded, 20);
}

#[test]
fn newcomers_stand_and_a_playbook_of_seated_rows_moves_them() {
    let mut playbook = Playbook::default();
    playbook.plays.push(Play::new("point", 0.5));
    let rows =
        [(situation::CALM, "eat"), (situation::CALM, "idle"), ("point", "clap"), ("ola", "wave")];
    playbook.plays.push(Play::new("ola", 0.9));
    playbook
        .reactions
        .extend(rows.map(|(to, mood)| Reaction::new(to, 1.0, Posture::Seated, mood, "smile")));
    let mut crowd =
        Crowd::builder(venue()).playbook(playbook).spectators(0).threads(0).build().unwrap();
    let seats = Vec::from_iter(SeatId::range(0..crowd.venue().seats.len()));
    crowd.admit(&seats, Team::Home).unwrap();
    watch(&mut crowd, 2);
    let people = standers(&crowd);
    for (play, mood) in [("point", "clap"), ("ola", "wave")] {
        crowd.post(Event::play(play, Team::Home)).unwrap();
        watch(&mut crowd, 2);
        assert!(3 * playing(&crowd, &people, mood) > people.len(), "few {mood}");
        watch(&mut crowd, 8);
    }
}

#[test]
fn a_dense_floor_fills_with_few_squeezes() {
    let floor = FLOOR.replace("2.5", "4").replace(", 16]", ", 20]");
    let venue = game::read(&floor).unwrap();
    let (places, mut game) = (venue.seats.len(), game::Game::new(venue, true));
    game.fill().unwrap();
    assert!(20 * (game.squeezes() as usize) < places, "{} of {places}", game.squeezes());
}

#[test]
fn a_wrong_standing_area_or_section_is_refused_with_its_line_and_cause() {
    let (text, many) =
        (format!("{FLOOR}{STAND}"), FLOOR.replace("version = 1\n", "").repeat(100) + "[[stand]]");
    for (right, wrong, words) in [
        ("2.5", "4.1", "line 2: `density` is 4.1, but must be from 1 to 4"),
        ("2.5", "2.5\nrake = -1", "line 2: `rake` is -1"),
        ("[8, 0, 16]", "[8, 1, 16]", "line 2: this standing area is not level"),
        ("[8, 0, 16]", "[8, 0, 141]", "line 2: the standing area's depth in metres is 131"),
        ("[8, 0, 10]", "[-8, 0, 10]", "line 2: the length of the outline's first edge"),
        ("[8, 0, 10], [8, 0, 16], [-8", "[-5, 0, 10], [-5, 0, 16], [-8", "too short for 2 exits"),
        (
            "[8, 0, 10], [8, 0, 16], [-8, 0, 16]]",
            "[-5, 0, 10], [-5, 0, 16]]\naisle_width = 4",
            "line 2: the outline has no room",
        ),
        ("[[stand]]", &many, "line 602: the limit is 100 standing areas"),
        ("labels = ['A']", "labels = ['C']", "line 15: no section is labelled `C`"),
        ("standing = true", "standing = false\nterrace = true", "line 15: a terrace has no seats"),
    ] {
        let error = game::read(&text.replace(right, wrong)).unwrap_err();
        assert!(error.contains(words), "{error}");
    }
}
