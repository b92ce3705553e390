//! Cloth and boards, each in its grip's own space.

use glam::{Vec3, vec3};

use crate::figure::{Mesh, Panel};
use crate::people::sculpt::{
    Finish, Point, Print, Skin, Surface, joined, lerp, ramp, share, two_sided,
};
use crate::people::tiles::{Fabric, Texture};
use crate::people::wardrobe::Slot;
use crate::skeleton::{Bone, Grip};

/// Art is drawn this much larger than its surface, so that no clear margin shows.
const BLEED: f32 = 1.02;

pub fn flag(grip: &Grip) -> Mesh {
    const SIZE: [usize; 2] = [3, 10];
    let (top, length) = (grip.max.y - 0.01, grip.max.z);
    let print = Print {
        panel: Panel::Flag,
        centre: vec3(0.0, 0.5 * (top + Grip::FLAG_HEM), 0.5 * length),
        across: Vec3::Z * length * BLEED,
        down: Vec3::Y * (Grip::FLAG_HEM - top) * BLEED,
    };
    let chain = [(0.0, grip.bone), (0.12, Bone::FLAG_1), (0.5, Bone::FLAG_2), (0.83, Bone::FLAG_3)];
    let finish = Finish::new(Slot::Primary, Texture::Matte).printed(Some(print));
    let cloth = Surface::sheet(SIZE, finish, |row, column| {
        let (u, v) = (share(column, SIZE[1] - 1), share(row, SIZE[0] - 1));
        let ripple = 0.012 * u.sqrt() * (11.0 * u - 2.0 * v).sin();
        let place = vec3(ripple, lerp(top, Grip::FLAG_HEM, v), u * length);
        Point::new(place, Skin::along(&chain, u)).uv(u, v)
    });
    let pole = [[grip.max.y, 0.0], [top, 0.008], [grip.min.y, 0.007], [grip.min.y, 0.0]];
    let pole =
        Surface::lathe(&pole, 4, grip.bone.into(), |_| Finish::new(Slot::White, Texture::Plastic));
    joined([two_sided(cloth.mesh()), pole.mesh()])
}

pub fn towel(grip: &Grip) -> Mesh {
    const SIZE: [usize; 2] = [5, 8];
    let (from, to) = (grip.min.y, grip.max.y);
    let print = Print {
        panel: Panel::Towel,
        centre: Vec3::Y * 0.5 * (from + to),
        across: Vec3::Y * (to - from) * BLEED,
        down: Vec3::Z * 2.0 * grip.max.z * BLEED,
    };
    let chain =
        [(0.03, grip.bone), (0.12, Bone::TOWEL_1), (0.2, Bone::TOWEL_1), (0.36, Bone::TOWEL_2)];
    let finish = Finish::new(Slot::Primary, Texture::Sleeve(Fabric::Cotton)).printed(Some(print));
    let cloth = Surface::sheet(SIZE, finish, |row, column| {
        let (u, v) = (share(column, SIZE[1] - 1), share(row, SIZE[0] - 1));
        let y = lerp(from, to, u);
        let spread = lerp(0.14, 1.0, ramp(0.02, 0.26, y.abs()));
        let pleat = [0.012, -0.012][row % 2] * (1.25 - spread);
        let place = vec3(pleat, y, (2.0 * v - 1.0) * grip.max.z * spread);
        Point::new(place, Skin::along(&chain, y)).uv(v, u)
    });
    two_sided(cloth.mesh())
}

pub fn scarf(grip: &Grip) -> Mesh {
    const SIZE: [usize; 2] = [3, 13];
    let size = grip.max - grip.min;
    let print = Print {
        panel: Panel::Towel,
        centre: grip.min.midpoint(grip.max),
        across: Vec3::Y * size.y * BLEED,
        // The scarf is a strip across the middle of its panel.
        down: Vec3::Z * size.y * BLEED,
    };
    let chain =
        [(0.03, grip.bone), (0.12, Bone::TOWEL_1), (0.18, Bone::TOWEL_1), (0.42, Bone::TOWEL_2)];
    let finish = Finish::new(Slot::Primary, Texture::Sleeve(Fabric::Knit)).printed(Some(print));
    let cloth = Surface::sheet(SIZE, finish, |row, column| {
        let (u, v) = (share(column, SIZE[1] - 1), share(row, SIZE[0] - 1));
        let (y, ripple) = (grip.min.y + size.y * u, grip.max.x * (14.0 * u + 2.0 * v).sin());
        Point::new(vec3(ripple, y, grip.min.z + size.z * v), Skin::along(&chain, y)).uv(v, u)
    });
    two_sided(cloth.mesh())
}

pub fn placard(grip: &Grip) -> Mesh {
    let size = (grip.max - grip.min) * BLEED;
    let (across, down) = (Vec3::X * size.x, Vec3::NEG_Y * size.y);
    let print = Print { panel: Panel::Placard, centre: Vec3::ZERO, across, down };
    board(grip, Finish::new(Slot::White, Texture::Matte).printed(Some(print)))
}

pub fn card(grip: &Grip) -> Mesh {
    board(grip, Finish::new(Slot::Card, Texture::Matte))
}

/// Two triangles a side, which every LOD can afford.
fn board(grip: &Grip, finish: Finish) -> Mesh {
    let front = Surface::sheet([2, 2], finish, |row, column| {
        let place = vec3([grip.min.x, grip.max.x][column], [grip.max.y, grip.min.y][row], 0.0);
        Point::new(place, grip.bone).uv(column as f32, row as f32)
    });
    two_sided(front.mesh())
}
