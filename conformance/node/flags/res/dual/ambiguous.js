export default 'ambiguous';
