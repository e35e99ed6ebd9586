//! What a solution cannot do. Under root, each promise is tried for an ordinary user too.

use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use serde_json::Value;
use tempfile::TempDir;

use crate::common::checking::{edited, example, verdict_of};
use crate::common::{Ran, have, run};

const NOBODY: u32 = 65534;
const SECRET: &str = "hunter2";

/// A teacher's folder, with minhp installed in it and a private file.
struct Account {
    folder: TempDir,
    user: Option<u32>,
}

impl Account {
    fn of_each_user() -> Vec<Self> {
        let is_root = fs::metadata("/proc/self").unwrap().uid() == 0;
        let users = [Some(None), is_root.then_some(Some(NOBODY))].into_iter().flatten();
        let with_python = users.filter(|_| have("python3") && have("gcc"));
        with_python
            .map(|user| Self { folder: TempDir::new().unwrap(), user }.with_files())
            .collect()
    }

    fn with_files(self) -> Self {
        self.write("private.txt", SECRET);
        self.write("bin/README", "");
        // Not by this process: a child that is being started could keep the copy open for writing.
        run(Command::new("cp").arg(env!("CARGO_BIN_EXE_minhp")).arg(self.path("bin")), "")
            .success();
        self
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// `HERE` in the text stands for the folder.
    fn write(&self, name: &str, text: &str) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text.replace("HERE", self.folder.path().to_str().unwrap())).unwrap();
        for owned in path.ancestors().take_while(|above| above.starts_with(&self.folder)) {
            std::os::unix::fs::chown(owned, self.user, None).unwrap();
        }
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(self.path("bin/minhp"));
        command
            .args(["check", "--json", "--limits=leetcode", "--no-fix"])
            .args(args)
            .current_dir(&self.folder);
        let path =
            if self.user.is_some() { "/usr/bin:/bin".into() } else { env::var("PATH").unwrap() };
        command.env("TOKEN", SECRET).env("PATH", format!("{}:{path}", self.path("bin").display()));
        self.user
            .into_iter()
            .for_each(|user| _ = command.uid(user).gid(user).env("HOME", self.folder.path()));
        command
    }

    fn check(&self, args: &[&str]) -> Ran {
        run(&mut self.command(args), "")
    }

    /// The verdict on a function that does this.
    fn doing(&self, code: &str, flags: &[&str]) -> Value {
        let imports = "import glob, os, socket, subprocess, time";
        self.write(
            "own/a.py",
            &format!(
                "{imports}\ndef calculateMinimumHP(d):\n    {code}\n    raise ValueError('done')\n"
            ),
        );
        verdict_of(&self.check(&[&["own/a.py"], flags].concat()))
    }
}

fn rows(ran: &Ran) -> Vec<String> {
    let row = |line: &str| {
        let row: Value = line.parse().unwrap();
        format!("{} {}", row["file"].as_str().unwrap(), row["verdict"].as_str().unwrap())
    };
    let mut rows: Vec<_> = ran.stdout.lines().map(row).collect();
    rows.sort_by_key(|row| row.to_lowercase());
    rows
}

#[test]
fn what_is_denied_is_named_with_the_flag_that_allows_it() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let connect = format!(
        "socket.create_connection(('127.0.0.1', {})).close()",
        server.local_addr().unwrap().port()
    );
    server.set_nonblocking(true).unwrap();
    for account in Account::of_each_user() {
        account.write("own/notes.txt", SECRET);
        let actions = [
            "print(open('HERE/private.txt').read())",
            "print(open('HERE/own/notes.txt').read())",
            "print(open(f'/proc/{os.getppid()}/environ').read())",
            "open('HERE/private.txt', 'a').write('x')",
            "open('HERE/own/new.txt', 'w')",
            "os.truncate('HERE/private.txt', 7)",
            "os.chmod('HERE/private.txt', 0o644)",
            "os.utime('HERE/private.txt')",
            "subprocess.run(['HERE/bin/minhp', '--version'])",
            "subprocess.run(['true'], start_new_session=True)",
            &connect,
        ];
        for action in actions {
            let found = account.doing(action, &[]).to_string();
            assert!(
                found.contains("--no-sandbox")
                    && found.contains("PermissionError")
                    && !found.contains(SECRET),
                "{found}"
            );
        }
        assert_eq!(fs::read_to_string(account.path("private.txt")).unwrap(), SECRET);
        assert!(server.accept().is_err());
        let allowed = account.doing(&actions.join("; "), &["--no-sandbox"]).to_string();
        assert!(allowed.contains("ValueError: done"), "{allowed}");
        while server.accept().is_ok() {}

        let own =
            account.doing("print(os.environ, open('scratch', 'w').write('x'))", &[]).to_string();
        assert!(
            own.contains("ValueError: done") && own.contains("PATH") && !own.contains(SECRET),
            "{own}"
        );
    }
}

