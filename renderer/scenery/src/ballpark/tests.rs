use std::collections::HashMap;

use glam::{Vec2, Vec3Swizzles, vec3};
use stadium_controller::venue::{PassageKind, Seat};
use stadium_controller::{Crowd, Event};

use super::*;

/// Big enough for two decks, vomitories and stairs.
const TWO_DECKS: usize = 2_500;

/// Whether the segment meets the front of a triangle.
fn meets(mesh: &Mesh, from: Vec3, to: Vec3) -> bool {
    mesh.indices.chunks_exact(3).any(|triangle| {
        let [a, b, c] = [0, 1, 2].map(|corner| mesh.vertices[triangle[corner] as usize].position);
        let normal = (b - a).cross(c - a);
        let within = |p: Vec3, q: Vec3| (p - from).cross(q - from).dot(to - from) <= 0.0;
        (from - a).dot(normal) > 0.0
            && (to - a).dot(normal) < 0.0
            && within(a, b)
            && within(b, c)
            && within(c, a)
    })
}

fn has_floor(mesh: &Mesh, point: Vec3, within: f32) -> bool {
    meets(mesh, point + up(within), point - up(within))
}

#[test]
fn every_row_has_a_floor_and_room_to_stand() {
    let venue = Venue::ballpark(TWO_DECKS);
    let mesh = Scenery::of_venue(&venue).fixed;
    for row in &venue.rows {
        let seat = venue.seats[row.seats.start].position;
        assert!(has_floor(&mesh, seat, 0.01), "no floor at {seat}");
        assert!(!meets(&mesh, seat + up(2.1), seat + up(0.05)), "no headroom at {seat}");
    }
}

#[test]
fn nothing_is_built_across_the_lanes_of_a_passage() {
    let venue = Venue::ballpark(TWO_DECKS);
    let mesh = Scenery::of_venue(&venue).fixed;
    for passage in &venue.passages {
        let [a, b, c, d] = passage.corners();
        // An aisle may end at a parapet, but every other passage leads on.
        let beyond = if passage.kind == PassageKind::Aisle { -0.3 } else { 0.6 };
        for lane in [0.3, 0.7] {
            let (start, end) = (a.lerp(b, lane), d.lerp(c, lane));
            let reach = (end - start).with_y(0.0).normalize() * beyond;
            for height in [0.7, 1.9] {
                let (from, to) = (start - reach + up(height), end + reach + up(height));
                assert!(!meets(&mesh, from, to), "{passage:?} is blocked at {height} m");
            }
            assert!(has_floor(&mesh, start.lerp(end, 0.37), 0.2), "{passage:?} has no floor");
        }
    }
}

#[test]
fn aisles_have_handrails_and_none_is_where_people_walk() {
    let venue = Venue::ballpark(TWO_DECKS);
    let (plan, mut builder) = (FloorPlan::of(&venue), Builder::default());
    stands::handrails(&mut builder, &plan, &venue);
    let rails: Vec<_> = builder.mesh.vertices.iter().map(|vertex| vertex.position).collect();
    for aisle in venue.passages.iter().filter(|passage| passage.kind == PassageKind::Aisle) {
        let [foot, head] = aisle.ends;
        let from_middle = rails.iter().filter_map(|&rail| {
            let run = (head - foot).with_y(0.0);
            let share = (rail - foot).dot(run) / run.length_squared();
            let offset = rail - foot.lerp(head, share);
            ((0.0..1.0).contains(&share) && offset.y.abs() < 2.0)
                .then(|| offset.with_y(0.0).length())
        });
        let nearest = from_middle.fold(f32::MAX, f32::min) - aisle.width / 2.0;
        assert!((-0.03..0.3).contains(&nearest), "a rail is {nearest} m outside {aisle:?}");
    }
}

