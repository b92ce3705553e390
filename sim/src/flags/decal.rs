//! The value of `--decal`.

use std::path::PathBuf;
use std::str::FromStr;

use stadium_controller::SpectatorId;

/// A picture for one spectator's face.
#[derive(Clone, Debug)]
pub struct FacePaint {
    pub image: PathBuf,
    pub id: SpectatorId,
}

impl FromStr for FacePaint {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.rsplit_once('@').filter(|(image, _)| !image.is_empty());
        let paint = |(image, id): (&str, &str)| {
            Some(Self { image: image.into(), id: SpectatorId(id.trim().parse().ok()?) })
        };
        parts.and_then(paint).ok_or("give a PNG and a spectator's id, such as paint.png@1200")
    }
}
