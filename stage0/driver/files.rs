//! File operations whose errors name the file.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&read(path)?).into_owned())
}

/// Makes the file's folder if it is missing.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    fs::create_dir_all(path.parent().context("a file needs a folder")?)
        .and_then(|()| fs::write(path, contents))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Every file at or below `top`, in order. There are none if `top` is missing.
pub fn below(top: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    if top.exists() {
        for entry in WalkDir::new(top).follow_links(true).sort_by_file_name() {
            found.extend(Some(entry?.into_path()).filter(|path| path.is_file()));
        }
    }
    Ok(found)
}

pub fn with_extension(top: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut found = below(top)?;
    found.retain(|path| path.extension().is_some_and(|actual| actual == extension));
    Ok(found)
}

/// Copies a file, or a folder with all that it holds.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    for file in below(from)? {
        let copy = if from.is_dir() { to.join(file.strip_prefix(from)?) } else { to.to_owned() };
        write(&copy, read(&file)?)?;
        fs::set_permissions(&copy, file.metadata()?.permissions())?;
    }
    Ok(())
}

pub fn remove(path: &Path) -> Result<()> {
    match path.symlink_metadata() {
        Ok(metadata) if metadata.is_dir() => fs::remove_dir_all(path),
        Ok(_) => fs::remove_file(path),
        Err(_) => Ok(()),
    }
    .with_context(|| format!("cannot remove {}", path.display()))
}

/// Makes `link` stand for `target`, which is relative to the link's folder.
pub fn link(link: &Path, target: &Path) -> Result<()> {
    if fs::read_link(link).is_ok_and(|existing| existing == target) {
        return Ok(());
    }
    remove(link)?;
    let folder = link.parent().context("a link needs a folder")?;
    fs::create_dir_all(folder)?;
    #[cfg(unix)]
    return Ok(std::os::unix::fs::symlink(target, link)?);
    // Making a link needs a privilege on Windows.
    #[cfg(windows)]
    return copy(&folder.join(target), link);
}

pub fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}
