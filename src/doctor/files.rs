//! What the system says of a file. Elsewhere than on Unix it says little, and no fault is found.

use std::path::Path;

pub struct Rights {
    pub mode: u32,
    pub owner: u32,
}

/// The path itself if it is there, and else the folder in which it would be made.
pub fn nearest_existing(path: &Path) -> &Path {
    path.ancestors().find(|path| path.exists()).unwrap_or(Path::new("."))
}

#[cfg(unix)]
pub fn rights(path: &Path) -> Option<Rights> {
    use std::os::unix::fs::MetadataExt;
    path.metadata().ok().map(|file| Rights { mode: file.mode() & 0o777, owner: file.uid() })
}

#[cfg(not(unix))]
pub fn rights(_: &Path) -> Option<Rights> {
    None
}

#[cfg(unix)]
pub fn may_write(path: &Path) -> bool {
    rustix::fs::access(path, rustix::fs::Access::WRITE_OK).is_ok()
}

#[cfg(not(unix))]
pub fn may_write(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_dir() || !file.permissions().readonly())
}

/// The bytes that are left on the disk that holds `path`.
#[cfg(unix)]
pub fn free_space(path: &Path) -> Option<u64> {
    rustix::fs::statvfs(path).ok().map(|disk| disk.f_bavail.saturating_mul(disk.f_frsize))
}

#[cfg(not(unix))]
pub fn free_space(_: &Path) -> Option<u64> {
    None
}
