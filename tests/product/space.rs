//! One account cannot fill the disk.

use crate::support::{Client, Reply, Site, action_in, assert_has, contest};

/// Digits that differ with the seed, and pack to almost half of `size`.
fn runaway(seed: u64, size: usize) -> String {
    let mut rng = fastrand::Rng::with_seed(seed);
    (0..size).map(|index| if index % 20 == 19 { '\n' } else { rng.digit(10) }).collect()
}

fn practise(client: &Client, problem: &str, test: &str, answer: &str) -> Reply {
    client.post(&format!("/api/v1/problems/{problem}/tests/{test}/submissions"), answer)
}

#[test]
fn past_its_budget_an_account_can_still_answer_and_staff_can_free_its_space() {
    let (site, [ada, bob]) = contest::start("", ["ada", "bob"]);
    assert_has(&site.folder.run("space").err, "256.0 MiB");
    site.run("space --budget 2MiB");
    site.folder.run("space --budget 500").fails(2, "with its unit");
    let send = |client: &Client, seed| client.send(&client.take("monocycle", "small"), runaway(seed, 2 << 20));
    let kept = send(&ada, 1).is(201).json()["url"].as_str().unwrap().to_owned();
    send(&ada, 2).is(201);

    let attempt = ada.take("monocycle", "small");
    assert_has(&ada.send(&attempt, runaway(3, 2 << 20)).is(507).text(), "far larger than");
    assert_eq!(ada.send(&attempt, attempt.right_answer()).is(201).json()["verdict"], "accepted");
    send(&bob, 4).is(201);
    let board = ada.board();

    let sam = site.account("sam", "setter");
    let page = sam.page("/staff/users/space");
    assert!(page.find(">ada<").unwrap() < page.find(">bob<").unwrap());
    let question = sam.follow(sam.form(&action_in(&page, "/staff/users/space"), &[("login", "ada")]));
    assert_has(&sam.follow(sam.form(&action_in(&question, "/staff/users/space"), &[])), "Large files deleted: 2");
    assert_eq!(site.folder.count("SELECT count(*) FROM blobs WHERE size = 2 << 20"), 1);
    assert_has(&ada.page(&kept), "Deleted to free space");
    ada.get(&format!("{kept}/answer")).is(404);
    assert_has(&site.folder.run("rejudge monocycle").err, "deleted to free space: 2");
    assert_eq!(ada.board(), board);
    ada.send(&ada.take("icosahedron", "small"), runaway(5, 2 << 20)).is(201);
    site.run("check");
}

#[test]
fn large_answers_are_ordinary_where_the_right_one_is_large_and_still_cannot_fill_the_disk() {
    let site = Site::with("--no-rate-limit");
    let right = runaway(0, 2 << 20);
    site.folder.write("long/1.in", "1");
    site.folder.write("long/1.out", &right);
    site.run("import long --shown");
    site.run("space --budget 1MiB");
    let ada = site.account("ada", "contestant");
    for seed in 1..8 {
        assert_eq!(practise(&ada, "long", "1", &runaway(seed, 2 << 20)).is(201).json()["verdict"], "wrong_answer");
    }
    assert!(site.folder.count("SELECT count(*) FROM submissions WHERE NOT is_freed") <= 2);
    practise(&ada, "long", "1", &runaway(9, 5 << 20)).is(507);
    assert_eq!(practise(&ada, "long", "1", &right).is(201).json()["verdict"], "accepted");
    // A freed upload is not the original of an empty one.
    assert_eq!(practise(&ada, "long", "1", "").is(201).json()["verdict"], "rejected");
}
