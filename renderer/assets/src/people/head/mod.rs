//! Heads, in head heights from the point between the ears at eye level.

mod beard;
mod ear;
mod eye;
pub mod faces;
mod glasses;
mod mouth;
mod skull;

use glam::{Affine3A, Vec3};

pub use beard::Beard;
pub use faces::Face;
pub use glasses::Glasses;
pub use skull::{MOUTH_Y, Skull};

use super::sculpt::{Finish, Point, Surface, both_sides, joined, placed};
use super::tiles::Texture;
use super::wardrobe::{Look, Slot};
use crate::figure::Mesh;
use crate::skeleton::Skeleton;

/// The grid's rows, from the crown down.
const ROWS: [f32; 27] = [
    0.5, 0.485, 0.44, 0.37, 0.29, 0.225, 0.17, 0.118, 0.06, 0.0, -0.05, -0.095, -0.118, -0.138,
    -0.157, -0.174, -0.19, -0.212, -0.248, MOUTH_Y, -0.33, -0.375, -0.41, -0.445, -0.475, -0.497,
    -0.505,
];
/// The grid's columns on the left side, in degrees: dense at the nose.
const COLUMNS: [f32; 20] = [
    0.0, 3.0, 6.2, 9.6, 13.2, 17.5, 22.5, 28.5, 35.0, 42.0, 50.0, 59.0, 69.0, 80.0, 92.0, 106.0,
    122.0, 140.0, 160.0, 180.0,
];
/// The rows and the left side's columns that bound each opening.
const EYE_HOLE: [[usize; 2]; 2] = [[7, 11], [2, 10]];
const MOUTH_HOLE: [[usize; 2]; 2] = [[17, 21], [0, 9]];

/// A mesh in the head's space, in the rest pose.
pub fn on_head(mesh: Mesh, skeleton: &Skeleton) -> Mesh {
    let scale = Affine3A::from_scale(Vec3::splat(skeleton.head_height()));
    placed(mesh, Affine3A::from_translation(skeleton.head_centre()) * scale)
}

/// The head with all its features. Scalp is left out where `covered` says that it is hidden.
pub fn head(skull: &Skull, look: &Look, covered: impl Fn(Vec3) -> bool) -> Mesh {
    let finish = Finish::new(Slot::Skin, Texture::Face(skull.face.complexion));
    let place = |row: usize, column: usize| skull.at(COLUMNS[column].to_radians(), ROWS[row]);
    // Skin under a beard has its colour, for the LODs in which the two cross.
    let point = |[row, column]: [usize; 2]| {
        let bearded = look.beard.is_some_and(|beard| beard.covers(COLUMNS[column], ROWS[row]));
        Point { slot: bearded.then_some(Slot::Shadow), ..skull.skin_point(place(row, column)) }
    };
    let mut left = Surface::default();
    left.grid(
        [ROWS.len(), COLUMNS.len()],
        |row, column| point([row, column]),
        |row, column| {
            let open = [EYE_HOLE, MOUTH_HOLE].iter().any(|&[[top, bottom], [inner, outer]]| {
                (top..bottom).contains(&row) && (inner..outer).contains(&column)
            });
            let hidden = [column, column + 1].iter().all(|&column| covered(place(row + 1, column)));
            (!open && !hidden).then_some(finish)
        },
    );

    let [rows, columns] = EYE_HOLE;
    let rim: Vec<_> = Surface::rim(rows, columns).iter().map(|&(at, to)| (point(at), to)).collect();
    left.add(&eye::socket(skull, &rim, finish));

    // The mouth's hole spans both sides, and only the left half of its rim is needed.
    let [rows, [_, reach]] = MOUTH_HOLE;
    let rim = Surface::rim(rows, [0, 2 * reach]);
    let rim: Vec<_> = (rim[rim.len() / 2..].iter())
        .map(|&([row, column], toward)| (point([row, column - reach]), toward))
        .collect();
    left.add(&mouth::lips(skull, &rim, finish));

    let mut paired = eye::eye(skull, look.iris);
    if look.shows_ears() {
        paired.append(&ear::ear(skull));
        if look.earrings {
            paired.append(&ear::earring(skull));
        }
    }
    let mut head = joined([
        left.with_mirror().mesh(),
        both_sides(paired),
        eye::glints(),
        mouth::teeth_and_tongue(skull),
        look.beard.map(|beard| beard.mesh(skull)).unwrap_or_default(),
        look.glasses.map(|glasses| glasses.mesh(skull)).unwrap_or_default(),
    ]);
    skull.lengthen(&mut head);
    head
}
