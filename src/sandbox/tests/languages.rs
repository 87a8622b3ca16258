//! Each language builds and runs behind the walls, with a file beside the main one.

use bytesize::MIB;

use super::*;

#[test]
#[ignore = "needs Python"]
fn python_runs() {
    let bench = Bench::new(Trust::Confined);
    let main = "import decimal, hashlib, json, random, shutil, subprocess, sys, tempfile, words\n\
        with tempfile.TemporaryFile() as file: file.write(b'x')\n\
        shutil.copy(words.__file__, 'copy.py')\n\
        subprocess.run([sys.executable, 'copy.py'], check=True)\n\
        print(words.WORD, hash('seed'))";
    let executable = bench.build(&[("gen/main.py", main), ("gen/words.py", "WORD = '批改'")]);
    let first = printed(&executable, &[]);
    assert!(first.starts_with("批改 "), "{first}");
    assert_eq!(printed(&executable, &[]), first);

    let failure = bench.try_build(&[("main.py", "\nprint(")]).err().unwrap().to_string();
    assert!(failure.contains("main.py\", line 2"), "{failure}");

    let version = bench.build(&[("main.py", "#!/usr/bin/env python2\nimport random, sys\nprint(sys.version[0])")]);
    assert_eq!(printed(&version, &[]), if tools::PYTHON2.find().is_some() { "2\n" } else { "3\n" });
}

#[test]
#[ignore = "needs g++"]
fn cpp_runs() {
    let main = "#include <iostream>\n#include \"deep.h\"\nint main() { std::cout << deep(1000000); }";
    let deep = "int deep(int n) { volatile char frame[64] = {1}; return n ? deep(n - 1) + frame[0] : 0; }";
    let bench = Bench::new(Trust::Confined);
    assert_eq!(printed(&bench.build(&[("main.cc", main), ("deep.h", deep)]), &[]), "1000000");
}

#[test]
#[ignore = "needs Java"]
fn java_runs_within_limits() {
    let main = "\u{feff}public class Gen { public static void main(String[] arguments) throws Exception {
        long sum = new java.security.SecureRandom().nextInt(1);
        for (int i = 0; i < 500; i++) sum += new byte[1 << 20].length;
        for (int i = 0; i < Integer.parseInt(arguments[0]); i++) new Thread(Words::idle).start();
        System.out.print(Words.WORD + sum);
    } }";
    let words = "class Words {
        static String WORD = \"批改\";
        static void idle() { java.util.concurrent.locks.LockSupport.parkNanos(20_000_000_000L); }
    }";
    let bench = Bench::new(Trust::Confined);
    let executable = bench.build(&[("java/Gen.java", main), ("java/Words.java", words)]);
    let limits = Limits { memory: 128 * MIB, ..Limits::DEFAULT };
    let finished = run_within(&executable, &["0"], limits);
    assert_eq!(str::from_utf8(&finished.stdout).unwrap(), "批改524288000", "{finished:?}");
    assert_eq!(run_within(&executable, &["100"], limits).ending, Ending::Processes(64));
}

#[test]
#[ignore = "needs rustc on the PATH"]
fn rust_runs() {
    let main = "mod words; fn main() { std::thread::spawn(|| print!(\"{}\", words::WORD)).join().unwrap() }";
    let bench = Bench::new(Trust::Confined);
    let executable = bench.build(&[("my gen.rs", main), ("words.rs", "pub const WORD: &str = \"one\";")]);
    assert_eq!(printed(&executable, &[]), "one");
}
