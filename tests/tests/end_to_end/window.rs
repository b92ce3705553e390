//! The viewer's and the inspector's windows, under Xvfb.

use serde_json::{Value, json};
use stadium_tests::{Desktop, Picture, Scratch};

const SCREEN: [u32; 2] = [400, 240];
/// The backgrounds of the panels and of the loading screen.
const PANEL: [u8; 3] = [27; 3];
pub const LOADING: [u8; 3] = [18, 24, 32];
/// The part of the timeline before the frame that is shown.
const PLAYED: [u8; 3] = [90, 150, 220];
/// The arrowhead over the selected person.
const MARKER: [u8; 3] = [255, 214, 64];

/// The share of the screen that has this colour.
pub fn share_of(colour: [u8; 3], screen: &Picture) -> f64 {
    let count = screen.pixels.iter().filter(|pixel| **pixel == colour).count();
    count as f64 / screen.pixels.len() as f64
}

/// The share of the screen that something has been drawn on.
fn painted(screen: &Picture) -> f64 {
    let count = screen.pixels.iter().filter(|pixel| **pixel != [0; 3]).count();
    count as f64 / screen.pixels.len() as f64
}

/// Whether a scene, and no loading screen, fills this much of the top left of the screen.
fn shows(desktop: &Desktop, [width, height]: [u32; 2]) -> bool {
    let screen = desktop.screen();
    let share = f64::from(width * height) / screen.pixels.len() as f64;
    (share * 0.95..=share).contains(&painted(&screen)) && screen.pixels[0] != LOADING
}

fn has_changed(desktop: &Desktop, before: &Picture, share: f64) -> bool {
    desktop.screen().share_differing(before, 24) > share
}

#[test]
fn the_window_opens_resizes_minimises_cuts_and_closes() {
    let scratch = Scratch::with_pack();
    let view = "view --pack few.pack --spectators 300 --size 240x160 --validate --stats -";
    let mut desktop = Desktop::open(SCREEN, scratch.command(view));
    desktop.wait_for("the first frame", |desktop| shows(desktop, [240, 160]));

    desktop.xdotool("windowsize WINDOW 1 1");
    desktop.wait_for("the smallest size", |desktop| painted(&desktop.screen()) < 1e-4);
    desktop.xdotool("windowunmap --sync WINDOW windowsize WINDOW 384 216 windowmap --sync WINDOW");
    desktop.wait_for("a frame at the new size", |desktop| shows(desktop, [384, 216]));

    // With no window manager nothing can be minimised, but a window that is wholly out of sight
    // takes the same path, to a picture of no size.
    desktop.xdotool("windowmove WINDOW 2000 2000");
    desktop.wait_for("the hidden window to sleep", Desktop::is_asleep);
    desktop.xdotool("windowmove WINDOW 0 0");
    desktop.wait_for("the window to come back", |desktop| shows(desktop, [384, 216]));

    desktop.wait_for("the panels", |desktop| share_of(PANEL, &desktop.screen()) > 0.005);
    desktop.press("p");
    desktop.wait_for("the panels to go", |desktop| share_of(PANEL, &desktop.screen()) < 0.002);

    let from_the_batter = desktop.screen();
    desktop.press("c");
    desktop.wait_for("the staged cut", |desktop| {
        desktop.title() == "Stadium: closeup" && has_changed(desktop, &from_the_batter, 0.5)
    });

    let printed = desktop.close().succeeds();
    let stats: Value = serde_json::from_str(&printed.stdout).unwrap();
    assert_eq!(stats["size"], json!([384, 216]));
    assert!(stats["visible"].as_u64() > Some(0));
    let says_so = printed.stderr.contains("uses --quality draft");
    assert_eq!(stats["quality"] == "draft", says_so);
    assert!(says_so || !stats["device"].as_str().unwrap().contains("llvmpipe"));
}

#[test]
fn a_window_that_is_destroyed_or_cut_off_from_its_display_ends_the_run() {
    let scratch = Scratch::with_pack();
    let end_by = |action: &str| {
        let view = "view --pack few.pack --spectators 20 --size 64x48 --validate";
        let mut desktop = Desktop::open(SCREEN, scratch.command(view));
        desktop.wait_for("the first frame", |desktop| shows(desktop, [64, 48]));
        desktop.xdotool(&format!("{action} WINDOW"));
        // There is no window left for the key that this presses.
        desktop.close()
    };
    // Either the desktop's word or the driver's may come first.
    match end_by("windowclose") {
        closed if closed.status == Some(0) => {}
        lost => lost.fails(1, &["surface was lost"]),
    }
    let cut_off = end_by("windowkill");
    assert_eq!(cut_off.status, Some(1), "{}", cut_off.stderr);
    assert!(["connection", "surface was lost"].iter().any(|words| cut_off.stderr.contains(words)));
}

