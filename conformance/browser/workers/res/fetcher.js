postMessage(`${location.pathname.split('/').pop()} ${location.search} ${self instanceof WorkerGlobalScope}`);
fetch('inner.js').then((response) => response.text()).then((text) => postMessage(text.slice(0, 9)));
