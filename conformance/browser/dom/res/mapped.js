export default 'mapped';
