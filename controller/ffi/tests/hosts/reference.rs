//! What each program in C or C# does, done in Rust. Each function returns what its program prints.

use std::path::Path;

use stadium_controller::glam::{Mat4, Vec3};
use stadium_controller::playbook::Interval;
use stadium_controller::venue::{ReadOptions, SeatId, SectionId, Venue};
use stadium_controller::*;
use stadium_pack::Pack;

type Printed = Result<String, Box<dyn std::error::Error>>;

pub fn home_run() -> Printed {
    let builder = || Crowd::builder(Venue::ballpark(2_000));
    let mut crowd = builder().build()?;
    crowd.keep_replay(10.0)?;
    for number in 0..180 {
        crowd.aim(GazeTarget::Ball, Vec3::new(0.0, 8.0, 0.5 * number as f32))?;
        if number == 30 {
            crowd.post(Event::play("home_run", Team::Home))?;
        }
        crowd.step(1.0 / 60.0)?;
    }
    let shot = Selection::Section(SectionId(2));
    crowd.cut(Cut::reacting(shot, "home_run", Team::Home).lasting(3.0))?;

    let (frame, venue) = (crowd.frame(), crowd.venue());
    let excited = frame.people().filter(|it| it.excitement > 128).count();
    let quietness = |it: &SectionMood| -it.sound(Sound::Cheer);
    let loudest = frame.sections().min_by(|a, b| quietness(a).total_cmp(&quietness(b))).unwrap();
    let loudest = venue.labels.text(venue.sections[loudest.section.index()].label).to_owned();
    let (live, replay) = (frame.state_hash(), crowd.replay().unwrap().at(1.25)?.state_hash());
    let loaded = builder().load(crowd.save()?).build()?.skip(1.0)?.state_hash();
    Ok(format!(
        "excited: {excited}\nloudest section: {loudest}\n\
         live: {live:016x}\nreplay: {replay:016x}\nloaded: {loaded:016x}\n"
    ))
}

pub fn reload() -> Printed {
    let mut crowd = Crowd::builder(Venue::ballpark(1_000)).build()?;
    crowd.post(Event::IntervalOf(Interval::new(0.3, crowd.playbook().interval.seconds)))?;
    crowd.post(Event::play("home_run", Team::Home))?;
    for _ in 0..20 {
        crowd.step(0.25)?;
    }
    Ok(format!("{:016x}\n", crowd.finish()?.state_hash()))
}

pub fn everything(kept: &Path) -> Printed {
    let sport = Sport::Football;
    let (mut catalogue, playbook) = (Catalogue::for_sport(sport), Playbook::for_sport(sport));
    catalogue.patterns = playbook.patterns();
    let builder = Crowd::builder(Venue::for_sport_seating(sport, 3_000));
    let builder = builder.catalogue(catalogue).playbook(playbook).audience(Audience::School);
    let mut crowd = builder.seed(7).spectators(2_500).away_share(0.3).build()?;
    crowd.keep_replay(60.0)?;
    let printed = files(kept)? + &acts(&mut crowd)?;

    crowd.skip(2.0)?;
    let mut replay = crowd.replay().unwrap();
    let (length, frame) = (replay.span().end() - replay.span().start(), replay.at(3.3)?);
    let Environment { constants, moods, .. } = frame.environment();
    let model = &crowd.catalogue().models[frame.record(SpectatorId(9)).unwrap().model.index()].name;
    let activity = format!("{:?}", crowd.status(SpectatorId(2))?.activity);
    let (hash, activity) = (frame.state_hash(), activity.split('(').next().unwrap());
    Ok(format!(
        "{printed}{hash:016x} {length} {} {} {model} {activity}\n",
        constants.tick,
        moods.len()
    ))
}

fn files(kept: &Path) -> Printed {
    let catalogue = Pack::load(&kept.join("0.1/people.pack"))?.catalogue.clone();
    let playbook = Playbook::read(kept.join("0.2/playbook.toml"), &catalogue)?;
    let builder = Crowd::builder(Venue::read(kept.join("0.1"), ReadOptions::default())?);
    let builder = builder.catalogue(catalogue).playbook(playbook);
    let mut crowd = builder.attendance(0.5).start_outside(true).build()?;
    crowd.post(Event::GatesOpen)?;
    let hash = crowd.skip(30.0)?.state_hash();
    Ok(format!("{hash:016x} {} {}\n", crowd.venue().seats.len(), crowd.playbook().plays[0].name))
}

