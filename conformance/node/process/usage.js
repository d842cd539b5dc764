// about: The members of process that report on resources.
// order: fixed
const types = (object) => Object.entries(object).map(([key, value]) => `${key}:${typeof value}`).join(' ');
console.log(types(process.resourceUsage()));
console.log(types(process.threadCpuUsage()));
console.log(process.availableMemory() > 0, typeof process.constrainedMemory(), process.debugPort);
console.log(process.getgroups().includes(process.getegid()));
