'use strict';
// The answers of `canPlayType`, as Chromium gives them on Linux.

const MPEG_4 = /^(avc[13]\.|mp4a\.|av01\.|vp09\.|opus$|flac$|mp3$)/;
const WEBM = /^(vp[89](\.0)?$|vp09\.|av01\.|opus$|vorbis$)/;

/** @type {[types: RegExp, codecs: RegExp, isSure?: boolean][]} `isSure` if the type implies its codec. */
const CONTAINERS = [
  [/^audio\/(mpeg|mp3|x-mp3)$/, /^(mp3|mp4a\.6[9b])$/, true],
  [/^audio\/aac$/, /^mp4a\./, true],
  [/^audio\/flac$/, /^flac$/, true],
  [/^audio\/(x-)?wav$/, /^1$/],
  [/^(audio|video|application)\/ogg$/, /^(vorbis|opus|flac|vp8)$/],
  [/^(audio|video)\/webm$/, WEBM],
  [/^(audio|video)\/(mp4|x-m4[av])$|^video\/3gpp$/, MPEG_4],
  [/^(audio|video)\/(x-)?matroska$/, new RegExp(`${MPEG_4.source}|${WEBM.source}`)],
  [/^(application|audio)\/(x-|vnd\.apple\.)?mpegurl$/, MPEG_4],
];

/** @param {string} text @returns {'' | 'maybe' | 'probably'} */
function canPlayType(text) {
  const type = text.split(';')[0].trim().toLowerCase();
  const [, known, isSure] = CONTAINERS.find(([types]) => types.test(type)) ?? [];
  const codecs = /;\s*codecs\s*=\s*["']?([^"';]*)/i.exec(text)?.[1].match(/[^\s,]+/g);
  if (!known || codecs?.some((codec) => !known.test(codec.toLowerCase()))) return '';
  return codecs || isSure ? 'probably' : 'maybe';
}

module.exports = { canPlayType };
