// about: At UTC in the en-US locale, a date's text names its zone, and its local forms have no leading zeros.
// order: fixed
for (const date of [new Date(0), new Date('2024-03-05T07:08:09Z'), new Date('2024-11-25T23:59:00Z')]) {
  console.log(String(date), '|', date.toTimeString(), '|', Date.parse(String(date)));
  console.log(date.toLocaleString(), '|', date.toLocaleDateString(), '|', date.toLocaleTimeString());
}
