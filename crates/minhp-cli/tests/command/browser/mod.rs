//! Headless Chromium, driven through its debugging pipe: JSON messages, each ended by a zero byte.

#![cfg(unix)]

pub mod firefox;
pub mod learner;

use std::fmt::Display;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

/// Only a hang takes this long.
pub const PATIENCE: Duration = Duration::from_secs(60);
const FLAGS: &str = "--headless --remote-debugging-pipe --disable-gpu --disable-quic \
    --no-first-run --disable-background-networking --disable-component-update --disable-sync \
    --disable-smooth-scrolling";

/// A window's width and height.
pub type Screen = (u32, u32);
pub const LAPTOP: Screen = (1366, 650);
pub const PHONE: Screen = (390, 720);

pub struct Browser {
    child: Child,
    messages: Receiver<Value>,
    /// The debugging connection to the one tab.
    tab: Value,
    sent: u64,
    loaded: bool,
    /// Whether the browser's own complaints, such as of a failed fetch, are expected.
    pub may_complain: bool,
    _profile: TempDir,
}

impl Browser {
    pub fn start() -> Self {
        let profile = tempfile::tempdir().unwrap();
        let is_root = profile.path().metadata().unwrap().uid() == 0;
        // Chromium wants its pipe on descriptors 3 and 4, which only a shell can arrange safely.
        let mut child = Command::new("sh")
            .args(["-c", r#"exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#, "sh"])
            .args(FLAGS.split_whitespace())
            .args(is_root.then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (sender, messages) = mpsc::channel();
        let pipe = BufReader::new(child.stdout.take().unwrap());
        thread::spawn(move || {
            let mut parsed =
                pipe.split(0).map_while(|bytes| serde_json::from_slice(&bytes.ok()?).ok());
            parsed.try_for_each(|message| sender.send(message))
        });

        let mut browser = Self {
            child,
            messages,
            tab: Value::Null,
            sent: 0,
            loaded: false,
            may_complain: false,
            _profile: profile,
        };
        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attach = json!({ "targetId": target["targetId"], "flatten": true });
        browser.tab = browser.call("Target.attachToTarget", attach)["sessionId"].take();
        for domain in ["Page", "Runtime", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser
    }

    /// The next message. Anything on the console, an error included, fails the test.
    fn receive(&mut self) -> Value {
        let message = self.messages.recv_timeout(PATIENCE).expect("Chromium answers");
        match message["method"].as_str() {
            Some("Log.entryAdded") if self.may_complain => {}
            Some("Runtime.exceptionThrown" | "Runtime.consoleAPICalled" | "Log.entryAdded") => {
                panic!("the console says {message:#}")
            }
            Some("Page.loadEventFired") => self.loaded = true,
            _ => {}
        }
        message
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.sent += 1;
        let mut message = json!({ "id": self.sent, "method": method, "params": params });
        if !self.tab.is_null() {
            message["sessionId"] = self.tab.clone();
        }
        self.child.stdin.as_mut().unwrap().write_all(format!("{message}\0").as_bytes()).unwrap();
        loop {
            let mut reply = self.receive();
            if reply["id"] == self.sent {
                assert!(reply["error"].is_null(), "{method}: {reply}");
                return reply["result"].take();
            }
        }
    }

    /// Opens a page afresh. `address` is a file's path, and perhaps a fragment.
    pub fn open(&mut self, address: impl Display, (width, height): Screen) {
        let screen =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", screen);
        self.load("Page.navigate", json!({ "url": "about:blank" }));
        self.load("Page.navigate", json!({ "url": format!("file://{address}") }));
    }

    pub fn reload(&mut self) {
        self.load("Page.reload", json!({}));
    }

    fn load(&mut self, method: &str, params: Value) {
        self.loaded = false;
        self.call(method, params);
        while !self.loaded {
            self.receive();
        }
    }

    /// Sets a media feature, such as `prefers-color-scheme`.
    pub fn prefer(&mut self, feature: &str, value: &str) {
        let features = json!({ "features": [{ "name": feature, "value": value }] });
        self.call("Emulation.setEmulatedMedia", features);
    }

    /// A script's value, once it is there if it is a promise.
    pub fn eval(&mut self, script: &str) -> Value {
        let params = json!({ "expression": script, "returnByValue": true, "awaitPromise": true });
        let mut reply = self.call("Runtime.evaluate", params);
        assert!(reply["exceptionDetails"].is_null(), "{script}: {reply:#}");
        reply["result"]["value"].take()
    }

    /// What a reader sees of the elements that match, with single spaces between words.
    pub fn text(&mut self, selector: &str) -> String {
        let script = format!(
            "[...document.querySelectorAll({selector:?})].filter(e => e.checkVisibility())
                .map(e => e.innerText).join(' ').replace(/\\s+/g, ' ').trim()"
        );
        self.eval(&script).as_str().unwrap().to_owned()
    }

    pub fn count(&mut self, selector: &str) -> u64 {
        self.eval(&format!("document.querySelectorAll({selector:?}).length")).as_u64().unwrap()
    }

    /// Whether all of the first element that matches is on the screen, with nothing over it.
    pub fn is_in_sight(&mut self, selector: &str) -> bool {
        let script = format!(
            "{{ const element = document.querySelector({selector:?});
                const {{ left, right, top, bottom }} = element.getBoundingClientRect();
                [left + 4, right - 4].every(x => [top + 4, bottom - 4].every(y =>
                  element.contains(document.elementFromPoint(x, y)))) }}"
        );
        self.eval(&script) == true
    }

    /// A real click, in the middle of the first element that matches.
    pub fn click(&mut self, selector: &str) {
        self.click_within(selector, 0.5, 0.5);
    }

    /// The same at these shares of the element's width and height.
    pub fn click_within(&mut self, selector: &str, across: f64, down: f64) {
        let point = self.eval(&format!(
            "{{ const element = document.querySelector({selector:?});
                element.scrollIntoView({{ block: 'center' }});
                const box = element.getBoundingClientRect();
                ({{ x: box.x + box.width * {across}, y: box.y + box.height * {down} }}) }}"
        ));
        self.click_at(&point, 1);
    }

