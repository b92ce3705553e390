//! The chains that hang from a hand, sorted into fingers by name or else by place.

use super::Joints;
use super::bind::Bind;
use super::names::Name;
use crate::skeleton::{Finger, Side};

/// A joint nearer to the wrist than this share of the way to its fingertip is no knuckle. A knuckle
/// is half way.
const PALM: f32 = 0.3;

/// Fills the gaps among one hand's fingers.
pub fn find(bind: &Bind, names: &[Name], hand: usize, side: Side, joints: &mut Joints) {
    let mut chains = chains(bind, names, hand);
    let named = |chain: &[usize]| chain.iter().find_map(|&node| names[node].finger());
    let from = |node: usize, chain: &[usize]| bind.at(node).distance(bind.at(chain[0]));
    chains.sort_by(|a, b| from(hand, a).total_cmp(&from(hand, b)));

    let thumb = chains.iter().position(|chain| named(chain) == Some(Finger::Thumb));
    let nearest = (chains.len() > 1 && named(&chains[0]).is_none()).then_some(0);
    let thumb = thumb.or(nearest).map(|thumb| chains.remove(thumb));
    if let Some(thumb) = &thumb {
        chains.sort_by(|a, b| from(thumb[0], a).total_cmp(&from(thumb[0], b)));
    }
    // A mitten's one chain must be the middle finger, which the others follow in coarse tiers.
    let in_order = if chains.len() == 1 { &Finger::ALL[2..3] } else { &Finger::ALL[1..] };
    let fingers = chains.iter().zip(in_order).map(|(chain, &by_place)| {
        (named(chain).filter(|_| chains.len() > 1).unwrap_or(by_place), chain)
    });
    for (finger, chain) in thumb.iter().map(|chain| (Finger::Thumb, chain)).chain(fingers) {
        let within_palm = if finger == Finger::Thumb { 0 } else { within_palm(bind, hand, chain) };
        for (bone, &node) in finger.bones(side).into_iter().zip(&chain[within_palm..]) {
            joints[bone].get_or_insert(node);
        }
    }
}

/// How many of a finger's first joints belong to the palm: one of four, or any that are at the
/// wrist, as the `FingerBase` of motion capture is.
fn within_palm(bind: &Bind, hand: usize, chain: &[usize]) -> usize {
    let from_wrist = |point| bind.at(hand).distance(point);
    let reach = chain.iter().map(|&node| from_wrist(bind.tip(node))).fold(0.0, f32::max);
    let at_wrist = chain.iter().take_while(|&&node| from_wrist(bind.at(node)) < PALM * reach);
    at_wrist.count().max(usize::from(chain.len() > 3))
}

/// From each fingertip back to where it joins another.
fn chains(bind: &Bind, names: &[Name], hand: usize) -> Vec<Vec<usize>> {
    let links = |node| bind.branches(node).filter(|&child| !names[child].is_helper);
    let tips = (0..names.len()).filter(|&node| {
        let counts = bind.bears[node] && !names[node].is_helper && links(node).count() == 0;
        counts && bind.tree.is_under(node, hand)
    });
    let chain = |tip| {
        let own = |&node: &usize| node != hand && links(node).count() <= 1;
        let mut chain: Vec<usize> = bind.tree.lineage(tip).take_while(own).collect();
        chain.retain(|&node| !names[node].is_palm());
        chain.reverse();
        chain
    };
    tips.map(chain).filter(|chain| !chain.is_empty()).collect()
}
