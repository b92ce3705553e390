mod limits;

use std::fmt::Write;
use std::fs;

use glam::{Quat, Vec3, Vec3Swizzles, vec3};

use super::*;
use crate::Team;
use crate::venue::Cause;
use crate::venue::{Fault, PassageId, PassageKind, SeatId, plan};

/// Reads the first of these files.
fn read_with(files: &[(&str, &[u8])], options: ReadOptions) -> Result<Venue, FileError> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    Venue::read(folder.path().join(files[0].0), options)
}

fn read(name: &str, text: &str) -> Result<Venue, FileError> {
    read_with(&[(name, text.as_bytes())], ReadOptions::default())
}

fn seat_file(venue: &Venue) -> String {
    let mut seats = Vec::new();
    venue.write_seats(&mut seats).unwrap();
    String::from_utf8(seats).unwrap()
}

/// Two stands that face each other across 40 m, each of two sections of 6 rows of 10 seats, with
/// odd seats on one side and even on the other. `place` spells a position.
fn two_stands(place: impl Fn(Vec3) -> Vec3) -> String {
    let mut text = "section,row,seat,x,y,z\n".to_owned();
    for (section, side, x) in
        [("9", 1.0, -6.2), ("10", 1.0, 0.0), ("Süd", -1.0, -6.2), ("1E2", -1.0, 0.0)]
    {
        for (row, seat) in (0..6).flat_map(|row| (0..10).map(move |seat| (row, seat))) {
            let (depth, number) = (row as f32, (2 * seat - 9_i32).abs() + seat / 5);
            let at =
                place(vec3(x + 0.5 * seat as f32, 1.0 + 0.3 * depth, side * (20.0 + 0.8 * depth)));
            let row = &"FEDCBA"[row..=row];
            writeln!(text, "{section},{row},{number:03},{},{},{}", at.x, at.y, at.z).unwrap();
        }
    }
    text
}

#[test]
fn an_exported_ballpark_reads_back_as_it_was() {
    for seats in [1, 700, 9_000, 60_000] {
        let park = Venue::ballpark(seats);
        let (mut description, list) = (Vec::new(), seat_file(&park));
        park.write_description(&mut description, "s.csv").unwrap();
        let files = [("venue.toml", &description[..]), ("s.csv", list.as_bytes())];
        let read = read_with(&files, ReadOptions::default()).unwrap();

        assert!(seat_file(&read) == list, "the seats of {seats} differ");
        let parts = |it: &Venue| it.sections.iter().map(|s| s.rows.clone()).collect::<Vec<_>>();
        assert_eq!(parts(&read), parts(&park));
        assert!(read.passages == park.passages && read.concourses == park.concourses);
        assert!(read.concessions == park.concessions && read.posts == park.posts);
        assert!(read.field == park.field && park.points.iter().all(|it| read.points.contains(it)));
        for (read, built) in read.rows.iter().zip(&park.rows) {
            let mut corners = read.tread.iter().zip(built.tread);
            assert!(corners.all(|(a, b)| a.distance(b) < 0.001), "{read:?} is not {built:?}");
        }
        let mut rows = read.rows.iter().zip(Venue::ballpark(seats).rows);
        assert!(rows.all(|(read, built)| read.tread == built.tread));
    }
}

#[test]
fn seats_alone_give_rows_facing_aisles_and_a_field() {
    let (turn, origin) = (Quat::from_rotation_y(0.6), vec3(300.0, 50.0, -80.0));
    let (text, bare) =
        (two_stands(|at| turn * at + origin), ReadOptions::default().walkways(Walkways::None));
    let venue = read_with(&[("seats.csv", text.as_bytes())], bare).unwrap();
    let local = |point: Vec3| turn.inverse() * (point - origin);

    assert_eq!(venue.seat_labels(SeatId(60)), Some(["9", "F", "009"]));
    assert_eq!((venue.sections.len(), venue.rows.len()), (4, 24));
    for row in &venue.rows {
        for pair in venue.seats[row.seats.clone()].windows(2) {
            let right = Quat::from_rotation_y(pair[0].yaw) * Vec3::NEG_X;
            assert!((pair[1].position - pair[0].position).abs_diff_eq(right * 0.5, 0.01));
            let forward = turn.inverse() * Quat::from_rotation_y(pair[0].yaw) * Vec3::Z;
            assert!(forward.z * local(pair[0].position).z < -19.0);
        }
    }
    assert_eq!(venue.passages.len(), 6);
    let is_middle = |x: f32| (x + 0.85).abs() < 0.02;
    let middle = venue
        .passages
        .iter()
        .filter(|aisle| aisle.ends.map(local).iter().all(|end| is_middle(end.x)));
    assert_eq!(middle.map(|aisle| (aisle.width, aisle.steps)).collect::<Vec<_>>(), [(1.14, 12); 2]);

    assert_eq!(venue.field.len(), 4);
    assert!(
        venue
            .field
            .iter()
            .map(|&it| local(it))
            .all(|it| (it.z.abs() - 19.72).abs() < 0.05 && it.y.abs() < 0.01)
    );
    let is_shut_in = |fault: &&Fault| matches!(fault, Fault::NoWayOut { .. });
    assert_eq!(venue.faults().unwrap().iter().filter(is_shut_in).count(), 24);
}

