//! `stadium render` from every built-in camera.
//!
//! A software driver spends most of a run compiling shaders, so each run shoots all the cameras.

use std::sync::LazyLock;

use serde_json::Value;
use stadium_assets::pack::Pack;
use stadium_renderer::Budgets;
use stadium_tests::Scratch;

use crate::references::assert_looks_as_it_did;

const CAMERAS: [&str; 5] = ["batter", "pitcher", "overview", "concourse", "closeup"];
const SCENE: &str = "--pack few.pack --events quiet.csv --spectators 2500 --size 256x144 --at 2";

struct Shoot {
    scratch: Scratch,
    /// Of the last camera.
    stats: Value,
}

impl Shoot {
    fn with(flags: &str) -> Self {
        let scratch = quiet_scene();
        let cuts = CAMERAS[1..].join(" --cut-to ");
        let shots = format!("--frames {} --camera {} --cut-to {cuts}", CAMERAS.len(), CAMERAS[0]);
        let stats = scratch
            .stats(&format!("render --out . {SCENE} {shots} --samples 1 --validate {flags}"));
        Self { scratch, stats }
    }

    fn files() -> impl Iterator<Item = (&'static str, String)> {
        CAMERAS.into_iter().zip((0..).map(|frame| format!("{frame:05}.png")))
    }

    #[track_caller]
    fn assert_matches(&self, other: &Self) {
        for (camera, file) in Self::files() {
            let differing =
                self.scratch.picture(&file).share_differing(&other.scratch.picture(&file), 2);
            assert!(differing < 0.001, "{camera}: {:.2}% of pixels differ", differing * 100.0);
        }
    }
}

static CULLED: LazyLock<Shoot> = LazyLock::new(|| Shoot::with(""));
static HARDWARE: LazyLock<Shoot> = LazyLock::new(|| Shoot::with("--compute-raster 0"));

pub fn quiet_scene() -> Scratch {
    let scratch = Scratch::with_pack();
    scratch.write("quiet.csv", "time,event,team,value\n600,pitch,,\n");
    scratch
}

#[test]
fn the_cameras_see_what_the_reference_pictures_show() {
    for (camera, file) in Shoot::files() {
        assert_looks_as_it_did(camera, &CULLED.scratch.path(&file));
    }
}

#[test]
fn the_figures_describe_the_last_frame() {
    let stats = &CULLED.stats;
    let count = |name: &str| stats[name].as_u64().unwrap_or_else(|| panic!("no {name}: {stats}"));
    assert_eq!((&stats["path"], &stats["quality"]), (&"culled".into(), &"high".into()));
    assert!((10..1000).contains(&count("visible")), "{stats}");
    assert!(count("bones") >= 16 * count("visible"));
    assert!(count("pose_bytes") >= 2 * 16 * count("bones"));
    assert!((1..count("triangles_in")).contains(&count("triangles_drawn")));
    assert!((1..=12).contains(&count("draw_calls")));
    assert!((1..count("bones") / 16).contains(&count("posed")), "{stats}");
    assert!((1..count("vertices_skinned")).contains(&count("triangles_drawn")));
    assert!(count("shadow_triangles_in") > 0 && count("device_bytes") > count("pose_bytes"));
    assert!(count("triangles_hardware") < count("triangles_drawn") / 20, "{stats}");
    assert_eq!(stats["overflow"], false);
    assert!(stats["pass_ms"].as_object().is_some_and(|passes| !passes.is_empty()));
    assert!(stats["frame_ms"]["p50"].as_f64() > Some(0.0));
}

#[test]
fn the_instanced_path_draws_the_same_pictures() {
    let instanced = Shoot::with("--path instanced");
    assert_eq!(instanced.stats["path"], "instanced");
    assert!(instanced.stats["triangles_drawn"].as_u64() > CULLED.stats["triangles_drawn"].as_u64());
    instanced.assert_matches(&HARDWARE);
}

#[test]
fn the_two_rasterisers_agree_to_40_db() {
    assert_eq!(HARDWARE.stats["path"], "culled");
    assert_eq!(HARDWARE.stats["triangles_queried"], HARDWARE.stats["triangles_drawn"]);
    for (camera, file) in Shoot::files() {
        let psnr = CULLED.scratch.picture(&file).psnr(&HARDWARE.scratch.picture(&file));
        assert!(psnr > 40.0, "{camera}: {psnr:.1} dB");
    }
}

#[test]
fn occlusion_culling_changes_no_pixel_and_saves_work() {
    let whole = Shoot::with("--no-occlusion");
    for (camera, file) in Shoot::files() {
        assert!(whole.scratch.picture(&file) == CULLED.scratch.picture(&file), "{camera} differs");
    }
    assert_eq!(whole.stats["visible"], CULLED.stats["visible"]);
    for name in ["posed", "vertices_skinned", "shadow_triangles_in"] {
        assert!(CULLED.stats[name].as_u64() < whole.stats[name].as_u64(), "{name}");
    }
}

#[test]
fn the_fallback_for_draw_indirect_count_draws_the_same_pictures() {
    Shoot::with("--no-indirect-count").assert_matches(&CULLED);
}

