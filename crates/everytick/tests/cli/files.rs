//! The disk's files in a simulated run: their times, and large ones.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::time::{Duration, UNIX_EPOCH};

use crate::rig::Folder;

fn create(folder: &Folder, name: &str) -> File {
    File::create(folder.path().join(name)).unwrap()
}

#[test]
fn no_file_is_newer_than_the_run_whatever_the_epoch() {
    let script = "const fs = require('fs'), start = Math.floor(Date.now() / 1000) * 1000;
        const all = ['/', '.', 'future'].flatMap((name) => [fs.statSync(name), fs.lstatSync(name, { bigint: true })]);
        all.push(fs.fstatSync(fs.openSync('future')));
        console.log(all.every((stats) => ['atime', 'mtime', 'ctime', 'birthtime'].every((time) => stats[time] < start)))";
    let folder = Folder::with(&[]);
    create(&folder, "future").set_modified(UNIX_EPOCH + Duration::from_secs(7_000_000_000)).unwrap();
    for epoch in ["1970-01-01", "2026-01-01", "2031-05-05T10:00:00.5Z", "2100-01-01"] {
        folder.run(&["--epoch", epoch, "-e", script]).prints("true\n");
    }
}

#[test]
fn files_keep_their_order_and_old_ones_their_times() {
    let folder = Folder::with(&[]);
    for (name, seconds) in [("old", 1_700_000_000), ("first", 1_900_000_000), ("second", 1_900_000_001)] {
        create(&folder, name).set_modified(UNIX_EPOCH + Duration::from_secs(seconds)).unwrap();
    }
    let script = "const fs = require('fs'), time = (name) => fs.statSync(name).mtime.getTime();
        console.log(time('old'), time('old') < time('first'), time('first') < time('second'));
        fs.utimesSync('old', 2e9, 2e9);
        performance.now(), fs.writeFileSync('new', '');
        console.log(time('old'), time('second') < time('new'), fs.statSync('new').mtimeMs <= Date.now())";
    folder.run(&["-e", script]).prints("1700000000000 true true\n2000000000000 true true\n");
}

#[test]
fn a_large_file_is_not_loaded_for_a_part_of_it() {
    let folder = Folder::with(&[]);
    create(&folder, "large").write_all_at(b"tail", 6 << 30).unwrap();
    let script = "const fs = require('fs'), at = 6 * 2 ** 30;
        fs.appendFileSync('large', '+more');
        fs.copyFileSync('large', 'copy');
        fs.truncateSync('large', at + 2);
        fs.truncateSync('large', at + 3);
        const bytes = Buffer.alloc(16);
        console.log(bytes.toString('hex', 0, fs.readSync(fs.openSync('large'), bytes, 0, 16, at)));
        try { fs.readFileSync('copy'); } catch (error) { console.log(error.code); }
        fs.createReadStream('copy', { start: at }).pipe(process.stdout)";
    folder.run(&["--max-memory", "64", "-e", script]).prints("746100\nERR_FS_FILE_TOO_LARGE\ntail+more");
}
