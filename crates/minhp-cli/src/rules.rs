//! The flags that set the rules: walls, the floor and the cap.

use minhp::internal::cell_spelled;
use minhp::{Reader, Rules};

use crate::failure::Failure;

// Flags shared by every command that solves boards.
#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// Cells that hold this are walls: a number, a word such as # or nan, or '' for an empty cell
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true, value_parser = wall)]
    wall: Option<String>,
    /// Least health allowed, at the start and after every cell
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    floor: u32,
    /// Most health: the start may not pass it, and gains beyond it are lost
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = cap)]
    cap: Option<u64>,
}

impl RuleArgs {
    pub fn has_wall(&self) -> bool {
        self.wall.is_some()
    }

    /// The reader, set to take the wall's word if there is one.
    pub fn with_walls<'a>(&'a self, reader: Reader<'a>) -> Reader<'a> {
        self.wall.as_ref().map_or(reader, |word| reader.walls(word))
    }

    /// The rules that the flags ask for. A cap below the floor is a usage error.
    pub fn rules(&self) -> Result<Rules, Failure> {
        let rules = self.with_stand_in(None);
        match self.cap {
            Some(cap) if cap < rules.get_floor() => Err(Failure::new(format!(
                "--cap {cap} is below the floor of {}, so no health is allowed\n\
                 help: raise --cap, or lower --floor",
                self.floor
            ))),
            _ => Ok(rules),
        }
    }

    /// The same, unchecked. A wall's word is read as a cell that is chosen for each board.
    pub fn with_stand_in(&self, stand_in: Option<i32>) -> Rules {
        let rules = Rules::new().floor(self.floor);
        let wall = self.wall.as_deref().and_then(cell_spelled).or(stand_in);
        let rules = wall.map_or(rules, |cell| rules.wall(cell));
        self.cap.map_or(rules, |cap| rules.cap(cap))
    }
}

fn wall(text: &str) -> Result<String, &'static str> {
    let word = text.trim();
    if word.contains(|c: char| c.is_whitespace() || ",;|[]{}()\"".contains(c)) {
        return Err("it must be one number or one word, with no separator, bracket or quote in it");
    }
    if word.starts_with("--") && word.contains(char::is_alphabetic) {
        return Err("that is a flag; for empty cells, write --wall ''");
    }
    Ok(word.to_owned())
}

fn cap(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| format!("it must be a whole number from 0 to {}", u64::MAX))
}
