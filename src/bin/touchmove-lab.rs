fn main() -> std::process::ExitCode {
    touchmove::lab::main()
}
