//! Headless Firefox, driven through Marionette: JSON messages on a local port, each after its length.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::PATIENCE;

pub struct Firefox {
    connection: BufReader<TcpStream>,
    _process: Process,
    _profile: TempDir,
}

struct Process(Child);

impl Firefox {
    pub fn start() -> Self {
        let profile = tempfile::tempdir().unwrap();
        // With port 0, Firefox picks a free one and writes it into the profile.
        fs::write(profile.path().join("user.js"), r#"user_pref("marionette.port", 0);"#).unwrap();
        let mut command = Command::new("firefox-esr");
        command.args(["--headless", "--marionette", "--no-remote", "--offline", "--profile"]);
        command.arg(profile.path()).env("HOME", profile.path());
        let process = Process(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());

        let start = Instant::now();
        let port: u16 = loop {
            let text = fs::read_to_string(profile.path().join("MarionetteActivePort"));
            match text.ok().and_then(|text| text.trim().parse().ok()) {
                Some(port) => break port,
                None => assert!(start.elapsed() < PATIENCE, "Firefox never listens"),
            }
            thread::sleep(Duration::from_millis(50));
        };
        let stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let mut firefox =
            Self { connection: BufReader::new(stream), _process: process, _profile: profile };
        firefox.receive();
        firefox.call("WebDriver:NewSession", json!({}));
        firefox
    }

    fn receive(&mut self) -> Value {
        let mut length = Vec::new();
        self.connection.read_until(b':', &mut length).unwrap();
        let length = String::from_utf8_lossy(&length).trim_end_matches(':').parse().unwrap();
        serde_json::from_reader(self.connection.by_ref().take(length)).unwrap()
    }

    pub fn call(&mut self, command: &str, params: Value) -> Value {
        let message = json!([0, 1, command, params]).to_string();
        write!(self.connection.get_mut(), "{}:{message}", message.len()).unwrap();
        let mut reply = self.receive();
        assert!(reply[2].is_null(), "{command}: {reply}");
        reply[3]["value"].take()
    }

    /// A script's value, once it is there if it is a promise.
    pub fn eval(&mut self, script: &str) -> Value {
        self.call("WebDriver:ExecuteScript", json!({ "script": format!("return {script}") }))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}
