//! A server of our own on loopback, and an HTTP client light enough to share its cores.

use std::io::{BufRead, Write};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use sha2::Digest;
use sqlx::{Connection as _, SqliteConnection};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use crate::OUTJUDGE;

const AS_FORM: &str = "Content-Type: application/x-www-form-urlencoded\r\n";

pub struct Server {
    pub folder: tempfile::TempDir,
    pub address: String,
    program: String,
    process: Child,
}

impl Server {
    /// `wrapper` goes before the command, such as `prlimit` with its flags.
    pub fn start(wrapper: &[&str]) -> Self {
        Self::of(OUTJUDGE, wrapper)
    }

    pub fn of(program: &str, wrapper: &[&str]) -> Self {
        let folder = crate::scratch();
        let serve = [program, "serve", "--listen", "127.0.0.1:0", "--no-rate-limit", "--anonymous-budget", "8GiB"];
        let words = [wrapper, &serve].concat();
        let log = std::fs::File::create(folder.path().join("log")).unwrap();
        let mut process = Command::new(words[0])
            .args(&words[1..])
            .current_dir(&folder)
            .env_remove("OUTJUDGE_DB")
            .stdout(Stdio::piped())
            .stderr(log)
            .spawn()
            .unwrap();
        let stdout = std::io::BufReader::new(process.stdout.take().unwrap());
        let greeting = stdout.lines().next().unwrap().unwrap();
        let address = greeting.strip_prefix("listening on http://").unwrap().to_owned();
        allow_many_connections();
        Self { folder, address, program: program.to_owned(), process }
    }

    /// A command on the server's database.
    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.args(words.split(' ')).current_dir(&self.folder).env_remove("OUTJUDGE_DB");
        command
    }

    /// Returns the command's output.
    pub fn run(&self, words: &str, input: &str) -> String {
        let mut command = self.command(words);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{words}");
        String::from_utf8(output.stdout).unwrap()
    }

    pub async fn database(&self) -> SqliteConnection {
        let path = self.folder.path().join("outjudge.db");
        SqliteConnection::connect(path.to_str().unwrap()).await.unwrap()
    }

    /// Starts the contest `round`, with the built-in problems.
    pub async fn start_contest(&self, contestants: usize) {
        self.add_contestants(contestants).await;
        self.open_round(Duration::ZERO, &["monocycle", "icosahedron"]);
    }

    /// Contestant `n` has the token `n`. They are written straight into the database, since making
    /// passwords is not what is measured.
    pub async fn add_contestants(&self, contestants: usize) {
        let sql = "INSERT INTO users (login, name, role, password_hash)
                   VALUES ('c' || ?1, 'Contestant ' || ?1, 'contestant', '');
                   INSERT INTO credentials (digest, user_id, created_at) VALUES (?2, last_insert_rowid(), 0)";
        let mut db = self.database().await;
        let mut transaction = db.begin_with("BEGIN IMMEDIATE").await.unwrap();
        for number in 0..contestants {
            let token_digest = sha2::Sha256::digest(number.to_string());
            sqlx::query(sql).bind(number as i64).bind(&token_digest[..]).execute(&mut *transaction).await.unwrap();
        }
        transaction.commit().await.unwrap();
    }

    /// Enrols everyone in the contest `round`, which starts after `wait`.
    pub fn open_round(&self, wait: Duration, problems: &[&str]) {
        #[expect(clippy::disallowed_methods, reason = "the server under load runs on the real clock")]
        let start = jiff::Timestamp::now() + wait;
        self.apply_contest(&start.to_string(), problems);
        self.run("contest enroll round --all", "");
    }

    /// Schedules the round an hour ahead, and waits until the server has made so many inputs for it.
    pub async fn announce_round(&self, problems: &[&str], inputs: usize) {
        self.open_round(Duration::from_secs(3600), problems);
        let mut db = self.database().await;
        let sql = "SELECT count(*) FROM spare_inputs";
        while sqlx::query_scalar::<_, i64>(sql).fetch_one(&mut db).await.unwrap() < inputs as i64 {
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
    }

    pub fn apply_contest(&self, start: &str, problems: &[&str]) {
        let file = format!(
            "slug = 'round'\ntitle = 'Round'\nstart = '{start}'\nduration = '1h'\nproblems = {problems:?}\n\
         scoreboard = 'public'"
        );
        // The library's problems all have one answer, so a round with them must say how many guesses it allows.
        let tries = if problems.contains(&"fixed0") { "\nattempts = 10000" } else { "" };
        self.run("contest apply -", &(file + tries));
    }

    /// Gives every entrant the attempts and uploads of the one who has played.
    pub async fn copy_play_to_everyone(&self) {
        let sql = "INSERT INTO attempts (public_id, user_id, contest_id, test_id, number, revision_id, dataset_id, is_personal, started_at)
                   SELECT lower(hex(randomblob(16))), e.user_id, a.contest_id, test_id, 1, revision_id, dataset_id, false, started_at
                   FROM entries e JOIN attempts a ON a.user_id != e.user_id;
                   INSERT INTO submissions (public_id, user_id, attempt_id, contest_id, test_id, revision_id, dataset_id,
                                            upload_id, received_at, verdict, report, objective, ends_attempt)
                   SELECT lower(hex(randomblob(16))), a.user_id, a.id, a.contest_id, a.test_id, a.revision_id, a.dataset_id,
                          upload_id, received_at, verdict, report, objective, true
                   FROM attempts a JOIN submissions s ON s.test_id = a.test_id AND s.user_id != a.user_id";
        sqlx::raw_sql(sql).execute(&mut self.database().await).await.unwrap();
    }

    pub fn cpu_time(&self) -> Duration {
        cpu_time(self.process.id())
    }

    pub fn peak_memory(&self) -> String {
        match self.peak_kibibytes() {
            Some(kibibytes) => format!("{} MB", kibibytes * 1024 / 1_000_000),
            None => "unknown".into(),
        }
    }

    /// Only Linux tells.
    fn peak_kibibytes(&self) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        peak.split_whitespace().next()?.parse().ok()
    }
}

