import { onCLS, onFCP, onINP, onLCP, onTTFB } from 'web-vitals/attribution';

for (const watch of [onCLS, onFCP, onINP, onLCP]) watch(() => {});
onTTFB(({ name, value, navigationType, entries }) => console.log(name, value > 0, navigationType, entries[0].entryType));
