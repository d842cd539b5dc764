import { useState } from 'preact/hooks';

export function SearchBox() {
  const [cities, setCities] = useState<string[]>([]);

  async function search(query: string) {
    const response = await fetch(`/api/cities?q=${encodeURIComponent(query)}`);
    setCities(await response.json());
  }

  return (
    <main>
      <label>
        City <input onInput={(event) => search(event.currentTarget.value)} />
      </label>
      <ul>
        {cities.map((city) => (
          <li key={city}>{city}</li>
        ))}
      </ul>
    </main>
  );
}
