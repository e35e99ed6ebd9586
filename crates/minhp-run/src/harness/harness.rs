//! A module of the solution's file, whose added `main` calls `serve`.

use std::fmt::Debug;
use std::fs::OpenOptions;
use std::io::{self, Write};

pub mod imports {
    pub use std::cmp::{self, Ordering, Reverse, max, min};
    pub use std::collections::*;

    pub struct Solution;
}

pub struct Given {
    pub rows: usize,
    pub cols: usize,
    cells: Vec<i32>,
}

impl Given {
    pub fn board<T: TryFrom<i32>>(&self) -> Vec<Vec<T>> {
        let convert = |&cell| T::try_from(cell).unwrap_or_else(|_| refuse_unsigned());
        self.cells.chunks(self.cols).map(|row| row.iter().map(convert).collect()).collect()
    }
}

pub fn serve<Answer: Debug>(call: fn(&Given) -> Answer) {
    // A copy of standard error, which the solution may not close.
    let mut replies: Box<dyn Write> = match OpenOptions::new().append(true).open("/dev/stderr") {
        Ok(copy) => Box::new(copy),
        Err(_) => Box::new(io::stderr()),
    };
    let mut reply = |text: &str| {
        let _ = io::stdout().flush();
        replies.write_all(std::format!("MINHP_ANSWER {}\n", text).as_bytes()).unwrap();
    };
    reply("ready");
    while let [rows, cols] = numbers()[..] {
        let cells = (0..rows).flat_map(|_| numbers()).collect();
        let given = Given { rows: rows as usize, cols: cols as usize, cells };
        reply(&std::format!("{:?}", call(&given)));
    }
}

fn refuse_unsigned() -> ! {
    std::eprintln!("MINHP_EXCUSE the function's type of cell cannot hold every cell. Use i32");
    std::process::exit(1)
}

fn numbers() -> Vec<i32> {
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    line.split_whitespace().map(|word| word.parse().unwrap()).collect()
}