#[test]
fn a_ballparks_bare_seats_give_back_its_facing_decks_and_aisles() {
    let park = Venue::ballpark(20_000);
    let bare = |line: &str| line.split(',').take(6).collect::<Vec<_>>().join(",") + "\n";
    let read = read("seats.csv", &seat_file(&park).lines().map(bare).collect::<String>()).unwrap();

    let levels = |it: &Venue| it.sections.iter().map(|s| s.level).collect::<Vec<_>>();
    assert_eq!(levels(&read), levels(&park));
    for (read, built) in read.seats.iter().zip(&park.seats) {
        assert!(read.position == built.position && (read.yaw - built.yaw).cos() > 0.999);
    }
    let aisles: Vec<_> =
        park.passages.iter().filter(|way| way.kind == PassageKind::Aisle).collect();
    let is_found = |top: Vec3| read.passages.iter().any(|found| found.ends[1].distance(top) < 0.6);
    let found = aisles.iter().filter(|aisle| is_found(aisle.ends[1])).count();
    assert!(found * 100 >= aisles.len() * 90, "{found} of {} aisles", aisles.len());
    let field: Vec<_> = read.field.iter().map(|corner| corner.xz()).collect();
    assert!(plan::contains(&field, park.focus().xz()));
    assert!(!read.seats.iter().any(|seat| plan::contains(&field, seat.position.xz())));
}

#[test]
fn yaws_that_turn_from_the_field_are_a_fault_and_radians_are_refused() {
    let all_one_way = two_stands(|at| at).replace('\n', ",0\n");
    let faults = read("seats.csv", &all_one_way.replacen(",0\n", ",yaw\n", 1)).unwrap().faults();
    let is_turned = |fault: &&Fault| matches!(fault, Fault::FacingAway { .. });
    assert_eq!(faults.unwrap().iter().filter(is_turned).count(), 12);
    let error = read("seats.csv", &all_one_way.replacen(",0\n", ",Yaw (rad)\n", 1)).unwrap_err();
    assert!(error.to_string().contains("line 1: convert `Yaw (rad)`"), "{error}");
}

#[test]
fn a_round_row_is_strung_in_order() {
    let mut text = "section,row,seat,x,y,z\n".to_owned();
    for seat in 0..150 {
        let at = Quat::from_rotation_y((seat * 7 % 150) as f32 * 0.035) * Vec3::Z * 15.0;
        writeln!(text, "Ring,A,{seat},{},0,{}", at.x, at.z).unwrap();
    }
    let venue = read("ring.csv", &text).unwrap();
    assert_eq!(venue.rows.len(), 1);
    assert!(venue.seats.windows(2).all(|pair| pair[0].position.distance(pair[1].position) < 0.6));
    let outward = |yaw: f32, at: Vec3| (Quat::from_rotation_y(yaw) * Vec3::Z).dot(at);
    assert!(venue.seats.iter().all(|seat| outward(seat.yaw, seat.position) < -14.9));
}

#[test]
fn a_list_as_a_spreadsheet_saves_it_gives_the_same_seats() {
    let clean = two_stands(|at| at);
    let expected = seat_file(&read("clean.csv", &clean).unwrap());
    let mut lines: Vec<_> =
        clean.replace(',', ";").replace('.', ",").lines().map(String::from).collect();
    lines[0] = "Plan\r\n\r\nSection Name;ROW;Seat No.;X (m);Y (m);Z (m);Price".to_owned();
    lines[1..].reverse();
    let text = lines.join("\r\n") + "\r\n;;;\r\n";
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin: Vec<u8> = text.chars().map(|letter| letter as u8).collect();
    for bytes in [&utf16[..], &latin, expected.as_bytes()] {
        let venue = read_with(&[("saved.txt", bytes)], ReadOptions::default()).unwrap();
        assert_eq!(seat_file(&venue), expected);
    }
    assert!(expected.contains("\n'1E2,F,'001,") && expected.contains("\nSüd,"));
}

#[test]
fn other_units_and_axes_are_named_when_unstated_and_read_when_stated() {
    let expected = read("metres.csv", &two_stands(|at| at)).unwrap();
    for (unit, up) in Unit::all().flat_map(|unit| [(unit, UpAxis::Y), (unit, UpAxis::Z)]).skip(1) {
        let turn = |at: Vec3| if up == UpAxis::Z { vec3(at.x, -at.z, at.y) } else { at };
        let text = two_stands(|at| turn(at) / unit.metres() as f32);
        let Cause::Scale { units, up: axis, .. } = read("other.csv", &text).unwrap_err().cause
        else {
            panic!("{unit:?}, {up:?}");
        };
        assert_eq!((units.unwrap_or_default(), axis.unwrap_or_default()), (unit, up));

        let options = ReadOptions::default().units(unit).up(up);
        let venue = read_with(&[("other.csv", text.as_bytes())], options).unwrap();
        let mut pairs = venue.seats.iter().zip(&expected.seats);
        assert!(pairs.all(|(a, b)| a.position.distance(b.position) < 1e-4));
    }
}

