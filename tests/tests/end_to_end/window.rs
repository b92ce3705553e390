//! The viewer's window, under Xvfb.

use serde_json::{Value, json};
use stadium_tests::{Desktop, Picture, Scratch};

const SCREEN: [u32; 2] = [400, 240];

/// The share of the screen that something has been drawn on.
fn painted(screen: &Picture) -> f64 {
    let count = screen.pixels.iter().filter(|pixel| **pixel != [0; 3]).count();
    count as f64 / screen.pixels.len() as f64
}

fn shows(desktop: &Desktop, [width, height]: [u32; 2]) -> bool {
    let share = f64::from(width * height) / f64::from(SCREEN[0] * SCREEN[1]);
    (share * 0.95..=share).contains(&painted(&desktop.screen()))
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

    let with_panels = desktop.screen();
    desktop.press("p");
    desktop.wait_for("the panels to go", |desktop| has_changed(desktop, &with_panels, 0.2));

    let from_the_batter = desktop.screen();
    desktop.press("c");
    desktop.wait_for("the staged cut", |desktop| {
        desktop.xdotool("getwindowname WINDOW") == "Stadium: closeup"
            && has_changed(desktop, &from_the_batter, 0.5)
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
