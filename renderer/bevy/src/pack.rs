//! Packs as assets.

use std::sync::Arc;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use stadium_pack::{Pack, PackFault};
use stadium_shaders::CullGeometry;

pub fn plugin(app: &mut App) {
    app.init_asset::<CrowdPack>().register_asset_loader(PackLoader);
}

/// The people and their motions: a `.pack` file from `stadium bake`. Clones share them.
#[derive(Asset, TypePath, Clone)]
pub struct CrowdPack(pub(crate) Arc<Derived>);

pub struct Derived {
    pub pack: Pack,
    pub geometry: CullGeometry,
}

impl CrowdPack {
    /// From a pack in memory. It derives what the culls need, so call it off the main thread.
    pub fn new(pack: Pack) -> Self {
        Self(Arc::new(Derived { geometry: CullGeometry::of(&pack), pack }))
    }

    /// Its catalogue and tables.
    pub fn pack(&self) -> &Pack {
        &self.0.pack
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(TypePath)]
struct PackLoader;

impl AssetLoader for PackLoader {
    type Asset = CrowdPack;
    type Settings = ();
    type Error = PackFault;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        _: &mut LoadContext<'_>,
    ) -> Result<CrowdPack, PackFault> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let pack = Pack::read(&bytes[..], bytes.len() as u64)?;
        drop(bytes);
        Ok(CrowdPack::new(pack))
    }

    fn extensions(&self) -> &[&str] {
        &["pack"]
    }
}
