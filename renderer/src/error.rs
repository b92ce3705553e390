//! What can go wrong, with the cause and the fix in each message.

use ash::vk;
use stadium_controller::SpectatorId;

const INSTALL_A_DRIVER: &str = "Install your GPU's Vulkan driver, or a software one (on Debian and \
    Ubuntu: sudo apt install libvulkan1 mesa-vulkan-drivers; on macOS: brew install \
    vulkan-loader molten-vk)";

/// Why a renderer could not be made, or a frame not drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The Vulkan loader is missing, or finds no device.
    #[error("no Vulkan driver was found ({0}). {INSTALL_A_DRIVER}")]
    NoDriver(String),
    /// No device has the name that was asked for.
    #[error("no Vulkan device is named like {asked:?}. Choose one of: {}", .found.join("; "))]
    #[non_exhaustive]
    NoSuchDevice {
        /// The name asked for.
        asked: String,
        /// The devices' names.
        found: Vec<String>,
    },
    /// The device lacks something that the renderer needs.
    #[error("{device} lacks {}. Update its driver, or choose another device", .lacks.join(", "))]
    #[non_exhaustive]
    DeviceLacks {
        /// Its name.
        device: String,
        /// What it lacks.
        lacks: Vec<String>,
    },
    /// Validation was asked for, and its layer is not installed.
    #[error(
        "the Vulkan validation layer is not installed. On Debian and Ubuntu: sudo apt install \
         vulkan-validationlayers; elsewhere, install the Vulkan SDK"
    )]
    NoValidationLayer,
    /// The validation layer found faults.
    #[error("Vulkan validation found {count} faults, the first of them:\n{}", .first.join("\n"))]
    #[non_exhaustive]
    Validation {
        /// How many there were.
        count: usize,
        /// The first few.
        first: Vec<String>,
    },
    /// The window cannot be drawn to.
    #[error("Vulkan cannot draw to this window: {0}")]
    Window(String),
    /// A budget cannot hold everyone even at the coarsest LOD.
    #[error(
        "a budget of {given} {what} is too small: {people} people need {least} at the coarsest LOD"
    )]
    #[non_exhaustive]
    BudgetTooSmall {
        /// Which budget.
        what: &'static str,
        /// Its size.
        given: u32,
        /// The least that would do.
        least: u32,
        /// The size of the crowd.
        people: u32,
    },
    /// Something is larger than the device allows.
    #[error("{what} would take {asked} {unit}, and this device allows {most}. Ask for less")]
    #[non_exhaustive]
    TooLarge {
        /// What it is.
        what: &'static str,
        /// Its size.
        asked: u64,
        /// The device's limit.
        most: u64,
        /// The unit of both.
        unit: &'static str,
    },
    /// A record names something that does not exist. Nothing of the frame was drawn.
    #[error("the record of person {} has {cause}", .id.0)]
    #[non_exhaustive]
    BadRecord {
        /// Whose record it is.
        id: SpectatorId,
        /// What is wrong with it.
        cause: &'static str,
    },
    /// One more decal would not fit. Nothing was changed.
    #[error("the budget of decals has room for {most} {what}. Remove some first")]
    #[non_exhaustive]
    DecalBudget {
        /// Which part of the budget.
        what: &'static str,
        /// Its size.
        most: usize,
    },
    /// Other input is wrong. Nothing was changed.
    #[error("{0}")]
    BadInput(String),
    /// Memory could not be had. After [`Renderer::resize`](crate::Renderer::resize), a smaller size
    /// may still do.
    #[error("no GPU memory for {what}: {cause}. Draw fewer people or a smaller picture")]
    #[non_exhaustive]
    Memory {
        /// What it was for.
        what: &'static str,
        /// The allocator's reason.
        cause: String,
    },
    /// The overlay could not be drawn.
    #[error("the overlay could not be drawn: {0}")]
    Overlay(String),
    /// The device stopped working. Drop all that is on it, and open a new [`Gpu`](crate::Gpu).
    #[error(
        "the Vulkan device was lost: its driver was reset, or a frame took too long. Start again, \
         and if it recurs, draw less or update the driver"
    )]
    DeviceLost,
    /// The window, or the connection to its display, is gone.
    #[error("the window's surface was lost: the window was destroyed, or the display went away")]
    SurfaceLost,
    /// A frame failed part way, for this cause, so what the device holds is no longer known.
    #[error("this renderer can draw no more, since an earlier frame failed: {0}")]
    Broken(String),
    /// A call to Vulkan failed in some other way.
    #[error("Vulkan failed with {0:?}: {0}")]
    Vulkan(vk::Result),
}

impl From<vk::Result> for Error {
    fn from(result: vk::Result) -> Self {
        match result {
            vk::Result::ERROR_DEVICE_LOST => Self::DeviceLost,
            vk::Result::ERROR_SURFACE_LOST_KHR => Self::SurfaceLost,
            vk::Result::ERROR_OUT_OF_DEVICE_MEMORY | vk::Result::ERROR_OUT_OF_HOST_MEMORY => {
                Self::Memory { what: "the driver's own use", cause: format!("{result:?}") }
            }
            _ => Self::Vulkan(result),
        }
    }
}

impl From<stadium_scenery::SceneryError> for Error {
    fn from(error: stadium_scenery::SceneryError) -> Self {
        Self::BadInput(error.to_string())
    }
}

pub type Result<T> = std::result::Result<T, Error>;

/// [`Error::BadInput`] with this message, unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::Error::BadInput(format!($($message)+)));
        }
    };
}
pub(crate) use require;
