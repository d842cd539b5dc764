fn main() {
    everytick_bundle::write("testing");
}
