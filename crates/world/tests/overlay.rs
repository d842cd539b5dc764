#![expect(clippy::disallowed_methods, reason = "the tests lay out a real folder")]

use std::fs;
use std::path::{Path, PathBuf};

use everytick_world::{Disk, Errno, Fd, MAX_FILE_SIZE, OpenFlags, Overlay, Printed};
use tempfile::TempDir;

fn project() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let root = fs::canonicalize(folder.path()).unwrap();
    fs::create_dir(root.join("src")).unwrap();
    fs::write(root.join("src/main.js"), "a").unwrap();
    fs::write(root.join("notes"), "old").unwrap();
    (folder, root)
}

fn write(files: &mut Overlay, path: impl AsRef<Path>, text: &str) {
    let fd = files.open(path.as_ref(), OpenFlags::WRITE_ONLY | OpenFlags::CREATE | OpenFlags::TRUNCATE, 0o666).unwrap();
    files.write(fd, text.as_bytes(), None).unwrap();
    files.close(fd).unwrap();
}

#[test]
fn every_run_sees_the_bytes_that_the_first_one_read() {
    let (_folder, root) = project();
    let disk = Disk::new();
    assert_eq!(*disk.read(&root.join("notes")).unwrap(), *b"old");
    fs::write(root.join("notes"), "changed meanwhile").unwrap();
    write(&mut Overlay::new(disk.clone(), root.clone()), "notes", "changed by another run");
    let later = std::thread::spawn(|| Overlay::new(disk, root).read_whole("src/../notes".as_ref()));
    assert_eq!(*later.join().unwrap().unwrap(), *b"old");
}

#[test]
fn inputs_are_the_files_whose_contents_mattered() {
    let (_folder, root) = project();
    let mut files = Overlay::new(Disk::new(), root.clone());
    files.stat("notes".as_ref()).unwrap();
    write(&mut files, "notes", "new");
    files.read_whole("notes".as_ref()).unwrap();
    files.read_whole("src/main.js".as_ref()).unwrap();
    files.read_whole("src/main.js".as_ref()).unwrap();
    assert_eq!(files.inputs(), [(root.join("src/main.js"), 0xaf63_dc4c_8601_ec8c)]);
}

#[test]
fn written_is_the_difference_from_the_disk() {
    let (_folder, root) = project();
    let mut files = Overlay::new(Disk::new(), root.clone());
    write(&mut files, "scratch", "gone again");
    files.unlink("scratch".as_ref()).unwrap();
    files.readdir("src".as_ref()).unwrap();
    assert_eq!(files.written(), [] as [PathBuf; 0]);
    write(&mut files, "src/out.js", "new");
    files.unlink("notes".as_ref()).unwrap();
    assert_eq!(files.written(), [root.join("notes"), root.join("src/out.js")]);
}

#[test]
fn saving_keeps_new_moved_and_outside_files() {
    let (_folder, root) = project();
    let mut files = Overlay::new(Disk::new(), root.join("src"));
    files.mkdir("out".as_ref(), 0o777).unwrap();
    write(&mut files, "out/a.txt", "inside");
    write(&mut files, "../notes", "outside");
    files.rename("main.js".as_ref(), "out/main.js".as_ref()).unwrap();
    let saved = root.join("saved");
    files.save_into(&saved).unwrap();
    assert_eq!(fs::read(saved.join("out/a.txt")).unwrap(), b"inside");
    assert_eq!(fs::read(saved.join("out/main.js")).unwrap(), b"a");
    assert_eq!(fs::read(saved.join("_root").join(root.strip_prefix("/").unwrap()).join("notes")).unwrap(), b"outside");
    assert_eq!(fs::read(root.join("notes")).unwrap(), b"old");
}

#[test]
fn saving_does_not_follow_a_link_out_of_the_folder() {
    let (_folder, root) = project();
    let mut files = Overlay::new(Disk::new(), root.clone());
    write(&mut files, "src/main.js", "new");
    fs::create_dir(root.join("saved")).unwrap();
    std::os::unix::fs::symlink("../src", root.join("saved/src")).unwrap();
    assert!(files.save_into(&root.join("saved")).unwrap_err().to_string().contains("symbolic link"));
    assert_eq!(fs::read(root.join("src/main.js")).unwrap(), b"a");
}

#[test]
fn changes_carry_the_callers_time() {
    let (_folder, root) = project();
    let mut files = Overlay::new(Disk::new(), root);
    files.set_time(1000.0);
    write(&mut files, "new", "1");
    files.set_time(2500.0);
    write(&mut files, "new", "2");
    let stat = files.stat("new".as_ref()).unwrap();
    assert_eq!((stat.born, stat.modified, stat.mode()), (1000.0, 2500.0, 0o100_644));
}

#[test]
fn temporary_names_repeat_across_runs_and_skip_taken_ones() {
    let (_folder, root) = project();
    let name = || Overlay::new(Disk::new(), root.clone()).temporary_name("tmp-".as_ref());
    let first = name();
    assert_eq!(name(), first);
    fs::create_dir(root.join(&first)).unwrap();
    assert_ne!(name(), first);
}

#[test]
fn places_see_through_links() {
    let (_folder, root) = project();
    let mut files = Overlay::new(Disk::new(), root);
    files.symlink("src".as_ref(), "alias".as_ref()).unwrap();
    files.link("notes".as_ref(), "twin".as_ref()).unwrap();
    let mut place = |path: &str| files.places(path.as_ref()).0;
    assert!(place("alias/not/there").is(&place("src/not/there")));
    assert!(place("twin").is(&place("notes")));
    assert_eq!(place("src").depth_of(&place("alias/not/there")), Some(2));
    assert_eq!(place("src").depth_of(&place("src2")), None);
}

#[test]
fn standard_output_is_handed_to_the_host() {
    let mut files = Overlay::new(Disk::new(), "/".into());
    files.write(Fd(1), b"out", None).unwrap();
    write(&mut files, "/dev/stderr", "err");
    write(&mut files, "/dev/null", "lost");
    let expected = [Printed { fd: Fd(1), bytes: b"out".into() }, Printed { fd: Fd(2), bytes: b"err".into() }];
    assert_eq!(files.take_printed(), expected);
    assert_eq!(files.written(), [] as [PathBuf; 0]);
}

#[test]
fn endless_and_oversized_files_are_errors() {
    let (_folder, root) = project();
    let mut files = Overlay::new(Disk::new(), root);
    assert_eq!(files.read_whole("/dev/zero".as_ref()), Err(Errno::ENOTSUP));
    let fd = files.open("notes".as_ref(), OpenFlags::READ_WRITE, 0).unwrap();
    assert_eq!(files.truncate(fd, MAX_FILE_SIZE + 1), Err(Errno::EFBIG));
    assert_eq!(files.write(fd, b"x", Some(u64::MAX)), Err(Errno::EFBIG));
}

#[test]
fn a_disk_in_memory_opens_its_first_file_and_has_the_standard_streams() {
    let mut files = Overlay::new(Disk::of_files([(Path::new("/app/notes"), &b"text"[..])]), "/app".into());
    let fd = files.open(Path::new("notes"), OpenFlags::READ_ONLY, 0).unwrap();
    assert_eq!(files.read(fd, 9, None).unwrap(), b"text");
    assert_eq!(files.read(Fd(0), 9, None).unwrap(), b"");
}
