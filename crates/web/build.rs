fn main() {
    everytick_bundle::write("web");
}
