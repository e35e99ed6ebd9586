//! The colours, on light paper and on dark.
//!
//! Slide and drawing programs understand little CSS, so the light look is plain attributes. The
//! dark look is CSS that picks elements by those attributes, which such programs pass over.

use super::scene::{Hex, Rgb};

/// The class of every picture. No style reaches outside it.
pub const CLASS: &str = "minhp-picture";

#[derive(Clone, Copy)]
pub struct Colour {
    light: u32,
    dark: u32,
}

pub const PAPER: Colour = Colour { light: 0xffffff, dark: 0x14171d };
pub const TILE: Colour = Colour { light: 0xf3f2ee, dark: 0x22262e };
pub const RULE: Colour = Colour { light: 0xdfe1e5, dark: 0x323844 };
pub const WALL: Colour = Colour { light: 0x6c7380, dark: 0x6c7380 };
pub const QUIET: Colour = Colour { light: 0x5a6270, dark: 0xa0a8b6 };
pub const INK: Colour = Colour { light: 0x1b2029, dark: 0xeef0f4 };
/// For the bottleneck, and wherever routes die.
pub const ALARM: Colour = Colour { light: 0xa3106f, dark: 0xff8fd4 };
/// For a best route beside one that was tried.
pub const BETTER: Colour = Colour { light: 0x00695c, dark: 0x5fe0c4 };
/// Behind the numbers of a table that matter most.
pub const HIGHLIGHT: Colour = Colour { light: 0xffeeb0, dark: 0x4a4020 };

impl Colour {
    pub fn rgb(self) -> Rgb {
        let [_, rgb @ ..] = self.light.to_be_bytes();
        rgb
    }
}

/// The style sheet for a dark screen. Print stays light.
pub fn dark_style() -> String {
    let mut style = String::from("@media screen and (prefers-color-scheme: dark) {\n");
    for colour in [PAPER, TILE, RULE, QUIET, INK, ALARM, BETTER, HIGHLIGHT] {
        for paint in ["fill", "stroke"] {
            let (light, dark) = (Hex(colour.rgb()), colour.dark);
            style += &format!(".{CLASS} [{paint}=\"{light}\"] {{ {paint}: #{dark:06x} }}\n");
        }
    }
    style + &format!(".{CLASS} [data-heat] {{ opacity: 0.62 }}\n}}\n")
}
