use super::*;
use crate::catalogue::Face;
use crate::catalogue::Posture::{Seated, Standing};
use crate::playbook::{Brought, Play, Reaction};

/// The built-in playbook, with a play and a row of the host's.
fn with_goal() -> Playbook {
    let mut playbook = Playbook::baseball();
    playbook.plays.push(Play::new("goal", 1.0));
    playbook.reactions.push(Reaction::new("goal", 1.0, Standing, "clap", "shout"));
    playbook
}

fn goal_row(playbook: &mut Playbook) -> &mut Reaction {
    playbook.reactions.last_mut().unwrap()
}

/// People who can only rest and clap, with one face and no props or placards.
fn small_catalogue() -> Catalogue {
    let mut catalogue = Catalogue::builtin();
    catalogue.motions.retain(|it| ["idle", "clap", "rise", "settle"].contains(&&*it.mood));
    catalogue.faces = vec![Face::new("rest", 2.0)];
    (catalogue.props, catalogue.patterns) = (Vec::new(), Vec::new());
    catalogue
}

#[test]
fn a_name_that_matches_nothing_is_refused_with_the_nearest() {
    let slips: [(fn(&mut Playbook), _, _); 9] = [
        (|it| goal_row(it).mood = "chere".into(), "standing mood named `chere`", "cheer"),
        (|it| goal_row(it).mood = "card".into(), "standing mood named `card`", "guard"),
        (|it| goal_row(it).face = "Shout".into(), "face named `Shout`", "shout"),
        (|it| goal_row(it).situation = "gaol".into(), "situation named `gaol`", "goal"),
        (|it| it.plays[0].name = "pich".into(), "situation named `pitch`", "pich"),
        (|it| goal_row(it).then = Some("afterglo".into()), "named `afterglo`", "afterglow"),
        (|it| goal_row(it).placard = Some("raly".into()), "placard named `raly`", "rally"),
        (|it| it.brought.push(Brought::new("flags", [0.5; 3])), "prop named `flags`", "flag"),
        (|it| it.rain_gear = Some("ponco".into()), "prop named `ponco`", "poncho"),
    ];
    for (slip, fault, nearest) in slips {
        let mut playbook = with_goal();
        slip(&mut playbook);
        let message = park(10).playbook(playbook).build().err().unwrap().to_string();
        assert!(message.ends_with(&format!("{fault}; the nearest is `{nearest}`")), "{message}");
    }
}

#[test]
fn a_misspelt_event_or_cut_is_refused_with_the_nearest() {
    let mut crowd = park(10).build().unwrap();
    let posted = crowd.post(Event::play("homerun", Team::Home));
    let cut = crowd.cut(Cut::reacting(Selection::People(&[]), "home run", Team::Home)).map(drop);
    for error in [posted, cut].map(Result::unwrap_err) {
        assert!(error.to_string().ends_with("the nearest is `home_run`"), "{error}");
    }
}

#[test]
fn the_built_in_playbook_with_a_hosts_rows_runs_on_a_small_catalogue() {
    let mut playbook = with_goal();
    playbook.reactions.push(Reaction::new("goal", 1.0, Seated, "cheer", "rest"));
    let builder = park(300).walking(false).catalogue(small_catalogue());
    let mut crowd = builder.playbook(playbook).build().unwrap();
    crowd.post(Event::play("goal", Team::Home)).unwrap();
    run(&mut crowd, 2.5);
    assert!(share(fans(&crowd, Team::Home), |it| motion(&crowd, it).to == Standing) > 0.7);
}

#[test]
fn a_hosts_play_with_no_motion_in_the_catalogue_is_refused() {
    let mut playbook = with_goal();
    goal_row(&mut playbook).mood = "jump".into();
    let builder = park(10).walking(false).catalogue(small_catalogue());
    let error = builder.playbook(playbook).build().err().unwrap();
    assert!(error.to_string().ends_with("mood named `jump`; the nearest is `clap`"), "{error}");
}
