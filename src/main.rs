fn main() -> std::process::ExitCode {
    tavern::cli::main()
}
