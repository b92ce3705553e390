//! Keeps keys that were pressed in another window out of this one.

use std::collections::HashSet;

use winit::event::WindowEvent;
use winit::keyboard::PhysicalKey;

/// The keys that were already down when the window gained focus.
///
/// winit reports each as a synthetic press. On X11 its auto-repeats then follow, and the first
/// looks like a real press, so the key is ignored until it is released.
#[derive(Default)]
pub struct InheritedKeys(HashSet<PhysicalKey>);

impl InheritedKeys {
    /// Follows an event, and says whether the window should heed it.
    pub fn admits(&mut self, event: &WindowEvent) -> bool {
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                let key = event.physical_key;
                if !event.state.is_pressed() {
                    self.0.remove(&key);
                } else if *is_synthetic {
                    self.0.insert(key);
                }
                !self.0.contains(&key)
            }
            WindowEvent::Focused(false) => {
                self.0.clear();
                true
            }
            _ => true,
        }
    }
}
