//! `stadium export`, read back with the `gltf` crate.

mod reader;

use std::ffi::CString;
use std::path::Path;
use std::process::Command;
use std::ptr::{null, null_mut};

use glam::{Quat, Vec3};
use gltf::material::AlphaMode;
use stadium_assets::export::{Choice, write_glb};
use stadium_assets::image::linear;
use stadium_assets::pack::{Atlas, Chunk, NO_PANEL, PATTERN_STEPS, Pack};
use stadium_assets::skeleton::{BONES, Bone, Pose};
use stadium_assets::teams::{PatternSheets, Teams};
use stadium_controller::venue::Venue;
use stadium_controller::{Catalogue, Crowd, Event, ModelId, PropSet, Record, Sport, Team};
use stadium_ffi::{
    StadiumResult, stadium_bytes_data, stadium_catalogue_read, stadium_catalogue_write,
};
use stadium_tests::{Outcome, Scratch};

use self::reader::{Export, albedo, nearest_texel};

const LOD: usize = 4;
/// In metres.
const SAME_PLACE: f32 = 0.001;

#[test]
fn an_export_is_valid_gltf_with_the_controllers_names() {
    let scratch = Scratch::default();
    scratch.run("bake fan_m01 child_f01 --out two.pack").succeeds();
    scratch.run("export --pack two.pack --model fan_m01 --lod 0,15 --out fan.glb").succeeds();
    let file = gltf::Gltf::open(scratch.path("fan.glb")).unwrap();
    let binary = |_| file.blob.as_deref();

    let catalogue = Catalogue::builtin();
    let motions = catalogue.motions.iter().map(|motion| &motion.name);
    let names: Vec<_> = motions.chain(catalogue.faces.iter().map(|face| &face.name)).collect();
    assert_eq!(
        file.animations().map(|animation| animation.name().unwrap()).collect::<Vec<_>>(),
        names
    );
    let times =
        file.animations().next().unwrap().channels().next().unwrap().reader(binary).read_inputs();
    assert_eq!(times.unwrap().last(), Some(catalogue.motions[0].seconds));

    let mesh = |name: &str| file.meshes().find(|mesh| mesh.name() == Some(name));
    assert!(mesh("fan_m01.lod0.cup").is_some() && mesh("fan_m01.lod1").is_none());
    let [fine, coarse] = ["fan_m01.lod0", "fan_m01.lod15"].map(|name| mesh(name).unwrap());
    let corners = |mesh: &gltf::Mesh| {
        mesh.primitives().map(|part| part.indices().unwrap().count()).sum::<usize>()
    };
    assert!(corners(&fine) > 50 * corners(&coarse));
    let top = fine
        .primitives()
        .map(|part| Vec3::from(part.bounding_box().max))
        .fold(Vec3::MIN, Vec3::max);
    assert!((top.y - catalogue.models[0].height).abs() < 0.1, "{top}");
    assert_eq!(file.skins().next().unwrap().joints().count(), 78);

    scratch
        .run("export --pack two.pack --model nobody --out fan.glb")
        .fails(1, &["nobody", "child_f01"]);
    assert!(
        gltf::Gltf::open(scratch.path("fan.glb")).is_ok(),
        "a failed export spoiled the old file"
    );
}

#[test]
fn an_export_has_three_lods_and_the_catalogue_of_the_models_that_it_holds() {
    let scratch = Scratch::with_pack();
    scratch.run("export --pack few.pack --model casual* --unpainted --out two.glb").succeeds();
    let export = Export::open(&scratch.path("two.glb"));
    let names = Vec::from_iter(export.catalogue.models.iter().map(|model| &model.name));
    assert_eq!(names, ["casual_m03", "casual_f04"]);
    let bodies = export.file.meshes().filter_map(|it| it.name()?.strip_prefix("casual_f04.lod"));
    assert_eq!(Vec::from_iter(bodies.filter(|it| !it.contains('.'))), ["2", "9", "14"]);
    for primitive in export.file.meshes().flat_map(|mesh| mesh.primitives()) {
        let [first, second] = [0, 1].map(|set| primitive.get(&gltf::Semantic::Colors(set)));
        assert_eq!(first.unwrap().index(), second.unwrap().index());
    }
    let crowd = Crowd::builder(Venue::ballpark(300)).catalogue(export.catalogue.clone());
    for record in crowd.build().unwrap().frame().people() {
        assert!(!export.corners(record, 14).is_empty());
    }
}

