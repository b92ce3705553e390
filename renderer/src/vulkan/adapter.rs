//! The physical devices: what each can do, and which to use.

use std::ffi::CStr;

use ash::{khr, vk};

use super::HostDevice;
use super::instance::{Instance, offers};
use super::limits::format_features;
use super::swapchain::Surface;
use crate::error::{Error, Result};
use crate::shaders::{SAMPLED_IMAGES, STORAGE_BUFFERS};

/// The kinds of device, best first.
const KINDS: [(vk::PhysicalDeviceType, &str); 4] = [
    (vk::PhysicalDeviceType::DISCRETE_GPU, "discrete GPU"),
    (vk::PhysicalDeviceType::INTEGRATED_GPU, "integrated GPU"),
    (vk::PhysicalDeviceType::VIRTUAL_GPU, "virtual GPU"),
    (vk::PhysicalDeviceType::CPU, "software"),
];

/// One Vulkan device, and whether the renderer can use it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeviceReport {
    /// As the driver gives it.
    pub name: String,
    /// Such as `discrete GPU` or `software`.
    pub kind: &'static str,
    /// The driver's name and version.
    pub driver: String,
    /// The version of Vulkan that it supports.
    pub vulkan: String,
    /// Whether it draws on the CPU.
    pub software: bool,
    /// What the renderer needs and it lacks. Empty means that it can be used.
    pub lacks: Vec<String>,
    /// What it lacks that the renderer can do without.
    pub notes: Vec<String>,
}

/// Every Vulkan device, the one that is used by default first.
pub fn devices() -> Result<Vec<DeviceReport>> {
    let instance = Instance::new(false, &[])?;
    Ok(Adapter::all(&instance, None)?.into_iter().map(|adapter| adapter.report).collect())
}

/// Whether a host's device could have what the crowd needs. What the host turned on is its promise.
pub fn check_host(HostDevice { instance, physical_device, .. }: &HostDevice) -> Result<()> {
    // SAFETY: the host says that the device is the instance's.
    let (properties, features) = unsafe {
        (
            instance.get_physical_device_properties(*physical_device),
            instance.get_physical_device_features(*physical_device),
        )
    };
    match lacking(&properties, &features) {
        lacks if lacks.is_empty() => Ok(()),
        lacks => {
            Err(Error::DeviceLacks { device: text(properties.device_name_as_c_str().ok()), lacks })
        }
    }
}

pub struct Adapter {
    pub raw: vk::PhysicalDevice,
    pub report: DeviceReport,
    pub queue_family: u32,
    pub timestamp_bits: u32,
    pub features: vk::PhysicalDeviceFeatures,
    pub draw_indirect_count: bool,
    pub int64_atomics: bool,
    pub portability_subset: bool,
    rank: usize,
}

impl Adapter {
    /// The best device whose name contains `name`, in any case.
    pub fn choose(
        instance: &Instance,
        surface: Option<&Surface>,
        name: Option<&str>,
    ) -> Result<Self> {
        let all = Self::all(instance, surface)?;
        let found = all.iter().map(|adapter| adapter.report.name.clone()).collect();
        let asked = name.unwrap_or_default();
        let best = all
            .into_iter()
            .find(|adapter| adapter.report.name.to_lowercase().contains(&asked.to_lowercase()))
            .ok_or_else(|| Error::NoSuchDevice { asked: asked.to_owned(), found })?;
        if best.report.lacks.is_empty() {
            return Ok(best);
        }
        Err(Error::DeviceLacks { device: best.report.name, lacks: best.report.lacks })
    }

    fn all(instance: &Instance, surface: Option<&Surface>) -> Result<Vec<Self>> {
        // SAFETY: the instance is alive.
        let devices = unsafe { instance.raw.enumerate_physical_devices() }.unwrap_or_default();
        let mut all: Vec<_> =
            devices.into_iter().map(|raw| Self::examine(&instance.raw, raw, surface)).collect();
        all.sort_by_key(|adapter| (!adapter.report.lacks.is_empty(), adapter.rank));
        if all.is_empty() {
            return Err(Error::NoDriver("the loader lists no device".to_owned()));
        }
        Ok(all)
    }

