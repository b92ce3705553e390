//! A decal on every LOD of a person, or on something that keeps still.

use glam::{Affine3A, Quat, Vec3, vec3};
use rayon::prelude::*;
use stadium_controller::{ModelId, PropSet, Record};

use super::{DecalBox, DecalError, DecalMesh, Receiver};
use crate::skeleton::{BONES, Bone, Pose};
use crate::{Lod, Pack, SkinVertex};

/// The box of a face, in head heights from the middle of the head: from the brow to the chin.
const FACE_CENTRE: Vec3 = vec3(0.0, -0.12, 0.35);
const FACE_SIZE: Vec3 = vec3(0.8, 0.8, 0.7);

/// Where a picture lies. One that is for a model fits everyone of that model, in any pose.
#[derive(Clone, Debug, PartialEq)]
pub struct DecalShape {
    model: Option<ModelId>,
    width: f32,
    lods: Vec<DecalMesh>,
}

impl DecalShape {
    /// Cuts it from a person as they are in this record. The box is in the world.
    pub fn on_person(pack: &Pack, record: &Record, at: &DecalBox) -> Result<Self, DecalError> {
        let (bones, shown) = (world_bones(pack, record)?, record.props.0 | 1);
        let is_shown = |rows: [usize; 3]| shown >> pack.skin[rows[0]].object & 1 == 1;
        let cut = |lod: &Lod| Receiver::of_lod(pack, lod, is_shown).cut(&bones, record.props, at);
        let lods = pack.lods_of(record.model).par_iter().map(cut).collect();
        Ok(Self { model: Some(record.model), width: at.width(), lods })
    }

    /// Cuts it from the skin of a face. The picture is square, with the eyes 35% of the way down
    /// and the mouth at about 70%. Eyes, teeth, hair and glasses get none, where the model gives
    /// them colours of their own.
    pub fn on_face(pack: &Pack, model: ModelId) -> Result<Self, DecalError> {
        pack.models.get(model.index()).ok_or(DecalError::NotInPack("model"))?;
        let (skeleton, lods) = (pack.skeleton_of(model), pack.lods_of(model));
        let (middle, head) = (skeleton.head_centre(), skeleton.head_height());
        let at = DecalBox::new(middle + FACE_CENTRE * head, Vec3::Z, Vec3::Y, FACE_SIZE * head)?;

        let on_head = |vertex: &SkinVertex| (vertex.rest_position() - middle) / head;
        let body = &pack.skin[lods[0].first_vertex as usize..][..lods[0].body_vertices as usize];
        let is_nose = |at: Vec3| at.x.abs() < 0.1 && (-0.2..-0.1).contains(&at.y);
        let nose = body.iter().filter(|it| is_nose(on_head(it))).max_by_key(|it| it.position[2]);
        let is_skin = |row: usize| {
            let vertex = &pack.skin[row];
            vertex.object == 0
                && nose.is_none_or(|nose| nose.slot == vertex.slot)
                && ![Bone::EYE_L, Bone::EYE_R].contains(&Bone(vertex.bones[0]))
                && Bone(vertex.bones[0]).in_tier(16) == Bone::HEAD
        };
        let cut = |lod: &Lod| {
            let face = Receiver::of_lod(pack, lod, |rows| rows.into_iter().any(is_skin));
            face.cut(&[], PropSet::NONE, &at)
        };
        Ok(Self { model: Some(model), width: at.width(), lods: lods.par_iter().map(cut).collect() })
    }

    /// Cuts it from a mesh that never moves, and is in the world as it is.
    pub fn on_scenery(receiver: &Receiver, at: &DecalBox) -> Self {
        Self { model: None, width: at.width(), lods: vec![receiver.cut(&[], PropSet::NONE, at)] }
    }

    /// Whom it fits. None on scenery.
    pub fn model(&self) -> Option<ModelId> {
        self.model
    }

    /// The longer side of its picture, in metres.
    pub fn width(&self) -> f32 {
        self.width
    }

    /// One mesh for each of the model's LODs, whose `corners` count from that LOD's first vertex.
    /// On scenery, one mesh.
    pub fn lods(&self) -> &[DecalMesh] {
        &self.lods
    }

    /// Whether the box held nothing.
    pub fn is_empty(&self) -> bool {
        self.lods.iter().all(|mesh| mesh.triangles.is_empty())
    }
}

/// For each bone of the person in a record: from the rest pose to their place in the world.
pub fn world_bones(pack: &Pack, record: &Record) -> Result<Vec<Affine3A>, DecalError> {
    let (catalogue, model) = (&pack.catalogue, record.model);
    if model.index() >= catalogue.models.len() {
        return Err(DecalError::NotInPack("model"));
    } else if record.body.iter().any(|motion| motion.index() >= catalogue.motions.len())
        || record.face.iter().any(|face| face.index() >= catalogue.faces.len())
    {
        return Err(DecalError::NotInPack("motion"));
    }
    let body = record.body.map(|motion| pack.body_clip(model, motion));
    let face = record.face.map(|face| pack.face_clip(model, face));
    let pose = Pose::of_record(record, body.each_ref(), face.each_ref(), BONES);
    let facing = Quat::from_rotation_y(record.yaw_radians());
    let placed = Affine3A::from_rotation_translation(facing, record.position);
    let bones = pose.bones.iter().zip(pack.skeleton_of(model).joints).map(|(bone, joint)| {
        placed * Affine3A::from_rotation_translation(bone.rotation, bone.point(-joint))
    });
    Ok(bones.collect())
}
