// The programs that can be opened: the lessons, with any edits to them, and the learner's own.

import { LESSONS } from 'playground/course.js';
import { hasUnsaved, keysFrom, read, remove, write } from 'playground/storage.js';
import { readData } from 'viewer/content.js';

/** @typedef {{ code: string, isPage: boolean, scenario: string }} Program */

const [LESSON, OWN] = ['lesson/', 'own/'];
const LONGEST_TITLE = 40;

/** The lessons' files, by name. @type {Record<string, string>} */
const files = readData();

/** @param {string} code */
export const isMarkup = (code) => code.trimStart().startsWith('<');

/** @param {Program} one @param {Program} other */
export const isSame = (one, other) =>
  one.code === other.code && one.isPage === other.isPage && one.scenario === other.scenario;

export const lessonKeys = LESSONS.map(({ file }) => LESSON + file);
export const ownKeys = () => keysFrom(OWN);
export const newKey = () => `${OWN}${Date.now()}-${crypto.randomUUID().slice(0, 8)}`;

/** A lesson's program as it was written. @param {string} key @returns {Program | undefined} */
export function original(key) {
  if (!lessonKeys.includes(key)) return undefined;
  const file = key.slice(LESSON.length);
  const scenario = files[file.replace(/\.\w+$/, '.scenario.json')] ?? '';
  return { code: files[file], isPage: file.endsWith('.html'), scenario };
}

/** @param {string} key @returns {Program | undefined} */
export const load = (key) => (key.startsWith(OWN) || lessonKeys.includes(key) ? read(key) : undefined) ?? original(key);

/** False if the browser has refused. @param {string} key @param {Program} program */
export function save(key, program) {
  const lesson = original(key);
  const isWorthKeeping = lesson ? !isSame(lesson, program) : `${program.code}${program.scenario}`.trim() !== '';
  if (!isWorthKeeping) remove(key);
  return !isWorthKeeping || write(key, program);
}

/** Gives its key. A program that is already there is not kept twice. @param {Program} program */
export function keep(program) {
  const key = ownKeys().find((own) => isSame(read(own), program)) ?? newKey();
  save(key, program);
  return key;
}

export const hasUnsavedPrograms = () => hasUnsaved((key) => key.startsWith(OWN) || key.startsWith(LESSON));

/** Its first line that says something. @param {Program} program */
export function titleOf({ code }) {
  const lines = code.slice(0, 2000).split('\n');
  const line = lines.find((each) => /\w/.test(each) && !/^\s*<(!doctype html|html|head|body|script)>\s*$/i.test(each));
  const title = line?.trim() ?? 'New program';
  return title.length > LONGEST_TITLE ? `${title.slice(0, LONGEST_TITLE)}…` : title;
}
