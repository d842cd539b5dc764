//! The time zone and the locale: where they come from, and that a token holds them.

use crate::rig::{Folder, Ran, command_in, run};

const SHOW: &str = "console.log(navigator.language, new Date(1719835200000).toTimeString())";
const IN_UTC: &str = "en-US 12:00:00 GMT+0000 (Coordinated Universal Time)\n";
const IN_BERLIN: &str = "de-DE 14:00:00 GMT+0200 (Mitteleuropäische Sommerzeit)\n";
const GERMANY: [(&str, &str); 2] = [("TZ", "Europe/Berlin"), ("LANG", "de_DE.UTF-8")];
const JAPAN: [(&str, &str); 2] = [("TZ", "Asia/Tokyo"), ("LANG", "ja_JP.UTF-8")];

fn run_with(folder: &Folder, variables: &[(&str, &str)], words: &[&str]) -> Ran {
    Ran::of(command_in(folder.path(), words).env_clear().envs(variables.iter().copied()))
}

#[test]
fn the_environment_sets_both_in_each_host() {
    for host in ["node", "browser"] {
        run_with(&Folder::with(&[]), &GERMANY, &["--host", host, "-e", SHOW]).prints(IN_BERLIN);
    }
}

#[test]
fn the_first_variable_that_is_set_names_the_locale() {
    let cases: [(&[_], _); 6] = [
        (&[], "en-US"),
        (&[("LANG", "C.UTF-8")], "en-US"),
        (&[("LANG", "iw_IL")], "he-IL"),
        (&[("LANG", "ca_ES.UTF-8@valencia")], "ca-ES-valencia"),
        (&[("LANG", "de_DE"), ("LC_TIME", "it_IT"), ("LC_MESSAGES", "fr_FR")], "fr-FR"),
        (&[("LC_MESSAGES", "fr_FR"), ("LC_ALL", "POSIX")], "en-US"),
    ];
    for (variables, locale) in cases {
        run_with(&Folder::with(&[]), variables, &["-e", "console.log(navigator.language)"])
            .prints(&format!("{locale}\n"));
    }
}

#[test]
fn flags_go_before_the_environment() {
    let words = ["--time-zone", "europe/berlin", "--locale", "DE-de", "-e", SHOW];
    run_with(&Folder::with(&[]), &JAPAN, &words).prints(IN_BERLIN);
    run(&["--time-zone", "-03:30", "-e", SHOW]).prints("en-US 08:30:00 GMT-0330 (GMT-03:30)\n");
}

#[test]
fn a_wrong_value_is_refused_by_name() {
    run(&["--time-zone", "Mars/Olympus", "-e", SHOW]).ends_with(2, &["Mars/Olympus", "--time-zone"]);
    run(&["explore", "--locale", "de_DE", "-e", SHOW]).ends_with(2, &["de_DE", "--locale"]);
}

#[test]
fn deleting_the_variable_leads_back_to_the_systems_zone() {
    let script = format!("process.env.TZ = 'Asia/Tokyo'; new Date().getHours(); delete process.env.TZ; {SHOW}");
    run(&["--time-zone", "Europe/Berlin", "--locale", "de-DE", "-e", &script]).prints(IN_BERLIN);
}

#[test]
fn a_token_replays_on_a_machine_with_other_settings() {
    let script = format!("const {{ TZ }} = process.env; process.env.TZ = 'UTC'; process.env.TZ = TZ; {SHOW}");
    let folder = Folder::with(&[("app.js", &script)]);
    run_with(&folder, &GERMANY, &["explore", "--report", "report.json", "app.js"]);
    let report = folder.json("report.json");
    let token = report["outcomes"][0]["schedule"].as_str().unwrap();
    run_with(&folder, &JAPAN, &["--schedule", token, "app.js"]).prints(IN_BERLIN);
}

#[test]
fn stored_tokens_keep_their_settings() {
    let folder = crate::formats::samples();
    for (name, shown) in [("token-1.txt", IN_UTC), ("token-2.txt", IN_BERLIN)] {
        run_with(&folder, &JAPAN, &["--schedule", &folder.read(name), "-e", SHOW]).prints(shown);
    }
}

#[test]
fn no_run_of_a_search_inherits_the_zone_of_another() {
    let script = "const hour = () => console.log(new Date(0).getHours());
        hour();
        setTimeout(() => { process.env.TZ = 'Asia/Tokyo'; hour(); });
        setImmediate(hour)";
    let folder = Folder::with(&[("app.js", script)]);
    folder.run(&["explore", "--jobs", "1", "--report", "report.json", "app.js"]);
    let report = folder.json("report.json");
    let printed = Vec::from_iter(report["outcomes"].as_array().unwrap().iter().map(|each| each["stdout"].to_string()));
    assert_eq!(printed, [r#"["0","9","9"]"#, r#"["0","0","9"]"#]);
}

#[test]
fn shards_with_other_settings_do_not_merge() {
    let folder = crate::formats::samples();
    for (verb, file) in [("explore", "race.js"), ("test", "race.test.js")] {
        folder.run(&[verb, "--runs", "4", "--shard", "0/2", "--report", "0.json", file]);
        for (flag, value) in [("--time-zone", "Asia/Tokyo"), ("--locale", "fr")] {
            folder.run(&[verb, "--runs", "4", "--shard", "1/2", "--report", "1.json", flag, value, file]);
            folder.run(&["merge", "0.json", "1.json"]).ends_with(2, &[flag, value]);
        }
    }
}
