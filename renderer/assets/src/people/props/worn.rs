//! Props that are worn: the poncho and the vendor's tray.

use glam::{Affine3A, Vec3, vec3};

use super::held::{paper_cup, slab};
use crate::figure::{Mesh, Panel};
use crate::people::body::Physique;
use crate::people::clothes::{Cut, Top, cuts};
use crate::people::hair::Hair;
use crate::people::head::on_head;
use crate::people::sculpt::{Finish, Point, Print, Ring, Surface, both_sides, joined, placed};
use crate::people::tiles::{Fabric, Texture};
use crate::people::wardrobe::Slot;
use crate::skeleton::{Bone, Grip};

/// In the rest pose. It bends with the same weights as the top beneath it, and its hood is up if the
/// hair allows.
pub fn poncho(physique: &Physique, hair: &Hair) -> Mesh {
    // One size fits all.
    let cut = Cut { ease: cuts::PONCHO.ease / physique.fit, ..cuts::PONCHO };
    let top = Top { physique, cut: &cut, fabric: Fabric::Nylon, player: Panel::BackA };
    let hood = match hair.hood_over(Finish::new(Slot::Poncho, Texture::Sleeve(Fabric::Nylon))) {
        Some(hood) => on_head(hood, physique.skeleton),
        None => physique.to_rest(top.cut.collar.mesh(&top)),
    };
    let mut mesh = joined([physique.to_rest(top.shell(24, 5)), hood]);
    mesh.vertices.iter_mut().for_each(|vertex| vertex.slot = Slot::Poncho as u8);
    mesh
}

/// In its grip's space: a crate of drinks.
pub fn tray(grip: &Grip) -> Mesh {
    let size = vec3(2.0 * grip.max.x, -grip.min.y, grip.max.z);
    let sides = Finish::new(Slot::Primary, Texture::Plastic);
    let logo = Print::upright(Panel::ShirtLogo, Vec3::ZERO, size.y, 1.0);
    let body = slab(grip, size, sides.printed(Some(logo)), sides);
    let body = placed(body, Affine3A::from_translation(vec3(0.0, -0.5 * size.y, 0.5 * size.z)));
    let cups = (0..8).map(|cup| {
        let place = vec3(0.1 * (cup % 4) as f32 - 0.15, -0.005, 0.08 + 0.12 * (cup / 4) as f32);
        placed(paper_cup(grip, 7), Affine3A::from_translation(place))
    });
    joined(cups.chain([body]))
}

/// In the body's unit: from the tray's sides, over the shoulders and down the back.
pub fn strap(physique: &Physique) -> Mesh {
    /// Degrees round the trunk, and y.
    const OVER: [[f32; 2]; 6] =
        [[38.0, 0.92], [42.0, 0.968], [90.0, 0.997], [142.0, 0.968], [156.0, 0.90], [180.0, 0.80]];
    let corner = vec3(Grip::TRAY.max.x - 0.01, -0.01, 0.12);
    let hook = Grip::TRAY.to_rest(physique.skeleton).transform_point3(corner) / physique.size;
    let over = OVER.map(|[degrees, y]| {
        let place = physique.trunk(degrees.to_radians(), y, 0.018);
        Point::new(place, physique.trunk_skin(place))
    });
    let path = [Point::new(hook, Bone::CHEST)].into_iter().chain(over);
    let rings: Vec<Ring> = path.map(|centre| Ring::new(centre, 0.003, 0.012)).collect();
    let out = |centre: Vec3| (centre - Vec3::Y * 0.88).with_x(0.0);
    both_sides(Surface::tube(&rings, (4, 0.1), out, Finish::new(Slot::Dark, Texture::Matte)).mesh())
}
