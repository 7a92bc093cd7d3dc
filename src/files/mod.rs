//! Reading, writing and naming the user's files.

mod paths;
mod read;
mod stamp;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs", allow(unsafe_code))]
mod system;
mod write;

pub use paths::{
    child, current_dir, entries_of, extension_of, find_program, find_programs, locate, name_below,
    name_of, shorten_paths, shown, stem_of, with_slashes,
};
pub use read::{
    Digest, LARGEST_TEXT, bytes_of, cannot_read, digest, digest_of_bytes, open, read_text,
    read_text_bytes,
};
pub use stamp::{FileTime, Stamp, stamp};
pub use system::{
    TEMP_VARIABLE, allow_to_run, caches_dir, compilers_text, is_disk_full, is_program, is_systems,
    link_or_copy, lock_folder, own_temp_dir, program_name, real_path, storable_name,
};
pub use write::{
    append_line, cannot_write, create, keep_out_of_git, make_dir, no_room_for, open_records,
    rename, replace, replace_text,
};
