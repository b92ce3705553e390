//! The invented teams, and what a team that is only a name and two colours is given.

use stadium_controller::{Playbook, Sport};

use super::panels::Inks;
use super::{Identity, Placard, Player, Teams, emblems};
use crate::canvas::{Canvas, Colour};
use crate::lettering::Lettering;

/// Name, colours, logo and players, in the order of [`Team::ALL`](stadium_controller::Team::ALL).
type Row = (&'static str, [Colour; 2], fn(&Inks) -> Canvas, [(&'static str, u8); 4]);

const BASEBALL: [Row; 3] = [
    (
        "Emberton Foxes",
        [[200, 36, 40], [24, 30, 62]],
        emblems::fox,
        [("Okada", 7), ("Reyes", 24), ("Miller", 51), ("Park", 18)],
    ),
    (
        "Northport Comets",
        [[22, 62, 158], [255, 198, 40]],
        emblems::comet,
        [("Silva", 3), ("Novak", 27), ("Mori", 44), ("Hayes", 10)],
    ),
    (
        "Baseball",
        [[28, 118, 104], [240, 236, 224]],
        emblems::baseball,
        [("All Star", 1), ("Rookie", 9), ("Slugger", 33), ("Ace", 11)],
    ),
];

const FOOTBALL: [Row; 3] = [
    (
        "Ashford Vale Rovers",
        [[196, 28, 38], [244, 242, 236]],
        emblems::tower,
        [("Adeyemi", 9), ("Costa", 10), ("Lindgren", 4), ("Walsh", 7)],
    ),
    (
        "Port Selwyn Athletic",
        [[24, 66, 164], [255, 206, 44]],
        emblems::anchor,
        [("Moreau", 11), ("Kovac", 8), ("Diallo", 9), ("Price", 5)],
    ),
    (
        "Football",
        [[30, 110, 62], [240, 236, 224]],
        emblems::football,
        [("Keeper", 1), ("Winger", 7), ("Striker", 9), ("Captain", 10)],
    ),
];

const BASKETBALL: [Row; 3] = [
    (
        "Duneside Vipers",
        [[92, 44, 156], [250, 190, 44]],
        emblems::viper,
        [("Okafor", 34), ("Baker", 3), ("Petrov", 15), ("Lin", 21)],
    ),
    (
        "Ironlake Bolts",
        [[0, 134, 142], [244, 244, 238]],
        emblems::bolt,
        [("Grant", 12), ("Sato", 5), ("Mensah", 42), ("Ruiz", 20)],
    ),
    (
        "Basketball",
        [[214, 104, 30], [34, 32, 38]],
        emblems::basketball,
        [("Guard", 1), ("Forward", 14), ("Centre", 55), ("Rookie", 8)],
    ),
];

/// Everyone at a concert follows the band. Its shirts have nothing on the back.
const BAND: Row =
    ("Neon Harbour", [[226, 36, 140], [22, 20, 28]], emblems::sound_wave, [("", 0); 4]);

/// For a kind of placard of which neither a team nor a playbook has any, except at a ballpark.
const PLAIN_SLOGANS: [&str; 3] = ["COME ON\n*!", "WE LOVE\n*", "*\nFOREVER"];

impl Default for Teams {
    /// The Emberton Foxes at home to the Northport Comets.
    fn default() -> Self {
        Self::for_sport(Sport::Baseball)
    }
}

impl Teams {
    /// A sport's invented teams, whose art is painted in that sport's style.
    pub fn for_sport(sport: Sport) -> Self {
        let rows = match sport {
            Sport::Football => FOOTBALL,
            Sport::Basketball => BASKETBALL,
            Sport::Concert => [BAND; 3],
            _ => BASEBALL,
        };
        let sides = rows.map(|(name, [primary, secondary], logo, players)| {
            let mut team = Identity::new(name, primary, secondary);
            team.logo = logo(&Inks::new(primary, secondary)).picture_of();
            team.players = players.map(|(name, number)| Player::new(name, number)).into();
            if sport == Sport::Concert {
                team.short_name = name.to_owned();
            }
            team
        });
        Self { sides, sport }
    }

    /// Gives each team a playbook's slogans, for the kinds of placard of which it has none of its own.
    pub fn with_slogans(mut self, playbook: &Playbook) -> Self {
        for team in &mut self.sides {
            for stock in &playbook.placards {
                if team.placards.iter().all(|(kind, _)| *kind != stock.kind) {
                    let placards = Vec::from_iter(
                        stock.slogans.iter().map(|it| (stock.kind.clone(), team.slogan(it))),
                    );
                    team.placards.extend(placards);
                }
            }
        }
        self
    }
}

impl Identity {
    /// A team that goes by the last word of its name, with that word's initial for a logo.
    pub fn new(name: &str, primary: [u8; 3], secondary: [u8; 3]) -> Self {
        let short_name = name.split_whitespace().last().unwrap_or_default();
        Self::called(name, short_name, primary, secondary)
    }

    pub(super) fn called(name: &str, short_name: &str, primary: Colour, secondary: Colour) -> Self {
        let initial: String = short_name.chars().take(1).flat_map(char::to_uppercase).collect();
        Self {
            name: name.to_owned(),
            short_name: short_name.to_owned(),
            primary,
            secondary,
            logo: emblems::monogram(&Inks::new(primary, secondary), &initial).picture_of(),
            wordmark: None,
            players: [7, 24, 51, 18].map(|number| Player { name: String::new(), number }).into(),
            placards: Vec::new(),
        }
    }

    /// A `*` stands for the team's short name.
    fn slogan(&self, text: &str) -> Placard {
        let writable = Lettering::missing(&self.short_name).is_none();
        let name = if writable { self.short_name.to_uppercase() } else { "TEAM".to_owned() };
        Placard::Slogan(text.replace('*', &name))
    }

    /// The `turn`th placard of a kind: the team's own if it has any, or else a stock slogan.
    pub(super) fn placard(&self, sport: Sport, kind: &str, turn: usize) -> Placard {
        let own = self.placards.iter().filter(|(own, _)| own == kind);
        own.cycle().nth(turn).map(|(_, placard)| placard.clone()).unwrap_or_else(|| {
            if sport != Sport::Baseball {
                return self.slogan(PLAIN_SLOGANS[turn % PLAIN_SLOGANS.len()]);
            }
            let stock = Playbook::baseball().placards;
            let stock = &stock.iter().find(|it| it.kind == kind).unwrap_or(&stock[0]).slogans;
            self.slogan(&stock[turn % stock.len()])
        })
    }
}
