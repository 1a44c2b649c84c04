import { beforeAll, expect, test } from '@jest/globals';
import { until } from '../gateway/api.js';
import { use } from '../rig/scripts.js';
import type { Holder, House } from './house.js';
import { bare, schemaOf, selections, takes } from './sweep.js';

/** The other team's id. All of its things hold this word. */
const OTHER = 'zebra';

export function teamCases(house: House) {
  let key: Holder;
  const things = { own: {}, other: {} } as Record<'own' | 'other', Record<string, string>>;

  async function furnish(team: string) {
    const { client } = house.rig;
    await house.team(team);
    const done = await house.rig.start(
      {},
      { team, files: { [`${team}.txt`]: team }, criteria: [`For ${team}`] },
    );
    const { snapshot } = await done.settled();
    const asking = await house.rig.start(
      { leader: () => use('ask_user', { question: `Which ${team}?` }) },
      { team },
    );
    await asking.settled();
    await client.knowledge.add({ team }, `${team}.txt`, Buffer.from(`All about ${team}.`));
    const lesson = await client.lessons.add(`Remember ${team}.`, { scope: 'team', owner: team });
    const schedule = await client.schedules.create(
      { goal: `Tend ${team}.`, team },
      { timing: { everySeconds: 86_000 } },
    );
    const { openConversation } = await house
      .admin()
      .ask(`mutation { openConversation(idempotencyKey: "${team}", team: "${team}") { id } }`);
    const ids = {
      mission: done.id,
      lesson: lesson.id,
      schedule: schedule.id,
      conversation: openConversation.id,
    };
    return { team, agent: `${team}-lead`, asking: asking.id, snapshot, ...ids };
  }

  beforeAll(async () => {
    things.own = await furnish('otter');
    things.other = await furnish(OTHER);
    const { client } = house.rig;
    await house
      .admin()
      .ask(
        `mutation { addMember(idempotencyKey: "k", team: "${OTHER}", member: { agent: "otter-worker" }) { id } }`,
      );
    await client.lessons.add(`Learned at ${OTHER}.`, { scope: 'agent', owner: 'otter-worker' });
    await client.lessons.add(`The admin likes ${OTHER}.`);
    key = await house.key('admin', { teams: ['otter'] });
  });

  test('no query, list or nested field shows anything of another team', async () => {
    const { team, mission, lesson, schedule, conversation, agent, asking } = things.other;
    const secrets = [team, mission, lesson, schedule, conversation, asking] as string[];
    const asked = [
      {},
      { team, query: 'about', file: `${team}.txt` },
      { mission },
      { conversation },
      { scope: 'team', owner: team },
    ];
    const byId = [team, mission, lesson, schedule, conversation, agent, 'otter', 'otter-worker'].map(
      (id) => ({ id }),
    );
    const fields = Object.values((await schemaOf(key)).getQueryType()!.getFields());
    const [leaks, shownToAdmin] = [[] as string[], new Set<string>()];
    for (const field of fields) {
      const queries = new Set([...asked, ...byId].flatMap((values) => selections(field, values as never)));
      for (const query of queries) {
        async function shows(who: Holder) {
          const { data, errors, code } = await who.post(`{ ${query} }`);
          expect([query, code]).not.toEqual([query, 'GRAPHQL_VALIDATION_FAILED']);
          const [found, said] = [JSON.stringify(data ?? null), JSON.stringify(errors ?? null)];
          return secrets.some(
            (word) => found.includes(word) || (said.includes(word) && !query.includes(word)),
          );
        }
        if (await shows(key)) leaks.push(query);
        if (!shownToAdmin.has(field.name) && (await shows(house.admin()))) shownToAdmin.add(field.name);
      }
    }
    expect(leaks).toEqual([]);
    expect([...shownToAdmin]).toEqual(
      expect.arrayContaining(
        'mission missions schedule schedules lesson lessons knowledge spending inbox team teams agent agents exportTeam conversation conversations'.split(
          ' ',
        ),
      ),
    );
  });

  test('it sees all that is its own, and sums of that alone', async () => {
    const { mission, asking, schedule, lesson } = things.own;
    const list = (name: string) => `${name} { nodes { id } }`;
    const seen =
      await key.ask(`{ ${['missions', 'inbox', 'schedules', 'lessons', 'teams'].map(list).join(' ')} inboxCount
      spending { total { usage { modelCalls } } } counted: missions { nodes { usage { modelCalls } } } }`);
    const page = (...ids: unknown[]) => ({ nodes: ids.map((id) => ({ id })) });
    const modelCalls = seen.counted.nodes.reduce((sum, { usage }) => sum + usage.modelCalls, 0);
    expect(modelCalls).toBeGreaterThan(0);
    expect(seen).toMatchObject({
      ...{ missions: page(asking, mission), inbox: page(asking), inboxCount: 1, schedules: page(schedule) },
      ...{ lessons: page(lesson), teams: page('otter'), spending: { total: { usage: { modelCalls } } } },
    });
  });

  test("no mutation or subscription takes another team's things", async () => {
    const schema = await schemaOf(key);
    const taken = [];
    let tried = 0;
    for (const name of ['team', 'mission', 'lesson', 'schedule', 'conversation']) {
      const values = { [name]: name === 'mission' ? things.other.asking! : things.other[name]! };
      const having = (type) => Object.values<never>(type.getFields()).filter((field) => takes(field, name));
      for (const field of having(schema.getMutationType())) {
        const { code } = await key.post(`mutation { ${bare(field, values)} }`);
        if (!['NOT_FOUND', 'FORBIDDEN'].includes(code)) taken.push(bare(field, values));
        tried += 1;
      }
      for (const field of having(schema.getSubscriptionType())) {
        const watcher = key.watch(`subscription { ${bare(field, values)} }`);
        await until(() => watcher.failure ?? watcher.items[0]);
        if (!['NOT_FOUND', 'FORBIDDEN'].includes(watcher.failure?.[0].extensions.code))
          taken.push(bare(field, values));
        watcher.stop();
      }
    }
    expect(taken).toEqual([]);
    expect(tried).toBeGreaterThan(35);
    const live = key.watch('subscription { directoryChanged { liveTeams } }');
    expect(await until(() => live.items[0])).toEqual({ liveTeams: ['otter'] });
    live.stop();
  });

  test("no route gives another team's files", async () => {
    const routes = ({ mission, team }: Record<string, string>) => [
      ...['workspace.tar', 'changes.patch', `files/${team}.txt`].map((end) => `/missions/${mission}/${end}`),
      `/knowledge/${team}.txt?team=${team}`,
      `/knowledge/${team}.txt?mission=${mission}`,
    ];
    const statuses = (paths: string[]) =>
      Promise.all(paths.map(async (path) => (await key.http(path)).status));
    expect(await statuses(routes(things.own))).toEqual([200, 200, 200, 200, 200]);
    expect(await statuses(routes(things.other))).toEqual([404, 404, 404, 404, 404]);
    const { own, other } = things;
    expect(
      await statuses([
        `/missions/${other.mission}/workspace.tar?id=${own.mission}`,
        `/missions/${own.mission}/files/${OTHER}.txt?snapshot=${other.snapshot}`,
        `/knowledge/${OTHER}.txt?team=otter&team=${OTHER}`,
      ]),
    ).toEqual([404, 404, 400]);
    for (const owner of [`team=${OTHER}`, `mission=${other.asking}`, `start=k&mission=${other.asking}`])
      expect((await key.http(`/knowledge?${owner}&name=a.txt`, { method: 'PUT', body: 'x' })).status).toBe(
        404,
      );
    const early = await house.rig.client.knowledge.add({ start: 'later' }, 'a.txt', Buffer.from('Early.'));
    await expect(key.client.knowledge.download(early.owner, 'a.txt')).rejects.toThrow('There is no mission');
  });

  test("a team's admin changes that team, with its own agents only", async () => {
    const change = (name: string, args: string) =>
      key.post(
        `mutation { ${name}(idempotencyKey: "${name}", team: "otter", ${args}) { team { purpose members { agent { teams { id } } } } } }`,
      );
    const { data } = await change('updateTeam', 'changes: { purpose: "Fishing" }');
    expect(data.updateTeam.team.purpose).toBe('Fishing');
    expect(JSON.stringify(data)).not.toContain(OTHER);
    const attempts = await Promise.all([
      change('addMember', `member: { agent: "${OTHER}-lead" }`),
      change('swapMember', `agent: "otter-lead", replacement: "${OTHER}-lead"`),
      change('updateTeam', `changes: { members: [{ agent: "${OTHER}-lead" }] }`),
      change('updateTeam', 'changes: { name: "Default" }'),
      change('updateTeam', 'changes: { category: "unknown" }'),
      key.post('mutation { createApiKey(idempotencyKey: "k", input: { name: "more", role: admin }) { id } }'),
    ]);
    expect(attempts.map(({ code }) => code)).toEqual([
      'NOT_FOUND',
      'NOT_FOUND',
      'NOT_FOUND',
      'FORBIDDEN',
      'FORBIDDEN',
      'FORBIDDEN',
    ]);
    await expect(key.start({ goal: 'Go.' })).rejects.toThrow('Name one of your teams: otter.');
    await expect(key.start({ goal: 'Go.', team: 'otter', repository: 'any' })).rejects.toThrow(
      'A registered repository',
    );
  });

  test('a schedule whose team is gone does not name the teams that are left', async () => {
    await house.team('stoat');
    const holder = await house.key('operator', { teams: ['stoat'] });
    const { id } = await holder.client.schedules.create(
      { goal: 'Tend it.', team: 'stoat' },
      { timing: { everySeconds: 86_000 } },
    );
    await house.admin().ask('mutation { deleteTeam(idempotencyKey: "k", team: "stoat") { id } }');
    const { schedule } = await holder.ask(`{ schedule(id: "${id}") { problem } }`);
    expect(schedule.problem).toBe('There is no team named "stoat".');
  });
}