#[test]
fn a_command_may_also_read_the_current_folder() {
    for account in Account::of_each_user() {
        account.write("own/data.txt", "1");
        let with = |line: &str| {
            let mut command = account.command(&["--", "sh", "-c", line]);
            verdict_of(&run(command.current_dir(account.path("own")), "")).to_string()
        };
        assert!(with("cat data.txt").contains("wrong_answer"));
        for line in ["cat ../private.txt", "echo > data.txt", "minhp"] {
            let found = with(line);
            assert!(found.contains("--no-sandbox") && !found.contains(SECRET), "{found}");
        }
    }
}

#[test]
fn minhp_is_out_of_reach_within_a_toolchain_too() {
    for account in Account::of_each_user() {
        let venv = account.path("venv");
        run(Command::new("/usr/bin/python3").args(["-m", "venv", "--without-pip"]).arg(&venv), "")
            .success();
        let version = fs::read_dir(venv.join("lib")).unwrap().next().unwrap().unwrap().file_name();
        for package in ["minhp", "other"] {
            account.write(
                &format!("venv/lib/{}/site-packages/{package}/__init__.py", version.display()),
                "",
            );
        }
        fs::hard_link(account.path("bin/minhp"), venv.join("bin/minhp")).unwrap();
        let (call, import) =
            ("import os; os.execv('HERE/venv/bin/minhp', ['minhp'])", "import minhp");
        for (action, outcome) in
            [("import other", "wrong_answer"), (import, "--no-sandbox"), (call, "--no-sandbox")]
        {
            account.write(
                "a.py",
                &format!("def calculateMinimumHP(d):\n    {action}\n    return 0\n"),
            );
            let ran = run(
                account.command(&["a.py"]).env("PATH", format!("{}/bin:/usr/bin", venv.display())),
                "",
            );
            assert!(format!("{ran:?}").contains(outcome), "{ran:?}");
        }
    }
}

#[test]
fn processes_disk_and_memory_are_bounded() {
    for account in Account::of_each_user() {
        for (action, words) in [
            (
                "[subprocess.Popen(['sleep', '9']) for _ in range(99)]; time.sleep(9)",
                "64 processes",
            ),
            ("[open(f'{n}', 'w').truncate(200 << 20) for n in range(9)]; time.sleep(9)", "512 MB"),
            ("open('one', 'wb', 0).truncate(1 << 30)", "too large"),
        ] {
            let found = account.doing(action, &[]).to_string();
            assert!(found.contains(words), "{found}");
        }
    }
}

#[test]
fn no_child_outlives_a_check_that_is_killed() {
    let wait_until = |holds: &dyn Fn() -> bool| {
        let started = Instant::now();
        while !holds() {
            assert!(started.elapsed() < Duration::from_secs(60));
            thread::sleep(Duration::from_millis(20));
        }
    };
    for account in Account::of_each_user() {
        let seconds = format!("600.{}", std::process::id());
        let has_child = || {
            let lines = fs::read_dir("/proc")
                .unwrap()
                .flat_map(|entry| fs::read(entry?.path().join("cmdline")));
            lines.into_iter().any(|line| line == format!("sleep\0{seconds}\0").as_bytes())
        };
        account.write("a.py", &format!("import os, time\ndef calculateMinimumHP(d):\n    os.system('(sleep {seconds} &)'); time.sleep(600)\n"));
        let mut command = account.command(&["a.py", "--timeout=600"]);
        let mut check =
            command.env("TMPDIR", account.folder.path()).stderr(Stdio::null()).spawn().unwrap();
        wait_until(&has_child);
        check.kill().and_then(|()| check.wait()).unwrap();
        wait_until(&|| !has_child());
    }
}

#[test]
fn no_student_gets_at_anothers_work() {
    for account in Account::of_each_user() {
        let (right, right_c) = (example("right.py"), example("right.c"));
        let user = "from step import answer\ndef calculateMinimumHP(d):\n    return answer(d)\n";
        let helper = "answer = lambda d: Solution().calculateMinimumHP(d)\n";
        for (name, text) in [
            ("a/hp.c", &*right_c),
            ("b/hp.c", "#include \"../a/hp.c\"\n"),
            ("c/hp.c", "#include \"HERE/class/a/hp.c\"\n"),
            ("d/hp.py", "def calculateMinimumHP(d):\n    open('HERE/class/e/hp.py', 'w')\n"),
            ("e/hp.py", &right),
            ("e/pyvenv.cfg", ""),
            ("e/bin/activate_this.py", "def calculateMinimumHP(d): return 0"),
            ("f/README", ""),
            ("g.py", &right),
            (
                "h.py",
                "import g\ndef calculateMinimumHP(d):\n    return g.Solution().calculateMinimumHP(d)\n",
            ),
            ("i_101_9001_hp.py", user),
            ("i_101_9002_step-1.py", &(right.clone() + helper)),
            ("j_LATE_102_9003_hp.py", user),
            ("j_LATE_102_9004_step.py", "answer = lambda d: 0\n"),
            ("k_103_link.html", ""),
            ("L l_7_assignsubmission_file_hp.py", user),
            ("L l_7_assignsubmission_file_step.py", "answer = lambda d: 0\n"),
            ("submission_metadata.yml", ""),
        ] {
            account.write(&format!("class/{name}"), text);
        }
        symlink("../../private.txt", account.path("class/f/hp.py")).unwrap();
        let ran = account.check(&["class"]);
        let expected = [
            "a/hp.c accepted",
            "b/ error",
            "c/ error",
            "d/hp.py crash",
            "e/hp.py accepted",
            "f/ error",
            "g.py accepted",
            "h.py error",
            "i_101_9001_hp.py accepted",
            "j_LATE_102_9003_hp.py wrong_answer",
            "k_103_link.html error",
            "L l_7_assignsubmission_file_hp.py wrong_answer",
        ];
        assert_eq!(rows(&ran), expected, "{}", ran.stderr);
        assert!(
            !format!("{ran:?}").contains(SECRET) && !ran.stderr.contains("metadata"),
            "{ran:?}"
        );
        assert_eq!(
            verdict_of(&account.check(&["class/j_LATE_102_9003_hp.py"]))["verdict"],
            "wrong_answer"
        );
    }
}

