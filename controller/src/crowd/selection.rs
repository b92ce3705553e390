//! Picks the people that a cut or an order is for.

use std::ops::Range;

use glam::{Mat4, Vec3};

use super::tickets::Tickets;
use crate::bounds::Bounds;
use crate::catalogue::Model;
use crate::error::{Error, in_range, nearby};
use crate::frame::Frame;
use crate::ids::SectionId;
use crate::record::{Record, SpectatorId};
use crate::section_tree::{Ranked, Search, SectionTree};
use crate::state::Identity;
use crate::venue::Venue;
use crate::view::View;

/// The most people that a view selects.
const MOST_IN_VIEW: usize = 500;

/// Whom a cut or an order is for. The cost follows their number, and for a region that of the
/// walkers, but never the crowd's.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Selection<'a> {
    /// These people, less any whom [`Crowd::dismiss`](super::Crowd::dismiss) has taken out.
    People(&'a [SpectatorId]),
    /// Those whose seats are in this section.
    Section(SectionId),
    /// Those whose feet are in this box.
    Region {
        /// Its least corner.
        min: Vec3,
        /// Its greatest corner.
        max: Vec3,
    },
    /// The people who are largest on screen, in order of id.
    LargestInView {
        /// From the world to clip space. Any depth convention will do.
        view_projection: Mat4,
        /// How many, up to 500.
        most: usize,
    },
}

/// Finds people in the frame that the host holds.
pub struct Selector<'a> {
    pub tickets: &'a Tickets,
    pub frame: Frame<'a>,
    pub tree: &'a SectionTree,
    pub venue: &'a Venue,
    pub models: &'a [Model],
}

