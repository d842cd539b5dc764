// about: An interval stops when its private fields are cleared, as old packages do.
// order: fixed
let beats = 0;
const interval = setInterval(() => {
  console.log('beat', ++beats);
  if (beats === 2) interval._onTimeout = null;
}, 1);