    fn examine(
        instance: &ash::Instance,
        raw: vk::PhysicalDevice,
        surface: Option<&Surface>,
    ) -> Self {
        let mut driver = vk::PhysicalDeviceDriverProperties::default();
        let mut newer = vk::PhysicalDeviceVulkan12Features::default();
        let mut portable = vk::PhysicalDevicePortabilitySubsetFeaturesKHR::default();
        // SAFETY: the device is the instance's.
        let (properties, features, families, extensions) = unsafe {
            (
                instance.get_physical_device_properties(raw),
                instance.get_physical_device_features(raw),
                instance.get_physical_device_queue_family_properties(raw),
                instance.enumerate_device_extension_properties(raw).unwrap_or_default(),
            )
        };
        let portability_subset = offers(&extensions, khr::portability_subset::NAME);
        if properties.api_version >= vk::API_VERSION_1_2 {
            let mut more = vk::PhysicalDeviceProperties2::default().push_next(&mut driver);
            let mut chain = vk::PhysicalDeviceFeatures2::default().push_next(&mut newer);
            if portability_subset {
                chain = chain.push_next(&mut portable);
            }
            // SAFETY: it is asked only what its version and its extensions know.
            unsafe {
                instance.get_physical_device_properties2(raw, &mut more);
                instance.get_physical_device_features2(raw, &mut chain);
            }
        }
        let family = (0..).zip(families).find(|(index, family)| {
            family.queue_flags.contains(vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE)
                && surface.is_none_or(|surface| surface.is_served_by(raw, *index))
        });
        let timestamp_bits = family.map_or(0, |(_, family)| family.timestamp_valid_bits);

        let mut lacks = lacking(&properties, &features);
        // Of the formats that are used, this alone is not promised by Vulkan.
        let depth = format_features(instance, raw, vk::Format::D32_SFLOAT);
        lacks.extend(missing([
            (depth.contains(vk::FormatFeatureFlags::DEPTH_STENCIL_ATTACHMENT), "32-bit depth"),
            (
                !portability_subset || portable.mutable_comparison_samplers != 0,
                "mutableComparisonSamplers",
            ),
            (family.is_some() || surface.is_some(), "a queue for graphics and compute"),
            (
                surface.is_none() || family.is_some() && offers(&extensions, khr::swapchain::NAME),
                "a way to draw to this window",
            ),
        ]));
        let int64_atomics = features.shader_int64 != 0 && newer.shader_buffer_int64_atomics != 0;
        let notes = missing([
            (int64_atomics, "no 64-bit atomics: the camera has no compute rasteriser"),
            (
                newer.draw_indirect_count != 0,
                "no drawIndirectCount: plain multi-draw indirect is used",
            ),
            (
                features.texture_compression_bc != 0,
                "no BC formats: a compressed atlas takes six times the memory",
            ),
            (timestamp_bits > 0, "no timestamps: passes are not timed"),
            (features.pipeline_statistics_query != 0, "no pipeline statistics"),
        ]);
        let rank = KINDS.iter().position(|(kind, _)| *kind == properties.device_type);
        let version = [vk::api_version_major, vk::api_version_minor, vk::api_version_patch];
        let report = DeviceReport {
            name: text(properties.device_name_as_c_str().ok()),
            kind: rank.map_or("other", |rank| KINDS[rank].1),
            driver: [driver.driver_name_as_c_str().ok(), driver.driver_info_as_c_str().ok()]
                .map(text)
                .join(" "),
            vulkan: version.map(|part| part(properties.api_version).to_string()).join("."),
            software: properties.device_type == vk::PhysicalDeviceType::CPU,
            lacks,
            notes,
        };
        Self {
            raw,
            report,
            queue_family: family.map_or(0, |(index, _)| index),
            timestamp_bits,
            features,
            draw_indirect_count: newer.draw_indirect_count != 0,
            int64_atomics,
            portability_subset,
            rank: rank.unwrap_or(KINDS.len()),
        }
    }
}

fn lacking(
    properties: &vk::PhysicalDeviceProperties,
    features: &vk::PhysicalDeviceFeatures,
) -> Vec<String> {
    missing([
        (properties.api_version >= vk::API_VERSION_1_3, "Vulkan 1.3"),
        (features.multi_draw_indirect != 0, "multiDrawIndirect"),
        (features.draw_indirect_first_instance != 0, "drawIndirectFirstInstance"),
        (
            properties.limits.max_per_stage_descriptor_storage_buffers >= STORAGE_BUFFERS,
            &format!("{STORAGE_BUFFERS} storage buffers in one shader"),
        ),
        (
            properties.limits.max_per_stage_descriptor_sampled_images >= SAMPLED_IMAGES,
            &format!("{SAMPLED_IMAGES} sampled images in one shader"),
        ),
    ])
}

fn text(text: Option<&CStr>) -> String {
    text.unwrap_or_default().to_string_lossy().into_owned()
}

fn missing<const N: usize>(needs: [(bool, &str); N]) -> Vec<String> {
    needs.into_iter().filter(|(met, _)| !met).map(|(_, what)| what.to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_old_device_is_told_what_it_lacks_and_what_to_do() {
        let mut properties =
            vk::PhysicalDeviceProperties::default().api_version(vk::API_VERSION_1_1);
        properties.limits.max_per_stage_descriptor_storage_buffers = 16;
        properties.limits.max_per_stage_descriptor_sampled_images = 32;
        let features = vk::PhysicalDeviceFeatures::default().draw_indirect_first_instance(true);
        let error =
            Error::DeviceLacks { device: "Old".into(), lacks: lacking(&properties, &features) };
        let expected =
            "Old lacks Vulkan 1.3, multiDrawIndirect. Update its driver, or choose another device";
        assert_eq!(error.to_string(), expected);
    }
}
