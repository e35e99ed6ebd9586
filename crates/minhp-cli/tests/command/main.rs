//! The tests of the command. They are one program, since each more would be linked anew.

mod check;
mod check_c_family;
mod check_fix;
mod check_languages;
mod check_programs;
mod class;
mod common;
mod compare;
mod docs;
mod explain;
mod gradebook;
mod handouts;
mod opening;
mod own_limits;
mod pictures;
mod programs;
mod samples;
#[cfg(target_os = "linux")]
mod sandbox;
mod setters;
mod shell;
mod slips;
mod solve;
