//! Builds a program into the cache, and knows the command that starts it.

use std::{
    collections::BTreeMap,
    env::consts::EXE_SUFFIX,
    ffi::OsString,
    fmt,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Ending, Limits, MissingTool, Sandbox,
    folders::{self, Scratch},
    language::{LANGUAGES, Language, Start},
    process::Job,
    tools::{self, Installed},
};
use crate::foundation::{
    error::{Error, Kind},
    ids, text,
};

/// A program's files by their relative paths, which have `/` between their parts.
pub type Sources = BTreeMap<String, Arc<[u8]>>;

/// The folder, beside the sources, for Java's class files.
const CLASSES: &str = ".classes";
/// A shell script with this ending after the main file's name finishes the build, with the system's own tools.
pub const BUILD_SCRIPT: &str = ".build";
/// A file with this ending after the main file's name has further arguments for its compiler, one to a line.
pub const BUILD_OPTIONS: &str = ".options";

#[derive(Clone, Debug)]
pub enum BuildFailure {
    MissingTool(MissingTool),
    /// The compiler found a mistake, or passed a limit.
    Compiler {
        ending: Ending,
        messages: String,
    },
    /// The files cannot be a program (`Kind::Invalid`), or the machine failed or cannot confine.
    Other(Error),
}

impl fmt::Display for BuildFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MissingTool(tool) => tool.fmt(f),
            Self::Compiler { ending: Ending::Exited(_), messages } => write!(f, "it does not compile:\n{messages}"),
            Self::Compiler { ending, messages } => write!(f, "the compiler {ending}\n{messages}"),
            Self::Other(error) => error.fmt(f),
        }
    }
}

impl From<Error> for BuildFailure {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

impl From<io::Error> for BuildFailure {
    fn from(error: io::Error) -> Self {
        Self::Other(error.into())
    }
}

impl From<BuildFailure> for Error {
    fn from(failure: BuildFailure) -> Self {
        match failure {
            BuildFailure::Other(error) => error,
            BuildFailure::MissingTool(_) => Self::new(Kind::Unavailable, failure.to_string()),
            BuildFailure::Compiler { .. } => Self::invalid(failure.to_string()),
        }
    }
}

/// Everything that is needed to make a build again, should its folder be deleted.
pub struct Build {
    pub folder: PathBuf,
    pub tool: &'static Installed,
    language: &'static Language,
    sources: Sources,
    main_path: String,
    digest: String,
}

impl Build {
    pub fn plan(sandbox: &Sandbox, sources: &Sources, main_path: &str) -> Result<Self, BuildFailure> {
        let language = Language::of(main_path).ok_or_else(|| unknown_language(main_path))?;
        let absent = || Error::invalid(format!("there is no file \"{}\"", text::quote(main_path)));
        let main = sources.get(main_path).ok_or_else(absent)?;
        let tool = language.tool_for(&text::decode(main)).map_err(BuildFailure::MissingTool)?;

        let toolchain = (&tool.program, &tool.version, tool.options, language.build);
        let mut recipe = format!("{:?} {toolchain:?} {main_path:?}", sandbox.0.trust);
        let mut cleaned = Sources::new();
        for (name, bytes) in sources {
            folders::check_name(name)?;
            let bytes = clean_source(name, bytes);
            recipe += &format!("\n{name:?} {}", hex::encode(ids::digest(&bytes)));
            cleaned.insert(name.clone(), bytes);
        }
        let digest = hex::encode(ids::digest(recipe.as_bytes()));
        let folder = sandbox.0.folders.build(&digest);
        Ok(Self { folder, tool, language, sources: cleaned, main_path: main_path.to_owned(), digest })
    }

    /// Makes the build, unless it is in the cache. It appears there whole or not at all.
    pub fn ensure(&self, sandbox: &Sandbox) -> Result<(), BuildFailure> {
        if self.is_cached() {
            return Ok(());
        }
        let _building = sandbox.0.folders.lock_build(&self.digest)?;
        if self.is_cached() {
            return Ok(());
        }
        let scratch = sandbox.0.folders.new_scratch()?;
        self.compile(sandbox, &scratch)?;
        finish_files(scratch.path())?;
        folders::remove_tree(&self.folder)?;
        Ok(fs::rename(scratch.path(), &self.folder)?)
    }

    /// The program to start and its first arguments.
    pub fn command(&self, limits: &Limits) -> (PathBuf, Vec<OsString>) {
        match self.language.start {
            Start::Native => (self.folder.join(self.product()), Vec::new()),
            Start::Script(options) => {
                let mut arguments: Vec<OsString> = options.iter().map(OsString::from).collect();
                arguments.push(self.folder.join(&self.main_path).into());
                (self.tool.program.clone(), arguments)
            }
            Start::Java => {
                let options = ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-Dfile.encoding=UTF-8", "-Djava.io.tmpdir=."];
                let mut arguments = Vec::from(options.map(OsString::from));
                // The JVM sizes its heap by the machine's memory, and would pass the limit before collecting garbage.
                arguments.push(format!("-Xmx{}k", limits.memory / 1024 * 3 / 4).into());
                arguments.extend(["-Xss64m".into(), "-cp".into(), self.folder.join(CLASSES).into()]);
                arguments.push(self.java_class().into());
                (self.tool.program.with_file_name(format!("java{EXE_SUFFIX}")), arguments)
            }
        }
    }