/// What a process and its ended children have used. Only Linux tells, in hundredths of a second.
pub fn cpu_time(process: u32) -> Duration {
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
    let times = stat.rsplit(") ").next().unwrap().split(' ').skip(11).take(4);
    Duration::from_millis(10 * times.map(|ticks| ticks.parse::<u64>().unwrap()).sum::<u64>())
}

/// The clients need a file descriptor for each connection, as the server does.
fn allow_many_connections() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let limit = getrlimit(Resource::Nofile);
        setrlimit(Resource::Nofile, Rlimit { current: limit.maximum, ..limit }).ok();
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

pub struct Attempt {
    pub input: String,
    pub upload_path: String,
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

    /// Returns the reply's body, or `None` for anything but success.
    pub async fn ask(&mut self, method: &str, path: &str, body: &str) -> Option<String> {
        let (head, body) = self.exchange(method, path, "", body.as_bytes()).await?;
        String::from_utf8(body).ok().filter(|_| head.starts_with("HTTP/1.1 2"))
    }

    /// Each file has a field, a name and a content.
    pub async fn send_files(&mut self, path: &str, files: &[(&str, &str, &[u8])]) -> Option<String> {
        let mut form = Vec::new();
        for (field, name, content) in files {
            let head =
                format!("--cut\r\nContent-Disposition: form-data; name=\"{field}\"; filename=\"{name}\"\r\n\r\n");
            form.extend([head.as_bytes(), content, b"\r\n"].concat());
        }
        form.extend(b"--cut--\r\n");
        let as_files = "Content-Type: multipart/form-data; boundary=cut\r\n";
        let (head, body) = self.exchange("POST", path, as_files, &form).await?;
        String::from_utf8(body).ok().filter(|_| head.starts_with("HTTP/1.1 2"))
    }

    /// Loads a page compressed, as a browser does, and leaves it unread.
    pub async fn browse(&mut self, path: &str) -> Option<()> {
        let (head, _) = self.exchange("GET", path, "Accept-Encoding: gzip\r\n", b"").await?;
        head.starts_with("HTTP/1.1 200").then_some(())
    }

    /// Later requests carry the session's cookie.
    pub async fn log_in(&mut self, login: &str, password: &str) -> Option<()> {
        let form = format!("login={login}&password={password}");
        let (head, _) = self.exchange("POST", "/login", AS_FORM, form.as_bytes()).await?;
        let cookie = head.lines().find_map(|line| line.strip_prefix("set-cookie: "))?.split(';').next()?;
        self.authorization = format!("Cookie: {cookie}\r\n");
        Some(())
    }

    /// Returns the reply's head and body.
    async fn exchange(&mut self, method: &str, path: &str, headers: &str, body: &[u8]) -> Option<(String, Vec<u8>)> {
        let head = format!(
            "{method} {path} HTTP/1.1\r\nHost: localhost\r\n{}{headers}Content-Length: {}\r\n\r\n",
            self.authorization,
            body.len()
        );
        // A small request goes in one packet, and a large one is not copied.
        if body.len() < 1 << 16 {
            self.stream.write_all(&[head.as_bytes(), body].concat()).await.ok()?;
        } else {
            self.stream.write_all(head.as_bytes()).await.ok()?;
            self.stream.write_all(body).await.ok()?;
        }
        let mut head = String::new();
        while self.stream.read_line(&mut head).await.ok()? > "\r\n".len() {}
        let body = match head.lines().find_map(|line| line.strip_prefix("content-length: ")) {
            Some(length) => self.read_bytes(length.parse().ok()?).await?,
            None if head.contains("transfer-encoding: chunked") => self.read_chunks().await?,
            None => Vec::new(),
        };
        Some((head, body))
    }

    async fn read_bytes(&mut self, length: usize) -> Option<Vec<u8>> {
        let mut bytes = vec![0; length];
        self.stream.read_exact(&mut bytes).await.ok().map(|_| bytes)
    }

    async fn read_chunks(&mut self) -> Option<Vec<u8>> {
        let mut body = Vec::new();
        loop {
            let mut line = String::new();
            self.stream.read_line(&mut line).await.ok()?;
            let length = usize::from_str_radix(line.trim(), 16).ok()?;
            body.extend(&self.read_bytes(length + "\r\n".len()).await?[..length]);
            if length == 0 {
                return Some(body);
            }
        }
    }

    /// Takes a `small` input and downloads it.
    pub async fn take(&mut self, problem: &str) -> Option<Attempt> {
        self.take_test(problem, "small").await
    }

    pub async fn take_test(&mut self, problem: &str, test: &str) -> Option<Attempt> {
        let path = format!("/api/v1/contests/round/problems/{problem}/tests/{test}/attempts");
        let reply = self.ask("POST", &path, "").await?;
        let attempt: serde_json::Value = serde_json::from_str(&reply).ok()?;
        let input = self.ask("GET", attempt["input_url"].as_str()?, "").await?;
        let upload_path = format!("/api/v1/attempts/{}/submissions", attempt["id"].as_str()?);
        Some(Attempt { input, upload_path })
    }
}
