//! Venue files as people type them: to the nearest 10 cm or 1 cm, with gaps, overlaps and slants,
//! and now and then a real mistake.

use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::fmt::Write;

use stadium_controller::glam::{Vec2, vec2};

/// A stand is drawn along x from 0, with its front at y = 0 and its back toward +y. The sketch is
/// then turned and moved.
struct Sketch {
    random: fastrand::Rng,
    text: String,
    turn: Vec2,
    shift: Vec2,
    decimals: usize,
}

/// Anticlockwise, with the height of its floor.
struct Outline(Vec<Vec2>, f32);

/// A straight stand, with walkways that are placed by hand.
pub fn stand(seed: u64) -> String {
    let mut sketch = Sketch::new(seed);
    let (length, back, top) = sketch.stand();
    let mut floors = sketch.concourses(length, back, top);
    if sketch.chance(0.25) {
        floors = vec![sketch.annexe(&floors[floors.len() - 1], back)];
    }
    for _ in 0..sketch.random.usize(1..=3) {
        let floor = &floors[sketch.random.usize(..floors.len())];
        sketch.exit(floor, back);
    }
    for _ in 0..sketch.random.usize(..3) {
        let floor = &floors[sketch.random.usize(..floors.len())];
        sketch.furniture(floor, back);
    }
    sketch.text
}

/// A small bowl of one to three tiers, anywhere and at any angle, perhaps with gaps in it.
pub fn bowl(seed: u64) -> String {
    let mut sketch = Sketch::new(seed);
    let (rows, sizes) = (sketch.random.u8(3..=9), [0; 2].map(|_| sketch.random.u8(20..=44)));
    let radius = sketch.between(6.0, f32::from(sizes[0].min(sizes[1])) / 2.0);
    let [x, y, z] = [300.0, 20.0, 300.0].map(|most| sketch.between(-most, most));
    let keys = [
        ("length", sizes[0].to_string()),
        ("width", sizes[1].to_string()),
        ("corner_radius", format!("{radius:.1}")),
        ("at", sketch.point(vec2(x, z), y)),
        ("yaw", sketch.turn.to_angle().to_degrees().round().to_string()),
        ("height", sketch.pick(&[0.0, 1.0, 1.0, 2.5]).to_string()),
    ];
    sketch.table("bowl", &keys);
    for tier in 0..sketch.pick(&[1, 1, 2, 2, 2, 3]) {
        let (rows, least_rise) =
            if tier == 0 { (rows, 0.1) } else { (sketch.random.u8(6..=11), 0.35) };
        let keys = [
            ("rows", rows.to_string()),
            ("rise", format!("{:.2}", sketch.between(least_rise, 0.65))),
            ("concourse", sketch.pick(&[4, 5, 8, 12]).to_string()),
        ];
        sketch.table("bowl.tier", &keys);
    }
    let from = sketch.random.i16(-180..180);
    if sketch.chance(0.6) {
        let bearings = format!("{:?}", [from, from + sketch.random.i16(70..=150)]);
        sketch.table("bowl.sector", &[("bearings", bearings), ("empty", true.to_string())]);
    }
    let bearings = format!("{:?}", [from - 100, from]);
    let density = format!("{:.1}", sketch.between(1.0, 3.0));
    let keys = [("bearings", bearings), ("terrace", true.to_string()), ("density", density)];
    sketch.table("bowl.sector", &keys);
    sketch.text
}

