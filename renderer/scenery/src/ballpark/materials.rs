//! What the ballpark is made of.

use stadium_controller::venue::Appearance;

use crate::{Material, MaterialId, Surface};

const fn plain(colour: [u8; 3], roughness: f32) -> Material {
    Material::new(colour, roughness)
}

const fn surfaced(surface: Surface, colour: [u8; 3], roughness: f32) -> Material {
    let mut material = plain(colour, roughness);
    material.surface = surface;
    material
}

const fn metal(colour: [u8; 3], roughness: f32) -> Material {
    let mut material = plain(colour, roughness);
    material.metallic = 1.0;
    material
}

const fn lamp(colour: [u8; 3], emissive: f32) -> Material {
    let mut material = glowing(plain(colour, 0.4), emissive);
    material.lamp = true;
    material
}

const fn glowing(mut material: Material, emissive: f32) -> Material {
    material.emissive = emissive;
    material
}

const fn glazed(mut material: Material) -> Material {
    material.roughness = 0.15;
    material
}

const fn line(colour: [u8; 3]) -> Material {
    let mut material = plain(colour, 0.9);
    material.is_line = true;
    material
}

const WHITE: [u8; 3] = [255; 3];

macro_rules! materials {
    ($($name:ident = $material:expr;)+) => {
        /// A row of the table of materials.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Finish {
            $($name,)+
        }

        /// In the order of [`Finish`].
        pub const MATERIALS: &[Material] = &[$($material,)+];
    };
}

materials! {
    Grass = surfaced(Surface::Grass, [70, 106, 42], 0.9);
    Dirt = surfaced(Surface::Dirt, [152, 108, 76], 0.95);
    Clay = surfaced(Surface::Dirt, [134, 86, 56], 0.95);
    Track = surfaced(Surface::Dirt, [122, 82, 60], 0.95);
    Acrylic = plain([44, 92, 150], 0.8);
    Chalk = surfaced(Surface::Concrete, [226, 220, 208], 0.9);
    WhiteLine = line([226, 220, 208]);
    BlackLine = line([20, 21, 24]);

    Concrete = surfaced(Surface::Concrete, [146, 143, 136], 0.9);
    Step = surfaced(Surface::Concrete, [164, 160, 152], 0.9);
    Floor = surfaced(Surface::Slabs, [158, 152, 142], 0.7);
    // The renderer has no lamps, so indoor surfaces glow a little.
    IndoorFloor = glowing(surfaced(Surface::Slabs, [134, 128, 120], 0.4), 0.16);
    Plaster = plain([214, 208, 194], 0.85);
    IndoorPlaster = glowing(plain([214, 204, 184], 0.85), 0.07);
    Ceiling = surfaced(Surface::Slabs, [150, 150, 148], 0.85);
    Brick = surfaced(Surface::Bricks, [134, 68, 50], 0.9);
    Padding = surfaced(Surface::Panels, [22, 66, 52], 0.6);
    Fascia = surfaced(Surface::Panels, [22, 36, 62], 0.5);
    Roof = surfaced(Surface::Panels, [122, 130, 132], 0.5);
    Cladding = surfaced(Surface::Panels, [74, 104, 98], 0.5);
    Nosing = plain([214, 190, 96], 0.8);
    Steel = plain([34, 62, 56], 0.45);
    Rail = metal([190, 194, 198], 0.4);
    Red = plain([168, 36, 34], 0.5);
    Yellow = plain([240, 196, 30], 0.6);
    Black = plain([20, 21, 24], 0.6);
    Timber = plain([196, 156, 104], 0.45);

    Plastic = surfaced(Surface::Tinted, WHITE, 0.4);
    Cloth = surfaced(Surface::Tinted, WHITE, 0.85);
    Skin = surfaced(Surface::Tinted, WHITE, 0.6);
    Print = surfaced(Surface::Picture, WHITE, 0.85);
    Helmet = surfaced(Surface::Tinted, WHITE, 0.22);
    White = plain([226, 226, 222], 0.7);
    Hair = plain([44, 32, 26], 0.7);
    Lips = plain([128, 70, 60], 0.6);
    Leather = plain([112, 64, 32], 0.6);
    Orange = plain([214, 100, 28], 0.6);

    Sign = surfaced(Surface::Picture, WHITE, 0.6);
    Screen = glowing(surfaced(Surface::Picture, WHITE, 0.9), 1.0);
    Floodlight = lamp([255, 250, 236], 30.0);
    CeilingLight = glowing(plain([255, 240, 214], 0.5), 4.0);
    MagentaLamp = glowing(plain([255, 40, 170], 0.5), 6.0);
    CyanLamp = glowing(plain([40, 200, 255], 0.5), 6.0);
    LitInterior = glowing(plain([226, 190, 136], 0.8), 0.5);

    Land = surfaced(Surface::Concrete, [92, 106, 76], 0.95);
    Lawn = surfaced(Surface::Dirt, [72, 100, 52], 0.95);
    Paving = surfaced(Surface::Concrete, [136, 130, 122], 0.9);
    Asphalt = surfaced(Surface::Concrete, [74, 76, 80], 0.9);
    Glass = plain([58, 78, 98], 0.25);
    Window = glazed(lamp([66, 56, 42], 7.0));
    LitWindow = lamp([150, 136, 108], 2.5);
    Bark = plain([72, 54, 40], 0.9);
    // It is what folds.
    Pan = surfaced(Surface::Tinted, [236, 236, 236], 0.4);
}

/// [`MATERIALS`], in a venue's own colours.
pub fn of(appearance: &Appearance) -> Vec<Material> {
    let mut materials = MATERIALS.to_vec();
    for finish in [Finish::Padding, Finish::Cladding, Finish::Steel] {
        let colour = &mut materials[finish as usize].colour;
        *colour = appearance.wall_colour.unwrap_or(*colour);
    }
    if let Some(colour) = appearance.facade_colour {
        materials[Finish::Brick as usize] = surfaced(Surface::Panels, colour, 0.6);
    }
    materials
}

impl Finish {
    pub fn material(self) -> Material {
        MATERIALS[self as usize]
    }
}

impl From<Finish> for MaterialId {
    fn from(finish: Finish) -> Self {
        Self(finish as u32)
    }
}
