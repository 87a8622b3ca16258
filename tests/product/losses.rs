//! What was acknowledged is still there after a backup, a closed terminal and a mistyped command.

use std::sync::Arc;

use crate::faults::SUBMIT;
use crate::support::{Folder, Site};

const UPLOADS: &str = "SELECT count(*) FROM submissions";

fn upload(site: &Site, numbers: std::ops::Range<u32>) {
    for number in numbers {
        site.post(SUBMIT, number.to_string()).is(201);
    }
}

#[test]
fn a_backup_in_the_browser_leaves_the_server_its_lock() {
    let site = Site::new();
    let admin = site.account("root", "admin");
    upload(&site, 0..1);
    admin.form("/staff/backup", &[]).is(200);
    // Without the server's lock, this reader would delete the write-ahead log as it closes.
    assert_eq!(site.folder.count(UPLOADS), 1);
    site.folder.sql("SELECT 1 FROM settings");
    assert!(site.folder.path("outjudge.db-wal").exists());
    upload(&site, 1..6);
    let folder = Arc::clone(&site.folder);
    drop(site);
    assert_eq!(folder.count(UPLOADS), 6);
}

#[test]
fn a_mistyped_database_is_an_error_and_is_not_created() {
    let folder = Folder::new();
    for command in [
        "compact",
        "rejudge monocycle",
        "contest results round",
        "contest extend round 10m",
        "user list",
        "group marks 9A",
        "problem hide monocycle",
        "tests list monocycle",
        "settings --practice closed",
    ] {
        folder.run(&format!("{command} --db typo.db")).fails(2, "there is no database at typo.db");
        assert!(!folder.path("typo.db").exists(), "{command}");
    }
    folder.run("user add ada --db new.db").ok();
    folder.run("compact --db new.db").ok();
}
