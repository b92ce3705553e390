//! Values that are typed exactly at a limit, and just past one.

use super::*;

/// A stand with more keys. Its lengths are in metres, and are written in `unit`.
fn stand(unit: Unit, keys: &[(&str, f64)]) -> String {
    let typed = |metres: f64| format!("{:.9}", metres / unit.metres());
    let [x, y, z] = [40.0, 1.0, 20.0].map(typed);
    let mut text = format!(
        "version = 1\nunits = '{}'\n[[stand]]\nsections = [1]\nfrom = [-{x}, {y}, {z}]\n\
         to = [{x}, {y}, {z}]\nrows = 7\n",
        unit.symbol()
    );
    keys.iter().for_each(|&(key, metres)| writeln!(text, "{key} = {}", typed(metres)).unwrap());
    text
}

#[test]
fn a_stand_at_its_limits_is_accepted_in_every_unit() {
    let keys = ["row_depth", "rise", "seat_width", "aisle_width", "concourse", "exit_width"];
    for values in [[0.65, 0.65, 0.4, 0.9, 1.5, 0.6], [1.5, 0.9, 1.0, 6.0, 100.0, 30.0]] {
        for unit in Unit::all() {
            let text = stand(unit, &Vec::from_iter(keys.into_iter().zip(values)));
            let venue = read("venue.toml", &text).unwrap_or_else(|error| panic!("{error}"));
            assert_eq!(venue.exits().next().unwrap().1.width, values[5] as f32);
        }
    }
}

#[test]
fn a_length_past_a_limit_is_refused_as_it_was_typed() {
    let passage = "[[passage]]\nkind = 'exit'\nfrom = [0, 0, 0]\nto = [0, 0, 900]\nwidth";
    for (unit, line, words) in [
        (Unit::Metre, "row_depth = 0.64".into(), "is 0.64, but must be from 0.65 to 1.5"),
        (Unit::Metre, "row_depth = 0.7\nrise = 0.71".into(), "is 0.71, but must be from 0 to 0.7"),
        (Unit::Metre, "seat_width = 0.3995".into(), "is 0.3995, but must be from 0.4 to 1"),
        (Unit::Metre, "aisle_width = 0.8995".into(), "is 0.8995, but must be from 0.9 to 6"),
        (Unit::Metre, format!("{passage} = 0.5995"), "is 0.5995, but must be from 0.6 to 30"),
        (Unit::Centimetre, format!("{passage} = 59.9"), "is 59.9, but must be from 60 to 3000"),
        (Unit::Foot, "row_depth = 2.1".into(), "feet is 2.1, but must be from 2.132546 to 4.92126"),
        (Unit::Metre, "[[post]]\nat = [512345.678, 0, 0]".into(), "is 512345.678, but"),
    ] {
        let error = read("venue.toml", &(stand(unit, &[]) + &line)).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_length_slope_or_area_between_points_is_at_its_limit_wherever_they_are() {
    for step in 0..40 {
        let at = |metres: f64| format!("{:.2}", 0.1 + 7.7 * f64::from(step) + metres);
        let [start, end, tilted, far] = [0.0, 0.5, 0.01, 2.0].map(at);
        let text = format!(
            "version = 1\n[[stand]]\nsections = [1]\nrows = 1\naisle_width = 0.9\n\
             from = [-5, {start}, 20]\nto = [5, {tilted}, 20]\n\
             [[passage]]\nkind = 'stairs'\nfrom = [{start}, {start}, 0]\nto = [{end}, {end}, 0]\n\
             [[concourse]]\noutline = [[{start}, {start}, 0], [{far}, {tilted}, 0], \
             [{far}, {start}, 0.25]]\n"
        );
        let venue = read("venue.toml", &text).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!((venue.passages.len(), venue.concourses.len()), (3, 1));
    }
}

#[test]
fn seats_as_near_or_as_far_apart_as_allowed_make_one_row() {
    for (spacing, start) in
        [0.35, 1.25].into_iter().flat_map(|it| [0.1, 7.7, 63.3].map(|x| (it, x)))
    {
        let seat = |seat| format!("A,1,{seat},{:.2},1,9\n", start + spacing * f64::from(seat));
        let text = format!("section,row,seat,x,y,z\n{}", String::from_iter((0..9).map(seat)));
        assert_eq!(read("seats.csv", &text).unwrap().rows.len(), 1);
    }
}
