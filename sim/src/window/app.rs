//! The event loop's side of a window: it opens, loads, runs and closes.

use std::mem;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use stadium_renderer::{Gpu, GpuOptions};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use super::loading::{Loader, Loading};
use super::session::Session;
use super::{Scene, Target};
use crate::output::note;

/// How often the loader is looked at. Drawing more often would take time from it.
const LOADER_POLL: Duration = Duration::from_millis(50);

type Load<'a, T> = Box<dyn FnOnce(&Gpu) -> Result<Loader<T>> + 'a>;
type Open<'a, T, S> = Box<dyn FnOnce(T, Target) -> Result<S> + 'a>;

/// The arguments of [`Display::show`](super::Display::show).
pub struct Request<'a, T, S> {
    pub size: [u32; 2],
    pub device: GpuOptions,
    pub load: Load<'a, T>,
    pub open: Open<'a, T, S>,
}

enum State<'a, T, S> {
    Unopened(Request<'a, T, S>),
    Loading(Box<Loading<T>>, Open<'a, T, S>, Session),
    Running(S, Session),
    Closed,
}

pub struct App<'a, T, S> {
    state: State<'a, T, S>,
    pub outcome: Result<()>,
}

impl<'a, T, S: Scene> App<'a, T, S> {
    pub fn new(request: Request<'a, T, S>) -> Self {
        Self { state: State::Unopened(request), outcome: Ok(()) }
    }

    /// Replaces the state. An error ends the run.
    fn change(
        &mut self,
        event_loop: &ActiveEventLoop,
        next: impl FnOnce(State<'a, T, S>) -> Result<State<'a, T, S>>,
    ) {
        match next(mem::replace(&mut self.state, State::Closed)) {
            Ok(state) => self.state = state,
            Err(error) => self.fail(event_loop, error),
        }
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: anyhow::Error) {
        (self.state, self.outcome) = (State::Closed, Err(error));
        event_loop.exit();
    }
}

impl<T, S: Scene> ApplicationHandler for App<'_, T, S> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.change(event_loop, |state| {
            let State::Unopened(request) = state else { return Ok(state) };
            let session = Session::open(event_loop, request.size)?;
            let window = Arc::clone(session.window());
            let mut gpu = Gpu::for_window(Arc::clone(&window), &request.device)?;
            // On Wayland, a notice that no present follows would hold back every later redraw.
            gpu.before_present(move || window.pre_present_notify());
            let loader = (request.load)(&gpu)?;
            let loading = Loading::new(loader, session.target(gpu))?;
            session.window().set_visible(true);
            Ok(State::Loading(Box::new(loading), request.open, session))
        });
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        // A redraw may still be queued for a window that has been destroyed.
        if event_loop.exiting() {
            return;
        }
        let (outcome, session) = match &mut self.state {
            State::Loading(loading, _, session) => {
                (session.handle(&event, &mut **loading), session)
            }
            State::Running(scene, session) => (session.handle(&event, scene), session),
            State::Unopened(_) | State::Closed => return,
        };
        if session.is_closed() {
            event_loop.exit();
        }
        if let Err(error) = outcome {
            self.fail(event_loop, error);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let State::Loading(loading, ..) = &mut self.state else { return };
        event_loop.set_control_flow(ControlFlow::wait_duration(LOADER_POLL));
        if event_loop.exiting() || !loading.poll() {
            return;
        }
        event_loop.set_control_flow(ControlFlow::Wait);
        self.change(event_loop, |state| {
            let State::Loading(loading, open, mut session) = state else { return Ok(state) };
            let (content, gpu) = loading.into_parts()?;
            session.begin_scene();
            Ok(State::Running(open(content, session.target(gpu))?, session))
        });
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        match mem::replace(&mut self.state, State::Closed) {
            State::Loading(loading, ..) => {
                note!("The window was closed while it was loading.");
                self.outcome = loading.finish();
            }
            State::Running(scene, _session) => self.outcome = scene.finish(),
            State::Unopened(_) | State::Closed => {}
        }
    }
}
