/// The system's keeps each thread's largest buffers for good, and is slow at freeing across threads.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    outjudge::run()
}
