// The scripted model, in a process of its own.
import { startScriptedModel } from '#scripted-model';
import { serve } from './child.ts';
import { replyTo, TEAM_8 } from './workload.ts';

let workload = TEAM_8;
const model = await startScriptedModel({
  script(request) {
    if (workload.tasks > 1 || request.role !== 'worker') model.requests.pop();
    return { ...replyTo(request, workload), delayMs: workload.delayMs };
  },
});

function sharedStart(a: Buffer, b: Buffer) {
  const first = a.findIndex((byte, index) => byte !== b[index]);
  return first === -1 ? a.length : first;
}

serve({
  env: () => model.env('compatible'),
  play(next) {
    workload = next;
    model.requests.length = 0;
  },
  calls() {
    if (model.rejections.length > 0) throw new Error(model.rejections[0].message);
    return model.bill.calls;
  },
  /** For a lone Worker, in the order in which a provider's cache reads a request: tools, then messages. */
  repeatedShare() {
    const inputs = model.requests.map(({ body }) => Buffer.from(JSON.stringify([body.tools, body.messages])));
    const repeated = inputs
      .slice(1)
      .reduce((sum, input, index) => sum + sharedStart(inputs[index], input), 0);
    return repeated / Buffer.concat(inputs).length;
  },
});