    fn is_cached(&self) -> bool {
        let is_there = |name: &String| self.folder.join(name).exists();
        is_there(&self.product()) && self.sources.keys().all(is_there)
    }

    /// The file that a run starts from.
    fn product(&self) -> String {
        match self.language.start {
            // Some checkers look for their other files beside their own path.
            Start::Native => format!("{}.built{EXE_SUFFIX}", self.main_path),
            Start::Script(_) => self.main_path.clone(),
            Start::Java => format!("{CLASSES}/{}.class", self.java_class().replace('.', "/")),
        }
    }

    fn java_class(&self) -> String {
        let class = Path::new(&self.main_path).file_stem().unwrap_or_default().to_string_lossy();
        let source = text::decode(&self.sources[&self.main_path]);
        let package = source.lines().find_map(|line| line.trim().strip_prefix("package ")?.split_once(';'));
        match package {
            Some((package, _)) => format!("{}.{class}", package.trim()),
            None => class.into_owned(),
        }
    }

    fn compile(&self, sandbox: &Sandbox, scratch: &Scratch) -> Result<(), BuildFailure> {
        fs::create_dir(scratch.path().join(CLASSES))?;
        for (name, bytes) in &self.sources {
            scratch.write(name, bytes).map_err(|error| error.at(text::quote(name)))?;
        }
        let words = self.language.build.iter().chain(self.tool.options);
        let mut arguments: Vec<OsString> = words.map(|word| self.expand(word).into()).collect();
        if let Some(options) = self.sources.get(&format!("{}{BUILD_OPTIONS}", self.main_path)) {
            arguments.extend(text::decode(options).lines().map(OsString::from));
        }
        run_build_step(sandbox, self.tool, &arguments, scratch)?;
        let script = format!("{}{BUILD_SCRIPT}", self.main_path);
        if self.sources.contains_key(&script) {
            let shell = tools::SH.find().ok_or(MissingTool { language: "Shell", command: "sh" });
            run_build_step(
                sandbox,
                shell.map_err(BuildFailure::MissingTool)?,
                &[format!("./{script}").into()],
                scratch,
            )?;
        }
        if !scratch.path().join(self.product()).is_file() {
            let advice = "the compiler made nothing to start; a Java file must be named after its main class";
            return Err(Error::invalid(advice).into());
        }
        Ok(())
    }

    fn expand(&self, word: &str) -> String {
        // The leading dot keeps a name such as `-o.c` from being read as an option.
        let main = format!("./{}", self.main_path);
        match word {
            "{main}" => main,
            "{folder}" => main.rsplit_once('/').map_or(".", |(folder, _)| folder).to_owned(),
            "{classes}" => CLASSES.to_owned(),
            "{program}" => format!("./{}", self.product()),
            _ => word.to_owned(),
        }
    }
}

fn run_build_step(
    sandbox: &Sandbox,
    tool: &Installed,
    arguments: &[OsString],
    scratch: &Scratch,
) -> Result<(), BuildFailure> {
    let output = sandbox.execute(&Job {
        program: &tool.program,
        arguments,
        stdin: &[],
        scratch: scratch.path(),
        toolchain: &tool.files,
        build: None,
        limits: Limits::BUILD,
    })?;
    if output.ending.is_success() {
        return Ok(());
    }
    let printed = [output.printed.stdout, output.printed.stderr].concat();
    let messages = text::decode(&printed).trim_end().to_owned();
    Err(BuildFailure::Compiler { ending: output.ending, messages })
}

fn unknown_language(path: &str) -> Error {
    let endings = LANGUAGES.iter().flat_map(|language| language.endings).map(|ending| format!(".{ending}"));
    Error::invalid(format!("\"{}\" is not a program; its name must end in {}", text::quote(path), text::list(endings)))
}

/// Undoes what Windows editors do to a source file and some tools cannot read: a byte order mark, UTF-16, and
/// carriage returns in a shell script.
fn clean_source(name: &str, bytes: &Arc<[u8]>) -> Arc<[u8]> {
    if name.ends_with(".sh") {
        return text::decode(bytes).replace("\r\n", "\n").as_bytes().into();
    }
    let is_source = Language::of(name).is_some() || name.ends_with(".h") || name.ends_with(".hpp");
    if is_source && encoding_rs::Encoding::for_bom(bytes).is_some() {
        return text::decode(bytes).as_bytes().into();
    }
    Arc::clone(bytes)
}

/// Makes every file executable, since a confined linker cannot and a program may start a file beside it. Each file is
/// also flushed, so that a power cut cannot leave an empty one in the cache.
fn finish_files(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let kind = entry.file_type()?;
        if kind.is_dir() {
            finish_files(&entry.path())?;
        } else if kind.is_file() {
            // Windows flushes only a file that is open for writing, and Unix cannot start such a file.
            File::options().read(true).write(cfg!(windows)).open(entry.path())?.sync_all()?;
            folders::grant_owner(&entry.path())?;
        }
    }
    Ok(())
}