#[test]
fn the_tables_are_also_loose_files_and_the_c_api_reads_either() {
    let scratch = Scratch::with_pack();
    let export = "export --pack few.pack --model fan* --lod 15 --out fans.glb --tables loose";
    scratch.run(export).succeeds();
    let file = Export::open(&scratch.path("fans.glb"));
    assert_eq!(scratch.read("loose/tables.json"), file.tables.to_string());
    let art = file.tables["patterns"][20]["art"][10].as_u64().unwrap() as usize;
    let loose = image::open(scratch.path(&format!("loose/art_{art}.png"))).unwrap();
    assert!(loose.into_rgba8() == file.images[art]);
    for name in ["fans.glb", "loose/tables.json"] {
        assert_eq!(catalogue_from_c(&scratch.path(name)), file.catalogue);
    }

    let team = "name = 'Owls'\nprimary = '#402060'\nsecondary = '#fc0'\nlogo = 'loose/art_3.png'";
    scratch.write("teams.toml", format!("[home]\n{team}"));
    scratch.run(&format!("{export} --teams teams.toml")).fails(2, &["would replace the input"]);
}

#[allow(unsafe_code)]
fn catalogue_from_c(path: &Path) -> Catalogue {
    let path = CString::new(path.to_str().unwrap()).unwrap();
    let (mut catalogue, mut bytes, mut data, mut count) = (null_mut(), null_mut(), null(), 0);
    // SAFETY: each pointer is valid, or is the handle that the call before it made.
    unsafe {
        assert_eq!(stadium_catalogue_read(path.as_ptr(), &mut catalogue), StadiumResult::Ok);
        assert_eq!(stadium_catalogue_write(catalogue, &mut bytes), StadiumResult::Ok);
        assert_eq!(stadium_bytes_data(bytes, &mut data, &mut count), StadiumResult::Ok);
        serde_json::from_slice(std::slice::from_raw_parts(data, count)).unwrap()
    }
}

#[test]
fn cut_outs_get_a_masked_material_whose_alphas_have_changed_places() {
    let scratch = Scratch::with_kept("0.1");
    let mut tables = (*Pack::load(&scratch.path("people.pack")).unwrap()).clone();
    let Atlas { colour, normal, orm, .. } = &mut tables.atlas;
    for maps in [colour, normal, &mut *orm] {
        *maps = maps.unpacked();
    }
    orm.mips[0].iter_mut().for_each(|texel| texel[3] = 77);
    for lod in &mut tables.lods {
        lod.objects |= Chunk::CUT_OUT;
        tables.chunks[(lod.first_chunk + lod.body_chunks - 1) as usize].objects |= Chunk::CUT_OUT;
    }
    let (pack, mut glb) = (Pack::new(tables).unwrap(), Vec::new());
    let mut choice = Choice::all(&pack, &Teams::for_sport(Sport::Baseball)[Team::Home]);
    (choice.models, choice.lods) = (vec![ModelId(0)], vec![0]);
    write_glb(&pack, &choice, &mut glb).unwrap();
    scratch.write("cut.glb", glb);

    let export = Export::open(&scratch.path("cut.glb"));
    let parts = export.file.meshes().flat_map(|mesh| mesh.primitives());
    let masked = Vec::from_iter(parts.filter(|it| it.material().alpha_mode() == AlphaMode::Mask));
    let chunk = pack.chunks_of(&pack.lods[0]).iter().find(|it| it.is_cut_out()).unwrap();
    let corners = masked.iter().map(|it| it.indices().unwrap().count());
    assert_eq!(corners.sum::<usize>(), 3 * usize::from(chunk.triangles));
    let maps = masked[0].material().pbr_metallic_roughness();
    let [coverage, share] = [maps.base_color_texture(), maps.metallic_roughness_texture()]
        .map(|map| export.images[map.unwrap().texture().source().unwrap().index()].pixels());
    assert!(coverage.into_iter().all(|texel| texel[3] == 77));
    let page = pack.atlas.colour.layer(0, pack.shade[chunk.first_vertex as usize].page() as usize);
    assert!(share.map(|texel| texel[3]).eq(page.iter().map(|texel| texel[3])));
}

