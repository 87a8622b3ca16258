//! Each kind of form in headless Chromium, as a row for `FormTrial`. Run them with `cargo test -- --ignored`.

use crate::support::browser::Browser;
use crate::support::form_trial::{FormTrial, Mistake};
use crate::support::{Client, Site, assert_has};

fn audit_entries(admin: &Client) -> usize {
    admin.page("/staff/site").matches("<time").count()
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn the_forms_of_ones_own_account() {
    let site = Site::new();
    site.run("settings --registration open");
    let browser = Browser::new(&site);
    let accounts = || site.run("user list").lines().count();
    let tokens = || site.log_in("ada", "a second choice").page("/account").matches("/revoke?").count();
    let revoked_tokens = || 1 - tokens();
    let trials = [
        FormTrial {
            page: "/register",
            form: "main form",
            fields: &[("login", "ada"), ("name", "Ada <\"K\">"), ("password", "a first choice")],
            button: "button",
            mistake: Some(Mistake {
                field: "login", value: "a d a", refusal: ["cannot be a login", "不能當作帳號"]
            }),
            success: ["Your account is made", "帳號已建立"],
            effects: Some(&accounts),
            ..FormTrial::default()
        },
        FormTrial {
            page: "/account",
            form: "[action^='/account/password']",
            fields: &[("current", "a first choice"), ("password", "a second choice")],
            button: "button",
            mistake: Some(Mistake { field: "current", value: "a guess", refusal: ["password is wrong", "密碼"] }),
            success: ["Your password is changed", "密碼已"],
            ..FormTrial::default()
        },
        FormTrial {
            form: "header form",
            button: "button",
            success: ["The Monocycle", "獨輪車"],
            ..FormTrial::default()
        },
        FormTrial {
            page: "/login?next=/account",
            form: "main form",
            fields: &[("login", "ada"), ("password", "a second choice")],
            button: "button",
            mistake: Some(Mistake {
                field: "password", value: "a guess", refusal: ["is wrong", "帳號或密碼不正確"]
            }),
            success: ["Your submissions", "你的提交紀錄"],
            ..FormTrial::default()
        },
        FormTrial {
            form: "[action^='/account/tokens?']",
            button: "button",
            success: ["oj_", "你的新權杖"],
            effects: Some(&tokens),
            ..FormTrial::default()
        },
        FormTrial {
            page: "/account",
            form: "[action*='/revoke?']",
            button: "button",
            question: Some("Revoke the token"),
            success: ["The token is revoked", "權杖已撤銷"],
            effects: Some(&revoked_tokens),
            ..FormTrial::default()
        },
    ];
    trials.iter().for_each(|trial| trial.run(&browser));
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn the_forms_for_accounts_rosters_and_the_site() {
    let site = Site::new();
    let browser = Browser::new(&site);
    browser.log_in("root", &site.run("user add root --role admin"));
    let admin = site.token_of("root");
    site.run("user add bob");
    for _ in 0..10 {
        site.try_login("bob", "a guess");
    }
    let entries = || audit_entries(&admin);
    let audited = || FormTrial { button: "button", effects: Some(&entries), ..FormTrial::default() };
    let for_bob =
        || FormTrial { page: "/staff/users?search=bob", clicks: &[".manage summary"], form: ".manage", ..audited() };
    let trials = [
        FormTrial {
            page: "/staff/users",
            form: "#add",
            fields: &[("login", "sam"), ("name", "Sam"), ("role", "setter")],
            mistake: Some(Mistake { field: "login", value: "bob", refusal: ["is taken", "已經有人使用"] }),
            success: ["The account was added", "帳號已新增"],
            ..audited()
        },
        FormTrial {
            page: "/staff/users?search=sam",
            form: ".rename",
            fields: &[("name", "Sam Reed")],
            success: ["The name is corrected", "姓名已更正"],
            ..for_bob()
        },
        FormTrial { form: "tbody th", success: ["bob is unlocked", "已解除 bob"], ..for_bob() },
        FormTrial {
            page: "/staff/roster",
            form: "main form",
            fields: &[("roster", "login,name\n007,Zoë\n008,王小明\n"), ("encoding", "")],
            mistake: Some(Mistake { field: "roster", value: "PK\u{3}\u{4}\0\0", refusal: ["xlsx", "xlsx"] }),
            success: ["2 new", "核對名冊"],
            effects: None,
            ..audited()
        },
        FormTrial { form: ".roster", button: "[formaction]", success: ["王小明", "名冊已匯入"], ..audited() },
        FormTrial {
            page: "/staff/users",
            clicks: &["#lost-slips summary"],
            form: "#lost-slips",
            question: Some("Replace the slips of 3 contestants"),
            success: ["Passwords reset: 3", "已重設 3 個密碼"],
            ..audited()
        },
        FormTrial {
            button: "[formaction]",
            question: Some("Reset the password of bob?"),
            success: ["Passwords reset: 1", "已重設 1 個密碼"],
            ..for_bob()
        },
        FormTrial { fields: &[("role", "setter")], success: ["is now setter", "已設為出題者"], ..for_bob() },
        FormTrial { button: "[value=disable]", success: ["bob is disabled", "已停用 bob"], ..for_bob() },
        FormTrial {
            page: "/staff/site",
            clicks: &["[name=registration]"],
            form: "main > form",
            success: ["set registration open", "自行註冊：開放"],
            ..audited()
        },
        FormTrial {
            button: "[value=erase]",
            question: Some("Erase bob for good?"),
            success: ["bob is erased", "已刪除 bob"],
            ..for_bob()
        },
    ];
    trials.iter().for_each(|trial| trial.run(&browser));
    assert_eq!(browser.property("[name=search]", "value"), "bob");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_live_page_updates_under_the_focus_and_says_when_it_cannot() {
    let mut site = Site::new();
    let browser = Browser::new(&site);
    browser.log_in("root", &site.run("user add root --role admin"));
    site.run("user add ada");
    browser.open("/staff/practice");
    let focused_link = "return document.activeElement.getAttribute('href')";
    browser.run_script("document.querySelector('#grid a').focus()");
    let link = browser.run_script(focused_link);
    assert!(link.is_string());

    site.run("user add zebedee");
    browser.run_script("return refresh(false)");
    assert_has(&browser.text("#grid"), "zebedee");
    assert_eq!(browser.run_script(focused_link), link);
    assert_eq!(browser.text("#stale"), "");

    site.run("user revoke root");
    browser.run_script("return refresh(false)");
    assert_has(&browser.text("#stale"), "can no longer update itself");

    site.server.kill().unwrap();
    site.server.wait().unwrap();
    browser.run_script("return refresh(false)");
    assert_has(&browser.text("#stale"), "The server is not answering");
}
