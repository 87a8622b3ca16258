use std::ffi::c_long;
use std::process::ExitCode;

/// glibc's allocator never returns a thread's largest buffers, so large uploads would stay resident.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Larger buffers come straight from the system and go straight back. In the allocator's own arenas they would leave
/// holes, which count against a cap on the process's memory.
const LARGEST_IN_AN_ARENA_KIB: c_long = 4096;
/// An arena counts against such a cap even while it is empty, so arenas are added in small steps.
const ARENA_KIB: c_long = 32 * 1024;

fn main() -> ExitCode {
    mimalloc::option_set(mimalloc::sys::mi_option_arena_max_object_size, LARGEST_IN_AN_ARENA_KIB);
    mimalloc::option_set(mimalloc::sys::mi_option_arena_reserve, ARENA_KIB);
    outjudge::run()
}
