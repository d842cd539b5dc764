// Calls of number formats and plural rules.
import { source, words } from '../random.mjs';

/** @typedef {import('../random.mjs').Random} Random */

const CURRENCIES = words(
  'USD USD EUR EUR JPY GBP CHF INR CNY BRL KRW KWD TRY RUB CAD AUD SEK PLN MXN ILS HUF CLP eur BTC',
);
const SYSTEMS = words('latn arab arabext deva thai hanidec beng fullwide roman');
const SPECIAL = [0, -0, 1, -1, 2, 5, 11, 21, 0.5, 1.5, 2.5, -2.5, 1.005, 999.9995, 999999, 1000, 1e6, 1e21, 1e-7, NaN];
const EXACT = [
  Infinity,
  -Infinity,
  123456789012345678901234567890n,
  -5n,
  '1234567.123456789012345678',
  '-1e3',
  '0x1f',
  'x',
];
const DIGITS = {
  minimumIntegerDigits: [1, 2, 5],
  minimumFractionDigits: [0, 1, 2, 3],
  maximumFractionDigits: [0, 2, 3, 4, 20],
  minimumSignificantDigits: [1, 2, 3],
  maximumSignificantDigits: [1, 3, 5, 21],
  roundingMode: words('ceil floor expand trunc halfCeil halfFloor halfExpand halfTrunc halfEven'),
  roundingPriority: words('auto morePrecision lessPrecision'),
  trailingZeroDisplay: words('auto stripIfInteger'),
};
const NOTATION = { notation: words('standard scientific engineering compact compact compact') };

/** @param {Random} random */
function number(random) {
  if (random.chance(25)) return random.pick(SPECIAL);
  return Number(`${random.chance(25) ? '-' : ''}${random.below(10 ** (1 + random.below(7)))}e${random.below(12) - 5}`);
}

/** @param {Random} random */
function digitOptions(random) {
  const options = { ...random.options(NOTATION, 35), ...random.options(DIGITS, 12) };
  if (options.notation === 'compact') Object.assign(options, random.options({ compactDisplay: ['short', 'long'] }, 60));
  if (!random.chance(5)) return options;
  const [digits, roundingIncrement] = [random.below(4), random.pick([2, 5, 10, 20, 25, 50, 250, 5000, 3])];
  return { ...options, minimumFractionDigits: digits, maximumFractionDigits: digits, roundingIncrement };
}

/** @param {Random} random */
function styleOptions(random) {
  const style = random.pick([undefined, 'decimal', 'percent', 'currency', 'currency', 'unit', 'unit']);
  if (style === 'currency') {
    const table = {
      currencyDisplay: words('symbol narrowSymbol code name'),
      currencySign: words('standard accounting'),
    };
    return { style, ...random.options({ currency: CURRENCIES }, 99), ...random.options(table, 45) };
  }
  if (style !== 'unit') return { style };
  const simple = () => random.pick(Intl.supportedValuesOf('unit'));
  const usual = random.pick(words('kilometer-per-hour meter-per-second mile-per-gallon megabyte-per-second percent'));
  const unit = random.pick([simple(), simple(), simple(), usual, `${simple()}-per-${simple()}`]);
  return {
    style,
    ...random.options({ unit: [unit] }, 99),
    ...random.options({ unitDisplay: words('long short narrow') }, 70),
  };
}

/** @param {Random} random */
export function NumberFormat(random) {
  const others = {
    signDisplay: words('auto always never exceptZero negative'),
    useGrouping: [true, false, 'min2', 'auto', 'always'],
  };
  const settings = source(random.locale(SYSTEMS.map((system) => `nu-${system}`)), {
    ...styleOptions(random),
    ...digitOptions(random),
    ...random.options(others, 18),
    ...random.options({ numberingSystem: SYSTEMS }, 4),
  });
  const [value, other] = [random.chance(6) ? random.pick(EXACT) : number(random), number(random)];
  const format = `new Intl.NumberFormat(${settings})`;
  return random.pick([
    ...Array(6).fill(`${format}.format(${source(value)})`),
    ...Array(2).fill(`${format}.formatToParts(${source(value)})`),
    `(${source(value)}).toLocaleString(${settings})`,
    `[${source(value, other)}].toLocaleString(${settings})`,
    `${format}.formatRange(${source(value, random.chance(15) ? value : other)})`,
    `${format}.formatRangeToParts(${source(value, random.chance(15) ? value : other)})`,
    `${format}.resolvedOptions()`,
  ]);
}

/** @param {Random} random */
export function PluralRules(random) {
  const options = {
    ...random.options({ type: ['cardinal', 'ordinal'] }, 50),
    ...(random.chance(50) && digitOptions(random)),
  };
  const locale = random.chance(10) ? random.pick(words('cy ga is mt br gd be mk')) : random.locale();
  const rules = `new Intl.PluralRules(${source(locale, options)})`;
  const count = () => (random.chance(60) ? random.below(125) : number(random));
  return random.pick([
    ...Array(4).fill(`[${source(count(), count(), count())}].map((count) => ${rules}.select(count))`),
    `${rules}.selectRange(${source(count(), count())})`,
    `${rules}.resolvedOptions()`,
  ]);
}
