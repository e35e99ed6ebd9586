//! Readers for what machines write.

pub(super) mod npy;
pub(super) mod whole;
