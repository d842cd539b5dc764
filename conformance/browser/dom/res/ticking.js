console.log('module runs');
Promise.resolve().then().then().then().then(() => console.log('its fourth microtask'));
