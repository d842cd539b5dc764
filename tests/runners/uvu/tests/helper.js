throw new Error('a helper is no test file');
