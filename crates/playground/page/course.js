// The course. Each lesson's program is a file of `lessons/`, beside a recording of what Node or Chromium prints for it.

/**
 * @typedef {object} Question
 * @property {string} after The line that has just been printed. The answer is the line that follows it.
 * @property {string} moment
 * @property {string[]} options
 * @property {string} because
 */
/**
 * @typedef {object} Lesson
 * @property {string} file
 * @property {string} title
 * @property {string} goal
 * @property {string[]} text
 * @property {Question[]} questions
 * @property {string} experiment
 */

/** @type {Lesson[]} */
export const LESSONS = [
  {
    file: 'call-stack.html',
    title: 'The call stack',
    goal: 'Follow a program into a function and back out.',
    text: [
      'JavaScript does one thing at a time. Calling a function puts it on top of the call stack. When it returns, it comes off, and its caller goes on from where it stopped.',
      'Press Play, or step with the ‹ and › buttons or the arrow keys, and watch the call stack. The run stops at each question until you answer.',
    ],
    questions: [
      {
        after: 'boil water',
        moment: '`boil` has printed its line, and has nothing more to do.',
        options: ['drink', 'pour', 'fill the kettle'],
        because: '`boil` comes off the stack. Below it is `makeTea`, which goes on with its next line.',
      },
    ],
    experiment: 'Add `throw new Error("no water")` to `boil`, and press Run. Which lines are never printed?',
  },
  {
    file: 'tasks.html',
    title: 'Tasks',
    goal: 'See why a timer of 0 ms does not run at once.',
    text: [
      '`setTimeout` does not call your function. It hands it to the browser, and returns. Once the time is up, the function joins a queue as a task.',
      'The event loop takes one task at a time, and only when the call stack is empty. So nothing can cut into code that is running.',
    ],
    questions: [
      {
        after: 'script starts',
        moment: 'Both timers are set, and the script has printed its first line.',
        options: ['quick timer', 'slow timer', 'script ends'],
        because: 'The script is still on the call stack. A timer has to wait for it, however short its delay.',
      },
      {
        after: 'script ends',
        moment: 'The script is over.',
        options: ['slow timer', 'quick timer'],
        because:
          'Timers run in the order in which their time is up, which need not be the order in which they were set.',
      },
    ],
    experiment: 'Give both timers the same delay. Which goes first now?',
  },
  {
    file: 'microtasks.html',
    title: 'Microtasks',
    goal: 'Tell a microtask from a task, and know which goes first.',
    text: [
      'A callback of a promise is a microtask, and so is one given to `queueMicrotask`. Microtasks have a queue of their own.',
      'Whenever the call stack empties, the loop runs microtasks until there are none left. Only then does it take the next task.',
    ],
    questions: [
      {
        after: 'script',
        moment: 'The script is over. The timer was set before the promise got its callback.',
        options: ['timer', 'promise', 'nested'],
        because: 'Microtasks go before the next task, whichever was asked for first.',
      },
      {
        after: 'promise',
        moment: 'That microtask has queued another, while the timer was waiting.',
        options: ['timer', 'nested'],
        because: 'The loop empties the microtask queue, even of microtasks that join it meanwhile.',
      },
    ],
    experiment: 'Add `(function again() { queueMicrotask(again); })();` to the script. Does the timer ever run?',
  },
  {
    file: 'await.html',
    title: 'What await does',
    goal: 'Know which part of an async function runs at once, and which part later.',
    text: [
      'An `async` function starts like any other. At an `await` it pauses and comes off the call stack, and its caller goes on.',
      'When the awaited value is ready, the rest of the function is queued as a microtask. It pauses even if the value is ready already, as `null` is here.',
    ],
    questions: [
      {
        after: 'before await',
        moment: '`greet` has started, and is about to reach its `await`.',
        options: ['after await', 'script goes on', 'timer'],
        because: '`await` pauses only `greet`. The script that called it goes on.',
      },
      {
        after: 'script goes on',
        moment: 'The script is over.',
        options: ['timer', 'after await'],
        because: 'The rest of `greet` is a microtask, so it goes before the timer.',
      },
    ],
    experiment: 'In place of `null`, await `new Promise((resolve) => setTimeout(resolve, 10))`.',
  },
  {
    file: 'taking-turns.html',
    title: 'Async functions take turns',
    goal: 'Predict how two async functions interleave.',
    text: [
      'The microtask queue is first in, first out. Each `await` here sends the rest of its function to the back of that queue.',
      'So other code can run at every `await`, and can change whatever your function was looking at.',
    ],
    questions: [
      {
        after: 'Ann 1',
        moment: 'Ann has counted to 1, and has reached her second `await`.',
        options: ['Ann 2', 'Bob 1', 'Bob 2'],
        because: 'Bob was already in the queue, and Ann has joined it behind him.',
      },
    ],
    experiment: "Replace the two calls with `count('Ann').then(() => count('Bob'))`.",
  },
  {
    file: 'clicks.html',
    title: 'Clicks and listeners',
    goal: 'See that microtasks run whenever the call stack empties.',
    text: [
      'A click is a task. In it the browser calls each listener in turn, and between two listeners none of your code is on the call stack.',
      'This page gets one click, which is listed under the editor. To add your own, step to any moment and click the drawn page.',
    ],
    questions: [
      {
        after: 'first listener',
        moment: 'The first listener has queued a microtask, and is about to return.',
        options: ['second listener', 'microtask'],
        because: 'The stack empties when the listener returns, so microtasks run, even in the middle of a task.',
      },
    ],
    experiment: 'End the script with `go.click()`. Now the script stays on the stack. When does the microtask run?',
  },
  {
    file: 'priority.html',
    title: 'Which queue goes first',
    goal: 'Know what the browser picks when several things are waiting.',
    text: [
      'A browser has several queues of tasks: for input, for timers, for the network and more. Each keeps its own order, but the browser may choose among them. Chromium puts input first, so that pages feel quick.',
      'Here the page is busy for 600 ms. Meanwhile a timer comes due, and after that the user clicks Other.',
    ],
    questions: [
      {
        after: 'done',
        moment: 'The busy listener is about to return. Three things are waiting.',
        options: ['timer', 'click', 'microtask'],
        because: 'Microtasks always go before the next task, whatever its queue.',
      },
      {
        after: 'microtask',
        moment: 'The timer has been waiting longer than the click.',
        options: ['timer', 'click'],
        because: 'Chromium takes input ahead of timers. The standard allows either order, so do not rely on it.',
      },
    ],
    experiment: 'Press Explore, to see the other orders that a browser may choose.',
  },
  {
    file: 'rendering.html',
    title: 'Rendering and requestAnimationFrame',
    goal: 'Know when a change to the page reaches the screen.',
    text: [
      'Changing the DOM does not change the screen. The browser paints between tasks, usually 60 times a second. Compare “On screen” with “DOM now” as you step: yellow is never painted.',
      '`requestAnimationFrame` asks for a call just before the next paint. If you ask from within such a call, you get the frame after it.',
    ],
    questions: [
      {
        after: 'click',
        moment: 'The listener has asked for a frame, and then queued a microtask.',
        options: ['frame', 'microtask', 'next frame'],
        because:
          'A frame has to wait for the task and all its microtasks. Step on to see the paint between the two frames.',
      },
    ],
    experiment: "Move the line that sets `'green'` into the inner `requestAnimationFrame`. Is yellow painted now?",
  },
  {
    file: 'idle.html',
    title: 'Idle callbacks',
    goal: 'Put off work until the browser has nothing better to do.',
    text: [
      '`requestIdleCallback` is for work that can wait, such as saving statistics. Its callback runs when no task is ready and there is time to spare before the next frame.',
      'On a busy page that may be never. The option `{ timeout: 1000 }` sets a limit to the wait.',
    ],
    questions: [
      {
        after: 'microtask',
        moment: 'The microtask has run. The idle callback was asked for before the timer.',
        options: ['idle', 'timer'],
        because: 'The timer is due, so the browser is not idle yet.',
      },
    ],
    experiment: 'Give the timer a delay of 500 ms, so that the browser has time to spare.',
  },
  {
    file: 'long-task.html',
    title: 'A long task freezes the page',
    goal: 'See why a progress bar can jump from empty to full.',
    text: [
      'This page does ten pieces of work in one task, and moves its bar after each. But the browser cannot paint, or handle a click, while a task is running.',
      'Answer the question. Then go back, press Play, and watch the bar in “DOM now” and “On screen”. Play skips the rounds of a loop that only repeat.',
    ],
    questions: [
      {
        after: 'start',
        moment: 'A frame has been asked for, and is due within 17 ms. The work will take 300 ms.',
        options: ['frame', 'finished'],
        because:
          'The frame is due long before the end, but it has to wait for the task. The user never sees the bar move.',
      },
    ],
    experiment: 'Step into the work, and click Start on the drawn page. When does that click get its turn?',
  },
  {
    file: 'split-by-microtasks.html',
    title: 'Splitting work with promises',
    goal: 'Find out whether an await lets the page breathe.',
    text: [
      'This is the same work, with an `await` after each piece. The call stack now empties ten times on the way.',
      'Think of what the loop does each time that the stack empties, before it gets to tasks and painting.',
    ],
    questions: [
      {
        after: 'start',
        moment: 'A frame has been asked for, and the first piece is about to be done.',
        options: ['frame', 'finished'],
        because:
          'Each piece is a microtask that queues the next. That queue never runs out, so the page is as frozen as before.',
      },
    ],
    experiment: 'Go to the end, and read what Findings says about this run.',
  },
  {
    file: 'split-by-timeouts.html',
    title: 'Splitting work with timers',
    goal: 'Keep a page alive while it does long work.',
    text: [
      'Now each piece waits for a timer, so the next piece belongs to a new task. Between two tasks the browser is free to paint and to handle input.',
      'The work takes a little longer in all, but the user sees it move.',
    ],
    questions: [
      {
        after: 'start',
        moment: 'A frame has been asked for, and the first piece is about to be done.',
        options: ['frame', 'finished'],
        because: 'The loop gets a turn between the pieces. Step by job, and see the bar grow on screen.',
      },
    ],
    experiment:
      'Await `scheduler.yield()` in place of the timer. It is made for this, though not every browser has it.',
  },
  {
    file: 'worker.html',
    title: 'Workers',
    goal: 'Move long work off the page altogether.',
    text: [
      'A worker is another thread, with its own call stack and its own event loop. It cannot touch the DOM. The two talk by `postMessage`, and each message arrives as a task.',
      'This worker is busy for 600 ms. The timeline under the panels has a lane for each thread.',
    ],
    questions: [
      {
        after: 'worker is busy',
        moment: 'The worker has begun. In 100 ms the user will click Ping.',
        options: ['answer: 144', 'click'],
        because: 'Only the worker is busy. The loop of the page is free, so it handles the click at once.',
      },
    ],
    experiment: 'Post a second number straight after the first. Can the worker do both at once?',
  },
  {
    file: 'ticks.js',
    title: 'Node: ticks and microtasks',
    goal: 'Place `process.nextTick` in the order.',
    text: [
      'Node has one more queue, for callbacks of `process.nextTick`, which are called ticks. After a script like this one, and after each callback, Node runs all ticks and then all microtasks.',
      'It goes back and forth until both queues are empty, but it always finishes one before it turns to the other.',
    ],
    questions: [
      {
        after: 'script',
        moment: 'The script is over. The tick was queued last.',
        options: ['first promise', 'second promise', 'tick'],
        because: 'Node looks at its ticks first.',
      },
      {
        after: 'first promise',
        moment: 'That microtask has queued a new tick.',
        options: ['late tick', 'second promise'],
        because: 'Node empties the microtask queue before it looks at ticks again.',
      },
    ],
    experiment:
      "Add `import 'node:fs';` at the top. A module's code runs within a microtask, so promises now go first.",
  },
  {
    file: 'phases.js',
    title: 'Node: the phases',
    goal: "Follow Node's loop through one turn.",
    text: [
      "Node's loop visits its queues in a fixed order of phases, which the ring above the panels shows. Three matter most. In timers it runs timeouts that are due. In poll it waits for files and sockets, and runs their callbacks. In check, which follows poll, it runs callbacks of `setImmediate`.",
    ],
    questions: [
      {
        after: 'file read',
        moment: 'The callback of the read is over, and the loop is in poll.',
        options: ['timeout', 'first immediate', 'tick'],
        because: 'Check comes straight after poll. The timeout has to wait until the loop comes round to timers.',
      },
      {
        after: 'first immediate',
        moment: 'The loop is in check, and another immediate is waiting there.',
        options: ['second immediate', 'tick', 'timeout'],
        because: 'Ticks and microtasks run after each callback. They do not wait for the end of the phase.',
      },
    ],
    experiment: 'Press Explore. It tries every timing, and finds that this order is the only one.',
  },
  {
    file: 'two-orders.js',
    title: 'One program, two orders',
    goal: 'Meet a program whose output depends on timing.',
    text: [
      'In Node, a timeout of 0 ms really waits 1 ms. The loop begins by running the timers that are due. Whether that millisecond has passed by then depends on the machine, and on luck.',
      'Run shows one usual timing, which is called the default run.',
    ],
    questions: [
      {
        after: 'script',
        moment: 'The script is over. In this run, Node takes 1 ms to start its loop.',
        options: ['immediate', 'timeout'],
        because:
          'The timeout is already due when the loop begins. Had the loop begun sooner, the immediate would have won.',
      },
    ],
    experiment: 'Press Explore. It lists both outcomes, and shows the two runs side by side, where they part.',
  },
  {
    file: 'race.js',
    title: 'A first race',
    goal: 'Find a bug that running the program hardly ever shows.',
    text: [
      'This program starts to read its settings, and uses them 20 ms later. Nothing makes the timer wait for the read: the two are in a race.',
      'On a quiet machine the read wins, so the program seems right.',
    ],
    questions: [
      {
        after: 'loading',
        moment: 'The script is over, and the disk is as quick as usual.',
        options: ['hello', 'loaded'],
        because: 'The read takes much less than 20 ms, this time. Press Explore to see a run in which it does not.',
      },
    ],
    experiment: 'Press Explore, and read what the failing order needs. Would a longer delay be a real cure?',
  },
  {
    file: 'race-mended.js',
    title: 'Mending the race',
    goal: 'Wait for the thing itself, and never for a time.',
    text: [
      'Now the code that uses the settings awaits the read. It cannot run too early, however slow the disk is.',
      'That is the end of the course. Press New, or paste a program of your own over this one.',
    ],
    questions: [
      {
        after: 'loading',
        moment: 'The script is over. Suppose that the read took a whole second.',
        options: ['hello', 'loaded'],
        because: '`greet` stays paused until the read is done. No timing can change this order.',
      },
    ],
    experiment:
      'Press Explore. A complete search with one outcome means that no timing within its bounds breaks the program.',
  },
];
