//! How the module and its worker talk: through one buffer. page/module.js is the other side.
//!
//! The worker calls `resize`, writes a request at `address`, calls `respond`, and reads the reply
//! at the new `address`. In between, the module may `consult` the worker in the same way.

// SAFETY: no other symbol starts with `minhp_`, and the import takes and gives nothing.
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

#[unsafe(no_mangle)]
extern "C" fn minhp_length() -> usize {
    BUFFER.with_borrow(Vec::len)
}

#[unsafe(no_mangle)]
extern "C" fn minhp_respond() {
    let reply = crate::request::respond(&BUFFER.take(), consult);
    BUFFER.set(reply.to_string().into_bytes());
}

#[cfg(target_family = "wasm")]
#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    safe fn minhp_consult();
}

/// The worker's answer to a question. There is a worker only in WebAssembly.
fn consult(question: Vec<u8>) -> Vec<u8> {
    BUFFER.set(question);
    #[cfg(target_family = "wasm")]
    minhp_consult();
    BUFFER.take()
}
