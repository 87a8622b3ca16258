//! The backups that the server keeps by itself, and restoring one.

use std::sync::Arc;

use crate::support::{Folder, Site, assert_has, wait_until};

const KEPT: &str = "outjudge.db-backups";

/// From the oldest.
fn kept(folder: &Folder) -> Vec<String> {
    let entries = std::fs::read_dir(folder.path(KEPT)).into_iter().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| name.ends_with(".db"));
    names.sort();
    names
}

fn site_at(time: &str) -> Site {
    let folder = Folder::new();
    folder.set_clock(time);
    let site = Site::in_folder(folder.into(), "");
    // It has then read the clock for the first time.
    site.get("/healthz").is(200);
    site
}

fn pass_days(site: &Site, days: std::ops::RangeInclusive<u32>) {
    for day in days {
        let made = site.folder.read("log").matches("made the daily backup").count();
        site.set_clock(&format!("2027-01-{day}T12:00:00Z"));
        wait_until(|| site.folder.read("log").matches("made the daily backup").count() > made);
    }
}

#[test]
fn the_last_seven_days_are_kept_and_an_erased_person_leaves_with_them() {
    let site = site_at("10:00:00");
    let admin = site.account("root", "admin");
    site.run("user add ada --name Lovelace");
    site.folder.write(&format!("{KEPT}/mine.db"), "not the judge's");
    assert_has(&admin.page("/staff/site"), "None yet");
    pass_days(&site, 10..=10);
    assert_has(&admin.page("/staff/site"), "2027-01-10 12:00");

    let knows_ada = |name: &String| {
        let bytes = std::fs::read(site.folder.path(&format!("{KEPT}/{name}"))).unwrap();
        bytes.windows(8).any(|word| word == b"Lovelace")
    };
    site.folder.run("user erase ada --yes").fails(0, "Earlier backups still hold the account");
    assert!(kept(&site.folder).iter().any(knows_ada));
    pass_days(&site, 11..=17);
    let names = kept(&site.folder);
    assert_eq!((names.len(), &*names[0], &*names[7]), (8, "2027-01-11-120000-daily.db", "mine.db"));
    assert!(!names.iter().any(knows_ada));
    site.run(&format!("check --db {KEPT}/{}", names[6]));
}

#[test]
fn staff_are_warned_of_a_backup_that_failed_until_one_succeeds() {
    let site = site_at("10:00:00");
    let setter = site.account("sue", "setter");
    site.folder.write(KEPT, "a file in the folder's place");
    site.set_clock("10:02:00");
    wait_until(|| setter.page("/staff").contains("The daily backup has failed"));
    std::fs::remove_file(site.folder.path(KEPT)).unwrap();
    site.set_clock("10:13:00");
    wait_until(|| !setter.page("/staff").contains("The daily backup has failed"));
    assert_eq!(kept(&site.folder).len(), 1);
}

#[test]
fn an_upgrade_keeps_the_old_format_first_or_changes_nothing() {
    let folder = Folder::of_format(19);
    let format = || folder.count("SELECT max(version) FROM _sqlx_migrations");
    folder.write(KEPT, "a file in the folder's place");
    folder.run("user list").fails(2, "needs room for a backup");
    assert_eq!(format(), 19);

    std::fs::remove_file(folder.path(KEPT)).unwrap();
    folder.run("user list").ok();
    folder.run("user list").ok();
    let [name] = &kept(&folder)[..] else { panic!("{:?}", kept(&folder)) };
    assert!(name.ends_with("-before-upgrade.db") && format() > 19);
    folder.run(&format!("restore {KEPT}/{name}")).ok();
    assert_eq!(format(), 19);
}

#[test]
fn an_upgrade_that_fails_again_and_again_pushes_out_no_backup() {
    let folder = Folder::of_format(19);
    folder.sql("CREATE TABLE certificates (in_the_way)");
    (1..=7).for_each(|day| folder.write(&format!("{KEPT}/2027-01-0{day}-120000-daily.db"), "old"));
    for second in 1..=3 {
        folder.set_clock(&format!("12:00:0{second}"));
        folder.run("user list").fails(2, "certificates");
    }
    assert_eq!(kept(&folder)[6..], ["2027-01-07-120000-daily.db", "2027-01-09-120003-before-upgrade.db"]);
}

#[test]
#[cfg(unix)]
fn a_restore_through_a_link_replaces_the_real_database() {
    let folder = Folder::new();
    folder.write("data/note", "");
    folder.run("user add ada --db data/real.db").ok();
    std::os::unix::fs::symlink("data/real.db", folder.path("outjudge.db")).unwrap();
    for command in ["backup monday.db", "user add bob", "restore monday.db"] {
        folder.run(command).ok();
    }
    assert!(folder.path("outjudge.db").is_symlink());
    assert_eq!(folder.count("SELECT count(*) FROM users"), 1);
    assert_has(&folder.run("restore").ok(), "real.db-backups");
}

#[test]
fn a_restore_waits_for_the_server_to_stop_and_can_be_undone() {
    let site = site_at("10:00:00");
    site.run("user add ada");
    site.run("backup monday.db");
    site.run("user add bob");
    site.folder.run("restore monday.db").fails(2, "stop the server");
    assert_has(&site.run("user list"), "bob");

    // A server that is killed leaves its log, which must not reach the restored database.
    let folder = Arc::clone(&site.folder);
    drop(site);
    folder.run("restore monday.db").fails(0, "2027-01-09-100000-before-restore.db");
    assert_eq!(folder.count("SELECT count(*) FROM users"), 1);
    folder.run("check").ok();

    folder.set_clock("10:00:01");
    assert_has(&folder.run("restore").ok(), "2027-01-09-100000-before-restore.db");
    folder.run(&format!("restore {KEPT}/2027-01-09-100000-before-restore.db")).ok();
    assert_has(&folder.run("user list").ok(), "bob");
}

#[test]
fn only_a_sound_backup_is_restored_but_over_any_database() {
    let folder = Folder::new();
    folder.run("user add ada").ok();
    folder.run("backup sound.db").ok();
    folder.sql("UPDATE blobs SET digest = randomblob(32) WHERE id = 1");
    folder.run("backup damaged.db").ok();
    let sound = std::fs::read(folder.path("sound.db")).unwrap();
    folder.write("cut.db", &sound[..sound.len() / 2]);
    folder.write("letter.db", "Dear parents,".repeat(100));
    folder.write("empty.db", "");
    let before = std::fs::read(folder.path("outjudge.db")).unwrap();
    for (file, code, cause) in [
        ("damaged.db", 1, "nothing was changed"),
        ("cut.db", 1, "nothing was changed"),
        ("letter.db", 1, "nothing was changed"),
        ("empty.db", 2, "there is no backup"),
        ("lost.db", 2, "there is no backup"),
    ] {
        folder.run(&format!("restore {file}")).fails(code, cause);
    }
    assert!(before == std::fs::read(folder.path("outjudge.db")).unwrap());
    folder.run("restore sound.db --db sound.db").fails(2, "the site's own database");

    folder.write("outjudge.db", "ruined".repeat(1000));
    for database in ["outjudge.db", "new.db"] {
        folder.run(&format!("restore sound.db --db {database}")).ok();
        assert_has(&folder.run(&format!("user list --db {database}")).ok(), "ada");
    }
}
