//! `#include`, which WGSL lacks. The build script uses this file too.

use std::collections::HashSet;

/// The text of these files, with everything that they include pasted in once.
pub fn paste(files: &[&str], read: &dyn Fn(&str) -> String) -> String {
    fn add(
        file: &str,
        read: &dyn Fn(&str) -> String,
        seen: &mut HashSet<String>,
        text: &mut String,
    ) {
        if seen.insert(file.to_owned()) {
            for line in read(file).lines() {
                match line.strip_prefix("#include ") {
                    Some(quoted) => add(quoted.trim_matches('"'), read, seen, text),
                    None => text.extend([line, "\n"]),
                }
            }
        }
    }
    let (mut seen, mut text) = (HashSet::new(), String::new());
    files.iter().for_each(|file| add(file, read, &mut seen, &mut text));
    text
}
