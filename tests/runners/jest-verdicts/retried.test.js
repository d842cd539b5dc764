jest.retryTimes(1);
let tries = 0;
test('is tried again', () => expect(++tries).toBe(2));
test('fails twice', () => expect(tries).toBe(0));
