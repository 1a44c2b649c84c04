import { currentProcess } from '../machine/scheduler.ts';

/** Hints, of which a third are lost in bad weather. */
export function signals(world) {
  const { scheduler, network, dice } = world;
  const listeners = new Set();
  const on = (topic) => [...listeners].filter((one) => one.topic === topic && network.reaches(one.process));
  const listen = (topic, hear) => {
    const listener = { topic, hear, process: currentProcess() };
    listeners.add(listener);
    return () => listeners.delete(listener);
  };
  const send = (topic, ...news) => {
    if (world.weather.faults > 0 && dice.percent(33)) return world.reach('lost signal');
    for (const { process, hear } of on(topic))
      scheduler.after(network.latency(), process, () => hear(...news));
  };
  return {
    nudge: (_mission, thread) => send(thread),
    attend: (_mission, thread, onNudge) => listen(thread, onNudge),
    isAttended: (_mission, thread) => network.read(() => on(thread).length > 0).catch(() => false),
    sendDelta: () => undefined,
    sendCoolDown: (provider, until) => send('cool down', provider, until),
    onCoolDown: (listener) => listen('cool down', listener),
  };
}
