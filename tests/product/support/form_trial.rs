//! Puts one form through all that people do to forms: a mistake, a double click, a reload, another language and Back.

use super::assert_has;
use super::browser::Browser;

#[derive(Default)]
pub struct FormTrial<'a> {
    /// The page that has the form. If it is empty, the form is on the page that is open.
    pub page: &'a str,
    /// Selectors of what to click first, such as a summary or a box to tick.
    pub clicks: &'a [&'a str],
    /// The selector of the form, within which the fields and the button are found.
    pub form: &'a str,
    /// Each field's name and a good value. For a file field, the value is the file's content.
    pub fields: &'a [(&'a str, &'a str)],
    /// The selector of the button.
    pub button: &'a str,
    pub mistake: Option<Mistake<'a>>,
    /// Part of the question, if the form asks first.
    pub question: Option<&'a str>,
    /// Part of the page that follows, in English and in Traditional Chinese.
    pub success: [&'a str; 2],
    /// Counts how often the form has taken effect.
    pub effects: Option<&'a dyn Fn() -> usize>,
}

pub struct Mistake<'a> {
    pub field: &'a str,
    pub value: &'a str,
    /// Part of the refusal, in English and in Traditional Chinese.
    pub refusal: [&'a str; 2],
}

impl FormTrial<'_> {
    /// Leaves the browser on the result, in English.
    pub fn run(&self, browser: &Browser) {
        if !self.page.is_empty() {
            browser.open(self.page);
        }
        let effects_before = self.count_effects();
        self.clicks.iter().for_each(|css| browser.click(css));
        if let Some(mistake) = &self.mistake {
            self.make_mistake(browser, mistake);
            assert_eq!(self.count_effects(), effects_before, "a refused form has no effect");
        }

        self.fill(browser);
        browser.double_click(&self.within(self.button));
        if let Some(question) = self.question {
            browser.sees(question);
            browser.reload();
            assert_has(&browser.text("h1"), question);
            assert_eq!(self.count_effects(), effects_before, "nothing is done before the yes");
            browser.double_click(".question button");
        }
        browser.sees(self.success[0]);
        let result = browser.text("main");

        browser.reload();
        assert_eq!(browser.text("main"), result, "a reload shows the same result");
        browser.back();
        browser.sees("outjudge");
        browser.forward();
        assert_eq!(browser.text("main"), result, "Back and Forward show the same result");
        in_both_languages(browser, "main", self.success);
        assert_eq!(self.count_effects(), effects_before.map(|count| count + 1), "the form takes effect once");
    }

    fn make_mistake(&self, browser: &Browser, mistake: &Mistake) {
        self.fill(browser);
        browser.enter(&self.field(mistake.field), mistake.value);
        browser.click_through(&self.within(self.button));
        browser.reload();
        in_both_languages(browser, &self.within("#refusal"), mistake.refusal);
        for &(name, good_value) in self.fields {
            let typed = if name == mistake.field { mistake.value } else { good_value };
            let is_forgotten = ["password", "file"].contains(&browser.property(&self.field(name), "type").as_str());
            let expected = if is_forgotten { "" } else { typed };
            assert_eq!(browser.property(&self.field(name), "value"), expected, "{name} after a refusal");
        }
    }

    fn fill(&self, browser: &Browser) {
        for (name, value) in self.fields {
            browser.enter(&self.field(name), value);
        }
    }

    fn count_effects(&self) -> Option<usize> {
        self.effects.map(|count| count())
    }

    fn field(&self, name: &str) -> String {
        self.within(&format!("[name={name}]"))
    }

    fn within(&self, css: &str) -> String {
        format!("{} {css}", self.form)
    }
}

fn in_both_languages(browser: &Browser, css: &str, [english, chinese]: [&str; 2]) {
    browser.click_through(".languages [lang=zh-Hant]");
    assert_has(&browser.text(css), chinese);
    browser.click_through(".languages [lang=en]");
    assert_has(&browser.text(css), english);
}
