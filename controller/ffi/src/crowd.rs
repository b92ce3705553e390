//! A crowd's life, and its steps.

use std::sync::Arc;

use stadium_controller::glam::Mat4;
use stadium_controller::venue::Venue;
use stadium_controller::{Catalogue, Crowd, Error, Frame, Playbook};

use crate::catalogue::StadiumCatalogue;
use crate::error::{StadiumResult, guard};
use crate::frame::{Owner, StadiumFrame};
use crate::options::{Runner, StadiumCrowdOptions};
use crate::playbook::StadiumPlaybook;
use crate::pointers::{create, destroy, optional, output, shared, sized, unique};
use crate::venue::StadiumVenue;

/// Everyone in a venue. One thread at a time may use it.
pub struct StadiumCrowd {
    frame: StadiumFrame,
    pub(crate) crowd: Crowd,
    /// Dropped after the crowd, whose jobs then end at once.
    _runner: Runner,
    pub(crate) venue: Arc<Venue>,
    pub(crate) catalogue: Arc<Catalogue>,
}

/// The body of a function that gives a frame.
unsafe fn advance(
    crowd: *mut StadiumCrowd,
    frame: *mut *const StadiumFrame,
    call: impl FnOnce(&mut Crowd) -> Result<Frame<'_>, Error>,
) -> StadiumResult {
    guard(|| {
        let (handle, frame) = (unique(crowd, "crowd")?, output(frame, "frame")?);
        call(&mut handle.crowd)?;
        handle.frame.0 = Owner::Crowd(crowd);
        frame.write(&raw const (*crowd).frame);
        Ok(())
    })
}

/// Seats everyone and computes frame 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_crowd_create(
    venue: *const StadiumVenue,
    options: *const StadiumCrowdOptions,
    crowd: *mut *mut StadiumCrowd,
) -> StadiumResult {
    create(crowd, "crowd", || {
        let (venue, options) =
            (Arc::clone(&shared(venue, "venue")?.venue), sized(options, "options")?);
        let (builder, _runner) = options.runner(options.builder(Arc::clone(&venue))?)?;
        let crowd = builder.build()?;
        let catalogue = Arc::new(crowd.catalogue().clone());
        Ok(StadiumCrowd { frame: StadiumFrame(Owner::Unset), crowd, _runner, venue, catalogue })
    })
}

/// Frees a crowd, and waits for its own threads to end. It does not wait for jobs that the host has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_crowd_destroy(crowd: *mut StadiumCrowd) {
    destroy(crowd);
}

/// Waits for the last frame, starts one that is `seconds` later, and gives the last. A step of 0
/// pauses the crowd exactly.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_crowd_step(
    crowd: *mut StadiumCrowd,
    seconds: f64,
    frame: *mut *const StadiumFrame,
) -> StadiumResult {
    advance(crowd, frame, |crowd| crowd.step(seconds))
}

/// Like `stadium_crowd_step`, but never waits. If the tasks are late it gives the older frame again,
/// and the time and the events go to the next frame that starts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_crowd_try_step(
    crowd: *mut StadiumCrowd,
    seconds: f64,
    frame: *mut *const StadiumFrame,
) -> StadiumResult {
    advance(crowd, frame, |crowd| crowd.try_step(seconds))
}

/// Jumps up to an hour ahead, waits, and gives a crowd that has settled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_crowd_skip(
    crowd: *mut StadiumCrowd,
    seconds: f64,
    frame: *mut *const StadiumFrame,
) -> StadiumResult {
    advance(crowd, frame, |crowd| crowd.skip(seconds))
}

/// Waits for the frame in flight and gives it, without starting another.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_crowd_finish(
    crowd: *mut StadiumCrowd,
    frame: *mut *const StadiumFrame,
) -> StadiumResult {
    advance(crowd, frame, Crowd::finish)
}

/// The frame that was given last, with any cut since.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_crowd_frame(
    crowd: *mut StadiumCrowd,
    frame: *mut *const StadiumFrame,
) -> StadiumResult {
    advance(crowd, frame, |crowd| Ok(crowd.frame()))
}

/// For weak devices: seated people outside this view get new records only five times a second. The
/// 16 numbers lead from the world to clip space, column by column. Null turns thinning off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_crowd_thin_outside(
    crowd: *mut StadiumCrowd,
    view_projection: *const f32,
) -> StadiumResult {
    guard(|| {
        let view = optional(view_projection.cast(), "view_projection")?.map(Mat4::from_cols_array);
        Ok(unique(crowd, "crowd")?.crowd.thin_outside(view)?)
    })
}

/// Has people follow another playbook from their next decision on. It waits for the frame in flight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_crowd_set_playbook(
    crowd: *mut StadiumCrowd,
    playbook: *const StadiumPlaybook,
) -> StadiumResult {
    let result = guard(|| {
        Ok(unique(crowd, "crowd")?.crowd.set_playbook(&shared(playbook, "playbook")?.playbook)?)
    });
    Playbook::clear_cache();
    result
}

/// A new handle to what the ids in this crowd's records stand for. Destroy it too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_crowd_catalogue(
    crowd: *const StadiumCrowd,
    catalogue: *mut *mut StadiumCatalogue,
) -> StadiumResult {
    create(catalogue, "catalogue", || {
        Ok(StadiumCatalogue::new(Arc::clone(&shared(crowd, "crowd")?.catalogue)))
    })
}
