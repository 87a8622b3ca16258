//! Finds the machine's compilers and interpreters, and the files that each needs.
//!
//! What is on the `PATH` is often a shim of pyenv, rustup or the like. A shim is slow, and needs the home folder and
//! the environment, so each tool is asked once where it really is.

use std::{
    env::consts::EXE_SUFFIX,
    ffi::OsStr,
    fmt, fs,
    path::{Path, PathBuf},
    process::Command,
    sync::OnceLock,
};

use crate::foundation::text;

pub static PYTHON3: Tool = Tool::new(&["python3", "python"], locate_python3);
pub static PYTHON2: Tool = Tool::new(&["python2", "python2.7"], locate_python2);
pub static C: Tool = Tool::new(&["gcc", "cc", "clang"], locate_c_compiler);
pub static CPP: Tool = Tool::new(&["g++", "c++", "clang++"], locate_cpp_compiler);
pub static JAVAC: Tool = Tool::new(&["javac"], locate_javac);
pub static RUSTC: Tool = Tool::new(&["rustc"], locate_rustc);
pub static SH: Tool = Tool::new(&["sh"], locate_shell);
pub static BASH: Tool = Tool::new(&["bash"], locate_shell);
pub static PANDOC: Tool = Tool::new(&["pandoc"], locate_pandoc);
pub static POPPLER: Tool = Tool::new(&["pdftocairo"], locate_poppler);

/// A compiler or interpreter that this machine lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MissingTool {
    pub language: &'static str,
    pub command: &'static str,
}

impl fmt::Display for MissingTool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { language, command } = self;
        write!(f, "{language} programs need {command}, which is not on the PATH; install it and start outjudge again")
    }
}

pub struct Tool {
    /// The names to look for, best first.
    pub commands: &'static [&'static str],
    locate: fn(&Path) -> Option<Installed>,
    installed: OnceLock<Option<Installed>>,
}

pub struct Installed {
    pub program: PathBuf,
    /// What the tool reads, beyond the system's own folders. Not all of it need exist.
    pub files: Vec<PathBuf>,
    pub version: String,
    /// Further options for a build, which depend on what is installed.
    pub options: &'static [&'static str],
}

impl Tool {
    const fn new(commands: &'static [&'static str], locate: fn(&Path) -> Option<Installed>) -> Self {
        Self { commands, locate, installed: OnceLock::new() }
    }

    /// The first candidate on the `PATH` that works. A shim may be there without the tool behind it.
    pub fn find(&self) -> Option<&Installed> {
        let search = || {
            let mut candidates = self.commands.iter().flat_map(which::which_all).flatten();
            candidates.find_map(|candidate| (self.locate)(&candidate))
        };
        self.installed.get_or_init(search).as_ref()
    }
}

/// What a tool prints on both streams, if it succeeds.
fn ask(program: &Path, arguments: &[&str]) -> Option<String> {
    // Shims obey files in the working folder, which might be a stranger's package.
    let top_folder = program.ancestors().last()?;
    let output = Command::new(program).args(arguments).current_dir(top_folder).output().ok()?;
    let printed = [output.stdout, output.stderr].concat();
    output.status.success().then(|| text::decode(&printed).into_owned())
}

fn beneath(prefix: &Path, names: &[&str]) -> Vec<PathBuf> {
    names.iter().map(|name| prefix.join(name)).collect()
}

fn locate_python3(candidate: &Path) -> Option<Installed> {
    locate_python(candidate).filter(|python| python.version.starts_with('3'))
}

fn locate_python2(candidate: &Path) -> Option<Installed> {
    locate_python(candidate).filter(|python| python.version.starts_with('2'))
}

fn locate_python(candidate: &Path) -> Option<Installed> {
    const QUESTION: &str = "import sys; print(sys.version.split()[0]); print(sys.executable); \
        print(sys.prefix); print(getattr(sys, 'base_prefix', sys.prefix))";
    let answer = ask(candidate, &["-E", "-s", "-c", QUESTION])?;
    let mut lines = answer.lines();
    let version = lines.next()?.to_owned();
    let program = PathBuf::from(lines.next()?);
    let mut files = vec![program.clone()];
    // A virtual environment has two prefixes: its own, and that of the Python that it was made from.
    for prefix in lines.take(2) {
        files.extend(beneath(Path::new(prefix), &["lib", "lib64", "pyvenv.cfg"]));
    }
    Some(Installed { program, files, version, options: &[] })
}