/// A floor or a terrace: a rectangle, a trapezium, a wedge, an L, a U or half a disc.
pub fn standing_area(seed: u64) -> String {
    let mut sketch = Sketch::new(seed);
    let (width, depth) = (sketch.between(9.0, 30.0), sketch.between(3.0, 12.0));
    let cut = sketch.between(0.2, 0.45);
    let rest: Vec<[f32; 2]> = match sketch.random.usize(..6) {
        0 => vec![[1.0, 1.0], [0.0, 1.0]],
        1 => vec![[1.0 + cut / 2.0, 1.0], [-cut / 2.0, 1.0]],
        2 => vec![[1.0 - cut, 1.0], [cut, 0.8]],
        3 => vec![[1.0, cut], [1.0 - cut, cut], [1.0 - cut, 1.0], [0.0, 1.0]],
        4 => vec![[1.0, 1.0], [0.7, 1.0], [0.7, cut], [cut, cut], [cut, 1.0], [0.0, 1.0]],
        _ => (1..8)
            .map(|step| Vec2::from_angle(PI * step as f32 / 8.0))
            .map(|it| [0.5 + it.x / 2.0, it.y])
            .collect(),
    };
    sketch.shift = vec2(-width / 2.0, 15.0);
    let height = sketch.pick(&[0.0, 1.0]);
    let corners = [[0.0, 0.0], [1.0, 0.0]].into_iter().chain(rest);
    let mut corners =
        Vec::from_iter(corners.map(|[x, y]| sketch.point(vec2(x * width, y * depth), height)));
    if sketch.random.bool() {
        corners.reverse();
        corners.rotate_right(2);
    }
    let keys = [
        ("name", "'Floor'".to_owned()),
        ("outline", format!("[{}]", corners.join(", "))),
        ("density", sketch.pick(&[1.0, 2.0, 2.5, 3.3, 4.0]).to_string()),
        ("rake", sketch.pick(&[0.0, 0.0, 0.02, 0.2, 0.6]).to_string()),
        ("aisle_spacing", sketch.pick(&[8, 12, 12, 30]).to_string()),
        ("aisle_width", sketch.pick(&[1.2, 1.2, 2.0]).to_string()),
        ("concourse", sketch.pick(&[2, 4, 6]).to_string()),
        ("concessions", u8::from(width > 14.0).to_string()),
    ];
    sketch.table("standing", &keys);
    sketch.text
}

impl Sketch {
    fn new(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let is_square = random.bool();
        let angle = if is_square { FRAC_PI_2 * random.u8(..4) as f32 } else { TAU * random.f32() };
        let decimals = if is_square && random.bool() { 1 } else { 2 };
        let turn = Vec2::from_angle(angle);
        Self { random, text: "version = 1\n".into(), turn, shift: Vec2::ZERO, decimals }
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.random.f32()
    }

