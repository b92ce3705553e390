//! `stadium export`, read back with the `gltf` crate.

use glam::Vec3;
use stadium_controller::Catalogue;
use stadium_tests::Scratch;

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
