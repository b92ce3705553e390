//! Empty scenes, the seams between draws, changes of size, and bad input.

use glam::{Quat, Vec3, vec3};
use stadium_controller::{Flags, ModelId, Record};

use super::stage::*;
use crate::vulkan::{Buffer, Heap, Submission};
use crate::*;

#[test]
fn nobody_one_person_and_a_view_of_nobody_are_drawn() {
    let (empty, stats) = shoot(&mut shared(), &[], TELEPHOTO, |_| {});
    assert_eq!((stats.camera, stats.bones.used), (ViewStatistics::default(), 0));

    let mut one = [person(7, Vec3::ZERO, "stand_idle")];
    let (picture, stats) = shoot(&mut shared(), &one, TELEPHOTO, |_| {});
    assert_eq!(stats.camera.people, 1);
    assert!(differing(&empty, &picture, 8) > 200);

    one[0].flags = Flags::ABSENT;
    assert_eq!(differing(&empty, &shoot(&mut shared(), &one, TELEPHOTO, |_| {}).0, 0), 0);

    let skyward = Camera::new(WIDE.eye, WIDE.eye + Vec3::Y, WIDE.fov);
    let (_, stats) = shoot(&mut shared(), &crowd(PEOPLE), skyward, |_| {});
    assert_eq!((stats.camera, stats.cascades.len()), (ViewStatistics::default(), 0));
}

#[test]
fn a_renderer_for_nobody_in_empty_space_draws_the_backdrop() {
    let mut renderer =
        Renderer::new(gpu(), &PACK, &SHEETS, &Scenery::default(), &Settings::new([1, 1], 0))
            .unwrap();
    let (picture, _) = shoot(&mut renderer, &[], WIDE, |frame| frame.light = Light::Studio);
    assert!(picture.rgba[..3].iter().all(|grey| (130..180).contains(grey)), "{picture:?}");
    renderer.finish().unwrap();
}

#[test]
fn the_last_chunk_is_drawn_on_either_side_of_a_full_draw() {
    assert_eq!(PACK.lods_of(ModelId(0))[15].body_chunks, 1);
    let spot = vec3(0.0, 0.0, 10.0);
    let camera = Camera::new(spot + vec3(0.0, 1.0, 4.0), spot + Vec3::Y, 0.6);
    let mut hardware = renderer(|settings| settings.compute_raster = 0);
    for renderer in [&mut hardware, &mut shared()] {
        let mut draw = |chunks: u32| {
            // All but the last are underground: they take slots and change no pixel.
            let place = |id| if id + 1 == chunks { spot } else { spot - Vec3::Y * 50.0 };
            let people: Vec<_> =
                (0..chunks).map(|id| person(id, place(id), "stand_idle")).collect();
            let (picture, stats) = shoot(renderer, &people, camera, |frame| {
                (frame.detail, frame.cull_people) = (Detail::Fixed(15), false)
            });
            assert_eq!(stats.camera.chunks, chunks);
            picture
        };
        let alone = draw(1);
        assert!(differing(&alone, &draw(0), 8) > 1000);
        // The dispatch folds into a second row after 1,024.
        for chunks in [510, 511, 512, 1022, 1023, 1025] {
            assert_eq!(differing(&alone, &draw(chunks), 0), 0, "{chunks} chunks");
        }
    }
    hardware.finish().unwrap();
}

#[test]
fn a_picture_minimised_to_no_size_comes_back_the_same() {
    let (mut renderer, people) = (shared(), crowd(200));
    let (before, _) = shoot(&mut renderer, &people, TELEPHOTO, |_| {});
    renderer.resize([0, 0]).unwrap();
    renderer.draw(&Frame::new(&[&people], TELEPHOTO)).unwrap();
    assert!(renderer.read_picture().is_err());
    renderer.resize([33, 71]).unwrap();
    assert_eq!(shoot(&mut renderer, &people, TELEPHOTO, |_| {}).0.size, [33, 71]);
    renderer.resize(SIZE).unwrap();
    let (after, _) = shoot(&mut renderer, &people, TELEPHOTO, |frame| frame.cut = false);
    assert_eq!(differing(&before, &after, 0), 0);
}

