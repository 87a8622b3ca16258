//! Databases of other releases, and of other programs.

use crate::support::Folder;

#[test]
fn a_newer_or_foreign_database_is_refused_untouched() {
    for (change, cause) in [
        (
            "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time) VALUES (9999, '', true, x'', 0)",
            "a newer release",
        ),
        ("DROP TABLE _sqlx_migrations", "belongs to another program"),
    ] {
        let folder = Folder::new();
        folder.run("settings").ok();
        folder.sql(change);
        let before = std::fs::read(folder.path("outjudge.db")).unwrap();
        for command in ["serve --listen 127.0.0.1:0", "reseed", "user add ada", "check"] {
            folder.run(command).fails(2, cause);
        }
        assert!(before == std::fs::read(folder.path("outjudge.db")).unwrap());
    }
}
