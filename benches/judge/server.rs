//! A server of our own on loopback, and an HTTP client light enough to share its cores.

use std::io::{BufRead, Write};
use std::process::{Child, Command, Stdio};

use sha2::Digest;
use sqlx::{Connection as _, SqliteConnection};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use crate::OUTJUDGE;

pub struct Server {
    pub folder: tempfile::TempDir,
    pub address: String,
    process: Child,
}

impl Server {
    /// `wrapper` goes before the command, such as `prlimit` with its flags.
    pub fn start(wrapper: &[&str]) -> Self {
        let folder = crate::scratch();
        let words =
            [wrapper, &[OUTJUDGE, "serve", "--listen", "127.0.0.1:0", "--no-rate-limit", "--anonymous-budget", "8GiB"]]
                .concat();
        let log = std::fs::File::create(folder.path().join("log")).unwrap();
        let mut process = Command::new(words[0])
            .args(&words[1..])
            .current_dir(&folder)
            .env_remove("OUTJUDGE_DB")
            .stdout(Stdio::piped())
            .stderr(log)
            .spawn()
            .unwrap();
        let line = std::io::BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        // Our own connections need descriptors as much as the server's do.
        #[cfg(unix)]
        {
            use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
            let limit = getrlimit(Resource::Nofile);
            setrlimit(Resource::Nofile, Rlimit { current: limit.maximum, ..limit }).ok();
        }
        Self { folder, address: line.rsplit('/').next().unwrap().to_owned(), process }
    }

    pub fn run(&self, words: &str, input: &str) -> String {
        let mut command = Command::new(OUTJUDGE);
        command.args(words.split(' ')).current_dir(&self.folder).env_remove("OUTJUDGE_DB");
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{words}");
        String::from_utf8(output.stdout).unwrap()
    }

    pub async fn database(&self) -> SqliteConnection {
        SqliteConnection::connect(self.folder.path().join("outjudge.db").to_str().unwrap()).await.unwrap()
    }

    /// Starts the contest `round`. Contestant `n` has the token `n`; they are written straight into
    /// the database, since making passwords is not what is measured.
    pub async fn start_contest(&self, contestants: usize) {
        let mut db = self.database().await;
        let mut db = db.begin_with("BEGIN IMMEDIATE").await.unwrap();
        for number in 0..contestants {
            let sql = "INSERT INTO users (login, name, role, password_hash) VALUES ('c' || ?1, 'Contestant ' || ?1, 'contestant', '');
                       INSERT INTO credentials (digest, user_id, created_at) VALUES (?2, last_insert_rowid(), 0)";
            sqlx::query(sql)
                .bind(number as i64)
                .bind(&sha2::Sha256::digest(number.to_string())[..])
                .execute(&mut *db)
                .await
                .unwrap();
        }
        db.commit().await.unwrap();
        #[expect(clippy::disallowed_methods, reason = "the server under load runs on the real clock")]
        let start = jiff::Timestamp::now();
        self.run("contest apply -", &format!("slug = 'round'\ntitle = 'Round'\nstart = '{start}'\nduration = '1h'\nproblems = ['monocycle', 'icosahedron']"));
        self.run("contest enroll round --all", "");
    }

    /// In MB, where Linux tells.
    pub fn peak_memory(&self) -> String {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap_or_default();
        let kilobytes =
            status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<u64>().ok());
        kilobytes.map_or("unknown".into(), |kilobytes| format!("{} MB", kilobytes * 1024 / 1_000_000))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}

pub struct Connection {
    pub stream: BufReader<TcpStream>,
    authorization: String,
}

impl Connection {
    pub async fn open(address: &str, token: Option<&str>) -> Option<Self> {
        let stream = TcpStream::connect(address).await.ok()?;
        stream.set_nodelay(true).ok()?;
        Some(Self {
            stream: BufReader::new(stream),
            authorization: token.map(|token| format!("Authorization: Bearer {token}\r\n")).unwrap_or_default(),
        })
    }

    /// `None` for anything but success.
    pub async fn ask(&mut self, method: &str, path: &str, body: &str) -> Option<String> {
        let head = format!(
            "{method} {path} HTTP/1.1\r\nHost: localhost\r\n{}Content-Length: {}\r\n\r\n",
            self.authorization,
            body.len()
        );
        if body.len() < 1 << 16 {
            self.stream.write_all((head + body).as_bytes()).await.ok()?;
        } else {
            self.stream.write_all(head.as_bytes()).await.ok()?;
            self.stream.write_all(body.as_bytes()).await.ok()?;
        }
        let mut head = String::new();
        while self.stream.read_line(&mut head).await.ok()? > 2 {}
        let mut body = vec![0; head.lines().find_map(|line| line.strip_prefix("content-length: "))?.parse().ok()?];
        self.stream.read_exact(&mut body).await.ok()?;
        String::from_utf8(body).ok().filter(|_| head.starts_with("HTTP/1.1 2"))
    }

    /// Takes a `small` input and downloads it. Returns where to upload, and the input.
    pub async fn take(&mut self, problem: &str) -> Option<(String, String)> {
        let taken =
            self.ask("POST", &format!("/api/v1/contests/round/problems/{problem}/tests/small/attempts"), "").await?;
        let taken: serde_json::Value = serde_json::from_str(&taken).ok()?;
        Some((
            format!("/api/v1/attempts/{}/submissions", taken["id"].as_str()?),
            self.ask("GET", taken["input_url"].as_str()?, "").await?,
        ))
    }
}
