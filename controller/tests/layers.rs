//! The controller's modules depend one way.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

#[test]
fn no_cycle_of_imports_crosses_a_folder() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut imports: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for file in walkdir::WalkDir::new(&source).into_iter().map(|entry| entry.unwrap().into_path()) {
        let path = file.strip_prefix(&source).unwrap().to_str().unwrap();
        if !path.ends_with(".rs") || path.contains("tests") {
            continue;
        }
        let module = path.split(['/', '\\', '.']).next().unwrap();
        let text = std::fs::read_to_string(&file).unwrap();
        let code = text
            .lines()
            .take_while(|line| *line != "mod tests {")
            .filter(|line| !line.contains("//"));
        let used = code.flat_map(|line| line.split("crate::").skip(1));
        let names =
            used.filter_map(|rest| rest.split(|it: char| !it.is_lowercase() && it != '_').next());
        imports
            .entry(module.to_owned())
            .or_default()
            .extend(names.filter(|&name| name != module).map(String::from));
    }
    assert!(imports["crowd"].contains("tasks"), "no imports were found");
    // Takes away modules that use none of the rest, until only cycles are left.
    while let Some(leaf) =
        imports.keys().find(|&it| imports[it].iter().all(|used| !imports.contains_key(used)))
    {
        imports.remove(&leaf.clone());
    }
    assert_eq!(imports, BTreeMap::new());
}
