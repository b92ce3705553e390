//! `stadium doctor`: which Vulkan devices exist, what each lacks, and how to fix it.

use anyhow::{Result, ensure};
use stadium_renderer::{DeviceReport, devices, validation_available};

use crate::output::print;
use crate::window::Display;

const GET_A_DRIVER: &str = "install or update the graphics driver; on Debian and Ubuntu, \
    `apt install mesa-vulkan-drivers` also brings one that needs no GPU";

pub fn run() -> Result<()> {
    let devices = devices()?;
    for device in &devices {
        print(&describe(device))?;
    }
    print(if validation_available() {
        "Validation layer: found"
    } else {
        "Validation layer: missing. Only --validate needs it: install the Vulkan SDK, or on \
         Debian and Ubuntu `apt install vulkan-validationlayers`."
    })?;
    print(match Display::connect() {
        Ok(_) => "Display: found",
        Err(_) => "Display: none, so `stadium view` writes stadium.png in place of a window.",
    })?;
    let usable = devices.iter().any(|device| device.lacks.is_empty());
    ensure!(usable, "no Vulkan device can draw the crowd: {GET_A_DRIVER}");
    Ok(())
}

fn describe(device: &DeviceReport) -> String {
    let DeviceReport { name, kind, driver, vulkan, .. } = device;
    let mut lines = vec![name.clone(), format!("{kind}; Vulkan {vulkan}; {driver}")];
    if device.lacks.is_empty() {
        lines.push("usable".to_owned());
    } else {
        lines.extend(device.lacks.iter().map(|lack| format!("lacks {lack}")));
        lines.push(format!("to fix it, {GET_A_DRIVER}"));
    }
    lines.extend(device.notes.iter().cloned());
    lines.join("\n  ")
}