impl Selector<'_> {
    /// Spectators who have a ticket. A view finds only those who are in their seats.
    pub fn spectators(&self, selection: Selection) -> Result<Vec<SpectatorId>, Error> {
        let count = self.tickets.spectators().len();
        let mut people = match selection {
            Selection::People(people) => known(people, count)?.to_vec(),
            Selection::Section(section) => {
                self.tickets.holders(self.seats_of(section)?).map(|(_, id)| id).collect()
            }
            Selection::Region { min, max } => {
                let region = region(min, max)?;
                let touches = |bounds: Bounds| (bounds.distance(region) == 0.0).then_some(0.0);
                let mut people =
                    self.seated(usize::MAX, touches, |it, _| touches(Bounds::point(it.position)));
                people.extend(
                    self.walkers(selection, usize::MAX)?
                        .into_iter()
                        .filter(|id| id.index() < count),
                );
                people
            }
            Selection::LargestInView { view_projection, most } => {
                let view = checked_view(view_projection, most)?;
                let tallest = self.models.iter().map(|model| model.height).fold(0.0, f32::max);
                self.seated(
                    most,
                    |bounds| view.depth(bounds).map(|depth| depth / tallest),
                    |record, height| view.depth_at(record.position).map(|depth| depth / height),
                )
            }
        };
        people.retain(|&id| self.tickets.is_held_by(id));
        Ok(people)
    }

    /// Those who are away from their seats, staff included, in order of id.
    pub fn walkers(
        &self,
        selection: Selection,
        id_count: usize,
    ) -> Result<Vec<SpectatorId>, Error> {
        let ranked = |most, rank: &dyn Fn(&Record) -> Option<f32>| {
            let ranked =
                self.frame.walkers().filter_map(|it| Some(Ranked::new(rank(it)?, it.id.0)));
            cheapest(ranked.collect(), most)
        };
        let all = |is_chosen: &dyn Fn(&Record) -> bool| {
            ranked(usize::MAX, &|it| is_chosen(it).then_some(0.0))
        };
        Ok(match selection {
            Selection::People(people) => {
                let mut people = known(people, id_count)?.to_vec();
                people.sort_unstable();
                all(&|record| people.binary_search(&record.id).is_ok())
            }
            Selection::Section(section) => {
                self.seats_of(section)?;
                all(&|record| self.tickets.place_of(record.id).is_some_and(|it| it.0 == section))
            }
            Selection::Region { min, max } => {
                let region = region(min, max)?;
                all(&|record| region.distance(Bounds::point(record.position)) == 0.0)
            }
            Selection::LargestInView { view_projection, most } => {
                let view = checked_view(view_projection, most)?;
                ranked(most, &|record| view.depth_at(record.position))
            }
        })
    }

    /// Those whose tickets are for the seats nearest to a point. The frame has no say in that.
    pub fn nearest(&self, point: Vec3, most: usize) -> Vec<SpectatorId> {
        let gap = |bounds: Bounds| Some(bounds.distance(Bounds::point(point)));
        self.best(most, gap, |seat, _| Some(self.venue.seats[seat].position.distance(point)))
    }

    pub fn is_seated(&self, id: SpectatorId) -> bool {
        self.frame.states()[id.index()].is_seated()
    }

    fn seats_of(&self, section: SectionId) -> Result<Range<usize>, Error> {
        in_range("the section's id", section.0, [0.0, self.venue.sections.len() as f64 - 1.0])?;
        Ok(self.venue.sections[section.index()].seats.clone())
    }

    /// The people in their seats of least cost, in order of id. `cost` is also given their height.
    fn seated(
        &self,
        most: usize,
        least_cost: impl Fn(Bounds) -> Option<f32>,
        cost: impl Fn(&Identity, f32) -> Option<f32>,
    ) -> Vec<SpectatorId> {
        let states = self.frame.states();
        self.best(most, least_cost, |_, id| {
            let identity = &Some(&states[id.index()]).filter(|state| state.is_seated())?.identity;
            cost(identity, self.models[identity.model.index()].height)
        })
    }

    /// The ticket holders of least cost, in order of id. `cost` is given their seat and their id.
    fn best(
        &self,
        most: usize,
        least_cost: impl Fn(Bounds) -> Option<f32>,
        cost: impl Fn(usize, SpectatorId) -> Option<f32>,
    ) -> Vec<SpectatorId> {
        let (mut ranked, mut limit) =
            (Vec::with_capacity(2 * most.min(MOST_IN_VIEW)), f32::INFINITY);
        for (section, least) in self.tree.cheapest_first(&mut Search::default(), least_cost) {
            if least > limit {
                break;
            }
            let seats = self.venue.sections[section.index()].seats.clone();
            ranked.extend(self.tickets.holders(seats).filter_map(|(seat, id)| {
                cost(seat, id).filter(|&cost| cost <= limit).map(|cost| Ranked::new(cost, id.0))
            }));
            // Trimming takes a pass over the list, so it waits until half as many again are in it.
            if ranked.len() > most.saturating_add(most / 2) {
                limit = ranked.select_nth_unstable(most).1.cost();
                ranked.truncate(most);
            }
        }
        cheapest(ranked, most)
    }
}

/// In order of id.
fn cheapest(mut ranked: Vec<Ranked>, most: usize) -> Vec<SpectatorId> {
    if most < ranked.len() {
        ranked.select_nth_unstable(most);
    }
    let mut people = Vec::from_iter(ranked.iter().take(most).map(|it| SpectatorId(it.item())));
    people.sort_unstable();
    people
}

fn known(people: &[SpectatorId], count: usize) -> Result<&[SpectatorId], Error> {
    let unknown = people.iter().find(|id| id.index() >= count);
    unknown.map_or(Ok(people), |&id| Err(Error::UnknownSpectator(id)))
}

/// The box between two corners, in either order.
fn region(a: Vec3, b: Vec3) -> Result<Bounds, Error> {
    let (a, b) = (nearby("a region", a)?, nearby("a region", b)?);
    Ok(Bounds { min: a.min(b), max: a.max(b) })
}

/// The view of a [`Selection::LargestInView`].
fn checked_view(view_projection: Mat4, most: usize) -> Result<View, Error> {
    in_range("the number of people to select in a view", most as f64, [0.0, MOST_IN_VIEW as f64])?;
    View::new(view_projection)
}