#[test]
fn nobody_walks_through_a_handrail_on_the_way_out() {
    let venue = Venue::ballpark(TWO_DECKS);
    let hoops = stands::hoops(&FloorPlan::of(&venue), &venue);
    let mut crowd = Crowd::builder(venue).spectators(TWO_DECKS / 2).threads(0).build().unwrap();
    crowd.post(Event::End).unwrap();
    let parts = |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| {
        (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0
    };
    let (mut places, mut passes, mut crossings, mut nearest) = (HashMap::new(), 0, 0, f32::MAX);
    for _ in 0..900 {
        for person in crowd.step(0.1).unwrap().people() {
            let now = person.position;
            let Some(before) = places.insert(person.id, now).filter(|it| *it != now) else {
                continue;
            };
            let is_beside =
                |[foot, _]: &&[Vec3; 2]| (*foot - now).abs().cmplt(vec3(1.0, 0.8, 1.0)).all();
            for hoop in hoops.iter().filter(is_beside) {
                let (step, rail) = ([before.xz(), now.xz()], hoop.map(Vec3::xz));
                let along =
                    (step[1] - rail[0]).dot(rail[1] - rail[0]) / rail[0].distance_squared(rail[1]);
                nearest =
                    nearest.min(step[1].distance(rail[0].lerp(rail[1], along.clamp(0.0, 1.0))));
                passes += 1;
                crossings += u32::from(parts(step, rail) && parts(rail, step));
            }
        }
    }
    assert!(passes > 10_000, "only {passes} steps were near a rail");
    assert!(
        crossings == 0 && nearest > 0.1,
        "{crossings} of {passes} crossed; the nearest was {nearest} m off"
    );
}

#[test]
fn seats_alone_get_a_stand() {
    let mut venue = Venue::default();
    let label = venue.labels.intern("1");
    for row in 0..3 {
        let at = |x, z: f32| vec3(x, 1.0 + 0.3 * row as f32, z - 0.9 * row as f32);
        let seats = [0.0, Seat::PITCH].map(|x| Seat::new(at(x, 0.0), 0.0, label));
        let tread = [at(-0.3, 0.38), at(0.85, 0.38), at(0.85, -0.52), at(-0.3, -0.52)];
        venue.add_row("A", tread, &seats);
    }
    let scenery = Scenery::of_venue(&venue);
    let mesh = &scenery.fixed;
    assert!(mesh.vertices.iter().all(|vertex| vertex.position.is_finite()));
    for seat in &venue.seats {
        assert!(has_floor(mesh, seat.position, 0.01));
        assert!(scenery.instances.iter().any(|instance| instance.position == seat.position));
    }
    assert!(meets(mesh, vec3(0.2, 0.5, 2.0), vec3(0.2, 0.5, 0.0)), "the stand floats");
}

#[test]
fn a_curved_stand_on_a_hill_has_a_floor_under_every_seat_and_no_diamond() {
    let mut seats = "section,row,seat,x,y,z\n".to_owned();
    for (row, seat) in (0..3).flat_map(|row| (0..40).map(move |seat| (row, seat))) {
        let out = vec3(0.0, 81.0 + 0.4 * row as f32, 20.0 + 0.85 * row as f32);
        let Vec3 { x, y, z } = Quat::from_rotation_y(seat as f32 * 0.027) * out;
        seats += &format!("A,{row},{seat},{x},{y},{z}\n");
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, seats).unwrap();
    let venue = Venue::read(&file, Default::default()).unwrap();
    let mesh = Scenery::of_venue(&venue).fixed;
    assert!(venue.seats.iter().all(|seat| has_floor(&mesh, seat.position, 0.01)));
    assert!(has_floor(&mesh, vec3(0.0, 80.0, 0.0), 0.05), "the field is not under the front row");
    assert!(mesh.vertices.iter().all(|it| it.material != materials::Finish::Dirt.into()));
    assert!(ground::diamond(&venue).is_none());
}

fn read(description: &str) -> Venue {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("version = 1\n{description}")).unwrap();
    Venue::read(&file, Default::default()).unwrap()
}

#[test]
fn a_terrace_has_a_floor_under_every_place_and_no_seats() {
    let stand = "[[stand]]\nsections = [1, 2]\nfrom = [-9, 1, 20]\nto = [9, 1, 20]\nrows = 4\n";
    let venue = read(&format!("{stand}standing = true\n[[section]]\nlabels = [2]\nterrace = true"));
    let scenery = Scenery::of_venue(&venue);
    for (section, has_seats) in venue.sections.iter().zip([true, false]) {
        for place in &venue.seats[section.seats.clone()] {
            assert!(has_floor(&scenery.fixed, place.position, 0.01));
            assert_eq!(scenery.instances.iter().any(|it| it.position == place.position), has_seats);
        }
    }
}

