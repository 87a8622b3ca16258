//! English, Traditional Chinese and Simplified Chinese.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::support::{Site, assert_has, data_text};

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn project_files(folders: [&str; 2]) -> Vec<PathBuf> {
    folders.iter().flat_map(|folder| files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder))).collect()
}

/// The words that follow each `prefix` in `text`.
fn words_after<'a>(text: &'a str, prefix: &'a str) -> impl Iterator<Item = String> + 'a {
    let is_word = |c: &char| c.is_ascii_alphanumeric() || "-_".contains(*c);
    text.split(prefix).skip(1).map(move |rest| rest.chars().take_while(is_word).collect())
}

/// Each message's id, with the arguments that it uses.
fn messages(language: &str) -> BTreeMap<String, BTreeSet<String>> {
    let is_ours = |path: &PathBuf| {
        path.ends_with(format!("messages.{language}.ftl")) || path.parent().unwrap().ends_with(language)
    };
    let mut messages = BTreeMap::<_, BTreeSet<_>>::new();
    for path in project_files(["locales", "problems"]).into_iter().filter(is_ours) {
        let mut id = String::new();
        for line in
            std::fs::read_to_string(path).unwrap().lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
        {
            if line.starts_with(char::is_alphabetic) {
                id = line.split(' ').next().unwrap().to_owned();
            }
            // `count` may only choose a plural, which Chinese has not.
            messages.entry(id.clone()).or_default().extend(words_after(line, "$").filter(|name| name != "count"));
        }
    }
    messages
}

#[test]
fn every_language_has_every_message() {
    let english = messages("en");
    assert_eq!(messages("zh-Hant"), english);
    assert_eq!(messages("zh-Hans"), english);
    let sources: String =
        project_files(["src", "templates"]).iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let sources: String = sources.split_whitespace().collect();
    let used: BTreeSet<_> = words_after(&sources, "msg!(\"").chain(words_after(&sources, "v.t(\"")).collect();
    assert!(used.len() > 100);
    assert_eq!(used.iter().filter(|id| !english.contains_key(*id)).collect::<Vec<_>>(), Vec::<&String>::new());
}

#[test]
fn every_message_that_a_release_could_store_is_still_there() {
    let english = messages("en");
    for id in data_text("releases/message-ids.txt").lines() {
        assert!(english.contains_key(id), "{id}");
    }
}

#[test]
fn the_language_follows_the_browser_until_one_is_chosen() {
    let site = Site::new();
    for (wanted, title) in [
        ("zh-TW,zh;q=0.9", "獨輪車"),
        ("zh-CN", "独轮车"),
        ("zh-Hans-HK", "独轮车"),
        ("fr, en;q=0.3, zh-HK;q=0.8", "獨輪車"),
        ("de", "The Monocycle"),
    ] {
        assert_has(&site.with_header("accept-language", wanted).page("/"), title);
    }
    let chosen = site.get("/problems/icosahedron?lang=zh-Hant");
    assert_has(&chosen.text(), "讀到檔案結尾");
    let remembering = site
        .with_header("cookie", chosen.header("set-cookie").split(';').next().unwrap())
        .with_header("accept-language", "en");
    assert_has(&remembering.page("/problems/monocycle/editorial"), "廣度優先搜尋");
    assert_has(&remembering.get("/nowhere").is(404).text(), "找不到");
}

#[test]
fn a_report_is_translated_and_its_codes_are_not() {
    let site = Site::new();
    let report = site.with_header("accept-language", "zh-CN").submit(
        "monocycle",
        "sample",
        data_text("answers/wrong-value.txt"),
    );
    assert_eq!(report["verdict"], "wrong_answer");
    assert_eq!(report["message"], "第 2 组：应为 49，你的输出是 48。");
    assert_has(&site.page(&format!("{}?lang=zh-Hant", report["url"].as_str().unwrap())), "第 2 筆：應為 49");
}
