//! The commands that a problem's page offers to copy.
//!
//! Windows PowerShell 5.1 re-encodes whatever passes through its `|` or `>`, and its `curl` is another command. So the
//! lines for it hand the files to the program directly.

use crate::store::tests::Test;
use crate::web::viewer::Viewer;

const SH: &str = "sh (Linux, macOS)";
const CMD: &str = "cmd (Windows)";
const POWERSHELL: &str = "PowerShell";

/// For each shell, the line that runs a program on a downloaded input.
pub fn run(file_name: &str) -> [(&'static str, String); 3] {
    [
        (SH, format!("./solve < {file_name} > answer.txt")),
        (CMD, format!("solve.exe < {file_name} > answer.txt")),
        (POWERSHELL, start_process(file_name)),
    ]
}

/// On Windows, Python prints in the system's own encoding unless it is told otherwise.
pub fn run_python(file_name: &str) -> [(String, String); 3] {
    let redirections = format!("-RedirectStandardInput {file_name} -RedirectStandardOutput answer.txt");
    let lines = [
        (SH, format!("python3 solve.py < {file_name} > answer.txt")),
        (CMD, format!("python -X utf8 solve.py < {file_name} > answer.txt")),
        (POWERSHELL, format!("Start-Process python '-X utf8 solve.py' {redirections} -NoNewWindow -Wait")),
    ];
    lines.map(|(shell, line)| (format!("Python · {shell}"), line))
}

/// For each shell, the line that downloads a practice input, solves it and uploads the answer.
pub fn all_in_one(v: &Viewer, test: &Test) -> [(&'static str, String); 2] {
    let path = format!("problems/{}/tests/{}", test.slug, test.name);
    let input = format!("{}/{path}/input", v.origin);
    let upload = format!("{}/api/v1/{path}/submissions", v.origin);
    let has_account = v.actor.user().is_some();

    let curl = if has_account { r#"curl -H "Authorization: Bearer $TOKEN""# } else { "curl" };
    let pipeline = format!("{curl} -fsS {input} | ./solve | {curl} -sS --data-binary @- {upload}");

    let token = if has_account { r#" -Headers @{Authorization = "Bearer $TOKEN"}"# } else { "" };
    let steps = [
        "$ErrorActionPreference = 'Stop'".to_owned(),
        format!("Invoke-RestMethod {input}{token} -OutFile input.txt"),
        start_process("input.txt"),
        format!("Invoke-RestMethod {upload}{token} -Method Post -InFile answer.txt -ContentType text/plain"),
    ];
    [(SH, pipeline), (POWERSHELL, format!("& {{ {} }}", steps.join("; ")))]
}

fn start_process(file_name: &str) -> String {
    format!(
        r"Start-Process .\solve.exe -RedirectStandardInput {file_name} -RedirectStandardOutput answer.txt -NoNewWindow -Wait"
    )
}