#[test]
fn the_shadow_maps_and_the_budgets_follow_a_resize() {
    let (mut grown, people) = (renderer(|settings| settings.size = [32, 18]), crowd(200));
    grown.resize(SIZE).unwrap();
    let (picture, usual) = shoot(&mut grown, &people, TELEPHOTO, |_| {});
    assert_eq!(differing(&picture, &shoot(&mut shared(), &people, TELEPHOTO, |_| {}).0, 0), 0);

    grown.resize([4000, 240]).unwrap();
    let (_, wide) = shoot(&mut grown, &people[..10], WIDE, |_| {});
    assert_eq!(wide.triangles.capacity, usual.triangles.capacity * 3 / 2);
    assert!(wide.camera.triangles_drawn > 0);
    grown.finish().unwrap();
}

#[test]
fn a_draft_is_drawn_small_with_one_draw_and_enlarged_to_its_size() {
    const LARGE: [u32; 2] = [SIZE[0] * 4, SIZE[1] * 4];
    let mut draft =
        renderer(|settings| (settings.quality, settings.size) = (Quality::Draft, LARGE));
    let people = crowd(200);
    let (large, stats) = shoot(&mut draft, &people, TELEPHOTO, |_| {});
    assert_eq!((large.size, stats.draw_calls), (LARGE, 1));
    assert!(stats.pass_ms.iter().any(|&(pass, _)| pass == "enlarge"));

    // Against drafts that are small enough to be drawn whole, since other qualities shade otherwise.
    // Blocks forgive the edges and the LODs, which differ with the size.
    let large = shrunk(&large, 32);
    draft.resize(SIZE).unwrap();
    let [with, without] = [&people[..], &[]].map(|people| {
        differing(&large, &shrunk(&shoot(&mut draft, people, TELEPHOTO, |_| {}).0, 8), 40)
    });
    assert!(4 * with < without, "{with} blocks differ from the crowd, {without} from none");
    draft.finish().unwrap();
}

#[test]
fn a_bad_frame_is_refused_by_name_and_leaves_no_trace() {
    let (mut renderer, good) = (shared(), crowd(3));
    let (before, _) = shoot(&mut renderer, &good, WIDE, |_| {});
    let mut refuse = |record: Record, adjust: fn(&mut Frame), words: &str| {
        let slices = [&[record][..]];
        let mut frame = Frame::new(&slices, WIDE);
        adjust(&mut frame);
        let message = renderer.draw(&frame).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    };
    const STRAY: &[Instance] = &[Instance::new(ShapeId(9), Vec3::ZERO, Quat::IDENTITY)];
    refuse(
        Record { model: ModelId(2), ..good[1] },
        |_| {},
        "person 1 has a model that the pack lacks",
    );
    refuse(
        Record { position: Vec3::NAN, ..good[2] },
        |_| {},
        "person 2 has a position that is not finite",
    );
    refuse(person(PEOPLE, Vec3::ZERO, "walk"), |_| {}, "person 2000 has an id beyond");
    refuse(good[0], |frame| frame.camera.target = frame.camera.eye, "eye and target");
    refuse(good[0], |frame| frame.samples = 0, "0 samples");
    refuse(good[0], |frame| frame.moving = STRAY, "shape 9, which does not exist");
    let twice = renderer.draw(&Frame::new(&[&good, &good[1..]], WIDE)).unwrap_err().to_string();
    assert!(twice.contains("person 1 has an id that is repeated"), "{twice}");
    assert_eq!(differing(&before, &renderer.read_picture().unwrap(), 0), 0);
    assert_eq!(differing(&before, &shoot(&mut renderer, &good, WIDE, |_| {}).0, 0), 0);
}

#[test]
fn scenery_with_an_index_past_its_vertices_is_refused() {
    let mut scenery = stand();
    scenery.shapes[0].lods[0].mesh.indices[2] = 4;
    assert_eq!(
        scenery.check().unwrap_err().to_string(),
        "shape 0 has an index past its 4 vertices"
    );
}

#[test]
fn validation_reports_a_missing_barrier() {
    let gpu = gpu();
    let buffer = Buffer::of::<u32>(&gpu.device, "raced", 16u32, Heap::STORAGE).unwrap();
    Submission::once(&gpu.device, |commands| (0..2).for_each(|_| commands.clear(&buffer))).unwrap();
    let message = gpu.validation_log.check().unwrap_err().to_string();
    assert!(message.contains("WRITE_AFTER_WRITE") && message.contains("raced"), "{message}");
}
