//! The list of files that a compiler read, which it writes as a rule for `make`.

use std::path::PathBuf;

#[derive(Debug, Default, PartialEq)]
pub struct DepInfo {
    pub files: Vec<PathBuf>,
    /// The variables that rustc's `env!` read.
    pub env: Vec<String>,
}

pub fn parse(text: &str) -> DepInfo {
    let joined = text.replace("\\\n", " ");
    let rule =
        joined.lines().next().and_then(|rule| rule.split_once(": ")).map_or("", |(_, files)| files);
    // No path holds a NUL, so it can stand for an escaped space.
    let rule = rule.replace("\\ ", "\0");
    let unescaped =
        |file: &str| file.replace('\0', " ").replace("\\#", "#").replace("$$", "$").into();
    let env = text.lines().filter_map(|line| line.strip_prefix("# env-dep:")?.split('=').next());
    DepInfo {
        files: rule.split_whitespace().map(unescaped).collect(),
        env: env.map(str::to_owned).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_continued_lines_escapes_and_variables() {
        let listed = parse(
            "out: /a\\ b/x.c \\\n /a/\\#$$.h\n\n/a/y.rs:\n# env-dep:LOCAL=1\n# env-dep:UNSET\n",
        );
        assert_eq!(listed.files, ["/a b/x.c", "/a/#$.h"].map(PathBuf::from));
        assert_eq!(listed.env, ["LOCAL", "UNSET"]);
    }
}
