//! The recipes in `examples/many-machines`, against stand-ins for the tools that they drive.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::rig::{Folder, Ran, repository};

/// It keeps what is created, and says that each job has failed whose name starts with `$FAILING`.
const KUBECTL: &str = r#"#!/bin/sh
case $1 in
  create) cat >> created ;;
  get) case $2 in "job/$FAILING"*) echo FailureTarget Failed ;; *) echo SuccessCriteriaMet Complete ;; esac ;;
  patch | logs) echo "$1" ;;
esac"#;

#[test]
fn each_run_on_kubernetes_has_jobs_and_reports_of_its_own_and_ends_when_one_fails() {
    let folder = Folder::with(&[("kubectl", KUBECTL)]);
    fs::set_permissions(folder.path().join("kubectl"), Permissions::from_mode(0o755)).unwrap();
    let run = |failing: &str| {
        let mut command = Command::new("sh");
        command
            .arg(repository().join("examples/many-machines/kubernetes.sh"))
            .arg("shop:abc")
            .current_dir(folder.path());
        let path = format!("{}:{}", folder.path().display(), std::env::var("PATH").unwrap());
        let Ran { stdout, code, .. } = Ran::of(command.env("PATH", path).env("FAILING", failing));
        (stdout, code)
    };
    assert_eq!(run("none"), ("logs\n".to_owned(), 0));
    assert_eq!(run("everytick-merge"), ("logs\n".to_owned(), 1));
    assert_eq!(run("everytick-shards"), ("logs\n".to_owned(), 2));
    let created = folder.read("created");
    let mut own: Vec<_> = created
        .lines()
        .filter(|line| line.contains("name: everytick-shards") || line.contains("name: everytick-reports"))
        .collect();
    own.sort();
    own.dedup();
    assert!(own.len() == 6 && created.contains("image: shop:abc") && !created.contains("RUN_ID"), "{created}");
}
