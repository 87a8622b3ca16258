//! How long a pupil waits in the page's editor, and what a hall's download of Python does to verdicts.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use crate::commands::median;
use crate::support::Site;
use crate::support::browser::Browser;

const PAGE: &str = "/problems/star-badge";
const TIMES: usize = 9;
const HALL: usize = 30;

pub fn run() {
    let site = Site::with("--no-rate-limit");
    let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/star-badge");
    assert!(site.folder.command("import --shown").arg(&example).output().unwrap().status.success());
    let browser = Browser::new(&site).on_a_school_network();
    println!("| Visit | Statement shown | Python ready | Editor's bytes fetched |");
    println!("|---|--:|--:|--:|");
    for visit in ["First", "Second"] {
        browser.open_editor(PAGE);
        let figures = browser.run_script(
            "const files = performance.getEntriesByType('resource').filter((file) => file.name.includes('/editor/'));
             const [paint] = performance.getEntriesByName('first-contentful-paint');
             return [paint.startTime, performance.now(), files.reduce((sum, file) => sum + file.transferSize, 0)]",
        );
        let [shown, ready, bytes] = [0, 1, 2].map(|index| figures[index].as_f64().unwrap());
        println!("| {visit} | {shown:.0} ms | {ready:.0} ms | {bytes} |");
    }

    browser.write_program(&std::fs::read_to_string(example.join("solve.py")).unwrap());
    browser.outcome_of("#run");
    println!("\nRun, to the sample's output: {:.0} ms", time_of(&browser, "#run"));
    println!("Hand in, to the verdict on ten inputs: {:.0} ms", time_of(&browser, "#hand-in"));
    assert!(browser.outcome().contains("10 points"));

    let script = browser.property("script[src$='editor.js']", "src");
    let runtime = script[script.find("/editor/").unwrap()..].replace("editor.js", "pyodide.asm.wasm");
    drop(browser);
    hall(&site, &runtime);
}

/// The median, by the page's own clock.
fn time_of(browser: &Browser, button: &str) -> f64 {
    let script = format!(
        "const list = document.querySelector('#outcomes');
         const start = performance.now();
         document.querySelector('{button}').click();
         return new Promise((end) => new MutationObserver(() => end(performance.now() - start))
           .observe(list, {{ attributeFilter: ['aria-busy'] }}))"
    );
    median((0..TIMES).map(|_| browser.run_script(&script).as_f64().unwrap()).collect())
}

fn hall(site: &Site, runtime: &str) {
    let answer = site.right_answer("monocycle", "small");
    let verdict_ms = || {
        let time = |_| {
            let start = Instant::now();
            site.submit("monocycle", "small", &answer);
            start.elapsed().as_secs_f64() * 1e3
        };
        median((0..100).map(time).collect())
    };
    let own_megabytes = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", site.server.id())).unwrap();
        let kilobytes = status.split_once("RssAnon:").unwrap().1.split_whitespace().next().unwrap();
        kilobytes.parse::<f64>().unwrap() / 1e3
    };
    println!("Idle: a verdict takes {:.1} ms, in {:.0} MB", verdict_ms(), own_megabytes());
    let is_over = AtomicBool::new(false);
    let client = &**site;
    std::thread::scope(|scope| {
        for _ in 0..HALL {
            scope.spawn(|| {
                while !is_over.load(Ordering::Relaxed) {
                    client.get(runtime).is(200);
                }
            });
        }
        println!("While {HALL} fetch Python without pause: {:.1} ms, in {:.0} MB", verdict_ms(), own_megabytes());
        is_over.store(true, Ordering::Relaxed);
    });
}
