console.log(`${document.currentScript.src.split('?')[1]} runs`);
