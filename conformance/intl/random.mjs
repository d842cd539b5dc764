// Seeded choices, for the generators.
import { randomBelow } from '../generator/program.mjs';

/** @param {string} text */
export const words = (text) => text.trim().split(/\s+/);

export const TIME_ZONES = words('UTC America/New_York Europe/Berlin Asia/Kolkata Australia/Lord_Howe');

const WIDELY_USED = words(`en en-US en-GB en-IN en-AU en-CA de de-DE de-CH de-AT fr fr-FR fr-CA fr-CH es es-ES es-MX
  es-419 it-IT pt-BR pt-PT nl-NL sv-SE da nb-NO fi pl-PL cs ru-RU uk tr-TR el he ar ar-EG ar-SA fa hi-IN bn th-TH vi id
  ja ja-JP ko-KR zh zh-CN zh-TW zh-HK zh-Hant`);
const OTHERS = words(`af am bg ca et fil gu hr hu kn lt lv ml mr ms no ro sk sl sr sr-Latn sw ta te ur en-ZA en-NZ en-IE
  en-SG en-150 en-DE en-NL es-AR es-CO es-CL es-US nl-BE fr-BE it-CH ar-AE ar-MA sv-FI pt-AO hi-Latn zh-SG ur-IN de-LI`);
const UNUSUAL = [
  undefined,
  [],
  'default',
  'xx',
  'en-XX',
  'EN-gb',
  'iw',
  'en_US',
  '',
  ['tlh', 'de'],
  ['fr', 'en'],
  null,
];

export class Random {
  /** @param {number} seed */
  constructor(seed) {
    /** @type {(limit: number) => number} */
    this.below = randomBelow(seed);
  }

  /** @param {number} percent */
  chance(percent) {
    return this.below(1000) < 10 * percent;
  }

  /** @template T @param {T[]} choices */
  pick(choices) {
    return choices[this.below(choices.length)];
  }

  /** A `locales` argument. @param {string[]} [keywords] Unicode extensions that the class heeds, such as `nu-arab`. */
  locale(keywords = []) {
    if (this.chance(5)) return this.pick(UNUSUAL);
    const tag = this.pick(this.chance(80) ? WIDELY_USED : OTHERS);
    return keywords.length > 0 && this.chance(8) ? `${tag}-u-${this.pick(keywords)}` : tag;
  }

  /** Some of the options, and seldom an invalid value. @param {Record<string, unknown[]>} table @param {number} percent */
  options(table, percent) {
    const value = (choices) => this.pick(this.chance(1.5) ? ['bad', -1, 101, null, ''] : choices);
    const chosen = Object.entries(table).filter(() => this.chance(percent));
    return Object.fromEntries(chosen.map(([name, choices]) => [name, value(choices)]));
  }
}

/** Values as the source of an argument list. @param {unknown[]} values */
export function source(...values) {
  const one = (value) => {
    if (typeof value === 'bigint') return `${value}n`;
    if (typeof value === 'number') return Object.is(value, -0) ? '-0' : `${value}`;
    return JSON.stringify(value) ?? 'undefined';
  };
  return values.map(one).join(', ');
}
