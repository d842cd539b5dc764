fetch('http://127.0.0.1:8411/recorded').then(async (response) => console.log(await response.text()));
