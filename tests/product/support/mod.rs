//! Runs the binary in a folder of its own.

pub mod browser;
pub mod contest;
pub mod form_trial;
#[cfg(target_os = "linux")]
pub mod greeting;
pub mod html_form;
pub mod icosahedron;
pub mod monocycle;
pub mod package;
#[cfg(target_os = "linux")]
pub mod programs;
#[cfg(target_os = "linux")]
pub mod relay;
#[cfg(target_os = "linux")]
pub mod school;
pub mod scored;
mod site;
mod webdriver;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
pub use site::{Client, Reply, Site, action_in, wait_until};

pub fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

pub fn data_text(name: &str) -> String {
    std::fs::read_to_string(data(name)).unwrap()
}

pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    use sha2::Digest;
    hex::encode(sha2::Sha256::digest(bytes))
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{}", &text[..text.floor_char_boundary(6000)]);
}

pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Ran {
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, 0, "{}", self.err);
        self.out
    }

    #[track_caller]
    pub fn fails(self, code: i32, cause: &str) {
        assert_eq!(self.code, code, "{self:?}");
        assert_has(&self.err, cause);
    }
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With the database that a release of this format wrote.
    pub fn of_format(format: u32) -> Self {
        let folder = Self::new();
        let packed = std::fs::File::open(data(&format!("releases/format-{format}.db.zst"))).unwrap();
        folder.write("outjudge.db", zstd::decode_all(packed).unwrap());
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Stops the clock, for the server and for commands, at a time such as `12:00:00` on 9 January 2027.
    pub fn set_clock(&self, time: &str) {
        self.write("clock.new", if time.contains('T') { time.to_owned() } else { format!("2027-01-09T{time}Z") });
        std::fs::rename(self.path("clock.new"), self.path("clock")).unwrap();
    }

    /// `words` are parted by spaces.
    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_outjudge"));
        command
            .args(words.split_whitespace())
            .current_dir(&self.0)
            .env_remove("OUTJUDGE_DB")
            .env_remove("OUTJUDGE_URL")
            .env_remove("OUTJUDGE_TOKEN")
            .env("XDG_CONFIG_HOME", self.path("config"))
            .env("OUTJUDGE_TEST_CLOCK", self.path("clock"));
        command
    }

    /// A command under a limit, given as the flags of the shell's `ulimit`.
    #[cfg(target_os = "linux")]
    pub fn command_within(&self, limit: &str, words: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", &format!("ulimit {limit} && exec \"$@\""), "sh", env!("CARGO_BIN_EXE_outjudge")]);
        command.args(words.split_whitespace()).current_dir(&self.0).env_remove("OUTJUDGE_DB");
        command
    }

    pub fn run(&self, words: &str) -> Ran {
        self.pipe(words, "")
    }

    pub fn pipe(&self, words: &str, input: impl AsRef<[u8]>) -> Ran {
        let mut child =
            self.command(words).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        std::thread::spawn(move || stdin.write_all(&input));
        child.wait_with_output().unwrap().into()
    }

    /// Runs statements on the database, behind the judge's back.
    pub fn sql(&self, statements: &'static str) {
        use sqlx::Connection;
        tokio::runtime::Runtime::new().unwrap().block_on(async {
            let mut db = sqlx::SqliteConnection::connect(self.path("outjudge.db").to_str().unwrap()).await.unwrap();
            sqlx::raw_sql(statements).execute(&mut db).await.unwrap();
            db.close().await.unwrap();
        });
    }

    /// The one number that a query gives.
    pub fn count(&self, query: &'static str) -> i64 {
        use sqlx::Connection;
        tokio::runtime::Runtime::new().unwrap().block_on(async {
            let mut db = sqlx::SqliteConnection::connect(self.path("outjudge.db").to_str().unwrap()).await.unwrap();
            sqlx::query_scalar(query).fetch_one(&mut db).await.unwrap()
        })
    }

    pub fn grade(&self, problem: &str, input: &str, answer: impl AsRef<[u8]>) -> Value {
        self.write("graded.in", input);
        let ran = self.pipe(&format!("grade {problem} graded.in - --json"), answer);
        let report: Value = serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{ran:?}"));
        assert_eq!(ran.code, i32::from(report["verdict"] != "accepted"));
        report
    }
}

pub fn solve(problem: &str, input: &str) -> String {
    Folder::new().pipe(&format!("solve {problem}"), input).ok()
}

pub fn generate(arguments: &str) -> String {
    Folder::new().run(&format!("gen {arguments}")).ok()
}
