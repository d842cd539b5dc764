onmessage = ({ data: number }) => {
  postMessage('worker is busy');
  const end = Date.now() + 600;
  while (Date.now() < end);
  postMessage(`answer: ${number * number}`);
};
