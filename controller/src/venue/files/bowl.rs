//! `[[bowl]]`: tiers of curved stands round a field, with all their walkways.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use serde::Deserialize;
use toml::Spanned;

use super::description::{Point, Source, point};
use super::layout::{Draft, Listed};
use super::sections::accommodation;
use super::standing::USUAL_DENSITY;
use super::{ReadOptions, seat_list, space};
use crate::catalogue::Team;
use crate::decimal::{Decimal, rounded};
use crate::error::in_range;
use crate::venue::bowl::{Deck, Outline, Ring, Tier, circulation};
use crate::venue::{Accommodation, Cause, FileError, Row, Seat, plan};

const SIZES: [f64; 2] = [20.0, 400.0];
/// A corner's radius is at least this, and this for each row of the first tier. A sharper corner
/// would leave no room for seats between the feet of its aisles.
const LEAST_RADIUS: f32 = 6.0;
const RADIUS_A_ROW: f32 = 0.2;
const MOST_TIERS: usize = 3;
const MOST_SECTORS: usize = 100;
/// For the first tier, then for those over it, which must clear their own concourse.
const ROWS: [[f64; 2]; 2] = [[3.0, 60.0], [6.0, 40.0]];
const RISES: [[f64; 2]; 2] = [[0.1, 0.65], [0.35, 0.65]];
const USUAL_RISES: [f32; 2] = [0.32, 0.52];
const CONCOURSE_DEPTH: f32 = 8.0;
/// From one aisle to the next, half way up the first tier.
const BAY_LENGTH: f32 = 11.0;
/// In a tighter corner, bays are measured this far from its centre, or the aisles would meet the
/// rows at too great a slant.
const TIGHTEST_CURVE: f32 = 18.0;
/// The gates stand this far outside the outer wall.
const GATE_PORCH: f32 = 1.5;
/// A bay of an upper tier is divided where it is longer than this, so each part has room for a gate.
const LONGEST_BLOCK: f32 = 16.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BowlEntry {
    length: f64,
    width: f64,
    corner_radius: Option<f64>,
    at: Option<Point>,
    #[serde(default)]
    yaw: f64,
    height: Option<f64>,
    #[serde(default)]
    prefix: String,
    #[serde(default)]
    tier: Vec<Spanned<TierEntry>>,
    #[serde(default)]
    sector: Vec<Spanned<SectorEntry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TierEntry {
    rows: u32,
    rise: Option<f64>,
    concourse: Option<f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SectorEntry {
    bearings: Vec<f64>,
    tiers: Option<Vec<u8>>,
    team: Option<String>,
    standing: Option<bool>,
    terrace: Option<bool>,
    density: Option<f64>,
    #[serde(default)]
    empty: bool,
}

/// What the sectors say of one bay of one tier.
#[derive(Clone, Copy, Default)]
struct Use {
    team: Option<Team>,
    accommodation: Accommodation,
    /// From one place to the next, on a terrace.
    pitch: Option<f32>,
    is_empty: bool,
}

pub struct Bowl {
    ring: Ring,
    /// Of the first row, over the field.
    height: f32,
    prefix: String,
    tiers: Vec<Tier>,
    /// By bay and tier.
    uses: Vec<[Use; MOST_TIERS]>,
    line: usize,
}

impl Bowl {
    pub fn new(
        entry: &Spanned<BowlEntry>,
        source: Source,
        options: ReadOptions,
    ) -> Result<Self, FileError> {
        let (line, entry) = (source.line_of(entry), entry.get_ref());
        source.at_most(&entry.tier, MOST_TIERS, "tiers in a bowl")?;
        source.at_most(&entry.sector, MOST_SECTORS, "sectors in a bowl")?;
        let mut levels = 0..;
        let tiers = source.each(&entry.tier, |it| tier(it, levels.next() > Some(0), options))?;
        let (mut bowl, middle) =
            Self::shaped(entry, tiers, options, line).map_err(|cause| cause.on_line(line))?;
        source.each(&entry.sector, |sector| bowl.mark(sector, middle))?;
        let runs = bowl.runs();
        if runs.is_empty() || runs.iter().any(|run| run.len() < circulation::FEWEST_BAYS) {
            let why = format!(
                "the empty sectors leave a stand of under {} sections, which has no room for an \
                 exit, stairs and a concession",
                circulation::FEWEST_BAYS
            );
            return Err(Cause::Value(why).on_line(line));
        }
        Ok(bowl)
    }

    /// Also returns its middle.
    fn shaped(
        entry: &BowlEntry,
        tiers: Vec<Tier>,
        options: ReadOptions,
        line: usize,
    ) -> Result<(Self, Vec2), Cause> {
        let no_tier = || Cause::Value("a bowl needs a `[[bowl.tier]]` with its `rows`".to_owned());
        let rows = tiers.first().ok_or_else(no_tier)?.rows as f32;
        let length = options.length("`length`", entry.length, SIZES)?;
        let half = vec2(length, options.length("`width`", entry.width, SIZES)?) / 2.0;
        let radii = [rounded(RADIUS_A_ROW * rows).max(LEAST_RADIUS), half.min_element()];
        if radii[0] > radii[1] {
            let least = 2.0 * radii[0];
            let why = format!("a first tier of {rows} rows needs a field of {least} m each way");
            return Err(Cause::Value(why));
        }
        let usual = (radii[1] / 2.0).max(radii[0]);
        let radius = options.length_or(
            "corner_radius",
            entry.corner_radius,
            usual,
            radii.map(f32::typed),
        )?;
        let at = entry.at.as_ref().map_or(Ok(Vec3::ZERO), |at| point(at, options))?;
        let yaw = space::yaw(in_range("`yaw`", entry.yaw, [-360.0, 360.0])?);
        seat_list::check_label("`prefix`", &entry.prefix)?;

        // The outline starts in the middle of a side, and so does a bay: the bowl is symmetrical,
        // with seats and not aisles on both its axes.
        let corners = [(0.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)]
            .map(|(x, z)| (half * vec2(x, z), radius * x.abs()));
        let outline =
            Outline::new(&corners, (rows * Row::DEPTH / 2.0).max(TIGHTEST_CURVE - radius));
        let bays = 4 * (outline.length() / BAY_LENGTH / 4.0).round() as usize;
        let place = |it: Vec2| at.xz() + plan::left(yaw) * it.x + plan::forward(yaw) * it.y;
        let bowl = Self {
            ring: Ring::new(outline.divide(bays, 0.5).into_iter().map(place).collect(), at.y),
            height: options.length_or("height", entry.height, 1.0, [0.0, 4.0])?,
            prefix: entry.prefix.trim_start().to_owned(),
            tiers,
            uses: vec![Default::default(); bays],
            line,
        };
        Ok((bowl, at.xz()))
    }

    /// A later sector overrides what it states.
    fn mark(&mut self, sector: &SectorEntry, middle: Vec2) -> Result<(), Cause> {
        let refuse = |why: &str| Err(Cause::Value(why.to_owned()));
        let &[from, to] = &sector.bearings[..] else {
            return refuse("`bearings` is where the sector starts and ends, as in [60, 120]");
        };
        for degrees in [from, to] {
            in_range("a bearing", degrees, [-360.0, 360.0])?;
        }
        let sweep = if to - from >= 360.0 { TAU } else { space::yaw(to - from).rem_euclid(TAU) };
        let count = self.tiers.len() as u8;
        let tiers = sector.tiers.clone().unwrap_or_else(|| (1..=count).collect());
        in_range("the number of `tiers`", tiers.len() as f64, [1.0, count.into()])?;
        for &tier in &tiers {
            in_range("a tier's number", tier, [1.0, count.into()])?;
        }
        if sector.empty && sector.tiers.is_some() {
            return refuse("an empty sector cuts through every tier, so leave `tiers` out");
        }
        let team = sector.team.as_deref().map(seat_list::team).transpose()?;
        let accommodation = accommodation(sector.standing, sector.terrace)?;
        let is_terrace = accommodation == Some(Accommodation::Terrace);
        if sector.density.is_some() && !is_terrace {
            return refuse("only a terrace has a `density`: add `terrace = true`");
        }
        let density = in_range("`density`", sector.density.unwrap_or(USUAL_DENSITY), [1.0, 3.0])?;
        let pitch = is_terrace.then(|| (density as f32 * Row::DEPTH).recip());

        let is_within = |&bay: &usize| {
            let way = self.ring.point(bay as f32 + 0.5, 0.0, 0.0).xz() - middle;
            // The margin keeps a section that lies exactly at a bearing.
            (plan::yaw_of(way) - space::yaw(from) + 1e-3).rem_euclid(TAU) <= sweep + 2e-3
        };
        let bays: Vec<usize> = (0..self.ring.bays()).filter(is_within).collect();
        if bays.is_empty() {
            return refuse("the middle of no section lies between these bearings; widen them");
        }
        for (bay, tier) in bays.into_iter().flat_map(|bay| tiers.iter().map(move |it| (bay, it))) {
            let used = &mut self.uses[bay][usize::from(tier - 1)];
            used.team = team.unwrap_or(used.team);
            if let Some(accommodation) = accommodation {
                (used.accommodation, used.pitch) = (accommodation, pitch);
            }
            used.is_empty |= sector.empty;
        }
        Ok(())
    }

    /// The stretches of bays between the empty ones. The last may run on past the first bay.
    fn runs(&self) -> Vec<Range<usize>> {
        let bays = self.ring.bays();
        let gaps: Vec<usize> = (0..bays).filter(|&bay| self.uses[bay][0].is_empty).collect();
        let Some(&first) = gaps.first() else { return std::iter::once(0..bays).collect() };
        let ends = gaps[1..].iter().copied().chain([first + bays]);
        gaps.iter().zip(ends).map(|(gap, end)| gap + 1..end).filter(|run| !run.is_empty()).collect()
    }

    /// The foot of the wall in front of the first tier.
    pub fn field(&self) -> Vec<Vec3> {
        (0..self.ring.bays()).map(|bay| self.ring.point(bay as f32, 0.0, 0.0)).collect()
    }

    pub fn build(&self, draft: &mut Draft) -> Result<(), FileError> {
        let ring = &self.ring;
        let stands: Vec<Vec<Deck>> = self.runs().into_iter().map(|run| self.decks(run)).collect();
        for level in 0..self.tiers.len() {
            let total = stands.iter().map(|decks| decks[level].blocks(ring).len()).sum();
            let mut first = 0;
            for decks in &stands {
                let deck = &decks[level];
                first += (self.add_seats(deck, [first, total], draft))
                    .map_err(|cause| cause.on_line(self.line))?;
                draft.venue.passages.extend(deck.aisles(ring));
                let goes_round = deck.bays.len() == ring.bays();
                circulation::build(ring, deck, decks.get(level + 1), goes_round, &mut draft.venue);
            }
        }
        Ok(())
    }

    fn decks(&self, bays: Range<usize>) -> Vec<Deck> {
        let mut decks = vec![Deck::lowest(self.tiers[0], self.height, bays.clone())];
        for &tier in &self.tiers[1..] {
            let below = &decks[decks.len() - 1];
            let mut deck = below.next(tier, None, bays.clone());
            deck.longest_block = LONGEST_BLOCK;
            deck.measured_at = deck.main.out(0).min(below.concourse.outer);
            decks.push(deck);
        }
        decks[0].gates_at = decks[decks.len() - 1].concourse.outer + GATE_PORCH;
        decks
    }

    /// Its sections are numbered on from `first`, of `total` in the tier. Returns how many it has.
    fn add_seats(
        &self,
        deck: &Deck,
        [first, total]: [usize; 2],
        draft: &mut Draft,
    ) -> Result<usize, Cause> {
        let blocks = deck.blocks(&self.ring);
        for block in &blocks {
            let used =
                self.uses[block.middle() as usize % self.uses.len()][usize::from(deck.level)];
            let section =
                format!("{}{}", self.prefix, deck.section_number(first + block.index, total));
            let (yaw, pitch) =
                (self.ring.facing(block.middle()), used.pitch.unwrap_or(Seat::PITCH));
            draft.accommodation.insert(draft.venue.labels.intern(&section), used.accommodation);
            for row in deck.treads(&self.ring, block).chunk_by(|a, b| a.row == b.row) {
                let positions = row.iter().flat_map(|tread| tread.positions(yaw, pitch));
                for (seat, position) in positions.enumerate() {
                    let labels = [&section, &(row[0].row + 1).to_string(), &(seat + 1).to_string()]
                        .map(|text| draft.venue.labels.intern(text));
                    draft.add_seat(Listed {
                        labels,
                        position,
                        yaw: Some(yaw),
                        team: used.team,
                        level: Some(deck.level),
                        file: draft.file,
                        line: self.line,
                    })?;
                }
            }
        }
        Ok(blocks.len())
    }
}

fn tier(entry: &TierEntry, is_upper: bool, options: ReadOptions) -> Result<Tier, Cause> {
    let kind = usize::from(is_upper);
    Ok(Tier {
        rows: in_range("`rows`", entry.rows, ROWS[kind])? as usize,
        rise: options.length_or("rise", entry.rise, USUAL_RISES[kind], RISES[kind])?,
        concourse: options.length_or("concourse", entry.concourse, CONCOURSE_DEPTH, [4.0, 20.0])?,
    })
}
