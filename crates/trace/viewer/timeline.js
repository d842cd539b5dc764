// The whole run at a glance: a lane for each thread, and a mark for each frame. Dragging on it moves through the run.

import { make, milliseconds } from 'viewer/elements.js';
import { Kind, Owner, countUpTo } from 'viewer/run.js';

/** @import { Run } from './run.js' */
/** @import { Actions, Panel } from './types.js' */

/** Most jobs take no virtual time. So this share of the width goes to time, and the rest to steps. */
const SHARE_OF_TIME = 0.4;
const MAX_LANES = 8;
const AXIS_HEIGHT = 16;
const LABEL_SPACING = 110;

/** For each event, how far along the timeline it is, from 0 to 1. @param {Run} run */
function layOut(run) {
  const [steps, positions] = [new Float64Array(run.length + 1), new Float64Array(run.length + 1)];
  for (let at = 1; at <= run.length; at++) {
    const kind = run.kind(at - 1);
    const isOwnStart = kind === Kind.start && run.field(run.value(at - 1), 'owner') !== Owner.builtin;
    steps[at] = steps[at - 1] + (isOwnStart || kind === Kind.statement ? 1 : 0);
  }
  const duration = run.times[run.length];
  const share = duration < 1000 ? 0 : SHARE_OF_TIME;
  for (let at = 0, latest = 0; at <= run.length; at++) {
    latest = Math.max(latest, run.times[at]);
    positions[at] = ((1 - share) * steps[at]) / (steps[run.length] || 1) + (share * latest) / (duration || 1);
  }
  return positions;
}

/** @param {HTMLCanvasElement} canvas @param {Run} run @param {Float64Array} positions @param {number} lanes */
function draw(canvas, run, positions, lanes) {
  const { clientWidth: width, clientHeight: height } = canvas;
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  context.scale(devicePixelRatio, devicePixelRatio);
  // A custom property may hold `light-dark()`, which only a real property resolves.
  const colours = Object.fromEntries(
    ['task', 'micro', 'tick', 'frame', 'faint'].map((name) => {
      canvas.style.color = `var(--${name})`;
      return [name, getComputedStyle(canvas).color];
    }),
  );
  const lane = (height - AXIS_HEIGHT) / lanes;
  /** The last pixel that each colour has reached in each lane, so that a huge run costs no more than a small one. @type {Record<string, number>[]} */
  const reached = Array.from({ length: lanes }, () => ({}));
  for (let at = 0; at < run.length; at++) {
    const job = run.value(at);
    if (run.kind(at) !== Kind.start || run.field(job, 'owner') === Owner.builtin) continue;
    const [family, row, end] = [run.family(job), Math.min(run.agent(at), lanes - 1), run.field(job, 'end')];
    const [left, right] = [at, end < 0 ? run.length : end].map((event) => positions[event] * width);
    if (right < reached[row][family] + 1) continue;
    reached[row][family] = right;
    const inset = run.isMicrojob(job) ? lane * 0.4 : 2;
    context.fillStyle = colours[family];
    context.fillRect(left, row * lane + inset, Math.max(right - left - 1, 1.5), lane - inset - 2);
  }
  context.fillStyle = colours.frame;
  for (const x of new Set(run.paints.map((at) => Math.round(positions[at] * (width - 2)))))
    context.fillRect(x, 0, 2, lane + 2);
  Object.assign(context, { fillStyle: colours.faint, font: '11px system-ui' });
  for (let x = 0, last = ''; x < width - 60; x += LABEL_SPACING) {
    const at = Math.max(countUpTo(positions, x / width) - 1, 0);
    // Between two events, time alone moves on.
    const part = (x / width - positions[at]) / (positions[at + 1] - positions[at]) || 0;
    const label = milliseconds(run.times[at] + part * Math.max(run.times[at + 1] - run.times[at], 0) || 0);
    if (label !== last) context.fillText(`╵${label}`, x - 2, height - 3);
    last = label;
  }
}

/** @param {Run} run @param {Actions} actions @returns {Panel} */
export function timelinePanel(run, actions) {
  const [positions, lanes] = [layOut(run), Math.min(run.agents, MAX_LANES)];
  const canvas = /** @type {HTMLCanvasElement} */ (make('canvas'));
  const [cursor, veil] = [make('div.cursor'), make('div.veil')];
  /** @param {PointerEvent} event */
  function scrub(event) {
    if (event.type === 'pointerdown') track.setPointerCapture(event.pointerId);
    if (!track.hasPointerCapture(event.pointerId)) return;
    const { left, width } = track.getBoundingClientRect();
    actions.goTo(Math.max(countUpTo(positions, (event.clientX - left) / width) - 1, 0));
  }
  const slider = { role: 'slider', tabIndex: 0, 'aria-label': 'Timeline', 'aria-valuemax': run.length };
  const track = make('div.track', { ...slider, onpointerdown: scrub, onpointermove: scrub }, canvas, veil, cursor);
  const names = Array.from({ length: lanes }, (_, lane) =>
    lane === 0 ? 'main' : lane === MAX_LANES - 1 ? 'others' : run.agentName(lane),
  );
  const element = make(
    'div.timeline',
    {},
    make('div.lanes', {}, ...names.map((name) => make('span', {}, name))),
    track,
  );
  track.style.height = `${AXIS_HEIGHT + Math.max(30, lanes * 16)}px`;
  const redraw = () => canvas.isConnected && draw(canvas, run, positions, lanes);
  new ResizeObserver(redraw).observe(track);
  // The track's colour follows the theme, through a transition too short to see.
  track.ontransitionend = redraw;
  return {
    element,
    show({ at, time, limit }) {
      veil.hidden = limit === run.length;
      veil.style.left = `${positions[limit] * 100}%`;
      cursor.style.left = `${positions[at] * 100}%`;
      Object.assign(track, { ariaValueNow: at, ariaValueText: milliseconds(time) });
    },
  };
}
