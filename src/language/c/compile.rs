//! Runs a C or C++ compiler so that it says what it read.

use super::{dependencies, flags};
use crate::build::BuildResult;
use crate::language::compilation::{Compilation, Compiled};
use crate::process::Launcher;

pub fn compile(compilation: &Compilation, launcher: &mut Launcher) -> BuildResult<Compiled> {
    let mut words = vec![compilation.compiler.path.to_string_lossy().into_owned()];
    words.extend_from_slice(&compilation.args);
    let all_names = [flags::C_COMPILERS, flags::CPP_COMPILERS].concat();
    let is_known_compiler = flags::compiler_position(&words, &all_names).is_some();

    compilation.run((), launcher, |attempt| {
        // In its direct mode, ccache misses a header that appears.
        let command = attempt.command().with_env("CCACHE_NODIRECT", "1");
        let command = if is_known_compiler {
            let listing = ["-fdiagnostics-color=always", "-MD", "-MF"];
            command.with_args(listing).with_args([attempt.deps_file()])
        } else {
            // A script may take no more flags, but a GCC that it starts obeys this variable.
            command.with_env("SUNPRO_DEPENDENCIES", attempt.deps_file())
        };
        attempt.run(&command)?;
        dependencies::add(attempt, &compilation.source.path, &command.args, is_known_compiler);
        Ok(())
    })
}
