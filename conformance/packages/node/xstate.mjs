// about: XState runs a machine with an invoked promise and a delayed transition.
// order: fixed
import { assign, createActor, createMachine, fromPromise, toPromise } from 'xstate';
const machine = createMachine({
  initial: 'loading',
  context: { value: 0 },
  output: ({ context }) => context.value,
  states: {
    loading: { invoke: { src: fromPromise(async () => 42), onDone: { target: 'showing', actions: assign({ value: ({ event }) => event.output }) } } },
    showing: { after: { 20: 'done' } },
    done: { type: 'final' },
  },
});
const actor = createActor(machine);
actor.subscribe((snapshot) => console.log(snapshot.value));
queueMicrotask(() => console.log('microtask'));
console.log(await toPromise(actor.start()));
