//! Writes the live units out: the solution first, then each library as a module.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use super::licence;
use super::paths::{Rewriter, exported_name};
use super::source::SourceFile;
use super::units::{Kind, Link, Program, Unit, Visibility};

/// The error says what cannot be inlined. `compact` libraries have no indentation and no comments.
pub fn bundle(program: &Program, live: &[bool], compact: bool) -> Result<String, String> {
    let mut writer = Writer { program, live, out: String::new(), hoisted: BTreeSet::new() };
    writer.unit(program.crates[0].root)?;
    let solution = std::mem::take(&mut writer.out);
    let mut libraries = String::new();
    for (index, krate) in
        program.crates.iter().enumerate().skip(1).rev().filter(|(_, krate)| live[krate.root])
    {
        writer.unit(krate.root)?;
        let body = std::mem::take(&mut writer.out);
        let body = if compact { compacted(body) } else { body };
        let live_macros =
            program.units.iter().zip(live).filter_map(|(unit, live)| match &unit.kind {
                Kind::MacroDefinition(name)
                    if *live && unit.krate == index && krate.exported.contains(name) =>
                {
                    Some(name)
                }
                _ => None,
            });
        let exports = live_macros
            .collect::<BTreeSet<_>>()
            .into_iter()
            .map(|name| format!("pub use crate::{} as {name};\n", exported_name(krate, name)));
        let notice = krate.package.as_ref().map(licence::notice).unwrap_or_default();
        libraries += &format!(
            "\n{notice}#[allow(warnings)]\nmod {} {{\n{}\n{}}}\n",
            krate.name,
            body.trim_matches('\n'),
            exports.collect::<String>()
        );
    }
    let hoisted: String = writer
        .hoisted
        .iter()
        .filter(|item| !solution.contains(*item))
        .map(|item| format!("\n{item}\n"))
        .collect();
    Ok(solution + &hoisted + &libraries)
}

fn compacted(code: String) -> String {
    let Ok((file, _)) = SourceFile::scan(Path::new(""), code.clone()) else { return code };
    let (mut out, mut done) = (String::new(), 0);
    for token in &file.tokens {
        let gap = &code[done..token.range.start];
        out += match () {
            () if licence::is_notice(gap) => gap,
            () if gap.contains('\n') => "\n",
            () => &" "[..gap.len().min(1)],
        };
        out += &code[token.range.clone()];
        done = token.range.end;
    }
    out
}

struct Writer<'a> {
    program: &'a Program,
    live: &'a [bool],
    out: String,
    /// The libraries' `extern crate` items, which have their full effect only in the root.
    hoisted: BTreeSet<String>,
}

impl Writer<'_> {
    fn unit(&mut self, index: usize) -> Result<(), String> {
        let (program, unit) = (self.program, &self.program.units[index]);
        if let Kind::ExternCrate { name, alias } = &unit.kind {
            return self.extern_crate(unit, name, alias);
        }
        let mut done = unit.range.start;
        for &index in &unit.children {
            let child = &program.units[index];
            if child.file != unit.file {
                self.own_text(unit, done..unit.range.end - ";".len())?;
                self.out += " {\n";
                let start = self.out.len();
                self.unit(index)?;
                let body = self.out.split_off(start);
                self.out.extend([body.trim_matches('\n'), "\n}"]);
                return Ok(());
            }
            if self.live[index] {
                self.own_text(unit, done..child.range.start)?;
                self.unit(index)?;
            } else {
                // Of the user's code, a test goes with nothing else.
                let with_comments = unit.krate > 0 || program.for_leetcode;
                self.own_text(
                    unit,
                    done..cut_start(
                        &program.files[unit.file].text,
                        done,
                        &child.range,
                        with_comments,
                    ),
                )?;
            }
            done = child.range.end;
        }
        self.own_text(unit, done..unit.range.end)
    }

    fn own_text(&mut self, unit: &Unit, range: Range<usize>) -> Result<(), String> {
        let (text, mut done) = (&self.program.files[unit.file].text, range.start);
        for (edited, replacement) in Rewriter::new(self.program, unit).edits(&range)? {
            self.out.extend([&text[done..edited.start], &replacement]);
            done = edited.end;
            // What is dropped takes its line with it, if it had that to itself.
            let indent = self.out.len() - self.out.trim_end_matches([' ', '\t']).len();
            let had_line = self.out[..self.out.len() - indent]
                .chars()
                .next_back()
                .is_none_or(|last| last == '\n');
            if replacement.is_empty() && had_line && text[done..range.end].starts_with('\n') {
                self.out.truncate(self.out.len() - indent);
                done += 1;
            }
        }
        self.out += &text[done..range.end];
        Ok(())
    }

    fn extern_crate(&mut self, unit: &Unit, name: &str, alias: &str) -> Result<(), String> {
        let krate = &self.program.crates[unit.krate];
        let written = &self.program.files[unit.file].text[unit.range.clone()];
        let visibility = if unit.seen_from == Visibility::Module { "" } else { "pub " };
        match krate.links.get(name) {
            Some(Link::Refused(reason, _)) => {
                return Err(format!("{reason}, so it cannot be inlined"));
            }
            Some(Link::Inlined(linked)) => {
                let module = &self.program.crates[*linked].name;
                if unit.krate > 0 || unit.module != krate.root || alias != module {
                    self.out += &format!("{visibility}use crate::{module} as {alias};");
                }
            }
            None if unit.krate == 0 => self.out += written,
            None => {
                self.out += &format!("{visibility}extern crate {name} as {alias};");
                let macro_use = if written.contains("macro_use") && name != "alloc" {
                    "#[macro_use]\n"
                } else {
                    ""
                };
                self.hoisted.extend(
                    (name != "std" && name != "core")
                        .then(|| format!("{macro_use}extern crate {name};")),
                );
            }
        }
        Ok(())
    }
}

/// Where the text to drop with an item starts: at the end of whatever comes before it, not
/// before `from`. The comment lines right above it may go too, unless they are a licence notice.
fn cut_start(text: &str, from: usize, item: &Range<usize>, with_comments: bool) -> usize {
    if !text[item.end..].lines().next().is_none_or(|rest| rest.trim().is_empty()) {
        return item.start;
    }
    let mut gap = text[from..item.start].trim_end_matches([' ', '\t']);
    while let Some((above, line)) = gap.strip_suffix('\n').and_then(|lines| lines.rsplit_once('\n'))
    {
        if !with_comments
            || !line.trim_start().starts_with("//")
            || line.contains("*/")
            || licence::is_notice(line)
        {
            break;
        }
        gap = &gap[..=above.len()];
    }
    from + gap.trim_end().len()
}
