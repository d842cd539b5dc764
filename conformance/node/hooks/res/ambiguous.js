export const name = 'ambiguous';
