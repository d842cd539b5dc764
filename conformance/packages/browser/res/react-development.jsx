import { Component, StrictMode, Suspense, use, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { createRoot } from 'react-dom/client';

const user = fetch('res/user-ada.json').then((response) => response.json());

function Name() {
  const { name } = use(user);
  useEffect(() => console.log(`shows ${name}`), [name]);
  return <b>{name}</b>;
}

class Boundary extends Component {
  state = {};
  static getDerivedStateFromError = (error) => ({ error });
  componentDidCatch = (error) => console.log(`caught ${error.message}`);
  render = () => (this.state.error ? 'failed' : this.props.children);
}

function Counter() {
  const [count, setCount] = useState(0);
  const box = useRef();
  if (count === 2) throw new Error('two');
  useLayoutEffect(() => console.log(`laid out ${count}: ${box.current.offsetWidth}`), [count]);
  return <button id="add" ref={box} style={{ width: 50 + count }} onClick={() => setCount(count + 1)}>{count}</button>;
}

createRoot(document.getElementById('root')).render(
  <StrictMode><Boundary><Counter /></Boundary><Suspense fallback="waiting"><Name /></Suspense></StrictMode>,
);
