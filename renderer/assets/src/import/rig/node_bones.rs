//! Which bone each of a file's nodes moves with.

use super::Joints;
use super::bind::Bind;
use super::names::Name;
use super::trunk::Back;
use crate::skeleton::Bone;

/// Two joints this near, in lengths of the back, are in one place.
const SAME_PLACE: f32 = 0.03;

/// A joint that is no bone goes with its parent, or with the nearest bone if it hangs from none.
/// But a garment may bring its own copy of the skeleton, whose joints go with their originals.
pub fn owners(
    bind: &Bind,
    names: &[Name],
    back: &Back,
    joints: &Joints,
    spine: &[(usize, Bone)],
) -> Vec<Option<Bone>> {
    let mapped = || Bone::all().filter_map(|bone| Some((joints[bone]?, bone)));
    let known = || spine.iter().copied().chain(mapped());
    let mut owners = vec![None; bind.pose.len()];
    for (node, bone) in known() {
        owners[node] = Some(bone);
    }
    for &node in &bind.tree.order {
        let original = || {
            let here = |other| bind.at(other).distance(bind.at(node)) < SAME_PLACE * back.length();
            known().find(|&(other, _)| names[other].is_twin_of(&names[node]) && here(other))
        };
        let nearest = || {
            let distance = |other: usize| bind.centres[other].distance(bind.centres[node]);
            mapped().min_by(|a, b| distance(a.0).total_cmp(&distance(b.0))).map(|(_, bone)| bone)
        };
        let inherited = bind.tree.nodes[node].parent.and_then(|parent| owners[parent]);
        owners[node] = (owners[node].or_else(|| original().map(|(_, bone)| bone)).or(inherited))
            .or_else(|| (bind.flesh[node] > 0.0).then(nearest).flatten());
    }
    owners
}

/// Whether two heads with skin are further apart than either is wide.
pub fn has_two_heads(bind: &Bind, names: &[Name]) -> bool {
    let heads = || (0..names.len()).filter(|&node| names[node].is_head() && bind.flesh[node] > 0.0);
    let apart = |a: usize, b: usize| {
        let related = bind.tree.is_under(a, b) || bind.tree.is_under(b, a);
        !related && bind.at(a).distance_squared(bind.at(b)) > bind.flesh[a].max(bind.flesh[b])
    };
    !bind.skinless && heads().any(|a| heads().any(|b| apart(a, b)))
}
