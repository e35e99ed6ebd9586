//! What the module exports: one buffer, which holds a request and then its reply.
//!
//! The worker calls `resize`, writes the request at `address`, calls `respond`, and reads the reply
//! at the new `address`.

// SAFETY: the only unsafe thing here is `no_mangle`, and no other symbol starts with `minhp_`.
#![allow(unsafe_code)]

use std::cell::RefCell;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

#[unsafe(no_mangle)]
extern "C" fn minhp_resize(len: usize) {
    BUFFER.set(vec![0; len]);
}

#[unsafe(no_mangle)]
extern "C" fn minhp_address() -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| buffer.as_mut_ptr())
}

/// Gives the length of the reply.
#[unsafe(no_mangle)]
extern "C" fn minhp_respond() -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = crate::request::respond(buffer).to_string().into_bytes();
        buffer.len()
    })
}
