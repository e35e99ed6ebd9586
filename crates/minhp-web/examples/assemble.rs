//! Prints a template with the file put in for each `{{path}}`, for `scripts/playground`.
//!
//! A path starts at the folder of the file that names it. A script comes with all that it imports,
//! and a piece of HTML is a template in its turn.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use minhp_draw::modules;

type Result<T> = std::result::Result<T, String>;

fn main() -> Result<()> {
    let template = env::args_os().nth(1).ok_or("name the template")?;
    print!("{}", filled(template.as_ref())?);
    Ok(())
}

fn filled(template: &Path) -> Result<String> {
    let text = read(template)?;
    let (mut page, mut rest) = (String::new(), text.as_str());
    while let Some((before, after)) = rest.split_once("{{") {
        let (name, after) = after.split_once("}}").ok_or("a {{ is never closed")?;
        page += before;
        page += part(&template.with_file_name(name))?.trim_end();
        rest = after;
    }
    Ok(page + rest)
}

fn part(path: &Path) -> Result<String> {
    let text = match path.extension().and_then(|extension| extension.to_str()) {
        Some("html") => return filled(path),
        Some("js") => {
            let scripts = with_imports(path, &mut HashSet::new())?;
            modules::join(scripts.iter().map(String::as_str))
        }
        _ => read(path)?,
    };
    match ["</script", "<!--"].into_iter().find(|markup| text.contains(markup)) {
        Some(markup) => Err(format!("{} has {markup}, which breaks the page", path.display())),
        None => Ok(text),
    }
}

/// A script and those that it needs, in the order in which a browser would run them.
fn with_imports(path: &Path, seen: &mut HashSet<PathBuf>) -> Result<Vec<String>> {
    let (script, mut scripts) = (read(path)?, Vec::new());
    if seen.insert(path.canonicalize().map_err(|error| error.to_string())?) {
        for name in script.lines().filter_map(modules::imported) {
            scripts.extend(with_imports(&path.with_file_name(name), seen)?);
        }
        scripts.push(script);
    }
    Ok(scripts)
}

fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))
}
