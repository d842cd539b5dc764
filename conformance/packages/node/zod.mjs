// about: Zod parses with asynchronous checks and lists what is wrong.
// order: fixed
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
const User = z.object({ name: z.string().refine((name) => sleep(2, name !== 'taken'), 'in use'), site: z.url(), age: z.coerce.number().int().min(18) });
console.log(await User.parseAsync({ name: 'Ada', site: 'https://example.com', age: '36' }));
const { error } = await User.safeParseAsync({ name: 'taken', site: 'nowhere', age: 3 });
console.log(error.issues.map((issue) => `${issue.path}: ${issue.message}`));
