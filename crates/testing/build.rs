fn main() {
    println!("cargo::rerun-if-changed=side");
    everytick_bundle::write("testing");
}