#[test]
fn an_upper_tiers_back_wall_has_no_opening_behind_its_last_row() {
    let venue = read("[[bowl]]\nlength = 44\nwidth = 28\ntier = [{ rows = 3 }, { rows = 20 }]");
    let mesh = Scenery::of_venue(&venue).fixed;
    let top = venue.seats.iter().map(|seat| seat.position.y).fold(0.0, f32::max);
    let middles = venue.rows.iter().map(|it| venue.seats[it.seats.start.midpoint(it.seats.end)]);
    let last = Vec::from_iter(middles.filter(|seat| seat.position.y == top));
    assert!(last.len() > 10);
    for seat in last {
        let (under, ahead) = (seat.position - up(2.0), Quat::from_rotation_y(seat.yaw) * Vec3::Z);
        assert!(meets(&mesh, under - ahead * 2.0, under), "no wall behind {}", seat.position);
    }
}

const ARENA: &str = "points.stage = [-16, 1.5, 0]\n[[bowl]]\nlength = 44\nwidth = 28\n\
    [[bowl.tier]]\nrows = 3\n[appearance]\n";

#[test]
fn a_venue_picks_its_surface_its_roof_and_its_surroundings() {
    let drawn = |keys: &str| Scenery::of_venue(&read(&format!("{ARENA}{keys}")));
    let uses = |it: &Scenery, finish: Finish| {
        it.fixed.vertices.iter().any(|it| it.material == finish.into())
    };
    let [pitch, court, stage, bare] =
        ["pitch", "court", "stage", "none"].map(|it| drawn(&format!("surface = '{it}'")));
    let all = [&pitch, &court, &stage, &bare];
    assert!(all.iter().all(|it| has_floor(&it.fixed, vec3(3.0, 0.0, 11.0), 0.02)));
    assert_eq!(all.map(|it| uses(it, Finish::Grass)), [true, false, false, false]);
    assert_eq!(all.map(|it| uses(it, Finish::Timber)), [false, true, false, false]);
    assert_eq!(
        all.map(|it| has_floor(&it.fixed, vec3(-17.0, 1.5, 5.0), 0.02)),
        [false, false, true, false]
    );

    let indoors = drawn("roof = 'closed'\nsurroundings = 'none'");
    let has_roof = |it: &Scenery| {
        let mut shapes = it.shapes.iter().map(|shape| &shape.lods[0].mesh);
        shapes.any(|mesh| meets(mesh, vec3(19.0, 5.0, 7.1), vec3(19.0, 50.0, 7.1)))
    };
    assert!(has_roof(&indoors) && !uses(&indoors, Finish::Floodlight));
    assert!(!has_roof(&pitch) && uses(&pitch, Finish::Floodlight));
    let besides_seats = |it: &Scenery| it.instances.len() - read(ARENA).seats.len();
    assert_eq!([&indoors, &drawn("surroundings = 'plain'")].map(besides_seats), [1, 1]);
    assert!(besides_seats(&pitch) > 100);
}

#[test]
#[cfg(feature = "art")]
fn a_venue_has_its_own_colours_and_adverts() {
    let venue = read(&format!(
        "{ARENA}seat_colours = ['#aa0102']\nwall_colour = '#0304bb'\n\
         adverts = [{{ text = 'Ours', background = '#05cc06' }}]"
    ));
    let (_, scenery) = Ballpark::new(&venue, Default::default());
    let seats = scenery.instances.iter().filter(|it| it.tint == [0xaa, 1, 2]);
    assert_eq!(seats.count(), venue.seats.len());
    assert_eq!(scenery.materials[Finish::Padding as usize].colour, [3, 4, 0xbb]);
    for corner in (0..signs::ADVERTS.len()).map(|it| signs::Sign::advert(it).corner() + 3.0) {
        let pixel = 4 * (corner.y as usize * signs::SIZE[0] as usize + corner.x as usize);
        assert_eq!(scenery.picture.rgba[pixel..pixel + 3], [5, 0xcc, 6]);
    }
}

#[test]
#[cfg(feature = "art")]
fn the_scoreboard_is_repainted_only_when_the_score_changes() {
    let (mut park, _) = Ballpark::new(&Venue::ballpark(1), Default::default());
    let bats_first = stadium_controller::Team::Away;
    let progress = Progress::Inning { bats_first, inning: 1, is_bottom: false, count: [0; 3] };
    let mut board = Score { points: [0; 2], progress };
    let first = park.repaint(board).expect("the screen starts blank");
    assert!(park.repaint(board).is_none());
    board.points[0] += 1;
    assert!(park.repaint(board).is_some_and(|second| second != first));
}
