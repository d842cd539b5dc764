console.log('imported', import.meta.main);
await new Promise((resolve) => setTimeout(resolve, 1));
console.log('awaited');
