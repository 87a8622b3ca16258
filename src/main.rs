/// The system's keeps each thread's largest buffers for good, and is slow at freeing across threads.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // Larger buffers come straight from the system and go straight back. In the allocator's own
    // arenas they would leave holes, which count against a cap on memory.
    const LARGEST_IN_AN_ARENA_KIB: std::ffi::c_long = 4096;
    mimalloc::option_set(mimalloc::sys::mi_option_arena_max_object_size, LARGEST_IN_AN_ARENA_KIB);
    // The arenas count against such a cap whole, so they are added in small steps.
    const ARENA_KIB: std::ffi::c_long = 32 * 1024;
    mimalloc::option_set(mimalloc::sys::mi_option_arena_reserve, ARENA_KIB);
    outjudge::run()
}
