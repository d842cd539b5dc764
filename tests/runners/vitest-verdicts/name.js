export const name = 'real';
