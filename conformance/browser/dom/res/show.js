// Prints values as JSON, since browsers differ in how their consoles join them.
function show(...values) {
  console.log(JSON.stringify(values, (_, value) => (value instanceof Node ? `<${value.id || value.nodeName}>` : value)));
}

function attempt(...actions) {
  console.log(actions.map((action) => {
    try {
      action();
      return 'ok';
    } catch (error) {
      return error.name;
    }
  }).join(' '));
}