#[test]
fn the_timeline_goes_back_and_the_window_records_what_it_showed() {
    let (scratch, size) = (Scratch::with_pack(), [400, 240]);
    let crowd = "--pack few.pack --spectators 300 --camera closeup --size 400x240";
    let view = format!("view {crowd} --at 9 --record a.replay --validate");
    let mut desktop = Desktop::open(SCREEN, scratch.command(&view));
    desktop.wait_for("the first frame", |desktop| shows(desktop, size));
    desktop.press("space");
    desktop.press("period period period period period comma");
    let played = |desktop: &Desktop| share_of(PLAYED, &desktop.screen());
    desktop.wait_for("the timeline", |desktop| played(desktop) > 0.008);
    let cheering = desktop.screen();
    desktop.xdotool("mousemove 24 196 mousemove 60 196 click 1");
    desktop.wait_for("the past", |it| played(it) < 0.002 && has_changed(it, &cheering, 0.1));
    assert!(desktop.close().succeeds().stderr.contains("Wrote a.replay, from 9.00 s"));
    scratch
        .run(&format!("render {crowd} --samples 1 --replay a.replay --at 13.5 --out a.png"))
        .succeeds();
}

#[test]
fn the_window_reads_its_playbook_again_when_it_is_saved() {
    let scratch = crate::playbooks::tennis();
    let view = "view --pack few.pack --venue venue.toml --playbook playbook.toml --events events.csv --attendance 0.02";
    let mut desktop = Desktop::open(SCREEN, scratch.command(&format!("{view} --size 400x240")));
    desktop.wait_for("the first frame", |desktop| shows(desktop, SCREEN));
    let (good, panels) =
        (scratch.read("playbook.toml"), |it: &Desktop| share_of(PANEL, &it.screen()));
    scratch.write("playbook.toml", good.replace("\"smile\"", "\"smirk\""));
    desktop.wait_for("the mistakes", |desktop| panels(desktop) > 0.15);
    scratch.write("playbook.toml", good + "\n");
    desktop.wait_for("the mistakes to go", |desktop| panels(desktop) < 0.08);
    let said = desktop.close().succeeds().stderr;
    assert!(said.contains("`smirk`") && said.contains("Read playbook.toml again"), "{said}");
}

fn scaled(scratch: &Scratch, screen: [u32; 2], factor: f64, arguments: &str) -> Desktop {
    let mut command = scratch.command(&format!("{arguments} --pack few.pack --validate"));
    command.env("WINIT_X11_SCALE_FACTOR", factor.to_string());
    Desktop::open(screen, command)
}

#[test]
fn the_size_follows_the_scale_factor_and_a_click_selects_whoever_is_under_it() {
    let scratch = Scratch::with_pack();
    for (factor, size) in [(1.5, [1260, 702]), (2.0, [1680, 936])] {
        let view = "view --spectators 300 --camera closeup --size 840x468";
        let mut desktop = scaled(&scratch, [1700, 950], factor, view);
        desktop.wait_for("a frame of the scaled size", |desktop| shows(desktop, size));

        // The close-up is aimed above the head of a fan in the front row.
        let [x, y] = [size[0] / 2, size[1] * 4 / 5];
        desktop.xdotool(&format!("mousemove {x} {y} click 1"));
        desktop.wait_for("the marker", |desktop| desktop.screen().pixels.contains(&MARKER));
        let screen = desktop.screen();
        let marker = screen.pixels.iter().position(|pixel| *pixel == MARKER).unwrap() as u32;
        assert!((marker % screen.size[0]).abs_diff(x) < size[0] / 10, "at {factor}");
        desktop.close().succeeds();
    }
}

#[test]
fn on_a_small_dense_screen_the_window_fits_and_its_panels_start_folded() {
    let scratch = Scratch::with_pack();
    for arguments in ["view --spectators 20", "inspect"] {
        let mut desktop = scaled(&scratch, [640, 360], 2.0, arguments);
        let panels = |desktop: &Desktop| share_of(PANEL, &desktop.screen());
        desktop.wait_for("the panels", |it| shows(it, [576, 324]) && panels(it) > 0.003);
        assert!(panels(&desktop) < 0.08, "{arguments}");
        desktop.xdotool("mousemove 24 24 click 1");
        desktop.wait_for("a panel to unfold", |desktop| panels(desktop) > 0.15);
        desktop.close().succeeds();
    }
}

#[test]
fn a_key_counts_only_if_it_goes_down_in_the_window_and_never_sticks() {
    let scratch = Scratch::with_pack();
    let view = "view --pack few.pack --spectators 20 --size 64x48";
    let mut desktop = Desktop::open(SCREEN, scratch.command(view));
    desktop.wait_for("the first frame", |desktop| shows(desktop, [64, 48]));
    let cut = |desktop: &mut Desktop, key, camera| {
        desktop.press(key);
        desktop.wait_for(camera, |desktop| desktop.title().ends_with(camera));
    };

    desktop.take_focus_away();
    // It is held for long enough to repeat.
    desktop.xdotool("keydown Escape windowfocus --sync WINDOW sleep 1.5");
    cut(&mut desktop, "2", "pitcher");
    desktop.xdotool("keyup Escape keydown 3");
    desktop.wait_for("the cut", |desktop| desktop.title().ends_with("overview"));

    desktop.take_focus_away();
    desktop.xdotool("keyup 3");
    cut(&mut desktop, "1", "batter");
    cut(&mut desktop, "3", "overview");
    desktop.close().succeeds();
}
