import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import '@paulirish/trace_engine/analyze-trace.mjs';
import { Handlers, TraceModel } from '@paulirish/trace_engine';
import { pageExample, written } from './rig.mjs';

test("the trace reader of Chromium's developer tools finds the threads, the jobs and the arrows", async () => {
  const { traceEvents } = JSON.parse(fs.readFileSync(written('trace', '--perfetto', ...pageExample('worker')), 'utf8'));
  const model = TraceModel.Model.createWithAllHandlers();
  await model.parse(traceEvents);
  const { data } = model.parsedTrace();
  assert.deepEqual(
    Handlers.Threads.threadsInTrace(data).map(({ name }) => name),
    ['main thread', 'worker 1'],
  );
  assert.ok(data.Flows.flows.some((flow) => flow[0].tid !== flow[1].tid));
});
