//! The folders that a new draft begins with.

use super::outline::{Field, Outline, PageKind, Part};
use super::{MANIFEST, pages};
use crate::foundation::error::Result;
use crate::foundation::language::Language;
use crate::foundation::message::{Message, msg};
use crate::foundation::text;
use crate::problem::description::Folder;
use crate::sandbox;

const SOLVER: &str = "a = int(input())\nb = int(input())\nprint(a + b)\n";
const GENERATOR: &str = "import random\nimport sys\n\nrandom.seed(int(sys.argv[1]))\n\n\
    print(random.randint(1, 100))\nprint(random.randint(1, 100))\n";
/// An example to start from. It takes any two numbers whose product is the input, and survives any other output.
pub const CHECKER: &str = r#"import sys

wanted = int(open(sys.argv[1]).read())
try:
    a, b = map(int, open(sys.argv[2]).read().split())
    print("ok" if a * b == wanted else f"wrong {a} * {b} is not {wanted}.")
except ValueError:
    print("wrong Expected two whole numbers.")
"#;
/// Each with its input and its answer.
const TYPED_TESTS: [(&str, &str, &str); 3] =
    [("sample", "3\n4", "7"), ("test", "120\n345", "465"), ("test2", "999\n1", "1000")];

/// A small problem that works. Without programs it has typed answers.
pub fn first_problem(language: Language, has_programs: bool) -> Result<Folder> {
    let say = |message: Message| message.say(language);
    let statement = [msg!("sketch-task"), msg!("sketch-input"), msg!("sketch-output")].map(say).join("\n\n");
    let mut outline = Outline::read(&Folder::new())?;
    outline.set_title(language.tag(), &say(msg!("sketch-title")));
    outline.set(&Field::Page(PageKind::Statement, language), &statement)?;
    if has_programs {
        let (sample, input, _) = TYPED_TESTS[0];
        outline.set(&Field::Part(Part::Solver), SOLVER)?;
        outline.set(&Field::Input(sample.into()), input)?;
        outline.set(&Field::Generator, GENERATOR)?;
    } else {
        for (test, input, answer) in TYPED_TESTS {
            outline.set(&Field::Input(test.into()), input)?;
            outline.set(&Field::Answer(test.into()), answer)?;
        }
    }
    Ok(outline.into_folder())
}

/// Gives files without a manifest one, by their names. `None` if they have neither a page nor a program.
pub fn from_loose_files(mut files: Folder, title: &str, language: Language) -> Result<Option<Folder>> {
    if files.contains_key(MANIFEST) {
        return Ok(Some(files));
    }
    let is_markdown = |path: &&String| path.to_lowercase().ends_with(".md");
    let programs: Vec<_> = files.keys().filter(|path| sandbox::is_program(path)).cloned().collect();
    if programs.is_empty() && !files.keys().any(|path| is_markdown(&path)) {
        return Ok(None);
    }
    if !files.keys().any(|path| pages::language_of(path, "statement").is_some()) {
        let page = files.keys().filter(is_markdown).find(|path| !pages::is_page(path)).cloned();
        let content = page.and_then(|path| files.remove(&path));
        files.extend(content.map(|content| (format!("statement.{}.md", language.tag()), content)));
    }
    let mut outline = Outline::read(&files)?;
    outline.set_title(outline.languages().first().unwrap_or(&language).tag(), title);

    let called = |word: &str| programs.iter().find(|path| path.to_lowercase().contains(word));
    let known = [called("gen"), called("start"), called("valid"), called("check")];
    let solver = called("sol").or_else(|| programs.iter().find(|path| !known.contains(&Some(path))));
    let [generator, starter, validator, checker] = known;
    for (part, path) in Part::ALL.into_iter().zip([solver, starter, validator, checker]) {
        path.into_iter().for_each(|path| outline.set_part(part, path));
    }
    for (index, path) in files.keys().filter(|path| path.ends_with(".in")).enumerate() {
        let is_sample = generator.is_some() || index == 0 || path.to_lowercase().contains("sample");
        let stem = if is_sample { "sample" } else { "test" };
        let name = if index == 0 { stem.to_owned() } else { format!("{stem}{}", index + 1) };
        outline.add_test_of(&name, path);
        if let Some(answer) = files.get(&format!("{}.out", path.trim_end_matches(".in"))) {
            outline.set(&Field::Answer(name), &text::decode(answer))?;
        }
    }
    generator.into_iter().for_each(|path| outline.add_generated_test(path));
    Ok(Some(outline.into_folder()))
}
