//! Solid things that are held in a fist, each in its grip's own space.

use glam::{Affine3A, Vec3, vec3};

use crate::figure::Mesh;
use crate::people::sculpt::{Finish, Point, Ring, Surface, joined, placed, share};
use crate::people::tiles::Texture;
use crate::people::wardrobe::Slot;
use crate::skeleton::Grip;

const fn plastic(slot: Slot) -> Finish {
    Finish::new(slot, Texture::Plastic)
}

pub fn megaphone(grip: &Grip) -> Mesh {
    const PROFILE: [[f32; 2]; 9] = [
        [0.06, 0.0],
        [0.236, 0.053],
        [0.24, 0.060],
        [0.205, 0.054],
        [0.175, 0.049],
        [0.03, 0.025],
        [-0.05, 0.018],
        [-0.08, 0.024],
        [-0.06, 0.0],
    ];
    let band = |row| plastic(if matches!(row, 3 | 6) { Slot::Secondary } else { Slot::Primary });
    Surface::lathe(&PROFILE, 10, grip.bone.into(), band).mesh()
}

pub fn stick(grip: &Grip) -> Mesh {
    const PROFILE: [[f32; 2]; 8] = [
        [0.46, 0.0],
        [0.445, 0.028],
        [0.40, 0.036],
        [0.33, 0.036],
        [0.11, 0.035],
        [0.04, 0.022],
        [-0.055, 0.024],
        [-0.07, 0.0],
    ];
    let band = |row| plastic(if row == 2 { Slot::Secondary } else { Slot::Primary });
    Surface::lathe(&PROFILE, 7, grip.bone.into(), band).mesh()
}

pub fn cup(grip: &Grip) -> Mesh {
    paper_cup(grip, 12)
}

pub(super) fn paper_cup(grip: &Grip, sides: usize) -> Mesh {
    const PROFILE: [[f32; 2]; 7] = [
        [0.085, 0.0],
        [0.084, 0.043],
        [0.074, 0.044],
        [0.060, 0.041],
        [-0.030, 0.034],
        [-0.060, 0.031],
        [-0.060, 0.0],
    ];
    let band = |row| plastic(if row == 3 { Slot::Primary } else { Slot::White });
    Surface::lathe(&PROFILE, sides, grip.bone.into(), band).mesh()
}

pub fn hot_dog(grip: &Grip) -> Mesh {
    /// A rounded rod: the share of its length, and of its radius.
    const ROD: [[f32; 2]; 5] = [[1.0, 0.0], [0.96, 0.75], [0.8, 1.0], [0.06, 0.95], [0.0, 0.0]];
    const BREAD: Vec3 = vec3(0.72, 0.42, 0.16);
    const SAUSAGE: Vec3 = vec3(0.42, 0.08, 0.04);
    const MUSTARD: Vec3 = vec3(0.9, 0.6, 0.02);
    let food = Finish::new(Slot::White, Texture::Skin);
    let point = |place, tint| Point { tint, ..Point::new(place, grip.bone) };
    let rod = |x: f32, z: f32, top: f32, radius: f32, tint: Vec3| {
        let rings = ROD.map(|[along, girth]| {
            Ring::round(point(vec3(x, -0.06 + (top + 0.06) * along, z), tint), radius * girth)
        });
        Surface::tube(&rings, (5, 0.0), |_| Vec3::X, food).mesh()
    };
    let squiggle: Vec<Point> = (0..5)
        .map(|step| vec3(0.022, 0.105 - 0.08 * share(step, 4), [0.005, -0.005][step % 2]))
        .map(|place| point(place, MUSTARD))
        .collect();
    joined([
        rod(-0.004, 0.012, 0.10, 0.018, BREAD),
        rod(-0.004, -0.012, 0.10, 0.018, BREAD),
        rod(0.009, 0.0, 0.12, 0.013, SAUSAGE),
        Surface::cord(&squiggle, 0.0035, Vec3::X, food).mesh(),
    ])
}

pub fn phone(grip: &Grip) -> Mesh {
    phone_with(grip, Finish::new(Slot::White, Texture::Screen))
}

/// A phone with its screen and its torch on.
pub fn phone_light(grip: &Grip) -> Mesh {
    /// The screen's brightness beside the torch's.
    const SCREEN: f32 = 0.06;
    const TORCH_RADIUS: f32 = 0.011;
    let mut phone = phone_with(grip, Finish::new(Slot::Light, Texture::Screen));
    let screen = phone.vertices.iter_mut().filter(|vertex| vertex.slot == Slot::Light as u8);
    screen.for_each(|vertex| vertex.tint *= SCREEN);
    let torch = Point::new(vec3(grip.min.x, grip.max.y - 0.016, 0.016), grip.bone);
    let radii = vec3(0.7, 1.0, 1.0) * TORCH_RADIUS;
    joined([phone, Surface::ball(torch, radii, [2, 4], plastic(Slot::Light)).mesh()])
}

fn phone_with(grip: &Grip, screen: Finish) -> Mesh {
    let (size, centre) = (grip.max - grip.min, 0.5 * (grip.min + grip.max));
    let turn = Affine3A::from_translation(centre) * Affine3A::from_rotation_y(90f32.to_radians());
    placed(slab(grip, vec3(size.z, size.y, size.x), screen, plastic(Slot::Accent)), turn)
}

/// A box about the origin whose +Z side is `front`.
pub(super) fn slab(grip: &Grip, size: Vec3, front: Finish, rest: Finish) -> Mesh {
    let sides = [
        (Vec3::Z, Vec3::Y),
        (Vec3::NEG_Z, Vec3::Y),
        (Vec3::X, Vec3::Y),
        (Vec3::NEG_X, Vec3::Y),
        (Vec3::Y, Vec3::Z),
        (Vec3::NEG_Y, Vec3::Z),
    ];
    joined(sides.map(|(out, up)| {
        let side =
            Surface::sheet([2, 2], if out == Vec3::Z { front } else { rest }, |row, column| {
                let (u, v) = (column as f32, row as f32);
                let corner = 0.5 * out + up.cross(out) * (u - 0.5) + up * (0.5 - v);
                Point::new(corner * size, grip.bone).uv(u, v)
            });
        side.mesh()
    }))
}
