//! The built-in venue of each sport. All but the ballpark are `venue.toml`s in `venues/`, whose
//! tiers are sized here.

use std::path::Path;

use super::bowl::{Deck, Tier};
use super::files::description::{self, Seats};
use super::{ReadOptions, Venue};
use crate::sport::Sport;

const BALLPARK_SEATS: usize = 40_000;
/// The rows of all tiers together: at least, for a second tier, for a third, and at most.
const FEWEST_ROWS: usize = 3;
const TWO_TIERS_FROM: usize = 12;
const THREE_TIERS_FROM: usize = 71;
const MOST_ROWS: usize = 120;
const CONCOURSE_DEPTH: f32 = 8.0;
/// A scoreboard or a gate is this far outside the last row or wall.
const PORCH: f32 = 4.0;
/// The middle of a scoreboard's screen is this far over the last row.
const SCOREBOARD_CLEARANCE: f32 = 17.0;

struct Template {
    text: &'static str,
    /// The length and the width of the field inside the first row.
    field: [f32; 2],
    usual_rows: usize,
    /// Of the first tier, and of those over it.
    rises: [f32; 2],
}

const FOOTBALL: Template = Template {
    text: include_str!("../../venues/football.toml"),
    field: [120.0, 82.0],
    usual_rows: 42,
    rises: [0.38, 0.52],
};
const BASKETBALL: Template = Template {
    text: include_str!("../../venues/basketball.toml"),
    field: [40.0, 26.0],
    usual_rows: 42,
    rises: [0.4, 0.55],
};
const CONCERT: Template = Template {
    text: include_str!("../../venues/concert.toml"),
    field: [70.0, 42.0],
    usual_rows: 28,
    rises: [0.4, 0.52],
};

impl Venue {
    /// The built-in venue of a sport, at its usual size: the ballpark, an oval with a standing
    /// end, an arena with courtside seats, or a hall with a stage and a standing floor.
    pub fn for_sport(sport: Sport) -> Self {
        Template::of(sport)
            .map_or_else(|| Self::ballpark(BALLPARK_SEATS), |it| it.with_rows(it.usual_rows))
    }

    /// The same with as few rows as hold this many people. All but the ballpark have at most 120
    /// rows, so check the number of [`Self::seats`].
    pub fn for_sport_seating(sport: Sport, people: usize) -> Self {
        let Some(template) = Template::of(sport) else { return Self::ballpark(people) };
        let holds = |rows: usize| template.with_rows(rows).seats.len() >= people;
        // Small venues are quick to build, so the search starts from them.
        let mut doublings = (0..).map(|times| MOST_ROWS.min(FEWEST_ROWS << times));
        let enough = doublings.find(|&rows| rows == MOST_ROWS || holds(rows)).unwrap_or(MOST_ROWS);
        let fewer = Vec::from_iter((enough / 2 + 1).max(FEWEST_ROWS)..enough);
        let least = fewer.get(fewer.partition_point(|&rows| !holds(rows)));
        template.with_rows(*least.unwrap_or(&enough))
    }
}

impl Template {
    fn of(sport: Sport) -> Option<Self> {
        match sport {
            Sport::Baseball => None,
            Sport::Football => Some(FOOTBALL),
            Sport::Basketball => Some(BASKETBALL),
            Sport::Concert => Some(CONCERT),
        }
    }

    fn with_rows(&self, rows: usize) -> Venue {
        let count = 1 + usize::from(rows >= TWO_TIERS_FROM) + usize::from(rows >= THREE_TIERS_FROM);
        let tiers = Vec::from_iter((0..count).map(|level| Tier {
            rows: (rows + count - 1 - level) / count,
            rise: self.rises[level.min(1)],
            concourse: CONCOURSE_DEPTH,
        }));
        let lowest = Deck::lowest(tiers[0], 0.0, 0..0);
        let top = tiers[1..].iter().fold(lowest, |deck, &tier| deck.next(tier, None, 0..0));
        let tiers = tiers.iter().map(|Tier { rows, rise, concourse }| {
            format!("{{ rows = {rows}, rise = {rise}, concourse = {concourse} }}")
        });
        let [length, width] = self.field;
        let values = [
            ("{length}", length.to_string()),
            ("{width}", width.to_string()),
            ("{tiers}", format!("[{}]", Vec::from_iter(tiers).join(", "))),
            ("{behind_the_end}", (length / 2.0 + top.concourse.outer + PORCH).to_string()),
            ("{over_the_roof}", (top.top() + SCOREBOARD_CLEARANCE).to_string()),
        ];
        let text =
            values.iter().fold(self.text.to_owned(), |text, (name, it)| text.replace(name, it));
        let read = description::read(
            Path::new("venue.toml"),
            &text,
            Seats::InMemory(None),
            ReadOptions::default(),
        );
        read.expect("tests read each template at many sizes").0
    }
}
