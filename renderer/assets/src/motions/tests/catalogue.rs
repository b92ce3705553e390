//! The clips against the catalogue's rows.

use super::*;

#[test]
fn the_library_and_the_catalogue_name_the_same_motions() {
    let catalogue = &*CATALOGUE;
    assert_eq!(skeletons().len(), 1 + 7);
    assert!(catalogue.motions.len() >= 48 && catalogue.faces.len() >= 8);
    for (name, _) in library::all() {
        assert!(catalogue.motion(name).is_some(), "{name} is not in the catalogue");
    }
    let stranger = Motion::new("moonwalk", 1.0, Posture::Walking, "walk");
    assert_eq!(body_clip(&stranger, &skeletons()[0]), None);
}

#[test]
fn names_say_which_motions_clap_cheer_and_wave() {
    for Motion { name, mood, .. } in &CATALOGUE.motions {
        let cheers = [
            "cheer",
            "jump",
            "prop_cheer",
            "bounce",
            "scarf_twirl",
            "leap",
            "exult",
            "pair_left",
            "pair_right",
        ]
        .contains(&mood.as_str());
        let cheers_if_standing = ["placard", "scarf"].contains(&mood.as_str());
        assert!(name.contains("cheer") == cheers || cheers_if_standing, "{name}");
        assert!(name.contains("clap") == (mood == "clap") || mood == "prop_beat", "{name}");
        assert_eq!(name.contains("wave"), mood == "wave", "{name}");
    }
}

#[test]
fn every_age_can_sit_clap_rise_cheer_settle_and_walk() {
    let motions = &CATALOGUE.motions;
    for age in Age::ALL {
        for mood in ["idle", "clap", "rise", "cheer", "settle", "walk"] {
            let suits = |row: &Motion| row.ages.is_empty() || row.ages.contains(&age);
            assert!(motions.iter().any(|row| row.mood == mood && suits(row)), "{age:?} {mood}");
        }
    }
}

#[test]
fn what_people_do_in_a_seat_they_can_do_on_a_terrace() {
    let of_seats = ["rise", "leap", "tuck"];
    let motions = &CATALOGUE.motions;
    for seated in motions.iter().filter(|it| it.from == Posture::Seated) {
        let stands =
            motions.iter().any(|it| it.from == Posture::Standing && it.mood == seated.mood);
        assert!(stands || of_seats.contains(&seated.mood.as_str()), "{}", seated.mood);
    }
}

#[test]
fn every_face_blinks_loops_and_moves_only_the_face() {
    for (skeleton, face) in skeletons().iter().cycle().zip(&CATALOGUE.faces) {
        let clip = face_clip(face, skeleton).expect("a built-in face");
        let shut =
            clip.frames.iter().map(|frame| frame[Bone::LID_R.index()].rotation.to_scaled_axis().x);
        assert!((max(shut) - LID_TRAVEL).abs() < 1e-3, "{}", face.name);
        assert_eq!(clip.frames.first(), clip.frames.last());
        let rest = Clip::rest(skeleton).frames[0];
        for bone in Bone::all().filter(|bone| !bone.is_face()).map(Bone::index) {
            assert!(clip.frames.iter().all(|frame| frame[bone] == rest[bone]));
        }
    }
}

#[test]
fn baseballs_clips_fit_in_25_megabytes_and_any_sports_in_36() {
    let skeletons = skeletons();
    for sport in Sport::ALL {
        let catalogue = Catalogue::for_sport(sport);
        assert!(CATALOGUE.motions.starts_with(&catalogue.motions));
        let built_in = || skeletons[1..].iter();
        let faces = built_in()
            .flat_map(|it| catalogue.faces.iter().filter_map(move |face| face_clip(face, it)));
        let faces = Vec::from_iter(faces);
        let bodies = CASES
            .chunks(CATALOGUE.motions.len())
            .skip(1)
            .flat_map(|it| &it[..catalogue.motions.len()]);
        let mut tables = crate::pack::Tables::default();
        crate::bake::tracks::add_clips(
            &mut tables,
            bodies.map(|case| &case.clip).chain(&faces),
            crate::bake::Set::Full,
        );
        let bytes = size_of_val(&tables.keys[..]) + size_of_val(&tables.tracks[..]);
        println!("{sport:?}: {bytes} bytes");
        assert!(bytes <= if sport == Sport::Baseball { 25_000_000 } else { 36_000_000 });
    }
}

#[test]
fn no_two_forms_of_a_face_are_alike() {
    let skeleton = &skeletons()[0];
    let clips = Vec::from_iter(CATALOGUE.faces.iter().map(|face| face_clip(face, skeleton)));
    for (index, face) in CATALOGUE.faces.iter().enumerate() {
        assert!(!clips[..index].contains(&clips[index]), "{}", face.name);
    }
}
