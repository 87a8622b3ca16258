fn main() -> std::process::ExitCode {
    outjudge::run()
}
