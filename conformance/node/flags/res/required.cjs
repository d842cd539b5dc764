console.log('required', module.parent.id, module.isPreloading, require.main);
