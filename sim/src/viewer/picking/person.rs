//! The selected person's panel: who they are, what they are doing, and orders for them.

use egui::{Align2, Color32, ComboBox, Context, Grid, Ui, Window};
use glam::{Quat, Vec3};
use stadium_controller::catalogue::Posture;
use stadium_controller::{
    Activity, Crowd, Destination, FaceId, MotionId, Order, PropSet, Record, Spectator, SpectatorId,
};
use stadium_game::Show;
use stadium_renderer::Camera;

use super::markers::{Route, point_at};
use crate::window::scrolled;

/// The top of a seated head, in standing heights.
const SEATED_HEAD: Vec3 = Vec3::new(0.0, 0.77, -0.15);

pub struct Selected {
    pub id: SpectatorId,
    pub route: Route,
    /// Whether the next click says where they are to walk to.
    pub awaits_point: bool,
    /// Why the last order was not given.
    refusal: Option<String>,
}

impl Selected {
    pub fn new(id: SpectatorId) -> Self {
        Self { id, route: Route::default(), awaits_point: false, refusal: None }
    }

    pub fn direct(&mut self, order: Order, show: &mut Show) {
        self.refusal = show.direct(self.id, order).err().map(|error| error.to_string());
        self.awaits_point = false;
    }

    /// Says whether the panel is still open.
    pub fn lay_out(&mut self, gui: &Context, camera: &Camera, show: &mut Show) -> bool {
        let crowd = show.crowd();
        let Ok(status) = crowd.status(self.id) else { return false };
        let fan = crowd.spectators().get(self.id.index());
        self.route.draw(gui, camera);
        if let Some(record) = status.record {
            let height = crowd.catalogue().models[record.model.index()].height;
            let head = if status.activity == Activity::Seated { SEATED_HEAD } else { Vec3::Y };
            let head = Quat::from_rotation_y(record.yaw_radians()) * head * height;
            point_at(gui, camera, record.position + head + Vec3::Y * 0.06);
        }

        let (mut is_open, mut order) = (true, None);
        let title = format!("{} {}", if fan.is_some() { "Spectator" } else { "Staff" }, self.id.0);
        let panel = Window::new(title).id("person".into()).resizable(false).default_width(260.0);
        panel.anchor(Align2::RIGHT_TOP, [-8.0, 8.0]).open(&mut is_open).show(
            gui,
            scrolled(|ui| {
                let facts = fan.into_iter().flat_map(|fan| who(crowd, fan));
                Grid::new("facts").show(ui, |ui| {
                    for (name, fact) in facts.chain(what(crowd, status.activity, status.record)) {
                        ui.strong(name);
                        ui.label(fact);
                        ui.end_row();
                    }
                });
                if let (Some(_), Some(record)) = (fan, &status.record) {
                    ui.separator();
                    order = orders(ui, crowd, record, camera.eye);
                    ui.checkbox(&mut self.awaits_point, "Send to the concourse that I click next");
                }
                if let Some(refusal) = &self.refusal {
                    ui.colored_label(Color32::ORANGE, refusal);
                }
            }),
        );
        if let Some(order) = order {
            self.direct(order, show);
        }
        is_open
    }
}

type Fact = (&'static str, String);

fn who(crowd: &Crowd, fan: &Spectator) -> [Fact; 4] {
    let model = &crowd.catalogue().models[fan.model.index()];
    let [section, row, seat] = crowd.venue().seat_labels(fan.seat).unwrap_or_default();
    let looks = format!("{:?}, {:?}, {:.2} m", model.age, model.sex, model.height);
    let temper = ["placid", "even", "keen", "hot-headed"][(fan.temperament * 3.99) as usize];
    [
        ("Who", looks.to_lowercase()),
        ("Model", model.name.clone()),
        ("Side", format!("{}, {temper}", fan.team.name())),
        ("Seat", format!("section {section}, row {row}, seat {seat}")),
    ]
}

fn what(crowd: &Crowd, activity: Activity, record: Option<Record>) -> Vec<Fact> {
    let doing = match activity {
        Activity::Seated => "sitting",
        Activity::Walking(Destination::Concession) => "walking to a concession",
        Activity::Walking(Destination::Exit) => "walking to an exit",
        Activity::Walking(Destination::Seat) => "walking back",
        Activity::Walking(_) => "walking where they were sent",
        Activity::Queueing => "queueing",
        Activity::Outside => "outside the venue",
        _ => "standing",
    };
    let mut facts = vec![("Doing", doing.to_owned())];
    let Some(record) = record else { return facts };
    let catalogue = crowd.catalogue();
    let motion = &catalogue.motions[record.leading_motion().0.index()].name;
    facts.push(("Motion", format!("{motion}, {}", catalogue.faces[record.face[1].index()].name)));
    facts.push(("Excited", format!("{}%", u32::from(record.excitement) * 100 / 255)));
    let route = crowd.route(record.id).unwrap_or_default();
    let metres: f32 = route.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
    facts.push((
        "Route",
        if route.len() < 2 { "none".into() } else { format!("{metres:.0} m to go") },
    ));
    facts
}

/// The order that was asked for in this frame, if any.
fn orders(ui: &mut Ui, crowd: &Crowd, record: &Record, eye: Vec3) -> Option<Order> {
    let (catalogue, mut asked) = (crowd.catalogue(), None);
    let model = &catalogue.models[record.model.index()];
    let (motion, face) = (record.body[1], record.face[1]);
    let motions = (0..)
        .zip(&catalogue.motions)
        .filter(|(_, it)| it.suits(model) && it.from != Posture::Walking && it.from == it.to);
    let motions = motions.map(|(id, it)| (&it.name, Order::Play(MotionId(id), face)));
    let faces = (0..=u8::MAX).zip(&catalogue.faces);
    let faces = faces.map(|(id, it)| (&it.name, Order::Play(motion, FaceId(id))));
    let props = catalogue.props.iter().map(|it| (&it.name, PropSet::of(it.object_id)));
    let props = props.filter(|(_, prop)| model.props.contains(*prop));
    let menus: [(&str, Vec<_>); 3] = [
        ("play", motions.collect()),
        ("face", faces.collect()),
        ("hold", props.map(|(name, prop)| (name, Order::Hold(prop))).collect()),
    ];
    let is_walking = catalogue.motions[motion.index()].from == Posture::Walking;
    ui.horizontal(|ui| {
        if is_walking {
            ui.disable();
        }
        for (title, menu) in menus {
            ComboBox::from_id_salt(title).selected_text(title).width(70.0).show_ui(ui, |ui| {
                for (name, order) in menu {
                    if ui.selectable_label(false, name).clicked() {
                        asked = Some(order);
                    }
                }
            });
        }
    });
    let walks = [
        ("a concession", Order::Walk(Destination::Concession)),
        ("an exit", Order::Walk(Destination::Exit)),
        ("their seat", Order::Walk(Destination::Seat)),
    ];
    let others = [("look here", Order::Look(eye)), ("carry on as before", Order::Resume)];
    for (label, buttons) in [("Send to", &walks[..]), ("Or", &others[..])] {
        ui.horizontal(|ui| {
            ui.label(label);
            for &(text, order) in buttons {
                if ui.button(text).clicked() {
                    asked = Some(order);
                }
            }
        });
    }
    asked
}
