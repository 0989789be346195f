fn main() -> std::process::ExitCode {
    touchmove::server::main()
}
