//! The built-in people: a [`Figure`] for each model of each sport's catalogue, made by code.
//!
//! `wardrobe` picks each model's look from tables of faces, hair styles and cuts. `head`, `hair`, `body`,
//! `clothes` and `props` turn that into surfaces with the tools of `sculpt`, and `tiles` paints the
//! textures that they all share.

mod body;
mod clothes;
mod hair;
mod head;
pub(crate) mod occlusion;
#[cfg(feature = "import")]
mod outfit;
mod props;
mod sculpt;
#[cfg(test)]
mod tests;
mod tiles;
mod wardrobe;

use std::sync::LazyLock;

use stadium_controller::Sport;
use stadium_controller::catalogue::{Catalogue, Model};

#[cfg(feature = "import")]
pub(crate) use outfit::Outfit;
pub use tiles::tiles;
#[cfg(feature = "import")]
pub use tiles::{tile_count, tiles_where};

use crate::figure::{Figure, Mesh};
use crate::skeleton::{Build, Skeleton};
use body::Physique;
use clothes::Top;
use hair::Hair;
use head::Skull;
use sculpt::{NameRng, both_sides, joined};
use wardrobe::Look;

/// A sport's catalogue, and its models' looks, which are chosen together so that no two are alike.
fn models_of(sport: Sport) -> &'static (Catalogue, Vec<Look>) {
    static MODELS: LazyLock<[(Catalogue, Vec<Look>); Sport::ALL.len()]> = LazyLock::new(|| {
        Sport::ALL.map(|sport| {
            let catalogue = Catalogue::for_sport(sport);
            let looks = wardrobe::looks(sport, &catalogue.models);
            (catalogue, looks)
        })
    });
    &MODELS[sport as usize]
}

/// The figure of a model on its rest skeleton. Its triangles name rows of [`tiles`].
///
/// `row` is the model's place in the sport's catalogue. A model that is not there gets a look of
/// its own, which follows from its name and row.
pub fn figure(sport: Sport, row: usize, model: &Model, skeleton: &Skeleton) -> Figure {
    let (catalogue, looks) = models_of(sport);
    let look = match catalogue.model(&model.name) {
        Some(id) => looks[id.index()].clone(),
        None => Look::draw(sport, model, row, &mut NameRng::new(&model.name)),
    };
    let physique = Physique::new(skeleton, Build::of(model), look.shape);
    let skull = Skull::new(look.face);
    let hair = Hair { skull: &skull, style: look.hair, hat: look.hat };
    let head = joined([head::head(&skull, &look, |point| hair.covers(point)), hair.mesh()]);
    let mut mesh = joined([head::on_head(head, skeleton), dressed_body(&look, &physique)]);
    occlusion::bake(&mut mesh);
    mesh.append(&props::props(&catalogue.props, model.props, &physique, &hair));
    Figure { mesh, palettes: wardrobe::palettes(model, &look), ..Figure::default() }
}

fn dressed_body(look: &Look, physique: &Physique) -> Mesh {
    let top = Top { physique, cut: look.cut, fabric: look.fabric, player: look.player };
    physique.to_rest(joined([
        top.mesh(),
        look.legwear.mesh(physique, look.cut),
        both_sides(body::bare_arm(physique, top.bare_from())),
        both_sides(body::shoe(physique, look.leather_shoes)),
        if look.watch { body::watch(physique) } else { Mesh::default() },
    ]))
}
