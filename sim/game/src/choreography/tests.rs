use stadium_controller::Playbook;

use super::*;
use crate::Game;

fn programme(sport: Sport) -> (Game, Venue) {
    let venue = Venue::for_sport_seating(sport, 1);
    (Game::programme(sport, 1, &venue, &Playbook::for_sport(sport)), venue)
}

fn scripted(sport: Sport, venue: &Venue, plays: &[(f64, &str, Team)]) -> Game {
    let playbook = Playbook::for_sport(sport);
    let named = |&(time, name, team): &_| GameEvent::named(time, name, team, &playbook).unwrap();
    Game::scored(plays.iter().map(named).collect()).for_sport(sport, venue)
}

#[test]
fn neither_the_ball_nor_a_player_jumps_or_leaves_the_field() {
    const STEP: f64 = 0.1;
    for (sport, count) in [(Sport::Football, 23), (Sport::Basketball, 11), (Sport::Concert, 5)] {
        let (game, venue) = programme(sport);
        let (pitch, mut last) = (Pitch::of(&venue).unwrap(), game.field(0.0, &venue));
        let mut sprints = 0;
        for time in (1..6000).map(|step| f64::from(step) * STEP) {
            let field = game.field(time, &venue);
            assert_eq!((field.players.len(), field.ball.is_some()), (count, count > 5));
            assert!(field.focus.distance(last.focus) < 4.5, "{sport:?}: the ball at {time} s");
            for (now, before) in field.players.iter().zip(&last.players) {
                let speed = now.position.distance(before.position) / STEP as f32;
                assert!(speed < 30.0, "{sport:?}: {before:?} to {now:?} at {time} s");
                sprints += usize::from(speed > 11.0);
                let at = pitch.space.inverse().transform_point3(now.position);
                assert!(at.x.abs() < pitch.half.x + 1.0 && at.z.abs() < pitch.half.y + 1.0, "{at}");
            }
            last = field;
        }
        assert!(sprints < 60 * count, "{sport:?}: {sprints} steps were faster than anyone runs");
    }
}

#[test]
fn a_goal_is_in_the_net_at_the_home_end_and_after_half_time_at_the_other() {
    let venue = Venue::for_sport_seating(Sport::Football, 1);
    let plays = [
        (5.0, "goal", Team::Home),
        (60.0, "interval", Team::Neutral),
        (1000.0, "goal", Team::Home),
    ];
    let game = scripted(Sport::Football, &venue, &plays);
    let goal_line = Pitch::of(&venue).unwrap().half.y;
    for (time, end) in [(5.2, -1.0), (1000.2, 1.0)] {
        let ball = game.field(time, &venue).ball.unwrap();
        let depth = ball.x * end - goal_line;
        assert!((0.0..1.8).contains(&depth) && ball.z.abs() < 3.6 && ball.y < 2.4, "{ball}");
    }
    let players = game.field(9.0, &venue).players;
    let celebrating = Vec::from_iter(players.iter().filter(|it| it.action == Action::Celebrate));
    assert!(celebrating.len() == 10 && celebrating.iter().all(|it| it.team == Team::Home));

    let [walking_off, half_time, restart] = [61.0, 500.0, 1021.0].map(|it| game.field(it, &venue));
    assert!(walking_off.players.len() > 20 && half_time.players.is_empty());
    assert_eq!((half_time.ball, half_time.score.progress), (None, Progress::Interval));
    assert_eq!((restart.score.points, restart.score.progress), ([2, 0], Progress::Minute(3)));
}

#[test]
fn every_basket_of_a_game_goes_through_a_ring() {
    let (game, venue) = programme(Sport::Basketball);
    let baskets = Vec::from_iter(game.events.iter().filter(|event| event.runs() > 0));
    assert!(baskets.len() > 50);
    for event in baskets {
        let ball = game.field(event.time, &venue).ball.unwrap();
        assert!(ball.abs().distance(vec3(14.0 - 1.575, 3.05, 0.0)) < 0.15, "{ball}: {event:?}");
    }
}

#[test]
fn plays_at_any_spacing_leave_everyone_somewhere() {
    let mut random = fastrand::Rng::with_seed(1);
    for (sport, rules) in [(Sport::Football, &FOOTBALL), (Sport::Basketball, &BASKETBALL)] {
        let (venue, mut time) = (Venue::for_sport_seating(sport, 1), 0.0);
        let plays = Vec::from_iter((0..400).map(|_| {
            time += [0.0, 0.6, 0.61, 1.0, 3.0, 40.0, 2e4][random.usize(..7)];
            let play = rules.moves[random.usize(..rules.moves.len())].play;
            (time, play, Team::ALL[random.usize(..3)])
        }));
        let game = scripted(sport, &venue, &plays);
        let times = plays.iter().flat_map(|play| [-0.3, 0.0, 0.7].map(|it| play.0 + it));
        for field in times.chain([1e7, 1e9]).map(|time| game.field(time, &venue)) {
            assert!(field.ball.unwrap().length() < 70.0, "{field:?}");
            assert!(
                field.players.iter().all(|it| it.position.length() < 70.0 && it.yaw.is_finite())
            );
        }
    }
}

#[test]
fn a_venue_with_no_surface_gets_the_sports_and_one_with_another_gets_no_players() {
    for sport in [Sport::Football, Sport::Basketball, Sport::Concert] {
        let mut venue = Venue::ballpark(300);
        let players = |venue: &Venue| {
            Game::programme(sport, 1, venue, &Playbook::for_sport(sport)).field(1.0, venue).players
        };
        assert!(players(&venue).is_empty());
        lay_surface(&mut venue, sport);
        assert!(!players(&venue).is_empty());
        assert_eq!(venue.point("stage").is_some(), sport == Sport::Concert);
    }
}
