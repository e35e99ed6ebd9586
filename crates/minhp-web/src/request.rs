//! What the page can ask. page/engine.js has the same in JSDoc, with each reply's type.

use minhp_draw::Cell;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::code::{self, Consult};
use crate::edit::Edit;
use crate::paste::{self, Reading};
use crate::problem::{Problem, Result};
use crate::setup::Setup;
use crate::trap::Trap;
use crate::{link, view};

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
enum Request {
    Style,
    Open { link: String },
    Paste { setup: Setup, reading: Reading },
    Trap { trap: Trap, seed: u64 },
    Edit { setup: Setup, edit: Edit },
    Solve { setup: Setup },
    Detour { setup: Setup, trap: Trap },
    Board { setup: Setup },
    Play { setup: Setup, start: String, moves: String },
    Table { setup: Setup, known: Vec<Cell> },
    Mark { setup: Setup, known: Vec<Cell>, cell: Cell, guess: Option<String> },
    Record { setup: Setup },
    Picture { setup: Setup, blank: bool },
    Examine { file: String, source: String },
}

/// A message is a line of JSON, and after it the bytes of a paste. The reply has `ok` or `problem`.
pub fn respond(message: &[u8], consult: Consult) -> Value {
    let mut parts = message.splitn(2, |&byte| byte == b'\n');
    let (line, pasted) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let request = serde_json::from_slice(line).map_err(Problem::new);
    match request.and_then(|request| answer(request, pasted, consult)) {
        Ok(reply) => json!({ "ok": reply }),
        Err(problem) => json!({ "problem": problem }),
    }
}

fn answer(request: Request, pasted: &[u8], consult: Consult) -> Result<Value> {
    Ok(match request {
        Request::Style => minhp_draw::dark_style().into(),
        Request::Open { link } => json!(link::open(&link)?),
        Request::Paste { setup, reading } => json!(paste::read(pasted, &reading, &setup)?),
        Request::Trap { trap, seed } => json!(trap.generate(seed)),
        Request::Edit { setup, edit } => json!(edit.apply(setup)?),
        Request::Solve { setup } => view::solved(&setup)?,
        Request::Detour { setup, trap } => view::detour(&setup, trap)?,
        Request::Board { setup } => view::unsolved(&setup)?,
        Request::Play { setup, start, moves } => view::game(&setup, &start, &moves)?,
        Request::Table { setup, known } => view::table(&setup, known)?,
        Request::Mark { setup, known, cell, guess } => {
            view::mark(&setup, known, cell, guess.as_deref())?
        }
        Request::Record { setup } => view::recording(&setup)?,
        Request::Picture { setup, blank } => view::picture(&setup, blank)?.into(),
        Request::Examine { file, source } => code::examine(&file, &source, consult)?,
    })
}
