/** These are never accepted with nothing to store. */
const ALWAYS_STORED = [
  'start',
  'prompt',
  'spawn',
  'signal',
  'approve',
  'reject',
  'answer',
  'override',
  'changeSettings',
];

/** Holds an answer to the person against the log at that moment. Says whether the command is stored. */
export function checkReceipt(world, command, commandId, { ok }) {
  const { mission, threads, log } = world;
  const commit = log.stored.find((stored) => stored.commit.commandId === commandId)?.commit;
  world.must('G1', ok || !commit, 'a command was refused, and yet is stored');
  world.must(
    'G1',
    !ok || commit || !ALWAYS_STORED.includes(command.type),
    'an acknowledged command is not in the log',
  );
  if (!ok || !commit) return false;
  for (const { type, message, thread: id = message?.thread } of commit.events) {
    const thread = threads.get(id);
    if (command.type === 'prompt' && type === 'messageSent') {
      const has = thread?.syncedThrough >= commit.version || mission.seats.get(id)?.status !== 'open';
      world.must('G9', has, 'a message was acknowledged before its thread had it');
    }
    if (command.type === 'stop' && type === 'threadKilled')
      world.must('G10', !thread?.turn, 'a stop was acknowledged before it had reached every thread');
  }
  return true;
}
