// about: local time has gaps, folds and mean solar time, at any date, and toString has the zone's present name
// order: fixed
const zones = ['America/New_York', 'Europe/Amsterdam', 'Europe/Dublin', 'Australia/Lord_Howe', 'Asia/Kathmandu', 'Pacific/Apia'];
for (const zone of zones) {
  process.env.TZ = zone;
  for (const time of [-8.64e15, -5e12, -3e11, 0, 1719835200000, 4118083200000, 8.64e15]) {
    const date = new Date(time);
    console.log(String(date), date.getTimezoneOffset(), date.getDay(), date.getSeconds());
  }
  const skippedOrRepeated = [[2024, 2, 10, 2, 30], [2024, 10, 3, 1, 30], [2024, 2, 31, 2], [2024, 9, 6, 2, 15], [2011, 11, 30, 12]];
  console.log(skippedOrRepeated.map((fields) => new Date(...fields).toISOString()).join(' '));
  const date = new Date(2024, 0, 31, 2, 30);
  console.log(date.setMonth(2, 10), date.setHours(24), date.setFullYear(1850), new Date(NaN).setFullYear(2000));
  console.log(Date.parse('2024-07-01'), Date.parse('2024-07-01T00:00'), Date.parse('2024-7-1'), +new Date(275760, 8, 13));
}
for (const value of ['', 'GMT', 'Etc/GMT+5', ':Asia/Tokyo', 'asia/tokyo', 'US/Eastern', 'EST5EDT', 'JST-9', 'UTC+3', undefined]) {
  process.env.TZ = value;
  console.log(value, new Date(1719835200000).toTimeString());
}
