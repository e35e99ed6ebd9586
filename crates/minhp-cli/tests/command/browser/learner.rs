//! What a learner does on the playground.

use serde_json::json;

use super::{Browser, Screen};
use crate::common::{have, minhp, root};

pub const SAMPLE: &str = "[[1,-3,4],[-6,-7,2],[15,20,-4]]";
/// Resolves once the page has done all that it was asked, and the focus has left whatever that hid,
/// which takes the browser another frame.
pub const IDLE: &str = "new Promise(function look(done) {
    const isIdle = document.body.ariaBusy == 'false' && document.activeElement.checkVisibility();
    isIdle ? done() : setTimeout(look, 10, done) })";

pub fn address(link: &str) -> String {
    let page = root().join("target/playground/index.html").canonicalize().unwrap();
    format!("{}#{link}", page.display())
}

pub fn open(link: &str, screen: Screen) -> Option<Browser> {
    have("chromium").then(|| {
        let mut page = Browser::start();
        page.visits(link, screen);
        page
    })
}

pub trait Learner {
    fn visits(&mut self, link: &str, screen: Screen);
    fn sees(&mut self, selector: &str) -> String;
    fn has_setup(&mut self) -> String;
    fn uses(&mut self, selector: &str);
    fn taps(&mut self, sheet: &str, cell: (u32, u32), side: u32);
    fn pastes(&mut self, text: &str);
    fn sees_the_answer_to(&mut self, board: &str, flags: &[&str]);
}

impl Learner for Browser {
    fn visits(&mut self, link: &str, screen: Screen) {
        self.open(address(link), screen);
        self.eval(IDLE);
    }

    /// The address after its `#board=`.
    fn has_setup(&mut self) -> String {
        self.eval(IDLE);
        let link = self.eval("decodeURIComponent(location.hash)");
        link.as_str().unwrap().replace("#board=", "")
    }

    fn sees(&mut self, selector: &str) -> String {
        self.eval(IDLE);
        self.text(selector)
    }

    fn uses(&mut self, selector: &str) {
        self.eval(IDLE);
        self.click(selector);
        self.eval(IDLE);
    }

    /// Near enough to the middle of a cell of a small square board.
    fn taps(&mut self, sheet: &str, (row, col): (u32, u32), side: u32) {
        let share = |place| 0.06 + 0.91 * (f64::from(place) + 0.5) / f64::from(side);
        self.eval(IDLE);
        self.click_within(&format!("{sheet} .drawing"), share(col), share(row));
    }

    /// Wherever the focus is. The browser itself puts no text in for an event that a script made.
    fn pastes(&mut self, text: &str) {
        self.eval(&format!(
            "{{ const clipboardData = new DataTransfer();
                clipboardData.setData('text/plain', {});
                const paste = new ClipboardEvent('paste', {{ clipboardData, bubbles: true, cancelable: true }});
                if (document.activeElement.dispatchEvent(paste))
                  document.execCommand('insertText', false, clipboardData.getData('text/plain')) }}",
            json!(text)
        ));
    }

    /// The headline and the route are those of the command. Its wall is 99.
    #[track_caller]
    fn sees_the_answer_to(&mut self, board: &str, flags: &[&str]) {
        let solved = minhp(&[&["solve", "--route"], flags].concat(), board).success();
        let (answer, route) = solved.trim().split_once(' ').unwrap_or((solved.trim(), ""));
        assert_eq!(self.sees("h1"), format!("Least starting health: {answer}"), "{board:.99}");
        if (1..100).contains(&route.len()) {
            assert_eq!(self.text("#edit code"), route);
        }
    }
}
