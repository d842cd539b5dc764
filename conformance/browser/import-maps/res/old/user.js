export { default } from "letter";
