//! Joining scripts for a page. They are written as ES modules, which a page cannot load from within
//! itself, so it holds them one after another, as one script with no imports or exports.

/// The path that a line imports from, if it is an import.
pub fn imported(line: &str) -> Option<&str> {
    line.strip_prefix("import ")?.split('"').nth(1)
}

/// The modules as one. Each must have its imports on one line each, and names that no other has.
pub fn join<'a>(modules: impl IntoIterator<Item = &'a str>) -> String {
    let lines = modules.into_iter().flat_map(|module| module.split_inclusive('\n'));
    let kept = lines.filter(|line| imported(line).is_none());
    kept.map(|line| line.strip_prefix("export ").unwrap_or(line)).collect()
}
