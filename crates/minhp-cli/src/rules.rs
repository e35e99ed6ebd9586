//! The flags that set the rules: walls, the floor and the cap.

use minhp::Rules;

use crate::failure::Failure;

/// Flags shared by every command that solves boards.
#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// Cells that hold this are walls, which no route may enter
    #[arg(long, value_name = "VALUE", allow_negative_numbers = true)]
    wall: Option<i32>,
    /// Least health allowed, at the start and after every cell
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    floor: u32,
    /// Most health: the start may not pass it, and gains beyond it are lost
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = cap)]
    cap: Option<u64>,
}

impl RuleArgs {
    /// The rules that the flags ask for. A cap below the floor is a usage error.
    pub fn rules(&self) -> Result<Rules, Failure> {
        let rules = Rules::new().floor(self.floor);
        let rules = self.wall.map_or(rules, |wall| rules.wall(wall));
        match self.cap {
            Some(cap) if cap < rules.get_floor() => Err(Failure::new(format!(
                "--cap {cap} is below the floor of {}, so no health is allowed\n\
                 help: raise --cap, or lower --floor",
                self.floor
            ))),
            Some(cap) => Ok(rules.cap(cap)),
            None => Ok(rules),
        }
    }
}

fn cap(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| format!("it must be a whole number from 0 to {}", u64::MAX))
}
