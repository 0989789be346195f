fn main() {
    // Tests find controls by their accessible names, which needs the debug information. None runs on a phone.
    let is_tested = std::env::var("CARGO_CFG_TARGET_OS").as_deref() != Ok("android");
    let config = slint_build::CompilerConfiguration::new().with_style("fluent".into()).with_debug_info(is_tested);
    // A message is translated once, wherever it stands, unless it names a context.
    let config = config.with_default_translation_context(slint_build::DefaultTranslationContext::None);
    let config = config.with_library_paths(touchmove_board::library_paths());
    if let Err(error) = slint_build::compile_with_config("app.slint", config) {
        panic!("app.slint does not compile: {error}");
    }
}