#[test]
fn the_smallest_budget_coarsens_the_pitchers_view_and_loses_nobody() {
    let scratch = quiet_scene();
    let render = format!("render {SCENE} --camera pitcher --samples 1 --lod-error 0.1 --validate");
    let refusal = scratch.run(&format!("{render} --out none.png --budgets 1,1,1")).stderr;
    let people = refusal.split(" people need").next().and_then(|it| it.rsplit(' ').next());
    let people = people.and_then(|it| it.parse().ok()).unwrap_or_else(|| panic!("{refusal}"));
    let pack = Pack::load(&scratch.path("few.pack")).unwrap();
    let Budgets { bones, chunks, triangles, .. } = Budgets::least(&pack, people);

    let roomy = scratch.stats(&format!("{render} --out roomy.png"));
    let budgets = format!("--budgets {bones},{chunks},{triangles}");
    let tight = scratch.stats(&format!("{render} --out tight.png {budgets}"));
    assert_eq!((&roomy["overflow"], &tight["overflow"]), (&false.into(), &true.into()));
    assert_eq!(tight["visible"], roomy["visible"]);
    assert!(tight["triangles_in"].as_u64() <= Some(triangles.into()), "{tight}");
    let [roomy, tight] = ["roomy.png", "tight.png"].map(|name| scratch.picture(name).shrunk(8));
    assert!(tight.share_differing(&roomy, 16) < 0.02);
}

#[test]
fn frames_rendered_alone_are_those_of_the_whole_run() {
    let scratch = quiet_scene();
    // A staged cut before the range and one in it, at a rate that is not the game's own.
    let shoot = "render --pack few.pack --spectators 300 --size 96x54 --frames 12 --fps 7 --cheer \
        --camera closeup --cut-to pitcher --cut-to closeup";
    scratch.run(&format!("{shoot} --samples 2 --out whole")).succeeds();
    scratch.run(&format!("{shoot} --samples 2 --out part --only 7-20")).succeeds();
    assert_eq!(std::fs::read_dir(scratch.path("part")).unwrap().count(), 5);
    let picture = |folder: &str, frame: u32| scratch.picture(&format!("{folder}/{frame:05}.png"));
    for frame in 7..12 {
        assert!(picture("part", frame) == picture("whole", frame), "frame {frame} differs");
        assert!(picture("part", frame) != picture("whole", frame - 1), "nothing moves");
    }

    let refused = |flags: &str| scratch.run(&format!("{shoot} --out none {flags}"));
    refused("--only 7-9").fails(2, &["--samples 2"]);
    refused("--only 12 --samples 2").fails(2, &["frame 12", "is 11"]);
    refused("--only 9-7 --samples 2").fails(2, &["100-120"]);
    scratch.run("render --out none.png --size 8193x100").fails(2, &["8192"]);
}

#[test]
fn bench_prints_a_column_for_each_camera_and_writes_the_same_as_json() {
    let scratch = quiet_scene();
    let scene = "--pack few.pack --spectators 300 --size 96x54";
    let table =
        scratch.run(&format!("bench {scene} --frames 1 --stats bench.json")).succeeds().stdout;
    let figures: Value = serde_json::from_str(&scratch.read("bench.json")).unwrap();
    let cells = |label: &str| {
        let line = table.lines().find(|line| line.contains(label)).expect(label);
        Vec::from_iter(line.split('|').skip(2).map(str::trim).filter(|cell| !cell.is_empty()))
    };
    assert_eq!(cells("batter"), ["batter", "pitcher", "overview", "closeup", "concourse"]);
    for (column, camera) in figures["cameras"].as_array().unwrap().iter().enumerate() {
        let base = camera["pass_ms"]["base"].as_f64().unwrap();
        assert!(base > 0.0 && Some(base) < camera["frame_ms"]["p50"].as_f64(), "{camera}");
        assert_eq!(cells("base, ms")[column], format!("{base:.2}"));
        assert_eq!(cells("people in view")[column], camera["visible"].to_string());
    }
    assert_eq!(cells("decals, ms").len(), 5, "the keen fans' paint is timed too");
    assert!(figures["cameras"][2]["visible"].as_u64() >= Some(300));
}

#[test]
fn without_scenery_nothing_hides_the_people_from_the_concourse() {
    let scratch = quiet_scene();
    let [walled, alone] = ["", "--no-scenery"].map(|flag| {
        scratch.stats(&format!("render {SCENE} --camera concourse --samples 1 --out a.png {flag}"))
    });
    assert_eq!(alone["visible"], walled["visible"]);
    assert!(alone["triangles_in"].as_u64() > walled["triangles_in"].as_u64(), "{alone} {walled}");
}

#[test]
fn with_no_display_the_viewer_writes_its_picture_and_says_so() {
    let scratch = quiet_scene();
    let printed = scratch.run(&format!("{SCENE} --light night --samples 2")).succeeds();
    assert!(printed.stderr.contains("no display") && printed.stderr.contains("stadium.png"));
    assert_looks_as_it_did("night", &scratch.path("stadium.png"));
}

#[test]
fn the_poses_of_48_000_people_fit_in_24_mib() {
    let scene = "--pack few.pack --spectators 48000 --camera overview --size 160x90 --samples 1";
    let stats = Scratch::with_pack().stats(&format!("render --out park.png {scene}"));
    assert!(stats["visible"].as_u64().unwrap() >= 48_000 && stats["overflow"] == false);
    assert!(stats["pose_bytes"].as_u64().unwrap() <= 24 << 20, "{}", stats["pose_bytes"]);
}
