//! Characters from files. Each test writes a small one with one kind of oddity.

mod bvh;
mod capture;
mod clips;
mod command;
pub mod contact;
mod cut_outs;
mod doll;
mod exporters;
mod fbx;
pub mod gltf;
mod joints;
mod limits;
mod meshes;
mod patterns;
mod proportions;
mod refusals;
mod skeletons;
mod surfaces;
mod textures;
mod valid_files;

use std::sync::LazyLock;

use glam::Vec3;
use stadium_assets::bake::Source;
use stadium_assets::figure::{Figure, Triangle, Vertex};
use stadium_assets::import::{Import, Request};
use stadium_assets::skeleton::{Bone, Side, Skeleton};
use stadium_controller::catalogue::ModelId;
use stadium_tests::Scratch;

use self::doll::Doll;
use self::gltf::Gltf;

/// Reads a folder, with its `cast.toml` if it has one.
fn read(scratch: &Scratch) -> Import {
    let mut request = Request::new([scratch.path("")]);
    request.manifest = Some(scratch.path("cast.toml")).filter(|path| path.exists());
    Import::read(&request, &|_| {}).unwrap_or_else(|refusal| panic!("{refusal}"))
}

/// A folder with `doll.glb` and, if there are any, these lines about it in `cast.toml`.
fn folder(file: &Gltf, manifest: &str) -> Scratch {
    let scratch = Scratch::default();
    scratch.write("doll.glb", file.glb());
    if !manifest.is_empty() {
        scratch.write("cast.toml", format!("[[character]]\nfile = 'doll.glb'\n{manifest}"));
    }
    scratch
}

/// The one character of a folder, before it is baked.
struct Person {
    import: Import,
    figure: Figure,
    skeleton: Skeleton,
}

impl Person {
    #[track_caller]
    fn in_folder(scratch: &Scratch) -> Self {
        Self::first_of(read(scratch))
    }

    #[track_caller]
    fn first_of(import: Import) -> Self {
        assert!(import.refusals().is_empty(), "{}", import.refusals()[0]);
        let figure = import.source().figure(ModelId(0));
        let skeleton = import.source().skeletons()[figure.skeleton].clone();
        Self { import, figure, skeleton }
    }

    #[track_caller]
    fn of(file: &Gltf) -> Self {
        Self::in_folder(&folder(file, ""))
    }

    fn corners(&self, object: u8) -> impl Iterator<Item = (&Triangle, &Vertex)> {
        let mesh = &self.figure.mesh;
        let triangles = mesh.triangles.iter().filter(move |triangle| triangle.object == object);
        triangles.flat_map(|t| t.corners.map(|corner| (t, &mesh.vertices[corner as usize])))
    }

    /// The body's corners that mostly move with a bone.
    fn on(&self, bone: Bone) -> impl Iterator<Item = (&Triangle, &Vertex)> {
        self.corners(0).filter(move |(_, vertex)| vertex.bones[0] == bone.0)
    }

    /// Asserts that its joints and its flesh are where the plain doll's are, with faces outward.
    #[track_caller]
    fn is_the_doll(&self) {
        static PLAIN: LazyLock<Person> = LazyLock::new(|| Person::of(&Gltf::of(&Doll::default())));
        let plain = &*PLAIN;
        let limbs = [Bone::HEAD, Bone::UPPER_ARM_L, Bone::FOREARM_L, Bone::HAND_L, Bone::SHIN_L];
        for bone in limbs.into_iter().flat_map(|bone| Side::BOTH.map(|side| bone.on(side))) {
            let (is, should) = (self.skeleton[bone], plain.skeleton[bone]);
            assert!(is.distance(should) < 0.002, "{} is at {is}, not {should}", bone.name());
        }
        assert_eq!(self.corners(0).count(), plain.corners(0).count());
        for ((triangle, is), (_, should)) in self.corners(0).zip(plain.corners(0)) {
            let near = |(_, other): (_, &Vertex)| other.position.distance(is.position) < 0.015;
            assert!(plain.corners(0).any(near), "a vertex is at {}", is.position);
            let [a, b, c]: [Vec3; 3] =
                triangle.corners.map(|at| self.figure.mesh.vertices[at as usize].position);
            let facing = (b - a).cross(c - a).normalize();
            assert!(facing.dot(is.normal) > 0.9 && facing.dot(should.normal) > 0.9);
        }
    }
}
