//! Samplers.

use ash::vk;

use super::Device;
use super::owned::Owned;
use crate::error::Result;

pub struct Sampler(pub(super) Owned<vk::Sampler>);

impl Sampler {
    /// For a surface's texture: with mips, and anisotropic where the device is.
    pub fn surface(device: &Device, address: vk::SamplerAddressMode) -> Result<Self> {
        Self::new(device, "surface sampler", address, |info| {
            info.mipmap_mode(vk::SamplerMipmapMode::LINEAR)
                .anisotropy_enable(device.shared.host.anisotropy)
                .max_anisotropy(device.shared.limits.max_sampler_anisotropy.min(8.0))
        })
    }

    /// For reading an attachment's pixels.
    pub fn nearest(device: &Device) -> Result<Self> {
        Self::new(device, "nearest sampler", vk::SamplerAddressMode::CLAMP_TO_EDGE, |info| {
            info.mag_filter(vk::Filter::NEAREST).min_filter(vk::Filter::NEAREST)
        })
    }

    /// For one mip at a time.
    pub fn bilinear(device: &Device, address: vk::SamplerAddressMode) -> Result<Self> {
        Self::new(device, "bilinear sampler", address, |info| info)
    }

    /// Gives 1 where a point is no deeper than a map of reversed depth.
    pub fn shadow(device: &Device) -> Result<Self> {
        Self::new(device, "shadow sampler", vk::SamplerAddressMode::CLAMP_TO_EDGE, |info| {
            info.compare_enable(true).compare_op(vk::CompareOp::GREATER_OR_EQUAL)
        })
    }

    fn new(
        device: &Device,
        name: &str,
        address: vk::SamplerAddressMode,
        adjust: impl FnOnce(vk::SamplerCreateInfo<'static>) -> vk::SamplerCreateInfo<'static>,
    ) -> Result<Self> {
        let info = vk::SamplerCreateInfo::default()
            .mag_filter(vk::Filter::LINEAR)
            .min_filter(vk::Filter::LINEAR)
            // With a limit of 0, lavapipe picks a mip for each thread even where there is only one.
            .max_lod(vk::LOD_CLAMP_NONE)
            .address_mode_u(address)
            .address_mode_v(address)
            .address_mode_w(address);
        // SAFETY: anisotropy is only asked for where it is on.
        device.own(name, unsafe { device.raw().create_sampler(&adjust(info), None) }).map(Self)
    }
}
