//! The languages, and the commands that build and run each.

use std::path::Path;

use super::tools::{self, Installed, MissingTool, Tool};

pub struct Language {
    pub name: &'static str,
    pub endings: &'static [&'static str],
    tool: &'static Tool,
    /// Another tool, used if it is installed and a script's first line is a comment that names it.
    dialect: Option<&'static Tool>,
    /// The tool's arguments for a build. `{main}` is the main file, `{folder}` its folder, `{program}` the machine
    /// code to make, and `{classes}` the folder for class files.
    pub build: &'static [&'static str],
    pub start: Start,
}

pub enum Start {
    /// The build makes machine code.
    Native,
    /// The tool runs the main file, after these options. The build only checks its syntax.
    Script(&'static [&'static str]),
    /// The build makes classes for the `java` beside the tool.
    Java,
}

const CHECK_PYTHON: &str =
    "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

pub static LANGUAGES: [Language; 7] = [
    Language {
        name: "Python",
        endings: &["py", "py3"],
        tool: &tools::PYTHON3,
        dialect: Some(&tools::PYTHON2),
        build: &["-B", "-S", "-c", CHECK_PYTHON, "{main}"],
        start: Start::Script(&["-B", "-s"]),
    },
    Language {
        name: "Python 2",
        endings: &["py2"],
        tool: &tools::PYTHON2,
        dialect: None,
        build: &["-B", "-S", "-c", CHECK_PYTHON, "{main}"],
        start: Start::Script(&["-B", "-s"]),
    },
    Language {
        name: "C",
        endings: &["c"],
        tool: &tools::C,
        dialect: None,
        build: &["-std=gnu17", "-O2", "-w", "-fmax-errors=5", "-pthread", "-I.", "-o", "{program}", "{main}", "-lm"],
        start: Start::Native,
    },
    Language {
        name: "C++",
        endings: &["cpp", "cc", "cxx"],
        tool: &tools::CPP,
        dialect: None,
        build: &["-std=gnu++2a", "-O2", "-w", "-fmax-errors=5", "-pthread", "-I.", "-o", "{program}", "{main}"],
        start: Start::Native,
    },
    Language {
        name: "Java",
        endings: &["java"],
        tool: &tools::JAVAC,
        dialect: None,
        build: &[
            "-J-XX:+UseSerialGC",
            "-J-XX:-UsePerfData",
            "-J-XX:TieredStopAtLevel=1",
            "-encoding",
            "UTF-8",
            "-proc:none",
            "-sourcepath",
            "{folder}",
            "-d",
            "{classes}",
            "{main}",
        ],
        start: Start::Java,
    },
    Language {
        name: "Rust",
        endings: &["rs"],
        tool: &tools::RUSTC,
        dialect: None,
        build: &[
            "--edition=2021",
            "--crate-name=program",
            "-O",
            "-Awarnings",
            "-Cstrip=debuginfo",
            "-o",
            "{program}",
            "{main}",
        ],
        start: Start::Native,
    },
    Language {
        name: "Shell",
        endings: &["sh"],
        tool: &tools::SH,
        dialect: Some(&tools::BASH),
        build: &["-n", "{main}"],
        start: Start::Script(&[]),
    },
];

impl Language {
    pub fn of(path: &str) -> Option<&'static Self> {
        let ending = Path::new(path).extension()?.to_str()?;
        LANGUAGES.iter().find(|language| language.endings.contains(&ending))
    }

    pub fn tool_for(&self, source: &str) -> Result<&'static Installed, MissingTool> {
        let comment = source.lines().next().filter(|line| line.starts_with('#')).unwrap_or_default();
        let dialect = self.dialect.filter(|dialect| comment.contains(dialect.commands[0]));
        let installed = dialect.and_then(Tool::find).or_else(|| self.tool.find());
        installed.ok_or(MissingTool { language: self.name, command: self.tool.commands[0] })
    }
}

/// Whether the file's ending is that of a language.
pub fn is_program(path: &str) -> bool {
    Language::of(path).is_some()
}

/// The compiler or interpreter that this program needs and the machine lacks. Each is looked for once in a process.
pub fn missing_tool(main_path: &str) -> Option<MissingTool> {
    Language::of(main_path)?.tool_for("").err()
}
