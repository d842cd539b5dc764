export default ({ provide }) => void provide('port', 80);
