//! The commands on a problem's page, run as they stand in the shells that they are for.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use crate::support::programs::start_round;
use crate::support::{Client, Folder, Ran, Site, assert_has};

/// It repeats its one case, which is right only if every byte has come through.
const ECHO: &str = "#!/bin/sh\nread count\ncat\n";
const WORDS: &str = "Zoë 王小明\n";

/// The commands under labels that begin with `label`, in the page's order.
fn commands(reader: &Client, path: &str, label: &str) -> Vec<String> {
    let page = dom_query::Document::from(reader.page(path));
    let boxes = page.select(".commands .copyable");
    let labelled = boxes.iter().filter(|copyable| copyable.select(".bar span").text().starts_with(label));
    labelled.map(|copyable| copyable.select("pre").text().to_string()).collect()
}

/// In a folder whose programs repeat their input.
fn run(folder: &Folder, shell: &str, script: &str) -> Ran {
    for program in ["solve", "solve.exe"] {
        if !folder.path(program).exists() {
            folder.write("program", ECHO);
            // A file that this process has had open for writing may be busy in a child of another thread.
            assert!(
                Command::new("cp").args(["program", program]).current_dir(folder.path("")).status().unwrap().success()
            );
            std::fs::set_permissions(folder.path(program), PermissionsExt::from_mode(0o755)).unwrap();
        }
    }
    let own_folder = Path::new(env!("CARGO_BIN_EXE_outjudge")).with_file_name("");
    let mut command = Command::new(shell);
    command.args(["-c", script]).current_dir(folder.path("")).env("NO_PROXY", "127.0.0.1");
    command.env("PATH", format!("{}:{}", own_folder.display(), std::env::var("PATH").unwrap()));
    command.env("XDG_CONFIG_HOME", folder.path("config")).env("POWERSHELL_TELEMETRY_OPTOUT", "1");
    command.output().unwrap().into()
}

fn commands_work_in(shell: &str, label: &str, set_token: fn(&str) -> String) {
    let site = Site::new();
    let files = [("sample.in", "%%\nä\n"), ("gen.sh", &format!("echo %%; echo $1 {WORDS}")), ("solve.sh", ECHO)];
    site.folder.sum_problem("", "", &files);
    let [ada] = start_round(&site, "", ["ada"]);
    let token = site.run("user token ada");
    let computer = Folder::new();

    let in_round = "/contests/round/problems/sum";
    let log_in = &commands(&ada, in_round, "Once")[0];
    run(&computer, shell, &format!("echo {} | {log_in}", token.trim())).ok();
    assert_has(&run(&computer, shell, &commands(&ada, in_round, "Tries")[0]).ok(), "main: Accepted");

    site.set_clock("12:00:00");
    assert_has(&run(&computer, shell, &commands(&ada, "/problems/sum", "Tries")[0]).ok(), "main: Accepted");
    for reader in [&*site, &ada] {
        let [on_download, all_in_one] = &commands(reader, "/problems/sum?test=main", label)[..] else { panic!() };
        let computer = Folder::new();
        computer.write("sum-main-r1.in", format!("1\n{WORDS}"));
        run(&computer, shell, on_download).ok();
        assert_eq!(computer.read("answer.txt"), WORDS);
        assert_has(&run(&computer, shell, &format!("{}; {all_in_one}", set_token(token.trim()))).ok(), "accepted");
    }
}

#[test]
#[ignore = "needs curl"]
fn the_commands_work_in_sh() {
    commands_work_in("sh", "sh", |token| format!("TOKEN={token}"));
}

#[test]
#[ignore = "needs PowerShell"]
fn the_commands_work_in_powershell() {
    commands_work_in("pwsh", "PowerShell", |token| format!("$TOKEN = '{token}'"));
}
