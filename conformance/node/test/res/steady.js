// Takes from the reporter's output what differs from run to run: durations and stacks.
const write = process.stdout.write.bind(process.stdout);
let isInDetails = false;
process.stdout.write = (text) => {
  for (const line of String(text).split('\n').slice(0, -1)) {
    isInDetails ||= line.includes('failing tests');
    if (line && !isInDetails && !line.includes('duration_ms')) write(`${line.replace(/ \([\d.]+ms\)/, '')}\n`);
  }
  return true;
};
