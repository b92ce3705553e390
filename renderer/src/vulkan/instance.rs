//! The instance, and the validation layer's log.

use std::ffi::{CStr, c_char, c_void};
use std::sync::{Arc, Mutex, PoisonError};

use ash::{ext, khr, vk};

use crate::error::{Error, Result};

const VALIDATION_LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";
/// macOS does not search these folders by itself.
const HOMEBREW_LOADERS: [&str; 2] =
    ["/opt/homebrew/lib/libvulkan.dylib", "/usr/local/lib/libvulkan.dylib"];
const FINDINGS_KEPT: usize = 5;

/// Whether the Khronos validation layer is installed.
pub fn validation_available() -> bool {
    load().is_ok_and(|entry| has_validation_layer(&entry))
}

/// How many faults validation has found, and the first few.
#[derive(Default)]
pub struct ValidationLog(Mutex<(usize, Vec<String>)>);

impl ValidationLog {
    pub fn check(&self) -> Result<()> {
        match &*self.0.lock().unwrap_or_else(PoisonError::into_inner) {
            (0, _) => Ok(()),
            (count, first) => Err(Error::Validation { count: *count, first: first.clone() }),
        }
    }

    fn add(&self, message: String) {
        let (count, first) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *count += 1;
        if first.len() < FINDINGS_KEPT {
            first.push(message);
        }
    }
}

pub struct Instance {
    pub entry: ash::Entry,
    pub raw: ash::Instance,
    pub debug_utils: bool,
    pub validation_log: Arc<ValidationLog>,
    messenger: Option<vk::DebugUtilsMessengerEXT>,
}

impl Instance {
    pub fn new(validate: bool, window_extensions: &[*const c_char]) -> Result<Self> {
        let entry = load()?;
        let offered = extensions_of(&entry, None);
        let debug_utils = validate || offers(&offered, ext::debug_utils::NAME);
        let portable = offers(&offered, khr::portability_enumeration::NAME);
        let mut extensions = window_extensions.to_vec();
        extensions.extend(debug_utils.then_some(ext::debug_utils::NAME.as_ptr()));
        extensions.extend(portable.then_some(khr::portability_enumeration::NAME.as_ptr()));

        let application =
            vk::ApplicationInfo::default().engine_name(c"Stadium").api_version(vk::API_VERSION_1_3);
        let mut info = vk::InstanceCreateInfo::default().application_info(&application);
        if portable {
            info = info.flags(vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR);
        }
        let layers = [VALIDATION_LAYER.as_ptr()];
        let checks = [vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION];
        let mut features =
            vk::ValidationFeaturesEXT::default().enabled_validation_features(&checks);
        // Without this, newer layers leave shaders' reads and writes out of their hazard checks.
        let on = vk::TRUE.to_ne_bytes();
        let heuristic = vk::LayerSettingEXT::default()
            .layer_name(VALIDATION_LAYER)
            .setting_name(c"syncval_shader_accesses_heuristic")
            .ty(vk::LayerSettingTypeEXT::BOOL32)
            .values(&on);
        let heuristic = [vk::LayerSettingEXT { value_count: 1, ..heuristic }];
        let mut settings = vk::LayerSettingsCreateInfoEXT::default().settings(&heuristic);
        if validate {
            if !has_validation_layer(&entry) {
                return Err(Error::NoValidationLayer);
            }
            extensions.push(ext::validation_features::NAME.as_ptr());
            info = info.enabled_layer_names(&layers).push_next(&mut features);
            if offers(&extensions_of(&entry, Some(VALIDATION_LAYER)), ext::layer_settings::NAME) {
                // The layer reads these with the extension off, and older loaders refuse its name.
                info = info.push_next(&mut settings);
            }
        }
        // SAFETY: all that `info` points to lives until the call returns.
        let raw =
            unsafe { entry.create_instance(&info.enabled_extension_names(&extensions), None) }
                .map_err(|result| match result {
                    vk::Result::ERROR_LAYER_NOT_PRESENT => Error::NoValidationLayer,
                    vk::Result::ERROR_INCOMPATIBLE_DRIVER
                    | vk::Result::ERROR_EXTENSION_NOT_PRESENT => {
                        Error::NoDriver(format!("the loader answered {result:?}"))
                    }
                    _ => result.into(),
                })?;
        let mut instance =
            Self { entry, raw, debug_utils, validation_log: Arc::default(), messenger: None };
        if validate {
            instance.listen()?;
        }
        Ok(instance)
    }

    fn listen(&mut self) -> Result<()> {
        use vk::DebugUtilsMessageSeverityFlagsEXT as Severity;
        let info = vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::WARNING | Severity::ERROR)
            .message_type(vk::DebugUtilsMessageTypeFlagsEXT::VALIDATION)
            .pfn_user_callback(Some(on_message))
            .user_data(Arc::as_ptr(&self.validation_log).cast_mut().cast());
        let debug = ext::debug_utils::Instance::new(&self.entry, &self.raw);
        // SAFETY: the extension is on, and the findings are dropped after the messenger.
        self.messenger = Some(unsafe { debug.create_debug_utils_messenger(&info, None) }?);
        Ok(())
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: every device and surface holds the instance, so none is left.
        unsafe {
            if let Some(messenger) = self.messenger {
                ext::debug_utils::Instance::new(&self.entry, &self.raw)
                    .destroy_debug_utils_messenger(messenger, None);
            }
            self.raw.destroy_instance(None);
        }
    }
}

unsafe extern "system" fn on_message(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    validation_log: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: the layer passes valid data, and the pointer that `listen` gave it.
    let (message, validation_log) =
        unsafe { ((*data).message_as_c_str(), &*validation_log.cast::<ValidationLog>()) };
    validation_log.add(message.unwrap_or_default().to_string_lossy().into_owned());
    vk::FALSE
}

fn load() -> Result<ash::Entry> {
    let elsewhere = if cfg!(target_os = "macos") { &HOMEBREW_LOADERS[..] } else { &[] };
    // SAFETY: this runs the system's Vulkan loader, which is trusted like any linked library.
    let loaded = unsafe {
        ash::Entry::load().or_else(|error| {
            elsewhere.iter().find_map(|path| ash::Entry::load_from(path).ok()).ok_or(error)
        })
    };
    loaded.map_err(|error| Error::NoDriver(error.to_string()))
}

fn has_validation_layer(entry: &ash::Entry) -> bool {
    // SAFETY: the call has no preconditions.
    let layers = unsafe { entry.enumerate_instance_layer_properties() }.unwrap_or_default();
    layers.iter().any(|layer| layer.layer_name_as_c_str() == Ok(VALIDATION_LAYER))
}

fn extensions_of(entry: &ash::Entry, layer: Option<&CStr>) -> Vec<vk::ExtensionProperties> {
    // SAFETY: the call has no preconditions.
    unsafe { entry.enumerate_instance_extension_properties(layer) }.unwrap_or_default()
}

pub fn offers(extensions: &[vk::ExtensionProperties], name: &CStr) -> bool {
    extensions.iter().any(|extension| extension.extension_name_as_c_str() == Ok(name))
}