fn locate_c_compiler(candidate: &Path) -> Option<Installed> {
    let real = candidate.canonicalize().ok()?;
    // ccache keeps its cache in the home folder. The compiler that it stands for comes later on the PATH.
    if real.file_stem() == Some(OsStr::new("ccache")) {
        return None;
    }
    let version = ask(candidate, &["--version"])?;
    let prefix = real.parent()?.parent()?;
    let mut files = beneath(prefix, &["bin", "include", "lib", "lib64", "libexec"]);
    // A compiler that brings its own linker and C library keeps them in a folder named after its target.
    let target = ask(candidate, &["-dumpmachine"])?;
    files.extend(target.split_whitespace().next().map(|target| prefix.join(target)));
    // The link is kept, since clang tells C from C++ by the name that it is called by.
    Some(Installed { program: candidate.to_owned(), files, version, options: &[] })
}

fn locate_cpp_compiler(candidate: &Path) -> Option<Installed> {
    let mut compiler = locate_c_compiler(candidate)?;
    // Loading the shared C++ library takes longer than all the rest of a small program's run.
    let static_library = ask(candidate, &["-print-file-name=libstdc++.a"]);
    if static_library.is_some_and(|path| Path::new(path.trim()).is_absolute()) {
        compiler.options = &["-static-libstdc++", "-static-libgcc"];
    }
    Some(compiler)
}

fn locate_javac(candidate: &Path) -> Option<Installed> {
    let settings = ask(candidate, &["-J-XshowSettings:properties", "-version"])?;
    let setting = |prefix: &str| settings.lines().find_map(|line| line.trim().strip_prefix(prefix));
    let home = Path::new(setting("java.home = ")?);
    let version = setting("java.runtime.version = ")?.to_owned();
    let mut files = beneath(home, &["bin", "conf", "lib", "release"]);
    // Distributions move Java's settings to folders such as /etc/java-17-openjdk.
    let system_settings = fs::read_dir("/etc").into_iter().flatten().flatten();
    let java_settings = system_settings.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"java"));
    files.extend(java_settings.map(|entry| entry.path()));
    files.push("/etc/crypto-policies".into());
    Some(Installed { program: home.join(format!("bin/javac{EXE_SUFFIX}")), files, version, options: &[] })
}

fn locate_rustc(candidate: &Path) -> Option<Installed> {
    let answer = ask(candidate, &["--print", "sysroot"])?;
    let sysroot = Path::new(answer.lines().next()?);
    let program = sysroot.join(format!("bin/rustc{EXE_SUFFIX}"));
    let version = ask(&program, &["--version"])?;
    Some(Installed { program, files: beneath(sysroot, &["bin", "lib"]), version, options: &[] })
}

fn locate_shell(candidate: &Path) -> Option<Installed> {
    Some(Installed {
        program: candidate.to_owned(),
        files: vec![candidate.to_owned()],
        version: String::new(),
        options: &[],
    })
}

fn locate_pandoc(candidate: &Path) -> Option<Installed> {
    locate_converter(candidate, &["lib", "share/pandoc"])
}

/// A PDF may name the machine's fonts without holding them.
fn locate_poppler(candidate: &Path) -> Option<Installed> {
    let mut poppler = locate_converter(candidate, &["lib", "share/poppler", "share/fonts", "share/fontconfig"])?;
    poppler.files.extend(["/etc/fonts", "/var/cache/fontconfig"].map(PathBuf::from));
    Some(poppler)
}

fn locate_converter(candidate: &Path, folders: &[&str]) -> Option<Installed> {
    let program = candidate.canonicalize().ok()?;
    let mut files = beneath(program.parent()?.parent()?, folders);
    files.push(program.clone());
    Some(Installed { program, files, version: String::new(), options: &[] })
}
