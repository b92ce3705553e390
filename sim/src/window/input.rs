//! What the mouse and the keyboard did since the last frame.

use std::collections::HashSet;

use glam::Vec2;
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};

const POINTS_PER_NOTCH: f32 = 50.0;
/// A press that travels further is a drag.
const CLICK_POINTS: f32 = 4.0;

/// Events add up between frames, so that a drag or a tap shorter than a slow frame still counts.
#[derive(Default)]
pub struct Input {
    /// The keys that went down, in order.
    pub pressed: Vec<KeyCode>,
    /// The pointer's travel with the left button down, in window heights.
    pub left_drag: Vec2,
    /// The same with the right button down.
    pub right_drag: Vec2,
    /// Notches of the wheel, away from the user.
    pub wheel: f32,
    /// Where the left button was pressed and let go, in pixels, even on a panel.
    pub click: Option<Vec2>,
    press: Option<Vec2>,
    held: HashSet<KeyCode>,
    button: Option<MouseButton>,
    pointer: Option<Vec2>,
}

impl Input {
    /// Whether the key was down at any time since the last frame.
    pub fn is_down(&self, key: KeyCode) -> bool {
        self.held.contains(&key) || self.pressed.contains(&key)
    }

    /// Adds an event. One that a panel has `taken` may end a press, but starts none.
    pub(super) fn record(
        &mut self,
        event: &WindowEvent,
        taken: bool,
        window_height: u32,
        scale_factor: f32,
    ) {
        match event {
            WindowEvent::KeyboardInput { event, .. } => {
                let PhysicalKey::Code(key) = event.physical_key else { return };
                if !event.state.is_pressed() {
                    self.held.remove(&key);
                } else if !taken && !event.repeat && self.held.insert(key) {
                    self.pressed.push(key);
                }
            }
            WindowEvent::MouseInput { state, button, .. } => {
                self.button = (state.is_pressed() && !taken).then_some(*button);
                if *button == MouseButton::Left && state.is_pressed() {
                    self.press = self.pointer;
                } else if *button == MouseButton::Left {
                    self.click = self.press.take().or(self.click);
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                let now = Vec2::new(position.x as f32, position.y as f32);
                let before = self.pointer.replace(now).unwrap_or(now);
                self.press.take_if(|press| press.distance(now) > CLICK_POINTS * scale_factor);
                let travel = (now - before) / window_height.max(1) as f32;
                match self.button {
                    Some(MouseButton::Left) => self.left_drag += travel,
                    Some(MouseButton::Right) => self.right_drag += travel,
                    _ => {}
                }
            }
            WindowEvent::MouseWheel { delta, .. } if !taken => {
                self.wheel += match delta {
                    MouseScrollDelta::LineDelta(_, notches) => *notches,
                    MouseScrollDelta::PixelDelta(pixels) => {
                        pixels.y as f32 / (POINTS_PER_NOTCH * scale_factor)
                    }
                }
            }
            WindowEvent::Focused(false) => {
                self.held.clear();
                (self.button, self.press) = (None, None);
            }
            _ => {}
        }
    }

    pub(super) fn end_frame(&mut self) {
        self.pressed.clear();
        self.click = None;
        (self.left_drag, self.right_drag, self.wheel) = (Vec2::ZERO, Vec2::ZERO, 0.0);
    }
}

#[cfg(test)]
mod tests {
    use winit::event::{DeviceId, ElementState};

    use super::*;

    #[test]
    fn a_click_may_slip_further_in_pixels_on_a_denser_screen() {
        let click_at = |scale_factor| {
            let (device_id, button) = (DeviceId::dummy(), MouseButton::Left);
            let move_to = |x| WindowEvent::CursorMoved { device_id, position: (x, 9.0).into() };
            let left = |state| WindowEvent::MouseInput { device_id, state, button };
            let (down, up) = (left(ElementState::Pressed), left(ElementState::Released));
            let mut input = Input::default();
            for event in [move_to(20.0), down, move_to(26.0), up] {
                input.record(&event, false, 720, scale_factor);
            }
            input.click
        };
        assert_eq!([click_at(1.0), click_at(2.0)], [None, Some(Vec2::new(20.0, 9.0))]);
    }
}