#[test]
fn the_manuals_steps_give_an_export_our_poses_and_colours() {
    let (scratch, pack, records) = exported_fans();
    let export = Export::open(&scratch.path("fans.glb"));
    assert_eq!(export.catalogue, pack.catalogue);
    let sheets = Teams::for_sport(Sport::Baseball).paint(&pack.catalogue);
    let mut printed = 0;
    for record in &records {
        let (theirs, ours) = (export.corners(record, LOD), shown_corners(&pack, record));
        assert_eq!(theirs.len(), ours.len());
        for ((place, colour), (row, our_place)) in theirs.into_iter().zip(ours) {
            let (our_colour, has_ink) = our_albedo(&pack, &sheets, record, row);
            assert!(place.distance(our_place) < SAME_PLACE, "{place} is not {our_place}");
            assert!(colour.abs_diff_eq(our_colour, 1e-3), "{colour} is not {our_colour}");
            printed += usize::from(has_ink);
        }
    }
    assert!(printed > 100, "only {printed} corners have art");
}

#[test]
#[ignore = "needs a `python3` that has Blender's module, bpy"]
fn blender_poses_an_export_as_we_do() {
    let (scratch, pack, records) = exported_fans();
    scratch.write("records", bytemuck::cast_slice(&records));
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/draw_in_blender.py");
    let mut python = Command::new("python3");
    python.args([script, "fans.glb", "--records", "records", "--points", "points"]);
    Outcome::of(python.current_dir(scratch.path(""))).succeeds();

    let theirs: Vec<Vec3> =
        bytemuck::pod_collect_to_vec(&std::fs::read(scratch.path("points")).unwrap());
    let ours = records.iter().flat_map(|record| shown_corners(&pack, record));
    let ours = Vec::from_iter(ours.map(|(_, place)| place));
    let farthest = |from: &[Vec3], to: &[Vec3]| {
        let mut to = to.to_vec();
        to.sort_by(|a, b| a.x.total_cmp(&b.x));
        let gap = |point: &Vec3| {
            let near = to[to.partition_point(|it| it.x < point.x - 0.01)..].iter();
            let near = near.take_while(|it| it.x < point.x + 0.01);
            near.map(|it| it.distance(*point)).fold(f32::INFINITY, f32::min)
        };
        from.iter().map(gap).fold(0.0, f32::max)
    };
    let worst = farthest(&ours, &theirs).max(farthest(&theirs, &ours));
    println!("{} people, {} vertices: {:.3} mm", records.len(), theirs.len(), 1e3 * worst);
    assert!(worst < SAME_PLACE);
}

