import { createServer } from 'node:http';

const CITIES = ['Omsk', 'Osaka', 'Oslo'];

createServer((request, response) => {
  const query = new URL(request.url ?? '/', 'http://localhost').searchParams.get('q') ?? '';
  response.setHeader('content-type', 'application/json');
  response.end(JSON.stringify(CITIES.filter((city) => city.toLowerCase().startsWith(query))));
}).listen(Number(process.env.PORT ?? 38211));
