fn main() {
    everytick_bundle::write("node");
}
