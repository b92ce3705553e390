//! The props, each under its object id.

mod held;
mod printed;
mod worn;

use stadium_controller::catalogue::{Prop, PropSet};

use super::body::Physique;
use super::hair::Hair;
use super::sculpt::{joined, placed};
use crate::figure::Mesh;
use crate::skeleton::Grip;

/// Those of `known` that are in `set`, in the rest pose.
pub fn props(known: &[Prop], set: PropSet, physique: &Physique, hair: &Hair) -> Mesh {
    let gripped =
        |grip: Grip, make: fn(&Grip) -> Mesh| placed(make(&grip), grip.to_rest(physique.skeleton));

    let carried = known.iter().filter(|prop| set.contains(PropSet::of(prop.object_id)));
    joined(carried.map(|prop| {
        let mut mesh = match prop.name.as_str() {
            "megaphone" => gripped(Grip::MEGAPHONE, held::megaphone),
            "thunder_sticks" => joined(Grip::STICKS.map(|grip| gripped(grip, held::stick))),
            "cup" => gripped(Grip::CUP, held::cup),
            "food" => gripped(Grip::FOOD, held::hot_dog),
            "phone" => gripped(Grip::PHONE, held::phone),
            "phone_light" => gripped(Grip::PHONE_LIGHT, held::phone_light),
            "scarf" => gripped(Grip::SCARF, printed::scarf),
            "flag" => gripped(Grip::FLAG, printed::flag),
            "towel" => gripped(Grip::TOWEL, printed::towel),
            "placard" => gripped(Grip::PLACARD, printed::placard),
            "card" => gripped(Grip::CARD, printed::card),
            "poncho" => worn::poncho(physique, hair),
            "tray" => {
                joined([gripped(Grip::TRAY, worn::tray), physique.to_rest(worn::strap(physique))])
            }
            _ => Mesh::default(),
        };
        mesh.triangles.iter_mut().for_each(|triangle| triangle.object = prop.object_id);
        mesh
    }))
}
