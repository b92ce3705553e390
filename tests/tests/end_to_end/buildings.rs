//! `model` in a venue's file. Each test writes a small building out of squares.

use std::io::Cursor;

use glam::{Vec3, vec3};
use serde_json::{Value, json};
use stadium_assets::import::ImportedBuilding;
use stadium_controller::venue::{ReadOptions, Venue};
use stadium_scenery::raycast::{CastMesh, Segment};
use stadium_scenery::{Mesh, Scenery, Surface};
use stadium_tests::Scratch;

use crate::characters::gltf::Gltf;

const ROWS: usize = 4;
const MODEL: &str = "model = 'hall.glb'";

/// One stand that faces +Z. Row `n` is `1 + n / 2` m up, and starts `10 + n` m behind the origin.
fn venue_file(model: &str) -> String {
    format!(
        "version = 1\n{model}\nfield = [[-9, 0, -9], [-9, 0, 9], [9, 0, 9], [9, 0, -9]]\n[[stand]]\n\
         sections = ['A']\nfrom = [-5, 1, -10]\nto = [5, 1, -10]\nrows = {ROWS}\nrise = 0.5\nrow_depth = 1\n"
    )
}

/// Mesh 0 is a unit square that faces up, in the red material 0. No node shows it yet.
fn square() -> Gltf {
    let red = json!({ "pbrMetallicRoughness": { "baseColorFactor": [1, 0, 0, 1], "roughnessFactor": 0.7 } });
    let json = json!({ "asset": { "version": "2.0" }, "materials": [red] });
    let mut file = Gltf { json, buffer: Vec::new() };
    let corners = [[-0.5, -0.5], [-0.5, 0.5], [0.5, 0.5], [0.5, -0.5]];
    let attributes = json!({
        "POSITION": file.floats("VEC3", corners.into_iter().flat_map(|[x, z]| [x, 0.0, z])),
        "TEXCOORD_0": file.floats("VEC2", corners.into_iter().flatten().map(|at| 4.0 * (at + 0.5))),
    });
    let indices = file.shorts("SCALAR", [0, 1, 2, 0, 2, 3]);
    let primitive = json!({ "attributes": attributes, "indices": indices, "material": 0 });
    file.add("meshes", json!({ "primitives": [primitive] }));
    file
}

fn lay(file: &mut Gltf, centre: Vec3, [width, depth]: [f32; 2]) -> usize {
    file.add(
        "nodes",
        json!({ "mesh": 0, "translation": centre.to_array(), "scale": [width, 1, depth] }),
    )
}

/// The stand's treads.
fn hall() -> Gltf {
    let mut file = square();
    for row in (0..ROWS).map(|row| row as f32) {
        lay(&mut file, vec3(0.0, 1.0 + 0.5 * row, -10.5 - row), [12.0, 1.0]);
    }
    file
}

fn folder(file: &Gltf, model: &str) -> Scratch {
    let scratch = Scratch::with_pack();
    scratch.write("hall.glb", file.glb());
    scratch.write("venue.toml", venue_file(model));
    scratch
}

#[track_caller]
fn read(scratch: &Scratch, name: &str) -> (Venue, ImportedBuilding) {
    let venue = Venue::read(scratch.path(name), ReadOptions::default()).unwrap();
    let imported = ImportedBuilding::read(&venue).unwrap_or_else(|it| panic!("{it}"));
    (venue, imported.expect("the venue names a model"))
}

#[track_caller]
fn imported(file: &Gltf) -> ImportedBuilding {
    read(&folder(file, MODEL), "venue.toml").1
}

fn height_at(scenery: &Scenery, x: f32, z: f32) -> Option<f32> {
    let segment = Segment { start: vec3(x, 50.0, z), end: vec3(x, -50.0, z) };
    CastMesh::new(scenery).unwrap().cast(segment).map(|hit| (hit.point.y * 100.0).round() / 100.0)
}

/// How many triangles face up and how many down. Each must agree with its normals.
#[track_caller]
fn facing(mesh: &Mesh) -> [usize; 2] {
    let mut counts = [0; 2];
    for corners in mesh.indices.as_chunks::<3>().0 {
        let [a, b, c] = corners.map(|at| mesh.vertices[at as usize]);
        let face = (b.position - a.position).cross(c.position - a.position).normalize();
        assert!(face.dot(a.normal) > 0.99, "{face} against {}", a.normal);
        counts[usize::from(face.y < 0.0)] += 1;
    }
    counts
}