fn acts(crowd: &mut Crowd) -> Printed {
    use Selection::{LargestInView, People, Region};
    let (venue, catalogue) = (crowd.venue(), crowd.catalogue());
    let (near, min, max) =
        (venue.seats[900].position, Vec3::Y * -50.0, Vec3::new(500.0, 50.0, 500.0));
    let (clap, smile) = (catalogue.motion("stand_clap").unwrap(), catalogue.face("smile").unwrap());
    let cup = catalogue.prop("cup").unwrap();
    let free = SeatId::range(0..3_000).find(|&seat| crowd.holder(seat) == Ok(None)).unwrap();
    let (passage, door) = venue.exits().map(|(id, exit)| (id, exit.ends[0])).next().unwrap();
    let view_projection = Mat4::from_cols_array_2d(&[
        [0.01, 0.0, 0.0, 0.0],
        [0.0, 0.01, 0.0, 0.0],
        [0.0, 0.0, 0.001, -0.01],
        [0.0, 0.0, 0.5, 1.0],
    ]);
    let cards = CardPicture::new([2, 1], &[9, 8, 7, 255, 1, 2, 3, 255])?;
    let (section, ids) =
        (|id| Selection::Section(SectionId(id)), Vec::from_iter((0..22).map(SpectatorId)));
    let (sphere, two) = (Place::Sphere { centre: near, radius: 30.0 }, [1, 2].map(SectionId));

    let mut printed = String::new();
    // `None` for a call that returns no people.
    macro_rules! act {
        (None, $call:expr) => {
            act!($call.map(|()| &ids[..0]))
        };
        ($call:expr) => {{
            let changed = $call?.len();
            let frame = crowd.skip(1.0)?;
            let (hash, walking) = (frame.state_hash(), frame.walking_counts().walking);
            printed += &format!("{hash:016x} {changed} {walking}\n");
        }};
    }
    act!(
        None,
        crowd.post_at(Event::play_of_importance("goal", Team::Away, 2.0).within(sphere), 0.5)
    );
    act!(
        None,
        crowd
            .post(Event::chant_lasting(Team::Home, 120.0, 5.0).within(Place::Sections(two.into())))
    );
    act!(None, crowd.post(Event::chant(Team::Neutral, 90.0)));
    act!(None, crowd.post(Event::wave(near, 40)));
    act!(None, crowd.post(Event::cards(cards, near, 4.0).within(Place::Box { min, max })));
    act!(None, crowd.post(Event::Rain(true)));
    act!(None, crowd.aim_at(GazeTarget::Player, near, 6.5));
    act!(None, crowd.aim(GazeTarget::Aside, near));
    act!(crowd.direct_at(section(3), Order::Play(clap, smile), 8.25));
    act!(crowd.direct(Region { min, max }, Order::Look(near)));
    act!(crowd.direct(section(4), Order::Hold(cup)));
    act!(crowd.direct(People(&ids[1..3]), Order::Walk(Destination::Concession)));
    act!(crowd.direct(People(&ids[3..4]), Order::Walk(Destination::Exit)));
    act!(crowd.direct(People(&ids[4..5]), Order::Walk(Destination::Point(door))));
    act!(crowd.direct(People(&ids[5..6]), Order::Walk(Destination::NewSeat(free))));
    act!(crowd.direct(People(&ids[1..2]), Order::Walk(Destination::Seat)));
    act!(crowd.direct(section(3), Order::Resume));
    act!(crowd.cut(Cut::reacting(LargestInView { view_projection, most: 50 }, "goal", Team::Home)));
    act!(crowd.cut(Cut::playing(section(5), clap, smile).lasting(2.0)));
    act!(None, crowd.post(Event::IntervalOf(Interval::new(0.4, Some(100.0)))));
    act!(crowd.dismiss(People(&ids[20..])));
    let freed = crowd.spectators()[20].seat;
    act!(crowd.admit(&[freed], Team::Away));
    act!(None, crowd.post(Event::Exit { passage, open: false }));
    act!(None, crowd.post(Event::End));
    act!(crowd.seat_walkers(Region { min, max }, 3.0));
    Ok(printed)
}
