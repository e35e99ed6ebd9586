//! What a report says, and in which order: verdict, board, where, why, and what next.

use minhp_draw::terminal::Grid;

use super::{Report, Venue, actual, inline, remarks, seconds, tables};
use crate::wording::{counted, quote};
use crate::{Crash, Fault, Groups, Mistake, Reply, Role, Verdict};

/// A part of a report.
pub enum Block {
    /// The words that follow the verdict's title.
    Headline(String),
    /// A paragraph.
    Prose(String),
    /// Lines that must stay as they are, each with its newline.
    Quoted(String),
    /// A sentence, and lines of code. Each is the text before a mark, the marked text, and the rest.
    Marked(String, Vec<[String; 3]>),
    /// The standing in each group.
    Groups(Groups),
    /// Tables with a number for each cell, to stand side by side, and what their marks mean.
    Grids(Vec<Grid>, String),
    /// The one thing to do next, and the command for it if there is one.
    Next(String, Option<String>),
}

impl Report<'_> {
    /// All that there is to say.
    pub fn blocks(&self, venue: Venue<'_>) -> Vec<Block> {
        self.opening(venue).into_iter().chain(self.closing(venue)).collect()
    }

    /// What is known before the search for a fix.
    pub fn opening(&self, venue: Venue<'_>) -> Vec<Block> {
        let blocks = match self.verdict {
            Verdict::Accepted { boards, time, .. } => {
                let (side, time) = (self.subject.limits.longest_side, seconds(*time));
                vec![Block::Headline(format!(
                    ": right on all {boards} boards, up to {side}×{side}. The largest took {time}."
                ))]
            }
            Verdict::CompileError(messages) => {
                vec![Block::Headline(":".into()), Block::Quoted(quote(messages))]
            }
            Verdict::Failed(fault) => {
                let mut blocks = self.what(fault, venue);
                blocks.extend(self.whereabouts(fault));
                blocks
            }
        };
        without_blanks(blocks)
    }

    /// The rest.
    pub fn closing(&self, venue: Venue<'_>) -> Vec<Block> {
        let mut blocks = Vec::new();
        if let Some(fault) = self.fault() {
            blocks.extend(self.fix_blocks(&fault.fix));
            blocks.extend(self.why(fault));
        }
        let notes = self.subject.notes.iter().cloned().chain(remarks::other_layout(self.subject));
        blocks.extend(notes.map(Block::Prose));
        if let Venue::Command { saved: Some(file), .. } = venue {
            blocks.push(Block::Quoted(format!("Saved in {file}.\n")));
        }
        blocks.extend(self.next_step(venue));
        without_blanks(blocks)
    }

    /// The verdict, the board and what the solution made of it.
    fn what(&self, fault: &Fault, venue: Venue<'_>) -> Vec<Block> {
        let Fault { board, attempt, .. } = fault;
        let size = format!("{}×{}", board.rows(), board.cols());
        let place = match (fault.earlier.len(), &attempt.reply) {
            (0, Reply::Timeout(_)) => {
                format!("this {size} board, after {}", counted(fault.passed, "right answer"))
            }
            (0, _) => format!("this {size} board"),
            (earlier, _) => format!("the last of these {} boards, in one process", earlier + 1),
        };
        let mut blocks = vec![Block::Quoted(remarks::where_right(&fault.right_within))];
        blocks.push(Block::Headline(format!(" on {place}:")));
        blocks.push(if self.is_too_large_to_print() {
            Block::Prose(remarks::summary_of(board))
        } else {
            Block::Quoted(String::from_utf8_lossy(&self.input().unwrap_or_default()).into())
        });
        blocks.push(Block::Quoted(self.comparison(fault, venue)));
        blocks.extend(self.miscount(fault).map(Block::Prose));
        if let Reply::Crash(crash) = &attempt.reply {
            blocks.push(Block::Quoted(quote(&crash.log)));
        }
        if !attempt.printed.trim().is_empty() {
            blocks
                .push(Block::Quoted(format!("The solution printed:\n{}", quote(&attempt.printed))));
        }
        blocks
    }

    fn comparison(&self, fault: &Fault, venue: Venue<'_>) -> String {
        let reply = &fault.attempt.reply;
        // Only a program's raw output speaks of the earlier boards too.
        let is_raw = matches!((&self.subject.role, reply), (Role::Program { .. }, Reply::Other(_)));
        let boards = fault.boards().skip(if is_raw { 0 } else { fault.earlier.len() });
        let expected: Vec<_> = boards.map(|board| board.min_health().to_string()).collect();
        let flag = match (venue, reply) {
            (Venue::Command { is_feedback: false, .. }, Reply::Timeout(_)) => {
                " (--timeout changes that)"
            }
            (Venue::Command { is_feedback: false, .. }, Reply::MemoryLimit(_)) => {
                " (--memory changes that)"
            }
            (Venue::Python, Reply::Timeout(_)) => " (timeout= changes that)",
            _ => "",
        };
        format!("Expected: {}\nActual:   {}{flag}\n", expected.join("\\n"), actual(reply))
    }

    /// The right working, what works already, and the line that crashed.
    fn whereabouts(&self, fault: &Fault) -> Vec<Block> {
        let mut blocks = Vec::new();
        if !fault.attempt.reply.is_over_limit() && self.miscount(fault).is_none() {
            blocks
                .extend(tables::right_working(fault).map(|(grids, key)| Block::Grids(grids, key)));
        }
        blocks.extend(fault.evidence.clone().map(Block::Quoted));
        blocks.push(Block::Groups(fault.groups));
        blocks.extend(self.pattern(fault).map(Block::Prose));
        if let Reply::Crash(Crash { place: Some(place), .. }) = &fault.attempt.reply {
            let code = quote(&format!("    {}", place.code.trim()));
            blocks.push(Block::Quoted(format!("It crashed at {place}:\n{code}")));
        }
        blocks
    }

    /// What passed and what failed, unless the failure has nothing to do with the boards' shapes.
    fn pattern(&self, fault: &Fault) -> Option<String> {
        if fault.attempt.reply.is_over_limit() && fault.is_only_over_limit {
            return Some("Every answer that it finished was right.".into())
                .filter(|_| fault.passed > 0);
        }
        let is_about_shape = fault.earlier.is_empty() && self.miscount(fault).is_none();
        fault.groups.in_words().filter(|_| is_about_shape)
    }

    fn why(&self, fault: &Fault) -> Vec<Block> {
        let cause = match fault.mistake {
            Some(mistake) => Some(format!("Known mistake: {}.\n{}", mistake.name, mistake.why)),
            None => remarks::growth(&fault.timings).map(String::from),
        };
        let asides =
            [fault.hint, remarks::doubt(fault.certainty)].map(|text| text.map(String::from));
        let prose = [cause].into_iter().chain(asides).chain([self.layout_reminder(fault)]);
        let timings = Block::Quoted(remarks::timings(&fault.timings));
        [timings].into_iter().chain(prose.flatten().map(Block::Prose)).collect()
    }

    fn next_step(&self, venue: Venue<'_>) -> Option<Block> {
        let advice = |text: &str| Some(Block::Next(text.into(), None));
        let fault = match self.verdict {
            Verdict::Accepted { .. } => return None,
            Verdict::CompileError(_) => return advice("mend the first error, and check again."),
            Verdict::Failed(fault) => fault,
        };
        if !self.fix().is_empty() {
            return match (venue, self.shows_fix) {
                (_, true) => advice("make the change, and check again."),
                (Venue::Command { is_feedback: true, .. }, _) => {
                    advice("work the change out on this board.")
                }
                (Venue::Command { .. }, _) => {
                    advice("work the change out on this board, or add --fix to see it.")
                }
                (Venue::Python, _) => {
                    advice("work the change out on this board, or see the result's `fix`.")
                }
                (Venue::Page, _) => advice("work the change out on this board, or have it shown."),
            };
        }
        if let Some(remedy) = fault.mistake.and_then(Mistake::remedy) {
            return advice(remedy);
        }
        match (&fault.attempt.reply, self.line()) {
            (Reply::MemoryLimit(_), _) => {
                return advice(
                    "keep one number for each cell, and look for a list that grows without end.",
                );
            }
            (Reply::Timeout(_), _) => {
                return advice(
                    "make sure that every loop ends, and that each cell is worked out only once.",
                );
            }
            (Reply::Crash(_), Some(place)) => {
                return advice(&format!(
                    "print the values that {} uses, and run it on this board.",
                    place.within_file()
                ));
            }
            _ if self.miscount(fault).is_some() => {
                return advice(match self.subject.role {
                    Role::Function => "return the answer.",
                    Role::Program { .. } => "print one answer a line, and nothing else.",
                });
            }
            _ if tables::is_plain(&fault.board) => return None,
            _ => {}
        }
        let command = match (venue, inline(&fault.board)) {
            (Venue::Command { .. }, Some(board)) => format!("minhp explain '{board}'"),
            (Venue::Command { saved: Some(file), .. }, None) if fault.earlier.is_empty() => {
                format!("minhp explain {}", remarks::as_shell_word(file))
            }
            (Venue::Command { .. }, None) => {
                return advice(
                    "keep this board with --save FILE, and follow it with minhp explain FILE.",
                );
            }
            (Venue::Python, board) => {
                format!("minhp.explain({})", board.as_deref().unwrap_or("result.board"))
            }
            (Venue::Page, _) => {
                return advice("open this board, and follow the right working step by step.");
            }
        };
        Some(Block::Next("follow the right working on this board:".into(), Some(command)))
    }
}

fn without_blanks(mut blocks: Vec<Block>) -> Vec<Block> {
    blocks.retain(|block| !matches!(block, Block::Quoted(text) if text.is_empty()));
    blocks
}