/// Green on the left and blue on the right.
fn stripes() -> Vec<u8> {
    let texel = |x, _| image::Rgb(if x < 8 { [0, 255, 0] } else { [0, 0, 255_u8] });
    let mut bytes = Cursor::new(Vec::new());
    image::RgbImage::from_fn(16, 16, texel).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

#[test]
fn a_model_replaces_the_stands_and_is_given_the_seats_and_the_field_that_it_lacks() {
    let scenery = |file: &Gltf, model: &str| {
        let (venue, imported) = read(&folder(file, model), "venue.toml");
        assert_eq!(imported.report.seats_on_floor, 1.0);
        let scenery = Scenery::of_building(&venue, imported.building);
        let has = |at: Vec3| scenery.instances.iter().any(|it| it.position == at);
        (venue.seats.iter().all(|seat| has(seat.position)), scenery)
    };
    let mut file = hall();
    lay(&mut file, vec3(0.0, 9.0, -12.0), [2.0, 2.0]);
    let (has_seats, bare) = scenery(&file, MODEL);
    assert!(has_seats);
    assert_eq!(height_at(&bare, 0.0, -12.0), Some(9.0));
    assert!(height_at(&bare, 1.0, 1.0).is_some_and(|turf| (0.0..0.05).contains(&turf)));

    lay(&mut file, vec3(0.0, -0.3, 0.0), [18.0, 18.0]);
    for row in (0..ROWS).map(|row| row as f32) {
        lay(&mut file, vec3(0.0, 1.43 + 0.5 * row, -10.7 - row), [12.0, 0.4]);
    }
    let (has_seats, furnished) = scenery(&file, MODEL);
    assert!(!has_seats);
    assert_eq!(height_at(&furnished, 1.0, 1.0), Some(-0.3), "nor do the surroundings cover it");
    assert_eq!(furnished.fixed.indices.len(), 6 * (2 * ROWS + 2));
    let (has_seats, told) =
        scenery(&file, "model = { file = 'hall.glb', has_seats = false, has_field = false }");
    assert!(has_seats && height_at(&told, 1.0, 1.0) >= Some(0.0));
}

#[test]
fn a_model_may_be_in_the_venues_units_and_axes_or_in_gltfs_and_an_export_keeps_it_in_place() {
    let in_centimetres = "version = 1\nunits = 'cm'\nup = 'z'\nmodel = 'hall.glb'\n[[stand]]\nsections = ['A']\n\
         from = [-500, 1000, 100]\nto = [500, 1000, 100]\nrows = 4\nrise = 50\nrow_depth = 100\n";
    let mut converted = hall();
    let quarter = std::f32::consts::FRAC_1_SQRT_2;
    let children = Vec::from_iter(0..ROWS);
    converted.add("nodes", json!({ "children": children, "scale": [100, 100, 100], "rotation": [quarter, 0, 0, quarter] }));
    for file in [converted, hall()] {
        let scratch = folder(&file, MODEL);
        scratch.write("venue.toml", in_centimetres);
        scratch.run("venue export --venue venue.toml --out copy").succeeds();
        for name in ["venue.toml", "copy/venue.toml"] {
            assert_eq!(height_at(&read(&scratch, name).1.building.scenery, 0.0, -12.5), Some(2.0));
        }
    }
}

#[test]
fn a_model_is_moved_by_its_keys_and_one_that_is_out_of_place_is_warned_of() {
    let scratch =
        folder(&hall(), "model = { file = 'hall.glb', scale = 2, yaw = 90, at = [0, 1, 30] }");
    assert_eq!(height_at(&read(&scratch, "venue.toml").1.building.scenery, -21.0, 30.0), Some(3.0));
    let said = scratch.run("venue check venue.toml").succeeds();
    assert!(said.stderr.contains("hall.glb has a floor under 0% of the seats"), "{}", said.stderr);
    assert_eq!(scratch.stats("venue check venue.toml")["model"]["triangles"], 2 * ROWS);
}

#[test]
fn mirrored_nodes_face_outward_two_sided_ones_both_ways_and_glass_is_left_out() {
    let mut file = hall();
    file.json["nodes"][0]["scale"][0] = json!(-12);
    assert_eq!(facing(&imported(&file).building.scenery.fixed), [2 * ROWS, 0]);
    file.json["materials"][0]["doubleSided"] = json!(true);
    let glass = json!({ "alphaMode": "BLEND", "pbrMetallicRoughness": { "baseColorFactor": [1, 1, 1, 0.2] } });
    let mut pane = file.json["meshes"][0].clone();
    pane["primitives"][0]["material"] = file.add("materials", glass).into();
    let pane = file.add("meshes", pane);
    file.add("nodes", json!({ "mesh": pane }));
    let ImportedBuilding { building, report, .. } = imported(&file);
    assert_eq!((facing(&building.scenery.fixed), report.clear_triangles), ([2 * ROWS; 2], 2));
}

#[test]
fn a_mesh_that_is_shown_very_often_is_instanced_whether_by_nodes_or_by_the_extension() {
    const COPIES: usize = 24_000;
    let place = |copy: usize| vec3(2.0 * (copy % 200) as f32, 5.0, 2.0 * (copy / 200) as f32);
    let mirror = |copy: usize| [[1.0, -1.0][copy % 2], 1.0, 1.0];
    let mut by_nodes = square();
    let node =
        |copy| json!({ "mesh": 0, "translation": place(copy).to_array(), "scale": mirror(copy) });
    by_nodes.json["nodes"] = Value::from_iter((0..COPIES).map(node));
    let mut by_extension = square();
    let attributes = json!({
        "TRANSLATION": by_extension.floats("VEC3", (0..COPIES).flat_map(|it| place(it).to_array())),
        "SCALE": by_extension.floats("VEC3", (0..COPIES).flat_map(mirror)),
    });
    let extensions = json!({ "EXT_mesh_gpu_instancing": { "attributes": attributes } });
    by_extension.add("nodes", json!({ "mesh": 0, "extensions": extensions }));
    by_extension.json["extensionsRequired"] = json!(["EXT_mesh_gpu_instancing"]);
    for file in [by_nodes, by_extension] {
        let scenery = imported(&file).building.scenery;
        assert_eq!((scenery.instances.len(), scenery.fixed.indices.len()), (COPIES, 0));
        let shapes = scenery.shapes.iter().map(|shape| facing(&shape.lods[0].mesh));
        assert_eq!(Vec::from_iter(shapes), [[2, 0]; 2]);
        assert_eq!([14.2, 15.0].map(|x| height_at(&scenery, x, 8.1)), [Some(5.0), None]);
    }
}

#[test]
fn a_model_may_have_meshopt_compression_and_webp_textures() {
    let (plain, mut file) = (imported(&hall()), hall());
    file.compress();
    let view = file.view(&crate::characters::gltf::webp(4, |_, _| [200, 20, 20, 255]));
    file.texture(0, json!({ "bufferView": view }));
    file.json["textures"][0] = json!({ "extensions": { "EXT_texture_webp": { "source": 0 } } });
    let read = imported(&file);
    assert_eq!(read.report.triangles, plain.report.triangles);
    assert_eq!(read.report.seats_on_floor, plain.report.seats_on_floor);
    assert_eq!(read.building.scenery.textures[0].rgba[..3], [200, 20, 20]);
}

#[test]
fn colours_lamps_and_vertex_colours_become_materials() {
    let mut file = hall();
    let material = |file: &Gltf| imported(file).building.scenery.materials[0];
    let red = material(&file);
    assert_eq!((red.colour, red.roughness, red.emissive), ([255, 0, 0], 0.7, 0.0));
    file.json["materials"][0]["emissiveFactor"] = json!([0, 1, 1]);
    file.json["materials"][0]["extensions"] =
        json!({ "KHR_materials_emissive_strength": { "emissiveStrength": 5 } });
    let lamp = material(&file);
    assert_eq!((lamp.colour, lamp.emissive), ([0, 255, 255], 5.0));
    let green = file.floats("VEC3", [[0.0, 1.0, 0.0]; 4].into_iter().flatten());
    file.json["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"] = green.into();
    assert_eq!(material(&file).colour, [0, 255, 0]);
}

#[test]
fn a_texture_repeats_in_the_picture_a_roof_shades_it_and_no_output_replaces_it() {
    let mut file = hall();
    lay(&mut file, Vec3::ZERO, [18.0, 18.0]);
    file.texture(0, json!({ "uri": "stripes.png" }));
    let scratch = folder(&file, MODEL);
    let warned = scratch.run("venue check venue.toml").succeeds().stderr;
    assert!(warned.contains("hall.glb is drawn without stripes.png"), "{warned}");
    scratch.write("stripes.png", stripes());
    assert_eq!(
        read(&scratch, "venue.toml").1.building.scenery.materials[0].surface,
        Surface::Textured
    );

    let render =
        "render --venue venue.toml --pack few.pack --size 160x90 --camera 0,9,0.01:0,0,0:58.7";
    scratch.run(&format!("{render} --out stripes.png")).fails(2, &["stripes.png", "replace"]);
    scratch.run("venue check venue.toml --plot stripes.png").fails(2, &["stripes.png", "replace"]);
    scratch.run(&format!("{render} --out open.png --validate")).succeeds();
    let open = scratch.picture("open.png");
    let is_green = |stripe: usize| {
        let [_, green, blue] = open.pixels[45 * 160 + 10 + 20 * stripe];
        green > blue
    };
    assert_eq!([0, 1, 2, 3, 4, 5, 6, 7].map(is_green), [[true, false]; 4].as_flattened());

    lay(&mut file, vec3(0.0, 10.0, 0.0), [80.0, 80.0]);
    scratch.write("hall.glb", file.glb());
    scratch.run(&format!("{render} --out roofed.png")).succeeds();
    let light = |name| scratch.picture(name).pixels.iter().map(|it| u32::from(it[1])).sum::<u32>();
    let [roofed, open] = ["roofed.png", "open.png"].map(light);
    // These are sRGB values, in which half the light is about 0.73 as much.
    assert!(5 * roofed < 4 * open, "{roofed} against {open}");
}

#[test]
fn an_fbx_file_is_read_in_its_own_unit_with_each_node_that_shows_a_mesh() {
    let node = |row: usize| {
        let place = format!("0,{},{}", 100 + 50 * row, -1050 - 100 * row as i32);
        format!(
            "Model: {}, \"Model::tread\", \"Mesh\" {{\nProperties70: {{\n\
             P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",{place}\n}}\n}}\n",
            10 + row
        )
    };
    let link = |row: usize| format!("C: \"OO\",{0},0\nC: \"OO\",1,{0}\n", 10 + row);
    let (nodes, links): (String, String) = (0..ROWS).map(|row| (node(row), link(row))).unzip();
    let text = format!(
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {{\n FBXVersion: 7400\n}}\nGlobalSettings: {{\n\
         Properties70: {{\n P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",1\n}}\n}}\nObjects: {{\n\
         Geometry: 1, \"Geometry::tread\", \"Mesh\" {{\nVertices: *12 {{\n\
         a: -600,0,-50,-600,0,50,600,0,50,600,0,-50\n}}\nPolygonVertexIndex: *4 {{\n a: 0,1,2,-4\n}}\n}}\n\
         {nodes}}}\nConnections: {{\n{links}}}\n"
    );
    let scratch = folder(&hall(), "model = 'hall.fbx'");
    scratch.write("hall.fbx", text);
    let ImportedBuilding { building, report, .. } = read(&scratch, "venue.toml").1;
    assert_eq!((report.triangles, report.seats_on_floor), (2 * ROWS, 1.0));
    assert_eq!(height_at(&building.scenery, 5.9, -13.5), Some(2.5));
}

#[test]
fn a_model_that_cannot_be_used_is_refused_with_its_file_and_the_cause() {
    let check = "venue check venue.toml";
    for (model, words) in [
        ("model = 'none.glb'", ["venue.toml", "none.glb"]),
        ("model = 'venue.toml'", ["cannot use its model", "no glTF, GLB or FBX"]),
        ("model = 3", ["line 2", "name a file"]),
        ("model = { file = 'hall.glb', unit = 'm' }", ["line 2", "unknown field `unit`"]),
        ("model = { file = 'hall.glb', units = 'yd' }", ["line 2", "`yd` is no unit"]),
        ("model = { file = 'hall.glb', scale = 0 }", ["line 2", "scale"]),
        ("model = { file = 'hall.glb', scale = 10000 }", ["hall.glb", "limit of 100000 metres"]),
    ] {
        folder(&hall(), model).run(check).fails(1, &words);
    }
    folder(&square(), MODEL).run(check).fails(1, &["hall.glb", "it has no mesh"]);

    let mut file = hall();
    file.texture(0, json!({ "uri": "../stripes.png" }));
    folder(&file, MODEL).run(check).fails(1, &["hall.glb", "outside its own folder"]);

    let mut file = hall();
    let many = file.floats("VEC3", vec![0.0; 3 * 500_001]);
    let attributes = json!({ "attributes": { "TRANSLATION": many } });
    file.json["nodes"][0]["extensions"] = json!({ "EXT_mesh_gpu_instancing": attributes });
    folder(&file, MODEL).run(check).fails(1, &["hall.glb", "limit of 500000 placed parts"]);
}
