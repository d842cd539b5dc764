// about: fetch gives its request to a dispatcher, follows its redirects, and passes on its errors
// order: fixed
const dispatcher = {
  async dispatch({ origin, path, method, headers, body }, handler) {
    const chunks = body instanceof Uint8Array ? [body] : await Array.fromAsync(body ?? []);
    console.log(method, origin, path, headers.a, `${Buffer.concat(chunks)}`);
    const controller = { abort() {}, pause() {}, resume() {} };
    handler.onRequestStart(controller, {});
    if (path === '/refused') return handler.onResponseError(controller, new Error('refused'));
    const fields = path === '/old' ? { location: '/new?q' } : { 'set-cookie': ['a=1', 'b=2'] };
    controller.rawHeaders = Object.entries(fields).flatMap(([name, values]) => [values].flat().flatMap((value) => [Buffer.from(name), Buffer.from(value)]));
    handler.onResponseStart(controller, path === '/old' ? 307 : 200, fields, 'Fine');
    handler.onResponseData(controller, Buffer.from('text'));
    if (path === '/cut') setTimeout(() => handler.onResponseError(controller, new Error('cut')), 1);
    else handler.onResponseEnd(controller, {});
  },
};

(async () => {
  for (const path of ['/old', '/refused', '/cut']) {
    try {
      const response = await fetch(`http://example.test${path}`, { dispatcher, method: 'PUT', headers: { a: '1' }, body: 'sent' });
      console.log(response.url, response.statusText, response.headers.getSetCookie(), await response.text());
    } catch (error) {
      console.log(`${error}`, `${error.cause}`);
    }
  }
})();
