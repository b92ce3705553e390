//! A private X server, with a window on it to drive and to look at.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::{Outcome, Picture};

const PATIENCE: Duration = Duration::from_secs(180);
const POLL: Duration = Duration::from_millis(100);

/// A child process that is ended on drop, so that a failed test leaves nothing running.
struct Owned(Child);

impl Drop for Owned {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A program running alone under Xvfb. Its window is in the top left corner of a black screen.
pub struct Desktop {
    program: Owned,
    _server: Owned,
    display: String,
    framebuffer: TempDir,
    window: String,
}

impl Desktop {
    /// Starts `program`, and waits for its window to finish loading.
    pub fn open(screen: [u32; 2], program: Command) -> Self {
        let mut desktop = Self::open_loading(screen, program);
        desktop.wait_for("the end of loading", |desktop| !desktop.title().ends_with("..."));
        desktop
    }

    /// Starts `program`, and waits for its window.
    pub fn open_loading(screen: [u32; 2], program: Command) -> Self {
        let mut desktop = Self::start(screen, program);
        let search = |desktop: &Self| desktop.xdotool("search --onlyvisible --name Stadium");
        desktop.wait_for("a window", |desktop| !search(desktop).is_empty());
        desktop.window = search(&desktop);
        desktop
    }

    /// Runs a program that ends by itself.
    pub fn run(screen: [u32; 2], program: Command) -> Outcome {
        Self::start(screen, program).wait_for_the_end()
    }

    fn start([width, height]: [u32; 2], mut program: Command) -> Self {
        let framebuffer = TempDir::new().expect("a temporary folder");
        let server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", "-screen", "0"])
            .arg(format!("{width}x{height}x24"))
            .arg("-fbdir")
            .arg(framebuffer.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = Owned(server.expect("the window tests need Xvfb: apt install xvfb"));
        let mut number = String::new();
        let mut announcement = BufReader::new(server.0.stdout.take().expect("it is piped"));
        announcement.read_line(&mut number).expect("Xvfb names its display");
        assert!(!number.trim().is_empty(), "Xvfb did not start");
        let display = format!(":{}", number.trim());

        program.env("DISPLAY", &display).stdout(Stdio::piped()).stderr(Stdio::piped());
        let program = Owned(program.spawn().expect("the program starts"));
        Self { program, _server: server, display, framebuffer, window: String::new() }
    }

    /// Runs an `xdotool` command, with `WINDOW` standing for the window, and returns its output.
    pub fn xdotool(&self, arguments: &str) -> String {
        let output = Command::new("xdotool")
            .args(arguments.replace("WINDOW", &self.window).split_whitespace())
            .env("DISPLAY", &self.display)
            .output();
        let output = output.expect("the window tests need xdotool: apt install xdotool");
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    /// The window's title.
    pub fn title(&self) -> String {
        self.xdotool("getwindowname WINDOW")
    }

    /// Gives the keyboard to the root window. The window must not reach the screen's far corner.
    pub fn take_focus_away(&self) {
        let pointer = self.xdotool("mousemove 9999 9999 getmouselocation");
        let (_, root) = pointer.split_once("window:").expect("xdotool names the window");
        self.xdotool(&format!("windowfocus --sync {root}"));
    }

    /// Taps a key, named as X names it.
    pub fn press(&self, key: &str) {
        // A key that is down at the moment when the program learns of its focus would be ignored.
        self.xdotool(&format!("windowfocus --sync WINDOW sleep 0.2 key --delay 0 {key}"));
    }

    /// What the screen shows now.
    pub fn screen(&self) -> Picture {
        // An XWD file: a big-endian header, a colour table, and then rows of blue, green, red, pad.
        let dump = fs::read(self.framebuffer.path().join("Xvfb_screen0")).expect("the framebuffer");
        let field =
            |index: usize| u32::from_be_bytes([0, 1, 2, 3].map(|byte| dump[index * 4 + byte]));
        let size = [field(4), field(5)];
        let pixels = &dump[dump.len() - (size[0] * size[1] * 4) as usize..];
        Picture { size, pixels: pixels.chunks_exact(4).map(|p| [p[2], p[1], p[0]]).collect() }
    }

    /// Whether the program takes no CPU time for a moment.
    pub fn is_asleep(&self) -> bool {
        let ticks = || {
            let stat = fs::read_to_string(format!("/proc/{}/stat", self.program.0.id()));
            // The user and system times.
            Vec::from_iter(stat.unwrap_or_default().split(' ').skip(13).take(2).map(str::to_owned))
        };
        let before = ticks();
        sleep(3 * POLL);
        ticks() == before
    }

    /// Waits until something is so. Panics if the program ends first, or if it takes minutes.
    #[track_caller]
    pub fn wait_for(&mut self, what: &str, is_so: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_so(self) {
            assert!(!self.has_ended(), "it ended before {what}: {:?}", self.outcome());
            assert!(start.elapsed() < PATIENCE, "timed out waiting for {what}");
            sleep(POLL);
        }
    }

    /// Presses Escape, and waits for the program to end.
    pub fn close(self) -> Outcome {
        self.press("Escape");
        self.wait_for_the_end()
    }

    fn wait_for_the_end(mut self) -> Outcome {
        let start = Instant::now();
        while !self.has_ended() {
            assert!(start.elapsed() < PATIENCE, "the window did not close");
            sleep(POLL);
        }
        self.outcome()
    }

    fn has_ended(&mut self) -> bool {
        self.program.0.try_wait().expect("it is our child").is_some()
    }

    fn outcome(&mut self) -> Outcome {
        fn drain(pipe: Option<impl Read>) -> String {
            pipe.and_then(|pipe| std::io::read_to_string(pipe).ok()).unwrap_or_default()
        }
        let program = &mut self.program.0;
        let (stdout, stderr) = (drain(program.stdout.take()), drain(program.stderr.take()));
        Outcome { status: program.wait().expect("it is our child").code(), stdout, stderr }
    }
}
