test('is in the same process', () => {});
