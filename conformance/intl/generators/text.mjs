// Calls that compare, join, split and change text.
import { source, words } from '../random.mjs';

/** @typedef {import('../random.mjs').Random} Random */

const WORDS =
  words(`a A á Á ä Ä ae b B z Z å ö ø oe ß ss Straße ch cz c č d dž ll lz ñ n o ı I İ i ÿ aa w v résumé resume
  Resume côte coté cote côté a2 a10 a02 2 10 1.5 -1 a-b ab a_b _a $ # e\u0301 é Æ ł ж Ж ё е ґ ά α Ω ς ΟΔΟΣ Μάιος ì Ì
  あ ア ぁ が 漢 字 中 文 啊 座 한 글 가 ก เก ا أ ب א ב क ख 😀 🍎 ① ﬁ Isabel hielo hijo ocho Oscar 8 11`);

const SENTENCES = [
  "Hello, world! It's 3.14 o'clock, isn't it? Mr. Smith paid $1,000.50 (e.g. in cash).",
  'See https://example.com/a_b?c=1 or write to me@example.org.\r\nA new line\n\nfollows…  Two spaces.',
  'Das große Straßenfest z. B. am 3. Mai. „Wirklich?“ fragte sie.',
  "L'été est là\u00a0! Qu'en dites-vous\u202f? ¿Qué tal? ¡Bien!",
  'Привет, мир! Как дела? Τι κάνεις; Καλά.',
  '👨‍👩‍👧‍👦 🇩🇪🇫🇷🇺 👍🏽 e\u0301\u0323 1️⃣ ❤️‍🔥 \ud83d x',
  'مرحبا بالعالم. كيف حالك؟ שלום, צה"ל עולם.',
  'नमस्ते दुनिया। क्षत्रिय किताब पढ़ें। நான் தமிழ் பேசுகிறேன்.',
  '안녕하세요, 세계! 오늘은 3월 5일 iPhone을 샀어요.',
  '吾輩は猫である。名前はまだ無い。東京タワーでコーヒーを飲みました。',
  '今日はとても良い天気ですね！ＡＢＣとｶﾀｶﾅ、2024年のJavaScriptプログラミング。',
  '今天天气很好，我们去公园散步吧。中华人民共和国成立于1949年。我喜歡吃蘋果！',
  'สวัสดีครับ วันนี้อากาศดีมาก ฉันชอบกินข้าวผัดที่กรุงเทพฯ เด็กๆไปโรงเรียน',
  'foo_bar a.b a:b 1,2 1a x-y __init__ C++ #tag v1.2.3 12:30\t"Stop." he said.',
];

/** @param {Random} random */
const word = (random) =>
  random.pick(WORDS) + (random.chance(30) ? random.pick(['', ' ', '-']) + random.pick(WORDS) : '');

/** @param {Random} random @param {number} most */
const someWords = (random, most) => Array.from({ length: random.below(most + 1) }, () => word(random));

/** @param {Random} random */
export function Collator(random) {
  const table = {
    sensitivity: words('base accent case variant'),
    numeric: [true, false],
    caseFirst: words('upper lower false'),
    ignorePunctuation: [true, false],
  };
  const collations = words('phonebk trad pinyin stroke zhuyin emoji eor standard search');
  const rare = { usage: ['sort', 'search'], collation: collations };
  const keywords = [
    'kn',
    'kn-false',
    'kf-upper',
    'kf-lower-kn',
    'ks-level1',
    ...collations.map((name) => `co-${name}`),
  ];
  const settings = source(random.locale(keywords), { ...random.options(table, 30), ...random.options(rare, 10) });
  const near = random.below(WORDS.length - 8);
  const alike = () => WORDS[near + random.below(8)];
  return random.pick([
    ...Array(2).fill(`${source(someWords(random, 12))}.sort(new Intl.Collator(${settings}).compare)`),
    `${source(WORDS.slice(near, near + 20))}.sort((a, b) => a.localeCompare(b, ${settings}))`,
    `new Intl.Collator(${settings}).compare(${source(alike(), alike())})`,
    `${source(alike())}.localeCompare(${source(alike())}, ${settings})`,
    `new Intl.Collator(${settings}).resolvedOptions()`,
  ]);
}

/** @param {Random} random */
export function toLocaleCase(random) {
  const locale = random.chance(50) ? random.pick(words('tr az lt el tr-TR nl hy')) : random.locale();
  const text = random.chance(20) ? random.pick(SENTENCES) : someWords(random, 10).join(' ');
  return `${source(text)}.toLocale${random.pick(['Upper', 'Lower'])}Case(${source(locale)})`;
}

/** @param {Random} random */
export function ListFormat(random) {
  const table = { type: words('conjunction disjunction unit'), style: words('long short narrow') };
  const format = `new Intl.ListFormat(${source(random.locale(), random.options(table, 70))})`;
  const list = source(random.chance(3) ? random.pick([undefined, 'abc', [1], ['', 'a'], 5]) : someWords(random, 5));
  return random.pick([
    ...Array(4).fill(`${format}.format(${list})`),
    `${format}.formatToParts(${list})`,
    `${format}.resolvedOptions()`,
  ]);
}

/** @param {Random} random */
export function Segmenter(random) {
  const options = random.options({ granularity: words('grapheme word word sentence') }, 90);
  const segmenter = `new Intl.Segmenter(${source(random.locale(), options)})`;
  const sentence = () => random.pick(SENTENCES).slice(random.chance(50) ? 0 : random.below(20), 20 + random.below(60));
  const text = random.chance(15)
    ? someWords(random, 8).join(random.pick(['', ' ']))
    : sentence() + random.pick(['', sentence()]);
  const segments = `${segmenter}.segment(${source(text)})`;
  return random.pick([
    ...Array(6).fill(`Array.from(${segments}, (it) => it.segment + (it.isWordLike ? '+' : '')).join('|')`),
    `${segments}.containing(${random.below(text.length + 3) - 1})`,
    `${segmenter}.resolvedOptions()`,
  ]);
}
