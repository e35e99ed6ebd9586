//! What Moodle and Canvas put before the name of a file, to say whose it is.

use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
pub enum System {
    Moodle,
    Canvas,
}

#[derive(Clone)]
pub struct Label {
    pub system: System,
    /// The student's name, as the download spells it.
    pub name: String,
    pub id: String,
    /// What the student called the file. It is empty for a folder of Moodle's.
    pub original: String,
}

impl Label {
    pub fn of(path: &Path) -> Option<Self> {
        let whole = path.file_name()?.to_string_lossy();
        let parts: Vec<_> = whole.split('_').collect();
        (1..parts.len()).filter(|&at| is_number(parts[at])).find_map(|at| {
            let original = match parts[at + 1..] {
                // Moodle's `Name_ID_assignsubmission_file_original`.
                ["assignsubmission", ref rest @ ..] => rest.get(1..).unwrap_or_default(),
                // Canvas's `name_USER_FILE_original`. Shorter numbers are more likely a week or a date.
                [file, ref rest @ ..]
                    if is_number(file)
                        && file.len() > 2
                        && parts[at].len() > 2
                        && !rest.is_empty() =>
                {
                    rest
                }
                ["text.html" | "link.html"] => &parts[at + 1..],
                _ => return None,
            };
            let name = parts[..at].strip_suffix(&["LATE"]).unwrap_or(&parts[..at]);
            let system =
                if parts[at + 1] == "assignsubmission" { System::Moodle } else { System::Canvas };
            Some(Self {
                system,
                name: name.join("_"),
                id: parts[at].into(),
                original: original.join("_"),
            })
        })
    }

    pub fn is_same_student(&self, other: &Self) -> bool {
        (&self.name, &self.id) == (&other.name, &other.id)
    }
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The name without the `-1` that Canvas adds to a file which is handed in again.
pub fn without_copy_number(original: &str) -> Option<String> {
    let (stem, extension) = original.rsplit_once('.')?;
    let (stem, count) = stem.rsplit_once('-')?;
    count.parse::<u8>().ok().map(|_| format!("{stem}.{extension}"))
}