    fn chance(&mut self, share: f32) -> bool {
        self.random.f32() < share
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.random.usize(..options.len())]
    }

    /// Nothing half the time, and otherwise up to what the manual allows.
    fn slip(&mut self) -> f32 {
        if self.random.bool() { 0.0 } else { self.between(-0.2, 0.48) }
    }

    fn point(&self, point: Vec2, height: f32) -> String {
        let (at, decimals) = (self.turn.rotate(point + self.shift), self.decimals);
        format!("[{:.decimals$}, {height:.2}, {:.decimals$}]", at.x, at.y)
    }

    fn table(&mut self, name: &str, keys: &[(&str, String)]) {
        writeln!(self.text, "\n[[{name}]]").unwrap();
        keys.iter().for_each(|(key, value)| writeln!(self.text, "{key} = {value}").unwrap());
    }

    /// Returns its length, its depth and the height of the top of its aisles.
    fn stand(&mut self) -> (f32, f32, f32) {
        let (sections, rows) = (self.random.usize(1..=4), self.random.u8(3..=14) as f32);
        let length = (sections as f32 * self.between(7.0, 13.0)).round();
        let (rise, row_depth) = (self.pick(&[0.2, 0.35, 0.5]), self.pick(&[0.8, 0.9]));
        self.shift = vec2(-(length / 2.0).round(), 20.0);
        let keys = [
            ("sections", format!("{:?}", &["A", "B", "C", "D"][..sections])),
            ("from", self.point(Vec2::ZERO, 1.0)),
            ("to", self.point(vec2(length, 0.0), 1.0)),
            ("rows", rows.to_string()),
            ("rise", rise.to_string()),
            ("row_depth", row_depth.to_string()),
            ("aisle_width", self.pick(&[0.9, 1.2, 1.2, 1.2, 1.5, 2.0]).to_string()),
        ];
        self.table("stand", &keys);
        (length, rows * row_depth, 1.0 + rise * (rows - 0.25))
    }

    /// A plain floor behind the stand, or a T, an L, a U, a crescent or a ring.
    fn concourses(&mut self, length: f32, back: f32, top: f32) -> Vec<Outline> {
        let height = top + self.pick(&[0.0, 0.0, 0.0, -0.2, 0.1, 0.25]);
        let (near, depth, arm) =
            (back + self.slip(), self.between(1.6, 9.0), self.between(0.7, 7.0));
        let (far, reach) = (near + depth, self.between(4.0, 24.0));
        let (left, right) = (self.between(-3.0, 0.4), length - self.between(-3.0, 0.4));
        let (inner, outer) = ([-1.5, length + 1.5], [-1.5 - arm, length + 1.5 + arm]);
        let stem = self.between(left, right - arm.min(length / 2.0));
        let (tip, end) = (near - reach, far + reach);
        let plain = vec![[left, near], [right, near], [right, far], [left, far]];
        let outlines: Vec<Vec<[f32; 2]>> = match self.random.usize(..8) {
            0 => vec![plain],
            1 => {
                let t = [[stem + arm, far], [stem + arm, end], [stem, end], [stem, far]];
                let right = right.max(stem + arm);
                vec![[&[[left, near], [right, near], [right, far]], &t[..], &plain[3..]].concat()]
            }
            2 => {
                let start = far - self.pick(&[0.0, 0.0, 0.3, depth / 2.0, depth]);
                vec![
                    plain,
                    vec![[stem, start], [stem + arm, start], [stem + arm, end], [stem, end]],
                ]
            }
            3 => {
                let l = [[inner[1], near], [inner[1], tip], [outer[1], tip], [outer[1], far]];
                vec![[&plain[..1], &l[..], &plain[3..]].concat()]
            }
            4 => {
                let first = [[outer[0], far], [outer[0], tip], [inner[0], tip], [inner[0], near]];
                vec![
                    [first, [[inner[1], near], [inner[1], tip], [outer[1], tip], [outer[1], far]]]
                        .concat(),
                ]
            }
            5 => {
                let (centre, radius) = (vec2(right, far + reach), [reach, reach + depth]);
                let sweep = self.between(1.0, PI);
                let arc = |radius: f32, step: u8| {
                    (centre + Vec2::from_angle(sweep * f32::from(step) / 12.0 - FRAC_PI_2) * radius)
                        .into()
                };
                let outside = (0..=12).map(|step| arc(radius[1], step));
                let inside = (0..=12).rev().map(|step| arc(radius[0], step));
                vec![
                    [plain[0]].into_iter().chain(outside).chain(inside).chain([plain[3]]).collect(),
                ]
            }
            6 => {
                let round =
                    [[outer[0], far], [outer[0], -45.0], [outer[1], -45.0], [outer[1], far]];
                let hole = [
                    [inner[0], near],
                    [inner[1], near],
                    [inner[1], arm - 45.0],
                    [inner[0], arm - 45.0],
                ];
                vec![[&round[..], &round[..1], &hole[..], &hole[..1]].concat()]
            }
            _ => {
                let (cut, lean) = (self.between(2.0, length - 2.0), self.between(-1.0, 1.0));
                let seam = [[cut, near], [cut + lean, far]];
                vec![
                    vec![plain[0], seam[0], seam[1], plain[3]],
                    vec![seam[0], plain[1], plain[2], seam[1]],
                ]
            }
        };
        let outline =
            |corners: Vec<[f32; 2]>| Outline(corners.into_iter().map(Vec2::from).collect(), height);
        let outlines: Vec<Outline> = outlines.into_iter().map(outline).collect();
        outlines.iter().for_each(|outline| self.concourse(outline));
        outlines
    }

    fn concourse(&mut self, Outline(corners, height): &Outline) {
        let mut corners: Vec<String> = corners.iter().map(|&at| self.point(at, *height)).collect();
        if self.random.bool() {
            corners.reverse();
        }
        if self.chance(0.02) {
            corners.swap(1, 2);
        }
        self.table("concourse", &[("outline", format!("[{}]", corners.join(", ")))]);
    }

    /// A point on an edge that does not face the seats, and the way out through that edge.
    fn on_edge(&mut self, Outline(corners, _): &Outline, back: f32) -> (Vec2, Vec2) {
        loop {
            let first = self.random.usize(..corners.len());
            let [start, end] = [first, first + 1].map(|index| corners[index % corners.len()]);
            let outward = -(end - start).normalize_or(Vec2::X).perp();
            let share = if self.chance(0.15) { self.pick(&[0.0, 0.5]) } else { self.random.f32() };
            let point = start.lerp(end, share);
            let ahead = point + outward * 3.0;
            let is_at_seats = (ahead.x + self.shift.x).abs() < 1.0 - self.shift.x && ahead.y < back;
            if !is_at_seats || self.chance(0.03) {
                return (point + outward * self.slip(), outward);
            }
        }
    }

    fn slanted(&mut self, way: Vec2) -> Vec2 {
        let most = self.pick(&[0.0, 0.0, 0.3, 0.8, FRAC_PI_2]);
        Vec2::from_angle(self.between(-most, most)).rotate(way)
    }

    fn passage(&mut self, kind: &str, ends: [(Vec2, f32); 2], width: f32) {
        let [from, to] = ends.map(|(point, height)| self.point(point, height));
        let keys = [
            ("kind", format!("{kind:?}")),
            ("from", from),
            ("to", to),
            ("width", width.to_string()),
        ];
        self.table("passage", &keys);
    }

    fn exit(&mut self, floor: &Outline, back: f32) {
        let (edge, outward) = self.on_edge(floor, back);
        // Some start well inside, as a stairwell does.
        let from = edge - outward * if self.chance(0.15) { self.between(0.5, 4.0) } else { 0.0 };
        let to = from + self.slanted(outward) * (floor.1 * 1.9).max(4.0);
        let width = self.pick(&[0.9, 1.2, 1.8, 2.4, 3.6, 4.8, 4.8, 8.0]);
        self.passage("exit", [(from, floor.1), (to, 0.0)], width);
    }

    /// A second floor, which a corridor or stairs lead to.
    fn annexe(&mut self, floor: &Outline, back: f32) -> Outline {
        let (from, outward) = self.on_edge(floor, back);
        let (way, drop) = (self.slanted(outward), self.pick(&[0.0, floor.1 / 2.0]));
        let to = from + way * (self.between(1.0, 8.0) + 1.9 * drop);
        let (kind, width) =
            (if drop > 0.0 { "stairs" } else { "vomitory" }, self.pick(&[0.9, 1.5, 2.4, 3.6]));
        self.passage(kind, [(from, floor.1), (to, floor.1 - drop)], width);
        let (ahead, near) = (self.slanted(way), self.slip());
        let (far, sides) =
            (self.between(3.0, 12.0), [self.between(0.0, 9.0), self.between(2.0, 9.0)]);
        let corners = [[near, -sides[0]], [far, -sides[0]], [far, sides[1]], [near, sides[1]]];
        let annexe = Outline(corners.map(|at| to + ahead.rotate(at.into())).into(), floor.1 - drop);
        self.concourse(&annexe);
        annexe
    }

    /// A concession or a guard.
    fn furniture(&mut self, floor: &Outline, back: f32) {
        let (edge, outward) = self.on_edge(floor, back);
        let facing = self.turn.rotate(-outward);
        let yaw = ("yaw", format!("{:.0}", facing.x.atan2(facing.y).to_degrees()));
        if self.chance(0.6) {
            self.table("concession", &[("at", self.point(edge, floor.1)), yaw]);
        } else {
            let at = edge - outward * self.between(0.0, 1.2);
            self.table("post", &[("at", self.point(at, floor.1)), yaw]);
        }
    }
}
