'use strict';
// The suites and tests of a runner that knows them all before it runs any.

const plan = require('./plan.js');

/**
 * How to read and to prune one runner's tree. A test's `children` are undefined.
 * @template Node
 * @typedef {object} Shape
 * @property {(node: Node) => Node[] | undefined} children In the order in which they run.
 * @property {(node: Node) => string} name
 * @property {(test: Node) => 'skipped' | 'todo' | 'excluded' | undefined} whyLeftOut
 * @property {(node: Node) => boolean} [isConcurrent]
 * @property {(test: Node) => number} [file]
 * @property {(suite: Node, kept: Node[], tearsDown: boolean) => void} prune Without `tearsDown`, the suite's `after` hooks
 *   are not to run, since in a real run other tests come before them.
 */

/** @template {object} Node */
class Tree {
  /** @type {Map<Node, InstanceType<typeof plan.Entry>>} The tests that the runner would run. */
  entries = new Map();
  /** False once tests after the chosen one have been pruned. */
  isWhole = true;
  /** @type {Map<Node, import('./plan.native').Site | undefined>} */
  #sites = new Map();
  /** @type {Map<Node, Node>} */
  #parents = new Map();
  /** @type {Map<Node, Node>} The last test of each suite. */
  #lastTests = new Map();
  #shape;
  #isDeclared = false;

  /** @param {Shape<Node>} shape */
  constructor(shape) {
    this.#shape = shape;
  }

  /** @param {Node} test The user's code is declaring it. */
  noteSite(test) {
    this.#sites.set(test, plan.here());
    this.#isDeclared = false;
  }

  /** Declares the tests that are new. The sooner that is done, the more runs start from a snapshot after it. @param {Node} root */
  declare(root) {
    if (!this.#isDeclared) this.#declare(root, []);
    this.#isDeclared = true;
  }

  /**
   * Declares all tests, and then leaves only those that the run is for.
   * @param {Node} root
   * @returns {Promise<boolean>} False if the runner is to stop for good.
   */
  async select(root) {
    this.declare(root);
    await plan.offerSnapshot();
    const chosen = /** @type {Node} */ (plan.mode() === 'alone' && plan.chosen()?.test);
    if (plan.mode() === 'nothing' || (plan.mode() === 'alone' && !this.entries.has(chosen))) {
      plan.finish({ isWhole: false, exits: true });
      return false;
    }
    const loading = chosen && plan.outwaitLoading();
    if (loading) await loading;
    for (let node = chosen, suite; (suite = this.#parents.get(node)); node = suite) {
      // Tests that run at the same time can race, so they stay together.
      const { children, isConcurrent = () => false, prune } = this.#shape;
      const kept = isConcurrent(node) ? (children(suite) ?? []).filter(isConcurrent) : [node];
      this.isWhole &&= kept.some((child) => (this.#lastTests.get(child) ?? child) === this.#lastTests.get(suite));
      prune(suite, kept, this.isWhole);
    }
    return true;
  }

  /** @param {Node} node @returns {InstanceType<typeof plan.Entry>[]} Those that are left in it. */
  entriesIn(node) {
    const own = this.entries.get(node);
    return own ? [own] : (this.#shape.children(node) ?? []).flatMap((child) => this.entriesIn(child));
  }

  /** @param {Node} suite @param {string[]} path */
  #declare(suite, path) {
    const { children, name, whyLeftOut, file } = this.#shape;
    for (const child of children(suite) ?? []) {
      const isNew = !this.#parents.has(child);
      this.#parents.set(child, suite);
      if (children(child)) {
        this.#declare(child, [...path, name(child)]);
      } else if (isNew) {
        const [entry, status] = [
          new plan.Entry([...path, name(child)], child, this.#sites.get(child), file?.(child)),
          whyLeftOut(child),
        ];
        if (status) entry.report(status);
        else this.entries.set(child, entry);
      }
      const last = this.entries.has(child) ? child : this.#lastTests.get(child);
      if (last) this.#lastTests.set(suite, last);
    }
  }
}

module.exports = { Tree };
