import { act, fireEvent, render, screen } from '@testing-library/react';
import { expect, test, vi } from 'vitest';
import { SearchBox } from '../src/SearchBox';

const sleep = (delay: number) => new Promise((resolve) => setTimeout(resolve, delay));

async function search(query: string) {
  await sleep(10);
  return [`${query} leaves`];
}

test('does not search until there is a query', () => {
  const spy = vi.fn(search);
  render(<SearchBox search={spy} />);
  expect(spy).not.toHaveBeenCalled();
});

test('lists what was found', async () => {
  render(<SearchBox search={search} />);
  fireEvent.change(screen.getByPlaceholderText('Search'), { target: { value: 'tea' } });
  await act(() => sleep(40));
  expect(screen.getByRole('listitem').textContent).toBe('tea leaves');
});