/// A folder with `fans.glb`, its pack, and people of every side who are in the middle of a
/// cross-fade, or hold something, in a crowd that has just seen a home run.
fn exported_fans() -> (Scratch, Pack, Vec<Record>) {
    let scratch = Scratch::default();
    scratch.run("bake fan_m01 child_f01 --out two.pack").succeeds();
    scratch.run(&format!("export --pack two.pack --lod {LOD} --out fans.glb")).succeeds();
    let pack = Pack::load(&scratch.path("two.pack")).unwrap();
    let crowd = Crowd::builder(Venue::ballpark(2_000)).catalogue(pack.catalogue.clone());
    let mut crowd = crowd.away_share(0.5).build().unwrap();
    crowd.post(Event::play("home_run", Team::Away)).unwrap();
    let frame = crowd.skip(1.5).unwrap();
    let kinds: [fn(&Record) -> bool; 3] = [
        |it| (40..215).contains(&it.body_weight) && it.gaze[0].abs() > 1000,
        |it| (40..215).contains(&it.face_weight),
        |it| it.props != PropSet::NONE,
    ];
    let mut records = Vec::new();
    for (team, is_of_kind) in Team::ALL.into_iter().flat_map(|team| kinds.map(|it| (team, it))) {
        let fans =
            frame.people().filter(|it| pack.catalogue.patterns[it.pattern.index()].team == team);
        records.extend(fans.filter(|it| is_of_kind(it)).take(2));
    }
    assert!(records.len() >= 12, "only {} people were found", records.len());
    (scratch, pack, records)
}

/// Each corner's row of the vertex streams and its place in the world, in the export's order.
fn shown_corners(pack: &Pack, record: &Record) -> Vec<(usize, Vec3)> {
    let body = record.body.map(|motion| pack.body_clip(record.model, motion));
    let face = record.face.map(|face| pack.face_clip(record.model, face));
    let pose = Pose::of_record(record, body.each_ref(), face.each_ref(), BONES);
    let skeleton = pack.skeleton_of(record.model);
    let mut rows = Vec::from_iter(pack.corners_of(&pack.lods_of(record.model)[LOD]).flatten());
    rows.retain(|&row| record.props.contains(PropSet::of(pack.skin[row].object)));
    rows.sort_by_key(|&row| (pack.skin[row].object, pack.shade[row].page()));
    let place = |row: usize| {
        let vertex = pack.skin[row];
        let weights =
            [0, 1, 2, 3].map(|n| (Bone(vertex.bones[n]), f32::from(vertex.weights[n]) / 255.0));
        let own = pose.skin(&skeleton, vertex.rest_position(), &weights);
        (row, record.position + Quat::from_rotation_y(record.yaw_radians()) * own)
    };
    rows.into_iter().map(place).collect()
}

/// What the renderer's material reads for a vertex, and whether there is ink on it.
fn our_albedo(pack: &Pack, sheets: &PatternSheets, record: &Record, row: usize) -> (Vec3, bool) {
    let (shade, model) = (pack.shade[row], pack.models[record.model.index()]);
    let pattern = sheets.rows[record.pattern.index()];
    let palette = model.first_palette + u32::from(record.palette) % model.palettes;
    let swatch = pack.swatches[32 * palette as usize + usize::from(pack.skin[row].slot)];
    let [primary, secondary] = [pattern.primary, pattern.secondary].map(|[r, g, b, _]| [r, g, b]);
    let paint = [swatch.colour, primary, secondary, record.card][usize::from(swatch.source % 4)];
    let ink = (shade.panel() != NO_PANEL).then(|| {
        let uv = shade.pattern_uv.map(|steps| f32::from(steps) / PATTERN_STEPS);
        let [x, y] = nearest_texel(uv, sheets.art.side)?;
        Some(sheets.art.texel(pattern.layers[shade.panel() as usize].into(), x, y))
    });
    let ink = ink.flatten().unwrap_or_default();
    let uv = shade.uv.map(|part| f32::from(part) / 65535.0);
    let [x, y] = nearest_texel(uv, pack.atlas.colour.side).unwrap();
    let tile = pack.atlas.colour.texel(shade.page() as usize, x, y);
    let tint = Vec3::from(shade.tint.map(|root| (f32::from(root) / 255.0).powi(2)));
    (albedo(tile, tint, paint.map(linear).into(), ink), ink[3] > 0)
}
