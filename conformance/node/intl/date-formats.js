// about: a date format keeps the zone that it was made in, reads its options in order, and ignores a program's fakes
// order: fixed
function show(call) {
  try {
    console.log(JSON.stringify(call()));
  } catch (error) {
    console.log(error.name, error.message);
  }
}
const { DateTimeFormat, DurationFormat, RelativeTimeFormat } = Intl;
const date = new Date(1719835200000);

process.env.TZ = 'America/Los_Angeles';
const early = new DateTimeFormat('en', { timeStyle: 'long' });
show(() => date.toLocaleString());
for (const zone of ['Asia/Kolkata', 'JST-9', '', 'GMT']) {
  process.env.TZ = zone;
  show(() => [early.format(date), date.toLocaleString(), DateTimeFormat().resolvedOptions().timeZone]);
}
for (const timeZone of ['asia/kolkata', 'Etc/GMT', 'PST', '+0530', '-00', '−01:00', 'Factory', 'GMT+1', '+24:00', '', null]) {
  show(() => [new DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone, date.toLocaleTimeString('en', { timeZone, timeZoneName: 'long' })]);
}

const read = [];
const spy = (values) => new Proxy(values, { get: (_, name) => (read.push(name), values[name]) });
for (const call of [
  () => new DateTimeFormat('en', spy({})),
  () => date.toLocaleDateString('en', spy({})),
  () => new RelativeTimeFormat('en', spy({})),
  () => new DurationFormat('en', spy({})).format(spy({ days: 1 })),
]) {
  call();
  console.log(read.splice(0).join(' '));
}

for (const Class of [DateTimeFormat, RelativeTimeFormat, DurationFormat]) {
  for (const name of Object.getOwnPropertyNames(Class.prototype).slice(1)) {
    show(() => [name, Object.getOwnPropertyDescriptor(Class.prototype, name).value?.length]);
    show(() => Class.prototype[name].call({}));
  }
}
show(() => Date.prototype.toLocaleString.call({}));
show(() => new Date(NaN).toLocaleString('not a tag'));
show(() => date.toLocaleDateString('en', { timeStyle: 'short' }));
show(() => date.toLocaleTimeString('en', { dateStyle: 'short' }));
show(() => date.toLocaleString('en', { dateStyle: 'short', year: 'numeric' }));
show(() => early.formatRange(0));
show(() => [0, 1e12].map(early.format));
show(() => [early.format(-8.64e15), new Date(8.64e15).toLocaleString('de'), [date, date].toLocaleString('ja')]);

Date.now = () => 0;
Date.prototype.getTime = () => 0;
show(() => [new DateTimeFormat('en', { year: 'numeric' }).format() > 2025, date.toLocaleDateString('en-GB')]);

for (const [locale, hourCycle] of [['en', 'h11'], ['en', 'h24'], ['ja', 'h12'], ['de-u-hc-h24', 'h23']]) {
  show(() => [{}, { hour: 'numeric' }, { timeStyle: 'short' }].map((fields) => new Date(0).toLocaleTimeString(locale, { ...fields, hourCycle })));
}
for (const timeZone of ['America/Vancouver', 'Asia/Hong_Kong', 'Australia/Perth']) {
  show(() => ['long', 'shortGeneric'].map((timeZoneName) => new Date('2027-01-15').toLocaleDateString('ru', { timeZone, timeZoneName })));
}
