import { useEffect, useState } from 'react';

const DEBOUNCE = 20;

export function SearchBox({ search }: { search: (query: string) => Promise<string[]> }) {
  const [query, setQuery] = useState('');
  const [results, setResults] = useState<string[]>([]);

  useEffect(() => {
    if (!query) return;
    let isCurrent = true;
    const timer = setTimeout(async () => {
      const found = await search(query);
      if (isCurrent) setResults(found);
    }, DEBOUNCE);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [query, search]);

  return (
    <>
      <input placeholder="Search" value={query} onChange={(event) => setQuery(event.target.value)} />
      <ul>
        {results.map((result) => (
          <li key={result}>{result}</li>
        ))}
      </ul>
    </>
  );
}
