//! Picks the people that a cut or an order is for.

use std::ops::Range;

use glam::{Mat4, Vec3};

use super::Crowd;
use super::frame::Frame;
use crate::bounds::Bounds;
use crate::error::{Error, in_range, nearby};
use crate::record::{Record, SpectatorId};
use crate::section_tree::Ranked;
use crate::venue::SectionId;
use crate::view::View;
use crate::zones::ZoneId;

/// The most people that a view selects.
const MOST_IN_VIEW: usize = 500;

/// Whom a cut or an order is for. The cost follows their number, and for a region that of the
/// walkers, but never the crowd's.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Selection<'a> {
    /// These people, less any whom [`Crowd::dismiss`] has taken out.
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

impl Crowd {
    /// Fills `chosen`. A view finds only those who are in their seats.
    pub(super) fn select(&mut self, selection: Selection) -> Result<(), Error> {
        match selection {
            Selection::People(people) => {
                if let Some(&id) = people.iter().find(|id| id.index() >= self.spectators.len()) {
                    return Err(Error::UnknownSpectator(id));
                }
                let has_ticket = |id: &&SpectatorId| {
                    self.holders[self.spectators[id.index()].seat.index()] == **id
                };
                self.chosen.clear();
                self.chosen.extend(people.iter().filter(has_ticket));
            }
            Selection::Section(section) => {
                let holder = |seat: usize| {
                    let who = self.spectators.get(self.holders[seat].index())?;
                    (who.seat.index() == seat).then_some(who.id)
                };
                let seats = self.seats_of(section)?;
                self.chosen.clear();
                self.chosen.extend(seats.filter_map(holder));
            }
            Selection::Region { min, max } => {
                let region = region(min, max)?;
                let touches = |bounds: Bounds| (bounds.distance(region) == 0.0).then_some(0.0);
                self.choose_best(usize::MAX, touches, |record, _| {
                    touches(Bounds::point(record.position))
                });
                let frame =
                    Frame::new(self.shown, self.scheduler.parts(), self.venue.sections.len());
                let walkers = frame.walkers().filter(|record| {
                    record.id.index() < self.spectators.len()
                        && touches(Bounds::point(record.position)).is_some()
                });
                let seated = self.chosen.len();
                self.chosen.extend(walkers.map(|record| record.id));
                self.chosen[seated..].sort_unstable();
            }
            Selection::LargestInView { view_projection, most } => {
                let view = checked_view(view_projection, most)?;
                let tallest =
                    self.catalogue().models.iter().map(|model| model.height).fold(0.0, f32::max);
                self.choose_best(
                    most,
                    |bounds| view.depth(bounds).map(|depth| depth / tallest),
                    |record, height| view.depth_at(record.position).map(|depth| depth / height),
                );
            }
        }
        Ok(())
    }

    /// Fills `chosen`, in order of id, with those who are away from their seats, staff included.
    pub(super) fn select_walkers(&mut self, selection: Selection) -> Result<(), Error> {
        let feet = |record: &Record| Bounds::point(record.position);
        let mut most = usize::MAX;
        let rank: &dyn Fn(&Record) -> Option<f32> = match selection {
            Selection::People(people) => {
                if let Some(&id) = people.iter().find(|id| id.index() >= self.id_count) {
                    return Err(Error::UnknownSpectator(id));
                }
                people.clone_into(&mut self.chosen);
                self.chosen.sort_unstable();
                &|record| self.chosen.binary_search(&record.id).ok().map(|_| 0.0)
            }
            Selection::Section(section) => {
                let (seats, spectators) = (self.seats_of(section)?, &self.spectators);
                &move |record| {
                    seats.contains(&spectators.get(record.id.index())?.seat.index()).then_some(0.0)
                }
            }
            Selection::Region { min, max } => {
                let region = region(min, max)?;
                &move |record| (region.distance(feet(record)) == 0.0).then_some(0.0)
            }
            Selection::LargestInView { view_projection, most: asked } => {
                let view = checked_view(view_projection, asked)?;
                most = asked;
                &move |record| view.depth_at(record.position)
            }
        };
        let frame = Frame::new(self.shown, self.scheduler.parts(), self.venue.sections.len());
        let ranked = |record: &Record| Some(Ranked::new(rank(record)?, record.id.0));
        self.ranked.clear();
        self.ranked.extend(frame.walkers().filter_map(ranked));
        self.choose_ranked(most);
        Ok(())
    }

    fn seats_of(&self, section: SectionId) -> Result<Range<usize>, Error> {
        in_range("the section's id", section.0, [0.0, self.venue.sections.len() as f64 - 1.0])?;
        Ok(self.venue.sections[section.index()].seats.clone())
    }

    /// Fills `chosen` with the people in their seats of least cost. `cost` is also given their height.
    pub(super) fn choose_best(
        &mut self,
        most: usize,
        least_cost: impl Fn(Bounds) -> Option<f32>,
        cost: impl Fn(&Record, f32) -> Option<f32>,
    ) {
        let frame = Frame::new(self.shown, self.scheduler.parts(), self.venue.sections.len());
        let models = &self.world.repertoire.catalogue.models;
        self.ranked.clear();
        let mut dearest = f32::INFINITY;
        for (section, least) in self.tree.cheapest_first(&mut self.search, least_cost) {
            if least > dearest {
                break;
            }
            let seated = frame.zone(ZoneId(section.0)).iter().filter(|record| record.is_present());
            self.ranked.extend(seated.filter_map(|record| {
                let cost = cost(record, models[record.model.index()].height)?;
                (cost <= dearest).then_some(Ranked::new(cost, record.id.0))
            }));
            // Trimming takes a pass over the list, so it waits until half as many again are in it.
            if self.ranked.len() > most.saturating_add(most / 2) {
                dearest = self.ranked.select_nth_unstable(most).1.cost();
                self.ranked.truncate(most);
            }
        }
        self.choose_ranked(most);
    }

    /// Fills `chosen`, in order of id, with the cheapest of `ranked`.
    fn choose_ranked(&mut self, most: usize) {
        if most < self.ranked.len() {
            self.ranked.select_nth_unstable(most);
        }
        self.chosen.clear();
        self.chosen.extend(self.ranked.iter().take(most).map(|it| SpectatorId(it.item())));
        self.chosen.sort_unstable();
    }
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
