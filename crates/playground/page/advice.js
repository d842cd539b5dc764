// everytick's messages are written for its command line. Here they must not name a flag, since there is none to give.

/** @import { Content, TraceData } from 'viewer/types.js' */

/** First what the playground has in another form. Then advice that needs any other goes. @type {[RegExp, string][]} */
const REWORDINGS = [
  [/the run was interrupted/, 'you pressed Stop'],
  [/run it with --host browser/, 'choose Browser beside Run'],
  [/run it with --host node/, 'choose Node beside Run'],
  [/from a recording with --har, or in a --scenario file/, 'in the scenario, under the editor'],
  [/ and --root\b/, ''],
  [/, or [^.,]* --[a-z][^.,]*/g, ''],
  [/(?<=\.)(?= )[^.]* --[a-z][^.]*\.?/g, ''],
];

/** @param {string} text */
const reworded = (text) => REWORDINGS.reduce((own, [advice, instead]) => own.replace(advice, instead), text);

/** @param {TraceData} trace */
function rewordTrace(trace) {
  const end = trace.events.length / 4;
  trace.ending = reworded(trace.ending);
  for (const finding of trace.findings) [finding[1], finding[2]] = [finding[1], finding[2]].map(reworded);
  for (const [text] of trace.problems.filter(([own, , , event]) => event === end && own !== reworded(own))) {
    // The program may have got the same words in an error, without the full stop, and printed them.
    const [before, after] = [text, reworded(text)].map((each) => each.replace(/\.$/, ''));
    trace.texts = trace.texts.map((each) => each.replaceAll(before, () => after));
    for (const problem of trace.problems) problem[0] = problem[0].replaceAll(before, () => after);
  }
}

/** Changes everytick's own words, and none of the program's. @param {Content} content */
export function removeFlags(content) {
  if ('trace' in content) return rewordTrace(content.trace);
  for (const outcome of content.races.outcomes) {
    if (outcome.verdict === 'none') outcome.heading = reworded(outcome.heading);
    if (outcome.trace) rewordTrace(outcome.trace[0]);
  }
  return rewordTrace(content.races.usual);
}