    /// The middle of the first element that matches, without scrolling to it.
    pub fn point_of(&mut self, selector: &str) -> Value {
        self.eval(&format!(
            "{{ const box = document.querySelector({selector:?}).getBoundingClientRect();
                ({{ x: box.x + box.width / 2, y: box.y + box.height / 2 }}) }}"
        ))
    }

    pub fn has_focus(&mut self, selector: &str) -> bool {
        self.eval(&format!("document.activeElement.matches({selector:?})")) == true
    }

    /// The `count`th click in a row at a point's `x` and `y`.
    pub fn click_at(&mut self, point: &Value, count: u32) {
        for kind in ["mousePressed", "mouseReleased"] {
            let (x, y) = (&point["x"], &point["y"]);
            let click =
                json!({ "type": kind, "x": x, "y": y, "button": "left", "clickCount": count });
            self.call("Input.dispatchMouseEvent", click);
        }
    }

    /// A real press of the key with this name, which may follow `Control+`.
    pub fn press(&mut self, name: &str) {
        let (modifiers, key) = name.strip_prefix("Control+").map_or((0, name), |key| (2, key));
        let (code, text) = match key {
            "Backspace" => (8, ""),
            "Tab" => (9, ""),
            "Enter" => (13, "\r"),
            "Escape" => (27, ""),
            " " => (32, " "),
            "End" => (35, ""),
            "Home" => (36, ""),
            "ArrowLeft" => (37, ""),
            "ArrowUp" => (38, ""),
            "ArrowRight" => (39, ""),
            "ArrowDown" => (40, ""),
            _ => (0, if modifiers == 0 { key } else { "" }),
        };
        for kind in ["keyDown", "keyUp"] {
            let event = json!({
                "type": kind, "key": key, "windowsVirtualKeyCode": code, "text": text,
                "modifiers": modifiers,
            });
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    pub fn press_each(&mut self, keys: &[&str]) {
        keys.iter().for_each(|key| self.press(key));
    }

    /// Presses a key for each character, and Enter for a line break.
    pub fn type_in(&mut self, text: &str) {
        text.chars().for_each(|c| self.press(&c.to_string().replace('\n', "Enter")));
    }

    /// Presses Tab until an element that matches has the focus.
    pub fn tab_to(&mut self, selector: &str) {
        let is_reached = (0..50).any(|_| {
            self.press("Tab");
            self.has_focus(selector)
        });
        assert!(is_reached, "Tab never gets to {selector}");
    }

    #[track_caller]
    pub fn wait_for(&mut self, selector: &str, text: &str) {
        let start = Instant::now();
        while self.text(selector) != text {
            assert!(start.elapsed() < PATIENCE, "{selector} says {}", self.text(selector));
            thread::sleep(Duration::from_millis(20));
        }
    }

    #[track_caller]
    pub fn wait_until(&mut self, script: &str) {
        let start = Instant::now();
        while self.eval(script) != true {
            assert!(start.elapsed() < PATIENCE, "never true: {script}");
            thread::sleep(Duration::from_millis(20));
        }
    }
}

impl Drop for Browser {
    /// Chromium ends when its pipe does, and takes its own children with it.
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        while self.messages.recv_timeout(Duration::from_secs(5)).is_ok() {}
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
