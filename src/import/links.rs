//! The links of a zip. They come after all of its files, so nothing is written through one.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

pub struct Link {
    /// From the folder that the zip is unpacked to.
    pub path: PathBuf,
    pub target: String,
}

#[cfg(unix)]
pub fn make(links: &[Link], root: &Path, _most_bytes: u64) -> Result<()> {
    use std::os::unix::fs::symlink;

    for link in links {
        let name = link.path.display();
        let path = root.join(&link.path);
        let is_below_a_link = path.ancestors().skip(1).any(Path::is_symlink);
        ensure!(!is_below_a_link, "its entry {name} lies below a link");
        fs::create_dir_all(path.parent().unwrap_or(root))?;
        symlink(&link.target, &path).with_context(|| format!("cannot unpack {name}"))?;
    }
    // One that leads out is made to lead nowhere, so that nothing outside is even read.
    for path in super::paths::bad_links(root) {
        fs::remove_file(&path)?;
        symlink(root.join(".nowhere"), &path)?;
    }
    Ok(())
}

/// Most users of Windows may not make links, so each becomes a copy of what it leads to.
#[cfg(windows)]
pub fn make(links: &[Link], root: &Path, most_bytes: u64) -> Result<()> {
    use crate::files;

    /// Links to folders of links could multiply a small zip without end.
    const MOST_COPIES: usize = 100_000;

    let (mut copies, mut copied_bytes) = (0, 0);
    let mut waiting: Vec<_> = links.iter().map(|link| (link, link.destination())).collect();
    while let Some((first, _)) = waiting.first() {
        let is_complete = |original: &PathBuf| {
            root.join(original).exists()
                && !waiting.iter().any(|(link, _)| link.path.starts_with(original))
        };
        let ready = waiting.iter().position(|(_, it)| it.as_ref().is_some_and(is_complete));
        let name = files::with_slashes(&first.path);
        let at = ready.with_context(|| format!("its link {name} leads to nothing in it"))?;
        let (link, original) = waiting.remove(at);
        let (original, path) = (root.join(original.unwrap_or_default()), root.join(&link.path));
        for entry in walkdir::WalkDir::new(&original) {
            copies += 1;
            copied_bytes += entry?.metadata()?.len();
        }
        let is_modest = copies <= MOST_COPIES && copied_bytes <= most_bytes;
        ensure!(is_modest, "its links lead to too much");
        fs::create_dir_all(path.parent().unwrap_or(root))?;
        files::link_or_copy(&original, &path)?;
    }
    Ok(())
}

#[cfg(windows)]
impl Link {
    /// The path in the zip that it names, unless that lies outside.
    fn destination(&self) -> Option<PathBuf> {
        let mut path = self.path.parent().filter(|_| !self.target.starts_with('/'))?.to_owned();
        for part in self.target.split('/') {
            match part {
                "" | "." => {}
                ".." => path.pop().then_some(())?,
                name => path.push(crate::files::storable_name(name)),
            }
        }
        Some(path)
    }
}
