console.log('entry', import.meta.main);
