//! One person as the inspector shows them.

use glam::{Quat, Vec3};
use stadium_assets::pack::Pack;
use stadium_assets::skeleton::{BONES, Bone, Pose};
use stadium_controller::catalogue::{Model, Motion, Posture};
use stadium_controller::{
    Catalogue, FaceId, ModelId, MotionId, PatternId, PropSet, Record, SpectatorId,
};

use crate::people::takeover_pixels;

const CARD_COLOUR: [u8; 3] = [250, 200, 40];
/// Coarse enough to skin on the CPU for a whole sheet, and fine enough to keep every prop.
const OUTLINE_LOD: usize = 7;

/// Each number is a row of the pack's catalogue.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Subject {
    pub model: usize,
    pub motion: usize,
    pub face: usize,
    /// On show beside what the motion holds.
    pub prop: Option<usize>,
    pub pattern: usize,
    pub palette: usize,
    pub lod: usize,
    /// From 0 to 1, through both motions.
    pub phase: f32,
    /// In degrees.
    pub yaw: f32,
}

impl Subject {
    pub fn props(&self, catalogue: &Catalogue) -> PropSet {
        catalogue.motions[self.motion].props.with(prop_set(catalogue, self.prop))
    }

    pub fn record(&self, catalogue: &Catalogue, id: usize, position: Vec3) -> Record {
        let mut record = Record {
            position,
            id: SpectatorId(id as u32),
            model: self.model_id(),
            body: [MotionId(self.motion as u16); 2],
            body_phase: [(self.phase * 65535.0) as u16; 2],
            face: [FaceId(self.face as u8); 2],
            face_phase: [(self.phase * 255.0) as u8; 2],
            props: self.props(catalogue),
            palette: self.palette as u8,
            pattern: PatternId(self.pattern as u8),
            card: CARD_COLOUR,
            ..Record::default()
        };
        record.set_yaw_radians(self.yaw.to_radians());
        record
    }

    pub fn turn(&self) -> Quat {
        Quat::from_rotation_y(self.yaw.to_radians())
    }

    pub fn has_seat(&self, catalogue: &Catalogue) -> bool {
        let motion = &catalogue.motions[self.motion];
        motion.from == Posture::Seated || motion.to == Posture::Seated
    }

    /// The middle of the head, and points that outline all that is on show: posed and turned.
    pub fn outline(&self, pack: &Pack) -> (Vec3, Vec<Vec3>) {
        let record = self.record(&pack.catalogue, 0, Vec3::ZERO);
        let body = pack.body_clip(record.model, record.body[0]);
        let face = pack.face_clip(record.model, record.face[0]);
        let pose = Pose::of_record(&record, [&body; 2], [&face; 2], BONES);
        let skeleton = pack.skeleton_of(record.model);
        let place = |bone, point| self.turn() * pose.carry(&skeleton, bone, point);

        let lod = &pack.lods_of(record.model)[OUTLINE_LOD];
        let vertices = pack.skin[lod.first_vertex as usize..][..lod.vertices as usize].iter();
        let shown = vertices.filter(|vertex| record.props.contains(PropSet::of(vertex.object)));
        let points = shown.map(|vertex| place(Bone(vertex.bones[0]), vertex.rest_position()));
        (place(Bone::HEAD, skeleton.head_centre()), points.collect())
    }

    /// What its LOD costs, and when the renderer turns to it.
    pub fn lod_facts(&self, pack: &Pack) -> [String; 3] {
        let (lods, height) = (pack.lods_of(self.model_id()), pack.models[self.model].height);
        let lod = &lods[self.lod];
        let size = takeover_pixels(lods, self.lod, height);
        [
            format!("{} triangles", lod.body_triangles),
            format!("{} bones, {:.1} mm", lod.bones, lod.error * 1000.0),
            size.map_or("at any size".to_owned(), |pixels| format!("under {pixels:.0} px tall")),
        ]
    }

    /// In metres: the size of a pixel when the renderer turns to its LOD.
    pub fn lod_error(&self, pack: &Pack) -> f32 {
        pack.lods_of(self.model_id())[self.lod].error
    }

    fn model_id(&self) -> ModelId {
        ModelId(self.model as u16)
    }
}

pub fn prop_set(catalogue: &Catalogue, prop: Option<usize>) -> PropSet {
    prop.map_or(PropSet::NONE, |prop| PropSet::of(catalogue.props[prop].object_id))
}

/// The motion that best shows a prop: one that holds it, standing if there is one.
pub fn motion_for(catalogue: &Catalogue, model: Option<&Model>, prop: PropSet) -> usize {
    let merit = |motion: &Motion| {
        let suits = model.is_none_or(|model| motion.suits(model));
        let standing = motion.looping && motion.from == Posture::Standing;
        (motion.props == prop, motion.props == PropSet::NONE, suits, standing)
    };
    first_best(&catalogue.motions, merit)
}

/// The first model that has the props, and that may play the motion if there is one.
pub fn model_for(catalogue: &Catalogue, motion: &Motion, props: PropSet) -> usize {
    first_best(&catalogue.models, |model| {
        (model.props.contains(props.with(motion.props)), motion.suits(model))
    })
}

fn first_best<T, M: Ord>(rows: &[T], merit: impl Fn(&T) -> M) -> usize {
    (0..rows.len()).rev().max_by_key(|&row| merit(&rows[row])).unwrap_or(0)
}
