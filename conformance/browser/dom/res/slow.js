console.log('slow runs');
