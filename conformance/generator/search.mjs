// Looks for a real output among the explored outcomes, with more runs and wider bounds as long as it is missing.
import { isDeepStrictEqual } from 'node:util';
import { explore } from './runtimes.mjs';

// A busy machine can stall a process for longer than the default bounds.
const WIDE = ['--lag', '300ms', '--disk-latency', '300ms'];
const SEARCHES = [
  ['--runs', '100'],
  ['--runs', '3000', ...WIDE],
  ['--runs', '60000', ...WIDE],
];

/** @param {string} file @param {string[]} real */
export function searchFor(file, real, rounds = SEARCHES.length) {
  for (let round = 0; ; round++) {
    const report = explore(file, SEARCHES[round]);
    const match = report.outcomes.find(({ stdout }) => isDeepStrictEqual(stdout, real));
    if (match) {
      const isOnly = report.complete && report.outcomes.length === 1;
      const verdict = isOnly
        ? 'the only outcome'
        : match.timing === 'the default run'
          ? 'the default run'
          : 'another outcome';
      return { isFound: true, verdict, report };
    }
    if (round === rounds - 1 || (round > 0 && report.complete)) {
      return {
        isFound: false,
        verdict: report.complete ? 'MISSING from a complete search' : 'MISSING from a partial search',
        report,
      };
    }
  }
}
