// about: locale methods read their options anew at each call, convert their arguments, and leave RegExp.$1 alone
// order: fixed
const options = { style: 'currency', currency: 'USD' };
const seen = [(1234.5).toLocaleString('en', options)];
options.currency = 'JPY';
seen.push((1234.5).toLocaleString('en', options), (1234.5).toLocaleString(['xx', 'de'], options));
let digits = 0;
const growing = { maximumFractionDigits: { valueOf: () => digits++ } };
for (let count = 0; count < 3; count++) seen.push(Math.PI.toLocaleString('en', growing));
console.log(seen, (0.5).toLocaleString(new Intl.Locale('fr'), Object.create({ style: 'percent' })));

for (const name of ['NumberFormat', 'Collator', 'PluralRules', 'ListFormat', 'Segmenter', 'Locale']) {
  const read = [];
  new Intl[name]('en', new Proxy({}, { get: (_, key) => void read.push(key) }));
  console.log(name, read.join());
}

const exact = new Intl.NumberFormat('en', { maximumFractionDigits: 20 });
const values = ['0.1000000000000000055', ' 12 ', '', '.5', '5.', '-0', '0x1f', '1e400', '1_0', null, true, [7], 2n ** 70n];
console.log(values.map(exact.format), exact.format({ valueOf: () => '1.00000000000000000001' }), exact.format());

const circle = [1000, null, [2000.5, undefined]];
circle.push(circle);
console.log(circle.toLocaleString('de'), new Float64Array([1e4, 0.5]).toLocaleString('fr', { style: 'percent' }));
console.log(new BigInt64Array([10n ** 9n]).toLocaleString('en-IN'), 'I\ud800ı'.toLocaleLowerCase('tr').length);

/(\d+) (\w+)/.test('12 apples');
(1).toLocaleString('de-u-nu-arab', { style: 'currency', currency: 'eur' });
console.log(new Intl.Locale('zh-Hant-TW').region, RegExp.$1, RegExp.$2);

const names = new Intl.DisplayNames('en', { type: 'language' });
console.log(['zh-Hans-CN', 'zh-Hans', 'en-150', 'tlh', 'de-1996', 'my-MM'].map((code) => names.of(code)));
for (const key of ['calendar', 'collation', 'currency', 'numberingSystem', 'timeZone', 'unit']) {
  console.log(Intl.supportedValuesOf(key).join());
}
