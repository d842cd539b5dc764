// about: Date.parse takes and refuses the same texts as V8, in a zone with daylight saving
// order: fixed
process.env.TZ = 'Europe/Berlin';
const ROUNDS = 6000;
const SAMPLES = [
  '2024-03-31T02:30:00.123+01:00', '2024-03-31 02:30:00', '+012024-03-31T24:00Z', '2024-03', '3/31/2024, 2:30:00 PM', '31 March 24',
  'Sun Mar 31 2024 02:30:00 GMT+0100 (Central European Time)', 'Sun, 31 Mar 2024 02:30:00 EST', 'Mar-31-2024 2:30 UTC-5', '2024/3/31',
];
const PIECES = [...'-+:./,() TZt0139\u00a0\u2028é', '', '', '00', '12', '24', '60', '0130', '1234567890', 'am', 'PM', 'GMT', 'CET', 'dec', 'of'];
let state = 1;
const below = (limit) => (state = (state * 48271) % 2147483647) % limit;

SAMPLES.forEach((text) => console.log(text, Date.parse(text)));
let [valid, digest] = [0, 0];
for (let round = 1; round <= ROUNDS; round++) {
  let text = SAMPLES[below(SAMPLES.length)];
  for (let edits = 1 + below(3); edits > 0; edits--) {
    const at = below(text.length + 1);
    text = text.slice(0, at) + PIECES[below(PIECES.length)] + text.slice(at + below(4));
  }
  const time = Date.parse(text);
  if (!Number.isNaN(time)) [valid, digest] = [valid + 1, (digest * 31 + (time % 1000003) + round) % 1000003];
  if (round % 1000 === 0) console.log(round, valid, digest);
}
