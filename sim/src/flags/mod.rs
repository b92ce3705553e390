//! Groups of flags that several subcommands share, and what is said about a usage error.

/// Declares a flag's values beside a library's values that they stand for.
macro_rules! choice {
    ($name:ident => $target:ident { $($(#[$doc:meta])* $value:ident,)+ }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
        pub enum $name {
            $($(#[$doc])* $value,)+
        }

        impl From<$name> for $target {
            fn from(choice: $name) -> Self {
                match choice {
                    $($name::$value => Self::$value,)+
                }
            }
        }
    };
}

mod camera;
mod crowd;
mod decal;
mod lens;
mod outputs;
mod pick;
mod picture;
mod replay;
mod sport;
pub mod values;
mod venue;

use clap::error::{ContextKind, ContextValue, ErrorKind};

pub use self::camera::{CameraFlag, TrackArgs};
pub use self::crowd::{CrowdArgs, MOST_SPECTATORS, OutputChoice};
pub use self::decal::FacePaint;
pub use self::lens::{F_NUMBERS, FOCUS_METRES};
pub use self::outputs::{Format, Inputs, Outputs};
pub use self::pick::Pick;
pub use self::picture::{
    ColouringChoice, DeviceArgs, LightChoice, Look, PathChoice, PictureArgs, QualityChoice, name_of,
};
pub use self::replay::{RecordArgs, ReplayArgs};
pub use self::sport::SportChoice;
pub use self::venue::{SpaceArgs, VenueArgs};
use crate::output::note;

/// Flags that are each well formed but make no sense together. The exit status is 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(pub String);

/// Prints the parser's message (or the help), and the fix where the parser names only the cause.
pub fn explain(error: &clap::Error) {
    // With the stream closed there is nobody left to tell.
    let _ = error.print();
    if let Some(fix) = fix(error) {
        note!("To fix it, {fix}.");
    }
}

fn fix(error: &clap::Error) -> Option<String> {
    let text = |kind| match error.get(kind) {
        Some(ContextValue::String(text)) => Some(text.as_str()),
        _ => None,
    };
    if let Some(subcommand) = text(ContextKind::InvalidSubcommand)
        && error.kind() == ErrorKind::ArgumentConflict
    {
        return Some(format!("put the flags after the subcommand: stadium {subcommand} --flag"));
    }
    let flag = text(ContextKind::InvalidArg)?;
    match error.kind() {
        ErrorKind::ArgumentConflict if text(ContextKind::PriorArg) == Some(flag) => {
            Some(format!("give '{flag}' only once"))
        }
        ErrorKind::InvalidValue | ErrorKind::ValueValidation
            if text(ContextKind::InvalidValue).is_some_and(|value| value.trim().is_empty()) =>
        {
            Some(format!("give '{flag}' a value (is a shell variable empty?), or leave it out"))
        }
        _ => None,
    }
}
