//! The host's side of thinning: sections that come into the view catch up.

use stadium_profiling::profile;

use super::pipeline::Pipeline;
use crate::ids::ZoneId;
use crate::section_tree::SectionTree;
use crate::view::View;

/// The sections of the frame that the host holds which are in the view and behind.
fn laggards(
    pipeline: &Pipeline,
    view: Option<View>,
    tree: &SectionTree,
) -> impl Iterator<Item = ZoneId> {
    let moved = pipeline.shown_view().is_some() && pipeline.shown_view() != view;
    let sections = pipeline.frame().sections().take_while(move |_| moved);
    let seen = move |section| view.is_none_or(|view| view.depth(tree.bounds(section)).is_some());
    sections.filter(move |mood| mood.lags && seen(mood.section)).map(|mood| ZoneId(mood.section.0))
}

/// Whether the frame that the host holds will not do for the view.
pub fn is_behind(pipeline: &Pipeline, view: Option<View>, tree: &SectionTree) -> bool {
    laggards(pipeline, view, tree).next().is_some()
}

/// No frame may be in flight.
pub fn catch_up(pipeline: &mut Pipeline, view: Option<View>, tree: &SectionTree) {
    for zone in Vec::from_iter(laggards(pipeline, view, tree)) {
        profile!("catch up");
        pipeline.catch_up(zone);
    }
}
