//! A window from the moment that it opens until its first frame, under Xvfb.

use std::fs::{self, File};

use stadium_tests::{Desktop, Scratch};

use crate::window::{LOADING, share_of};

const SCREEN: [u32; 2] = [400, 240];
const BAR: [u8; 3] = [0, 92, 128];
const COMMANDS: [&str; 2] = ["view --quality high --validate", "inspect --validate"];

fn first_start(scratch: &Scratch, arguments: &str) -> Desktop {
    let mut command = scratch.command(arguments);
    // On one thread, the bake outlasts the test on any machine.
    command.env("STADIUM_CACHE_DIR", scratch.path("cache")).env("RAYON_NUM_THREADS", "1");
    Desktop::open_loading(SCREEN, command)
}

fn wait_for_the_bar_to_grow(desktop: &mut Desktop, step: &str) {
    let bar = |desktop: &Desktop| share_of(BAR, &desktop.screen());
    desktop.wait_for("a progress bar", |it| it.title().contains(step) && bar(it) > 0.0);
    let before = bar(desktop);
    desktop.wait_for("the bar to grow", |desktop| bar(desktop) > before);
}

#[test]
fn the_window_shows_the_first_bake_and_can_be_closed_during_it() {
    for arguments in COMMANDS {
        let scratch = Scratch::default();
        let mut desktop = first_start(&scratch, arguments);
        wait_for_the_bar_to_grow(&mut desktop, "Baking the people");
        desktop.close().succeeds();
        assert_eq!(scratch.names("cache"), ["bake.lock"]);
    }
}

#[test]
fn the_window_is_redrawn_while_it_waits_for_another_bake() {
    let scratch = Scratch::default();
    fs::create_dir(scratch.path("cache")).unwrap();
    let lock = File::create(scratch.path("cache/bake.lock")).unwrap();
    lock.lock().unwrap();
    let mut desktop = first_start(&scratch, "view --size 200x120 --validate");
    desktop.wait_for("the wait", |desktop| desktop.title().contains("another process"));
    desktop.xdotool("windowsize WINDOW 400 240");
    desktop.wait_for("the new size", |desktop| share_of(LOADING, &desktop.screen()) > 0.9);
    desktop.wait_for("the window to sleep", Desktop::is_asleep);
    desktop.close().succeeds();
}

#[test]
fn the_window_shows_the_game_being_played_to_a_late_start() {
    let scratch = Scratch::with_pack();
    let view = "view --pack few.pack --spectators 300 --at 86400";
    let mut desktop = Desktop::open_loading(SCREEN, scratch.command(view));
    desktop.wait_for("the game", |desktop| desktop.title().contains("Playing the game"));
    assert!(desktop.close().succeeds().stderr.contains("closed while it was loading"));
}

#[test]
fn an_error_behind_the_loading_screen_reaches_the_terminal() {
    let scratch = Scratch::with_pack();
    scratch.write("bad.pack", "no pack");
    let run = |arguments: &str| Desktop::run(SCREEN, scratch.command(arguments));
    for arguments in COMMANDS {
        run(&format!("{arguments} --pack bad.pack")).fails(1, &["bad.pack"]);
    }
    let wrong_pick = "inspect --pack few.pack --model nobody";
    let status = scratch.run(&format!("{wrong_pick} --out sheet.png")).status.unwrap();
    run(wrong_pick).fails(status, &["nobody"]);
}
