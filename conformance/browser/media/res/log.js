// `progress` and `suspend` come as often as the network has it, and `timeupdate` as often as the clock does.
const EVENTS = 'abort canplay canplaythrough durationchange emptied ended error loadeddata loadedmetadata loadstart pause play playing ratechange resize seeked seeking volumechange waiting';
const seen = [];
const note = (text) => seen.push(text);
const flush = (label) => console.log(`${label}: ${seen.splice(0).join(' ')}`);
const next = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
const state = (media) => note(`[${[media.networkState, media.readyState, media.paused, media.ended, media.seeking, media.duration]}]`);
const play = (media) => media.play().then(() => note('resolved'), (error) => note(`(${error.name}: ${error.message})`));
// A URL of its own makes a file seekable, which the recorder's server does not.
const local = async (name) => URL.createObjectURL(await (await fetch(`res/${name}`)).blob());
function make(name, properties) {
  const media = document.createElement(name);
  for (const type of EVENTS.split(' ')) media.addEventListener(type, (event) => note(event.target === media ? type : `source-${type}`), true);
  return Object.assign(media, properties);
}
