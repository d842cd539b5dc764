export const name = 'real esm'; export default 'real default';
