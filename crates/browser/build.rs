fn main() {
    everytick_bundle::write("browser");
}
