//! The built playground, for `minhp playground`. This crate promises nothing to other programs.
//!
//! Its manifest is at the top of the repository, because a packed crate can hold only the files
//! below its manifest.

/// playground.html.
pub const PLAYGROUND: &str = include_str!("../playground.html");