#[test]
fn a_wrong_seat_is_refused_with_its_line_and_cause() {
    let start = "section,row,seat,x,y,z,team\nA,1,1,0,1,9\nA,1,2,0.5,1,9\nA,1,3,1,1,9\n\n";
    for (row, cause) in [
        ("A,1,2,1.5,1,9", "seat A 1 2 is listed twice, on lines 3 and 6"),
        ("B,1,1,0.6,1,9", "seats A 1 2 and B 1 1 are in one place, on lines 3 and 6"),
        ("A,1,4,1.5,,9", "has no `y`"),
        (",1,4,1.5,1,9", "has no `section`"),
        ("A,1,4,NaN,1,9", "x `NaN` is not a number"),
        ("A,1,4,15000,1,9", "from the others"),
        ("A,1,4,1e60,1,9", "from the others"),
        ("A,1,4,1.5,1,9,guests", "`guests` is no team"),
    ] {
        let error = read("seats.csv", &format!("{start}{row}\n")).unwrap_err();
        let message = error.to_string();
        assert!(message.contains("seats.csv: line 6: ") && message.contains(cause), "{message}");
    }
    let message = read("seats.csv", "Plan\nsection,row,seat,x,z\n").unwrap_err().to_string();
    assert!(message.contains("line 2: the header has no column `y`"), "{message}");
    assert_eq!(
        read("seats.csv", &format!("{start}# late\n#7,1,1,5,1,9\n")).unwrap().seats.len(),
        4
    );
}

const STAND: &str = "version = 1\n[[stand]]\nsections = [101, \"B\"]\nfrom = [-10, 1, 20]\n\
    to = [10, 1, 20]\nrows = 4\nteam = \"Away\"\nconcourse = 4\nconcessions = 1\n";

#[test]
fn a_typed_stand_faces_the_field_and_has_a_way_out() {
    let venue = read("venue.toml", STAND).unwrap();
    assert_eq!((venue.seats.len(), venue.exits().count(), venue.concessions.len()), (112, 1, 1));
    assert!(venue.seats.iter().all(|seat| seat.yaw.cos() < -0.999));
    assert!(venue.sections.iter().all(|section| section.team == Some(Team::Away)));
    assert_eq!(venue.faults().unwrap(), []);

    let loose = "[[passage]]\nkind = \"exit\"\nfrom = [0, 9, 40]\nto = [0, 9, 50]\n";
    let venue = read("venue.toml", &format!("{STAND}exits = 0\n{loose}")).unwrap();
    let faults = venue.faults().unwrap();
    assert_eq!(
        (faults[0], faults.len()),
        (Fault::DeadEnd { passage: PassageId(0), end: 0 }, 1 + 8)
    );
}

#[test]
fn a_wrong_description_is_refused_with_its_line_and_cause() {
    let passage = "concessions = 1\n[[passage]]\nkind = \"exit\"\nfrom = [0, 0, 0]\nto = [0, 0, 9]\nwidth = 0.1";
    for (right, wrong, line, cause) in [
        ("version = 1", "version = 2\nfuture = 1", 1, "version 2"),
        ("version = 1", "", 1, "`version = 1`"),
        ("version = 1", "version = 1\nseats = \"lost.csv\"", 2, "no seat file"),
        ("version = 1", "version = 1\nunits = \"yards\"", 2, "`yards` is no unit"),
        ("rows = 4", "row = 4", 6, "unknown field `row`"),
        ("rows = 4", "rows = 0", 2, "`rows` is 0"),
        ("rows = 4", "rows = 4\nrise = nan", 2, "`rise` in metres is NaN"),
        ("[10, 1, 20]", "[10, 20]", 2, "is no point"),
        ("[10, 1, 20]", "[10, 1, -20]", 2, "no side to face"),
        ("\"B\"", "101", 2, "listed twice"),
        ("\"Away\"", "“Away”", 7, "must be quoted"),
        ("concessions = 1", "concessions = 9", 2, "too short for 10"),
        ("concessions = 1", passage, 10, "the width of this passage"),
    ] {
        let error = read("venue.toml", &STAND.replace(right, wrong)).unwrap_err();
        assert!(error.line == Some(line) && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_stray_quote_in_a_note_is_refused_and_drops_no_seats() {
    let text = "section,row,seat,x,y,z,note\nA,1,1,0,1,9\nA,1,2,0.5,1,9,\"bad view\nA,1,3,1,1,9\n";
    for rest in ["", "A,1,4,1.5,1,9,\"aisle\"\nA,1,5,2,1,9\n"] {
        let message = read("seats.csv", &format!("{text}{rest}")).unwrap_err().to_string();
        assert!(message.contains("seats.csv: line 3: a quote"), "{message}");
    }
}
