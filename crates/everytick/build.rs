fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // At a fixed address, as Node's own binary is, the command need not relocate a megabyte of tables at each start.
    if std::env::var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu")) {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
