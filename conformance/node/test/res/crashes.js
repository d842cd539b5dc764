throw new Error('no test is declared');
