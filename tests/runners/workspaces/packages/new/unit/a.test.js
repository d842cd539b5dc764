test('has Jest', () => expect(jest.fn()).toBeDefined());
