import { render } from 'preact';
import { SearchBox } from './SearchBox';

render(<SearchBox />, document.body);
