onmessage = ({ data, ports }) => (ports[0] ?? self).postMessage(data);