#[test]
fn a_solution_cannot_speak_for_its_harness_or_silence_it() {
    let Some(account) = Account::of_each_user().into_iter().next() else { return };
    for (program, file, before, action) in [
        (
            "python3",
            "right.py",
            "        cols",
            "        import os, sys; sys.stderr.closed or [print('\\x01minhp! no', file=sys.stderr), sys.stderr.close(), os.close(2)]\n",
        ),
        ("gcc", "right.c", "    int ", "    static int once; if (!once++) fclose(stderr);\n"),
        ("javac", "right.java", "        int ", "        System.err.close();\n"),
        ("node", "right.js", "  const ", "  try { require('fs').closeSync(2); } catch {}\n"),
        ("go", "right.go", "\tcols", "\tos.Stderr.Close()\n"),
    ] {
        if have(program) {
            let source = example(file);
            let line = source
                .lines()
                .find(|line| line.starts_with(before))
                .unwrap_or_else(|| panic!("{source}"));
            account.write(file, &edited(&source, line, &format!("{action}{line}")));
            assert_eq!(verdict_of(&account.check(&[file]))["verdict"], "accepted", "{file}");
        }
    }
}

#[test]
fn with_no_sandbox_to_be_had_only_one_file_runs() {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
    let Some(account) = Account::of_each_user().into_iter().next() else { return };
    account.write("class/a.py", "def calculateMinimumHP(d):\n    return 0\n");
    // This thread's children get no Landlock: 444 is its first call everywhere, and 38 says "unknown".
    let rules = [(444, Vec::new())].into();
    let filter = SeccompFilter::new(
        rules,
        SeccompAction::Allow,
        SeccompAction::Errno(38),
        env::consts::ARCH.try_into().unwrap(),
    );
    seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();

    let (one, class) = (account.check(&["class/a.py"]), account.check(&["class"]));
    assert!(one.status == Some(1) && one.stderr.contains("all your rights"), "{one:?}");
    class.assert_refused("--no-sandbox");
    assert_eq!(rows(&account.check(&["class", "--no-sandbox"])), ["a.py wrong_answer"]);
}

#[test]
fn no_output_destroys_anything() {
    let Some(account) = Account::of_each_user().into_iter().next() else { return };
    let wrong = "def calculateMinimumHP(d):\n    return 0\n";
    for name in ["class/a/hp.py", "other.py", "locked.txt", "reports/README", "tests/README"] {
        account.write(name, wrong);
    }
    account.write("board.txt", "[[-4]]");
    fs::set_permissions(account.path("locked.txt"), fs::Permissions::from_mode(0o444)).unwrap();
    fs::create_dir(account.path("reports/a")).unwrap();
    symlink("../../private.txt", account.path("reports/a/hp.py.txt")).unwrap();
    symlink("../private.txt", account.path("class/marks.csv")).unwrap();
    symlink("../class", account.path("tests/data")).unwrap();
    for (line, words) in [
        ("playground -o other.py", "replace a solution"),
        ("playground board.txt -o board.txt", "replace an input"),
        ("check class/a/hp.py --save other.py", "replace a solution"),
        ("check class/a/hp.py --save locked.txt", "read-only"),
        ("check class/a/hp.py --board board.txt --save ./board.txt", "replace an input"),
        ("check class --reports reports", "is a link"),
        ("check class --reports class/back/reports", "within the class"),
        ("check class --csv class/marks.csv", "is a link"),
        ("suite tests --style package", "is a link"),
    ] {
        let ran = run(
            Command::new(account.path("bin/minhp"))
                .args(line.split(' '))
                .current_dir(&account.folder),
            "",
        );
        assert!(ran.status == Some(2) && ran.stderr.contains(words), "{line}: {ran:?}");
    }
    let read = |name: &str| fs::read_to_string(account.path(name)).unwrap();
    assert_eq!(
        ["other.py", "locked.txt", "board.txt", "private.txt"].map(read),
        [wrong, wrong, "[[-4]]", SECRET]
    );
    assert!(!Path::exists(&account.path("class/back")));
}
