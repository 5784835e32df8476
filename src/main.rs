/// A frame makes hundreds of small allocations, and with glibc's they cost an eighth of each key.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    tavern::cli::main()
}
