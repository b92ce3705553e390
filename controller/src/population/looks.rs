//! Gives each person a model and a palette that nobody near them has.

use std::collections::HashMap;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::catalogue::{Age, Catalogue, Group, Model, ModelId};
use crate::random::Random;

/// No model and palette repeat within this distance and, where there are enough, no model does.
pub const NEAR: f32 = 3.05;
/// No model repeats within this distance, which takes in the seats all round and across an aisle.
const BESIDE: f32 = 2.05;

#[derive(Clone, Copy)]
struct Dressed {
    position: Vec2,
    model: ModelId,
    palette: u8,
}

/// Dresses people one after another, each against those before them.
pub struct ModelPicker<'a> {
    pub(super) models: &'a [Model],
    /// For each wish, the models to try: those that fit it, then ever looser ones.
    pools: HashMap<(Group, Age), [Vec<ModelId>; 5]>,
    /// Everyone so far, in squares of side [`NEAR`].
    cells: HashMap<IVec2, Vec<Dressed>>,
    nearby: Vec<Dressed>,
    /// By model: the distance to its nearest wearer, or [`NEAR`].
    clearance: Vec<f32>,
}

impl<'a> ModelPicker<'a> {
    pub fn new(catalogue: &'a Catalogue) -> Self {
        let (models, clearance) = (&catalogue.models, vec![NEAR; catalogue.models.len()]);
        Self { models, pools: HashMap::new(), cells: HashMap::new(), nearby: Vec::new(), clearance }
    }

    pub fn dress(
        &mut self,
        seat: Vec3,
        group: Group,
        age: Age,
        random: &mut Random,
    ) -> (ModelId, u8) {
        let position = seat.xz();
        self.look_around(position);
        let model = self.pick_model(group, age, random);
        let palette = self.pick_palette(model, position, random);
        self.remember(seat, model, palette);
        (model, palette)
    }

    /// Notes that the person in this seat looks so.
    pub fn remember(&mut self, seat: Vec3, model: ModelId, palette: u8) {
        let position = seat.xz();
        self.cells.entry(cell_of(position)).or_default().push(Dressed { position, model, palette });
    }

    fn look_around(&mut self, position: Vec2) {
        let cell = cell_of(position);
        for other in self.nearby.drain(..) {
            self.clearance[other.model.index()] = NEAR;
        }
        let around = (-1..=1).flat_map(|x| (-1..=1).map(move |y| cell + IVec2::new(x, y)));
        for other in around.filter_map(|cell| self.cells.get(&cell)).flatten() {
            let distance = other.position.distance(position);
            if distance < NEAR {
                let clearance = &mut self.clearance[other.model.index()];
                *clearance = clearance.min(distance);
                self.nearby.push(*other);
            }
        }
    }

    fn pick_model(&mut self, group: Group, age: Age, random: &mut Random) -> ModelId {
        let pools =
            self.pools.entry((group, age)).or_insert_with(|| pools(self.models, group, age));
        let clearance = |model: &ModelId| self.clearance[model.index()];
        let has_free_palette = |model: &ModelId| {
            let wearers = self.nearby.iter().filter(|other| other.model == *model);
            wearers.count() < self.models[model.index()].palettes.into()
        };
        let mut farthest = (-1.0, ModelId(0));
        for pool in pools.iter() {
            if let Some(&model) = random.weighted(pool, |model| f32::from(clearance(model) >= NEAR))
            {
                return model;
            }
            let fits =
                |model: &ModelId| f32::from(clearance(model) >= BESIDE && has_free_palette(model));
            if let Some(&model) = random.weighted(pool, fits) {
                return model;
            }
            for model in pool.iter().filter(|model| clearance(model) > 0.0) {
                let room = clearance(model) + 0.05 * random.unit();
                farthest = if room > farthest.0 { (room, *model) } else { farthest };
            }
        }
        farthest.1
    }

    /// A palette that no wearer of the model nearby has, or else the one worn farthest away.
    fn pick_palette(&self, model: ModelId, position: Vec2, random: &mut Random) -> u8 {
        let count = usize::from(self.models[model.index()].palettes);
        let first = random.below(count);
        let clearance = |palette: u8| {
            let twins =
                self.nearby.iter().filter(|other| (other.model, other.palette) == (model, palette));
            twins.map(|twin| twin.position.distance(position)).fold(NEAR, f32::min)
        };
        let palettes = (0..count).map(|step| ((first + step) % count) as u8);
        let free = palettes.clone().find(|&palette| clearance(palette) >= NEAR);
        free.or_else(|| palettes.max_by(|&a, &b| clearance(a).total_cmp(&clearance(b))))
            .unwrap_or(0)
    }
}

fn cell_of(position: Vec2) -> IVec2 {
    (position / NEAR).floor().as_ivec2()
}

fn pools(models: &[Model], group: Group, age: Age) -> [Vec<ModelId>; 5] {
    let pool = |fits: &dyn Fn(&Model) -> bool| -> Vec<ModelId> {
        (0..).map(ModelId).zip(models).filter(|(_, model)| fits(model)).map(|(id, _)| id).collect()
    };
    let is_staff = |model: &Model| matches!(model.group, Group::Vendor | Group::Guard);
    let only_staff = models.iter().all(is_staff);
    [
        pool(&|model| model.group == group && model.age == age),
        pool(&|model| model.group == Group::Casual && model.age == age),
        pool(&|model| model.group == group && model.age == Age::Adult),
        pool(&|model| model.group == Group::Casual),
        pool(&|model| only_staff || !is_staff(model)),
    ]
}
